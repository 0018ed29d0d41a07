// What the means of several conditions bear out, given their intervals.
import { tQuantile } from "../../store/tables/statistics.js";
import { isGeometric } from "../lists.js";
import type { Group, Scale } from "./design.js";
import { type Estimate, halfWidthOf } from "./estimate.js";
import { type Measure, type Measured, measured } from "./measures.js";

/** Whether two means cannot be told apart. One random run has no interval, and could lie anywhere. */
export function overlap(a: Measured, b: Measured): boolean {
  if ([a, b].some(({ group, low }) => group.sampled && low === null)) return true;
  return (a.low ?? a.mean) <= (b.high ?? b.mean) && (b.low ?? b.mean) <= (a.high ?? a.mean);
}

/**
 * The highest mean with those that cannot be told from it, and the same for the lowest. The result
 * is null if chance explains the gap between the two ends.
 */
export function extremesOf(
  values: readonly Measured[],
): { highest: Measured[]; lowest: Measured[] } | null {
  const ranked = values.toSorted((a, b) => b.mean - a.mean);
  const [top, bottom] = [ranked[0]!, ranked.at(-1)!];
  if (overlap(top, bottom) || !isBeyondSelection(top, bottom, ranked.length)) return null;
  return {
    highest: ranked.filter((other) => overlap(top, other)),
    lowest: ranked.filter((other) => overlap(bottom, other)).reverse(),
  };
}

/**
 * The extremes of many equal conditions lie far apart by chance alone. This is Bonferroni's
 * correction over all pairs, with exp(-z²/2) as a bound on the normal tails.
 */
function isBeyondSelection(top: Estimate, bottom: Estimate, conditions: number): boolean {
  const pairs = (conditions * (conditions - 1)) / 2;
  const error = Math.hypot(halfWidthOf(top), halfWidthOf(bottom)) / tQuantile(Infinity);
  return pairs === 1 || top.mean - bottom.mean > Math.sqrt(2 * Math.log(pairs / 0.05)) * error;
}

const FEWEST_POINTS = 6;
/** The longest span of steps over which a slope is taken, which keeps the work linear. */
const LONGEST_SPAN = 50;

/**
 * The two conditions of a line between which a measure changes most steeply.
 *
 * The steepest step is at least as steep as the slope between any two points, so the lower ends of
 * the intervals of those slopes give a floor for it. Every step whose own interval reaches that floor
 * may be the steepest, and the range covers them all. It is null if that is the whole line.
 */
export function steepestRange(
  scale: Scale,
  line: readonly Group[],
  measure: Measure,
): [from: Group, to: Group] | null {
  const points = measured(line, measure);
  if (points.length < Math.max(FEWEST_POINTS, line.length)) return null;
  if (points.some(({ low }) => low === null)) return null;
  // On a logarithmic axis, zero lies one step before the first value above it.
  const [first, second, third] = scale.numbers as [number, number, number];
  const zero = first === 0 ? second ** 2 / third : 0;
  const place = isGeometric(scale.numbers) ? (x: number) => Math.log(x || zero) : (x: number) => x;
  const slope = (a: Measured, b: Measured, side: 1 | -1): number =>
    (Math.abs(b.mean - a.mean) + side * Math.hypot(halfWidthOf(a), halfWidthOf(b))) /
    (place(scale.numberOf(b.group)) - place(scale.numberOf(a.group)));
  let floor = 0;
  for (const [i, a] of points.entries()) {
    for (const b of points.slice(i + 1, i + 1 + LONGEST_SPAN)) {
      floor = Math.max(floor, slope(a, b, -1));
    }
  }
  const possible = points.slice(1).map((b, i) => slope(points[i]!, b, 1) >= floor);
  const [from, to] = [possible.indexOf(true), possible.lastIndexOf(true) + 1];
  return from < 0 || to - from === possible.length ? null : [line[from]!, line[to]!];
}
