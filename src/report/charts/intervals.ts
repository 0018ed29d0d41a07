import type { TopLevelSpec } from "vega-lite";
import type { Estimate } from "../study/estimate.js";
import { flagged } from "./caveat.js";
import type { Layout } from "./chart.js";
import { COLOURS, INK, linear, logarithmic, names } from "./style.js";

/** The most names that go down the side of a chart. */
export const MOST_ROWS = 40;

export interface NamedEstimate extends Estimate {
  readonly label: string;
  readonly biased: boolean;
}

/** Means that differ a hundredfold need a log scale, or the small ones all sit at zero. */
export function needsLogScale(estimates: readonly Estimate[]): boolean {
  const means = estimates.map(({ mean }) => mean).sort((a, b) => a - b);
  const positive = estimates.every(({ mean, low }) => (low ?? mean) >= 0);
  return positive && means.at(-1)! > 100 * Math.max(1, means[Math.floor((means.length - 1) / 2)]!);
}

/** A dot and its interval for each name, and a line at zero. Biased dots are hollow. */
export function intervalPlot(
  estimates: readonly NamedEstimate[],
  titles: { readonly x: string; readonly y: string | null },
  layout: Layout,
): TopLevelSpec {
  const values = estimates.map(({ mean, low, high, biased }, row) => {
    return { row, mean, low: low ?? mean, high: high ?? mean, biased };
  });
  const labels = estimates.map(({ label, biased }) => flagged(label, biased));
  const { y, height } = names(labels, titles.y, layout);
  const quantity = { field: "mean", title: titles.x, ticks: layout.ticks };
  const x = needsLogScale(estimates)
    ? logarithmic(quantity, Math.max(...values.map(({ high }) => high)))
    : linear(quantity);
  return {
    width: layout.width,
    height,
    data: { values },
    layer: [
      {
        data: { values: [{ mean: 0 }] },
        mark: { type: "rule", color: INK },
        encoding: { x },
      },
      {
        mark: { type: "rule", color: COLOURS.blue, strokeWidth: 2 },
        encoding: { y, x: { ...x, field: "low" }, x2: { field: "high" } },
      },
      {
        mark: { type: "point", stroke: COLOURS.blue, size: 50, opacity: 1 },
        encoding: {
          y,
          x,
          fill: { condition: { test: "datum.biased", value: "white" }, value: COLOURS.blue },
        },
      },
    ],
  };
}
