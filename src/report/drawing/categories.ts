// Draws numbers by name: bars, points with their intervals, and heat maps.
import { percent } from "../../core/support/messages.js";
import type { CategoryPlot, Point } from "../charts/chart.js";
import { NEUTRAL } from "../charts/colours.js";
import { tooltipOf } from "../charts/values.js";
import { estimateText } from "../wording.js";
import { numberChannel } from "./axis.js";
import { labelExpression, legendChannel, namesChannel, shortened, widestOf } from "./text.js";
import { INK, type Layout, PAPER, TOOLTIP } from "./theme.js";

export function categorySpec(plot: CategoryPlot, layout: Layout): object {
  if (plot.style === "heat map") return heatMapSpec(plot, layout);
  const { y, height } = namesChannel(plot.x.names, plot.x.title, layout);
  const x = numberChannel(plot.y, "y", layout.ticks);
  const values = valuesOf(plot).map((value) => ({ ...value, row: value.x }));
  const frame = { width: layout.width, height, data: { values } };
  if (plot.style === "stacked bars") {
    const color = legendChannel(
      plot.series.map(({ name }) => name),
      plot.series.map(({ colour }) => colour),
      layout.width - layout.labelWidth + 40,
      "square",
    );
    const mark = { type: "bar", height: 15, stroke: PAPER, strokeWidth: 0.5 };
    return { ...frame, mark, encoding: { x, y, color, order: { field: "series" }, ...TOOLTIP } };
  }
  const colour = { expr: "datum.colour" };
  if (plot.style === "bars") {
    // Each value is written at the end of its bar, so that a bar too short to see still has it.
    const room = widestOf(values.map(({ text }) => text)) + 6;
    const scale = { ...x.scale, range: [0, { expr: `max(width - ${room}, 20)` }] };
    const layer = [
      { mark: { type: "bar", fill: colour, height: 14 }, encoding: TOOLTIP },
      { mark: { type: "text", align: "left", dx: 4 }, encoding: { text: { field: "text" } } },
    ];
    return { ...frame, encoding: { y, x: { ...x, scale } }, layer };
  }
  const fill = { expr: `datum.limit ? '${PAPER}' : datum.colour` };
  const layer = [
    { data: { values: [{ y: 0 }] }, mark: { type: "rule", color: INK }, encoding: { x } },
    {
      mark: { type: "rule", stroke: colour, strokeWidth: 2 },
      encoding: { y, x: { ...x, field: "low" }, x2: { field: "high" }, ...TOOLTIP },
    },
    {
      mark: { type: "point", stroke: colour, fill, size: 60, opacity: 1 },
      encoding: { y, x, ...TOOLTIP },
    },
  ];
  return { ...frame, layer };
}

interface Value extends Point {
  readonly series: number;
  readonly colour: string;
  /** Rounded, to be written on the chart. */
  readonly text: string;
  readonly tip: string;
}

function valuesOf(plot: CategoryPlot): Value[] {
  return plot.series.flatMap(({ points, colour }, series) =>
    points.map((point) => {
      const { x, y, low = null, high = null, limit } = point;
      const { mean } = estimateText({ mean: y!, low, high, limit });
      return {
        ...point,
        low: low ?? y,
        high: high ?? y,
        series,
        colour: plot.x.colours?.[x] ?? colour,
        text: plot.y.format === "percent" ? percent(y!, 1) : mean,
        tip: tooltipOf(plot, series, point),
      };
    }),
  );
}

/** A heat map has one ink of varying strength, which suits both light and dark backgrounds. */
const FAINTEST = 0.08;

function heatMapSpec(plot: CategoryPlot, layout: Layout): object {
  const [rows, columns, { min, max }] = [plot.series.map(({ name }) => name), plot.x.names, plot.y];
  const values = valuesOf(plot).map((value) => ({
    ...value,
    row: value.series,
    strength: FAINTEST + ((1 - FAINTEST) * (value.y! - min)) / (max - min || 1),
  }));
  const { y, height } = namesChannel(rows, plot.seriesTitle ?? "", layout);
  const cell = (layout.width - Math.min(layout.labelWidth, widestOf(rows)) - 20) / columns.length;
  const upright = widestOf(columns) + 6 <= cell || columns.every((name) => Number(name) >= 0);
  const x = {
    field: "x",
    type: "ordinal",
    title: plot.x.title,
    scale: { domain: columns.map((_, index) => index) },
    axis: {
      labelExpr: labelExpression(columns.map((name) => [shortened(name, Math.max(cell, 160))])),
      labelAngle: upright ? 0 : -90,
      labelOverlap: true,
      labelSeparation: 4,
    },
  };
  const edge = { stroke: PAPER, strokeWidth: cell > 8 ? 1 : 0 };
  const numbered = widestOf(values.map(({ text }) => text)) + 4 <= cell;
  return {
    width: layout.width,
    height: Math.max(height, Math.min(200, 36 * rows.length)),
    data: { values },
    encoding: { y, x },
    layer: [
      {
        mark: { type: "rect", fill: NEUTRAL, fillOpacity: { expr: "datum.strength" }, ...edge },
        encoding: TOOLTIP,
      },
      {
        // A cell too small for its number still shows that it is a lower bound.
        transform: [{ filter: `${numbered} || datum.limit == 'lower bound'` }],
        mark: { type: "text", fill: { expr: `datum.strength > 0.57 ? '${PAPER}' : '${INK}'` } },
        encoding: { text: numbered ? { field: "text" } : { value: "+" } },
      },
    ],
  };
}
