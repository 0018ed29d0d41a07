// Chooses the scale and the extent of a chart's axes.
import { type Extent, extentOf, isGeometric } from "../lists.js";
import type { Measure } from "../study/measures.js";
import { capitalized } from "../wording.js";
import type { Point, Series, ValueAxis } from "./chart.js";

export function linear(
  title: string,
  [min, max]: Extent,
  more: Partial<ValueAxis> = {},
): ValueAxis {
  return { title, scale: "linear", min, max, ends: "round", ...more };
}

/** Makes room for zero if it is among the values. */
export function logarithmic(
  title: string,
  values: readonly (number | null | undefined)[],
  more: Partial<ValueAxis> = {},
): ValueAxis {
  const positive = values.filter((value) => value != null && value > 0);
  const [min, max] = positive.length > 0 ? extentOf(positive) : [1, 1];
  return { title, scale: "log", min, max, ends: "padded", withZero: values.includes(0), ...more };
}

/** An axis of whole numbers from zero. */
export function countAxis(title: string, most: number, log: boolean): ValueAxis {
  return log
    ? logarithmic(title, [0, 1, most], { ends: "exact" })
    : linear(title, [0, most], { format: "whole", ends: "exact" });
}

const MOST_OWN_TICKS = 10;

/** An axis for rising values that the experiment chose. A few on a log scale are their own ticks. */
export function sweptAxis(
  title: string,
  numbers: readonly number[],
  log = isGeometric(numbers),
): ValueAxis {
  if (log) {
    return logarithmic(title, numbers, numbers.length <= MOST_OWN_TICKS ? { ticks: numbers } : {});
  }
  const format = numbers.every(Number.isInteger) ? ({ format: "whole" } as const) : {};
  return linear(title, extentOf(numbers), { ends: "padded", ...format });
}

/** Means that differ a hundredfold get a log scale, since the small ones would all sit at zero. */
export function axisOfMeans(title: string, points: readonly Point[]): ValueAxis {
  const means = points.flatMap(({ y }) => y ?? []).sort((a, b) => a - b);
  const extent = extentOf(heightsOf(points));
  const uneven = means.at(-1)! > 100 * Math.max(1, means[Math.floor((means.length - 1) / 2)]!);
  return extent[0] >= 0 && uneven ? countAxis(title, extent[1], true) : linear(title, extent);
}

export function pointsOf(series: readonly Series[]): Point[] {
  return series.flatMap(({ points }) => points);
}

/** The values of the points, with the ends of their ranges. */
export function heightsOf(points: readonly Point[]): number[] {
  return points.flatMap(({ y, low, high }) => [y, low, high].filter((value) => value != null));
}

export function titleOf({ name, unit }: Pick<Measure, "name" | "unit">): string {
  return capitalized(unit ? `${name} (${unit})` : name);
}
