// Puts the page together: the question, its answer, the other findings, and then the sections.
import { VERSION } from "../../package.js";
import type { Chart, Plot, Point } from "../charts/chart.js";
import { ownerText, xText, yText } from "../charts/values.js";
import { renderChart } from "../drawing/render.js";
import { NARROW, WIDE } from "../drawing/theme.js";
import { spread, sumOf } from "../lists.js";
import { downloadLink, html, Markup } from "../markup.js";
import type { Study } from "../study/study.js";
import { exact } from "../wording.js";
import { findingsOf } from "./findings.js";
import { Glossary } from "./glossary.js";
import { scopeOf } from "./method.js";
import { limitNotes, unfinishedNote } from "./notes.js";
import type { Section } from "./sections.js";
import { STYLE } from "./style.js";
import { bareTable } from "./table.js";
import { familyTable } from "./tables.js";

/** The page holds all that it shows, and this policy keeps a browser from loading anything else. */
const POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'";

/** `svgs` holds the file of each chart, by its id. */
export async function renderPage(
  study: Study,
  sections: readonly Section[],
  svgs: ReadonlyMap<string, string>,
): Promise<string> {
  const glossary = new Glossary(study);
  const opening = openingOf(study, glossary);
  const body: Markup[] = [];
  let figures = 0;
  for (const { id, title, blocks } of sections) {
    const parts: Markup[] = [];
    for (const block of blocks) {
      const part =
        block instanceof Markup ? block : await figureOf(block, ++figures, svgs.get(block.id)!);
      parts.push(html`${part}${glossary.explain(part)}`);
    }
    body.push(html`<section id="${id}"><h2>${title}</h2>\n${parts}</section>\n`);
  }
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="color-scheme" content="light dark">
<meta name="generator" content="lifelab ${VERSION}">
<title>${study.name}: lifelab report${unfinishedNote(study) && " (unfinished)"}</title>
<link rel="icon" href="data:,">
<style>${new Markup(STYLE)}</style>
</head>
<body>
<main>
${opening}
<nav>${sections.map(({ id, title }) => html`<a href="#${id}">${title}</a>`)}</nav>
${body}</main>
</body>
</html>
`.text;
}

export function openingOf(study: Study, glossary = new Glossary(study)): Markup {
  const { name, description } = study;
  const { answer, others } = findingsOf(study);
  const first = html`<header>${description && html`<p>${name}</p>`}<h1>${description ?? name}</h1></header>
${unfinishedNote(study)}<section id="answer">${answer.map((finding) => html`<p class="answer">${finding}</p>\n`)}${familyTable(study)}
${limitNotes(study)}<p class="note">${scopeOf(study)}</p></section>`;
  const terms = glossary.explain(first);
  const more = html`<ul class="findings">${others.map((finding) => html`<li>${finding}</li>\n`)}</ul>`;
  return html`${first}${terms}${others.length > 0 && html`<section id="findings"><h2>More findings</h2>\n${more}${glossary.explain(more)}</section>`}`;
}

async function figureOf(chart: Chart, number: number, file: string): Promise<Markup> {
  const drawings: Markup[] = [];
  for (const [name, layout] of Object.entries({ wide: WIDE, narrow: NARROW })) {
    const svg = await renderChart(chart, layout, { scope: `${chart.id}-${name}`, titled: false });
    drawings.push(
      html`<div class="${name}" role="img" aria-label="${chart.title}">${new Markup(svg)}</div>\n`,
    );
  }
  return html`<figure class="chart" id="figure-${chart.id}">
<h3>Figure ${number}. ${chart.title}</h3>
${drawings}<figcaption><p>${chart.caption} ${downloadLink(`${chart.id}.svg`, "image/svg+xml", file)}</p>${valueTable(chart.plot)}</figcaption>
</figure>\n`;
}

const MOST_VALUES = 400;

/** The chart's values as a folded table, which works by touch and by keyboard where a tooltip cannot. */
function valueTable(plot: Plot): Markup {
  const all = plot.series.map(({ points }) => points.filter(({ y }) => y !== null));
  const count = sumOf(all, ({ length }) => length);
  const rows = all.flatMap((points, series) =>
    spread(points, Math.ceil((points.length * MOST_VALUES) / Math.max(1, count))).map((point) => ({
      series,
      point,
    })),
  );
  const isMap = plot.kind === "xy" && plot.isMap === true;
  const table = bareTable<{ series: number; point: Point }>(rows, [
    (isMap || plot.series.length > 1) && [
      "Of",
      ({ series, point }) => ownerText(plot, series, point),
    ],
    [plot.x.title, ({ point }) => xText(plot, point)],
    [plot.y.title, ({ point }) => yText(plot, point)],
  ]);
  const some = rows.length < count && `, for ${exact(rows.length)} of its ${exact(count)} points`;
  return html`<details class="values"><summary>Exact values${some}</summary>${table}</details>`;
}
