// A chart's exact values as text, for its tooltips and for the table under it.
import { exact } from "../wording.js";
import type { Plot, Point, ValueAxis } from "./chart.js";

function numberOn({ format }: ValueAxis, value: number): string {
  return format === "percent" ? `${exact(100 * value)}%` : exact(value);
}

/** Where a point lies across the chart. */
export function xText(plot: Plot, { x, name }: Point): string {
  if (plot.kind === "categories") return plot.x.names[x]!;
  return (!plot.isMap && name) || numberOn(plot.x, x);
}

/** A point's value, with its range. */
export function yText(plot: Plot, { y, low, high, limit }: Point): string {
  const value = numberOn(plot.y, y!) + (limit === "lower bound" ? "+" : "");
  const range = plot.kind === "xy" ? plot.range?.name : "95% interval";
  if (!range || low == null || high == null) return value;
  return `${value} (${range}: ${numberOn(plot.y, low)} to ${numberOn(plot.y, high)})`;
}

/** What a point belongs to: its rule on a map, or its series if there are several. */
export function ownerText(plot: Plot, series: number, { name }: Point): string {
  if (plot.kind === "xy" && plot.isMap) return name!;
  return plot.series.length > 1 ? plot.series[series]!.name : "";
}

/** "B3/S23, Initial density 0.4: 1310.046 (95% interval: 1250 to 1370)". */
export function tooltipOf(plot: Plot, series: number, point: Point): string {
  const owner = ownerText(plot, series, point);
  const across = plot.kind === "xy" ? `${plot.x.title.replace(/ \(.*/, "")} ` : "";
  return `${owner && `${owner}, `}${across}${xText(plot, point)}: ${yText(plot, point)}`;
}
