import { pipeline } from "node:stream/promises";
import type { ResultFolder } from "../store/folder.js";
import { type Chart, chartFile, WIDE } from "./charts/chart.js";
import { renderChart } from "./charts/render.js";
import { Markup } from "./markup.js";
import type { Output } from "./output.js";
import { renderPage } from "./page/page.js";
import { sectionsOf } from "./page/sections.js";
import { studyResults } from "./study/study.js";

export interface ReportFiles {
  readonly page: string;
  /** The folder of SVG files; null if the experiment gave nothing to chart. */
  readonly charts: string | null;
}

/** Writes report.html into a result folder, and each of its charts into charts/. */
export function writeReport(folder: ResultFolder, output: Output): Promise<ReportFiles> {
  return output.write("report.html", async (file) => {
    const study = await studyResults(folder);
    const sections = sectionsOf(study, folder);
    const charts = sections
      .flatMap(({ blocks }) => blocks)
      .filter((block): block is Chart => !(block instanceof Markup));
    for (const chart of charts) {
      const svg = await renderChart(chart, WIDE, { scope: chart.id, titled: true });
      await output.write(chartFile(chart), (saved) => pipeline([svg, "\n"], saved));
    }
    output.prune("charts", charts.map(chartFile));
    await pipeline([await renderPage(study, sections)], file);
    return {
      page: output.pathOf("report.html"),
      charts: charts.length > 0 ? output.pathOf("charts") : null,
    };
  });
}
