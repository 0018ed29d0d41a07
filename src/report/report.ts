import { pipeline } from "node:stream/promises";
import { chartsOf } from "./charts/charts.js";
import { renderChart } from "./drawing/render.js";
import { SAVED } from "./drawing/theme.js";
import type { Output } from "./output.js";
import { renderPage } from "./page/page.js";
import { sectionsOf } from "./page/sections.js";
import type { Results } from "./study/results.js";
import { studyResults } from "./study/study.js";

export interface ReportFiles {
  readonly page: string;
  /** The folder of SVG files, or null if the experiment gave nothing to chart. */
  readonly charts: string | null;
}

/** Writes report.html, and each of its charts into charts/. */
export function writeReport(results: Results, output: Output): Promise<ReportFiles> {
  return output.write("report.html", async (file) => {
    const study = await studyResults(results);
    const charts = chartsOf(study);
    const svgs = new Map<string, string>();
    const fileOf = (id: string): string => `charts/${id}.svg`;
    for (const chart of Object.values(charts).flat()) {
      const svg = `${await renderChart(chart, SAVED, { scope: chart.id, titled: true })}\n`;
      await output.write(fileOf(chart.id), (saved) => pipeline([svg], saved));
      svgs.set(chart.id, svg);
    }
    output.prune("charts/", [...svgs.keys()].map(fileOf));
    const sections = await sectionsOf(study, charts).finally(() => study.replayer.close());
    await pipeline([await renderPage(study, sections, svgs)], file);
    return {
      page: output.pathOf("report.html"),
      charts: svgs.size > 0 ? output.pathOf("charts") : null,
    };
  });
}
