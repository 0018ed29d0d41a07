// A chart as plain data. drawing/ turns it into SVG, and sheets/ into a native chart.
import type { Estimate, LimitEffect, Source } from "../study/estimate.js";

export interface Chart {
  /** The name of its file, without `.svg`. */
  readonly id: string;
  readonly title: string;
  /** How to read it, and what it leaves out. */
  readonly caption: string;
  readonly plot: Plot;
}

export type Plot = XYPlot | CategoryPlot;

/** Numbers against numbers: a spreadsheet's scatter chart. */
export interface XYPlot {
  readonly kind: "xy";
  /** "Steps" keeps each value until the next point. Only a fit joins "points". */
  readonly style: "line" | "steps" | "filled steps" | "line and points" | "points";
  readonly x: ValueAxis;
  readonly y: ValueAxis;
  readonly series: readonly Series[];
  /** What `low` and `high` are, and how they are drawn. Without this they are not shown. */
  readonly range?: { readonly name: string; readonly style: "bars" | "band" } | undefined;
  /** Points that are ringed and named. */
  readonly labels?: readonly { readonly x: number; readonly y: number; readonly text: string }[];
  /** Whether the points are scattered things with names, rather than values along `x`. */
  readonly isMap?: boolean;
}

/**
 * Numbers by name: a spreadsheet's bar chart. A point's `x` is the index of its category. In a heat
 * map, the categories are the columns and each series is a row.
 */
export interface CategoryPlot {
  readonly kind: "categories";
  readonly style: "bars" | "stacked bars" | "intervals" | "heat map";
  readonly x: CategoryAxis;
  readonly y: ValueAxis;
  readonly series: readonly Series[];
  /** What the names of the series are, in a heat map. */
  readonly seriesTitle?: string;
}

export interface CategoryAxis {
  readonly title: string;
  readonly names: readonly string[];
  /** A colour for each category, where that replaces the colour of the series. */
  readonly colours?: readonly string[];
}

export interface ValueAxis {
  readonly title: string;
  readonly scale: "linear" | "log";
  /** The extent of the values. On a log scale, `min` is the least value above zero. */
  readonly min: number;
  readonly max: number;
  /** "Round" runs from zero to a round number, and "padded" leaves a margin around the values. */
  readonly ends: "round" | "exact" | "padded";
  /** Whether a log scale makes room for zero, one step before `min`. */
  readonly withZero?: boolean;
  /** The values to mark, if they are not the usual round ones. */
  readonly ticks?: readonly number[];
  /** "Percent" values are shares from 0 to 1. */
  readonly format?: "whole" | "percent";
}

export type Dash = "solid" | "dashed" | "dotted" | "dash-dot";

export interface Series {
  readonly name: string;
  /** As `#rrggbb`. */
  readonly colour: string;
  readonly dash: Dash;
  readonly points: readonly Point[];
  /** The ends of a fitted line, which is straight on the chart's axes. */
  readonly fit?: readonly Point[];
}

export interface Point {
  readonly x: number;
  /** Null breaks the line, which would otherwise bridge a gap. */
  readonly y: number | null;
  /** In a category plot, these are the ends of a 95% interval. */
  readonly low?: number | null;
  readonly high?: number | null;
  /** Set where runs that were stopped bear on the value. Such a point is drawn hollow. */
  readonly limit?: LimitEffect | undefined;
  /** What the point stands for, where `x` alone does not say: a rule, or the span of a bin. */
  readonly name?: string;
  readonly source?: Source | undefined;
}

export function pointAt(x: number, estimate: Estimate | null): Point {
  const { mean = null, low = null, high = null, limit, source } = estimate ?? {};
  return { x, y: mean, low, high, limit, source };
}
