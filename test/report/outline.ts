// The text and the charts of a report, without the cost of drawing the whole page.
import { expect } from "vitest";
import { chartsOf } from "../../src/report/charts/charts.js";
import { renderChart } from "../../src/report/drawing/render.js";
import { WIDE } from "../../src/report/drawing/theme.js";
import { findingsOf } from "../../src/report/page/findings.js";
import { openingOf } from "../../src/report/page/page.js";
import { sectionsOf } from "../../src/report/page/sections.js";
import { resultsOf } from "../../src/report/study/results.js";
import { studyResults } from "../../src/report/study/study.js";
import { openSoFar } from "../../src/store/index.js";
import { scratch } from "../support/cli.js";
import { runInto, textOf } from "./support.js";

export async function outlineOf(dir: string) {
  const study = await studyResults(resultsOf(await openSoFar(dir)));
  const blocks = (await sectionsOf(study, chartsOf(study))).flatMap(({ blocks }) => blocks);
  await study.replayer.close();
  const charts = new Map(blocks.filter(({ id }) => id).map((chart) => [chart.id, chart]));
  const parts = [openingOf(study), ...blocks].map(
    (part) => part.text ?? `${part.title}. ${part.caption}`,
  );
  const text = textOf(parts.join(" "));
  expect(text).not.toMatch(/NaN|undefined|null|Infinity/);
  return {
    study,
    text,
    answer: textOf(
      findingsOf(study)
        .answer.map(({ text }) => text.split(" <small>")[0])
        .join(" "),
    ),
    charts: [...charts.keys()],
    plot: (id) => charts.get(id).plot,
    draw: (id) => renderChart(charts.get(id), WIDE, { scope: id, titled: false }),
  };
}

export const outline = async (config: object) => outlineOf(await runInto(scratch(), config));
