// What the means of several conditions bear out, given their intervals.
import { tQuantile } from "../../store/tables/statistics.js";
import { isGeometric } from "../lists.js";
import type { Group, Scale } from "./design.js";
import { halfWidthOf } from "./estimate.js";
import { type Measure, type Measured, measured } from "./measures.js";

/** The ends of a mean's interval. One random run has none, and could lie anywhere. */
function lowOf({ group, low, mean }: Measured): number {
  return low ?? (group.sampled ? -Infinity : mean);
}

function highOf({ group, high, mean }: Measured): number {
  return high ?? (group.sampled ? Infinity : mean);
}

/** Whether two means cannot be told apart. */
export function overlap(a: Measured, b: Measured): boolean {
  return lowOf(a) <= highOf(b) && lowOf(b) <= highOf(a);
}

/**
 * The conditions at the top and those at the bottom, or null if chance explains the gap between them.
 * The top is the interval that begins highest, with all that reach it, so that one vague mean cannot
 * hide a difference. An interval that reaches both ends counts with the nearer.
 */
export function extremesOf(
  values: readonly Measured[],
): { highest: Measured[]; lowest: Measured[] } | null {
  const top = values.reduce((a, b) => (lowOf(b) > lowOf(a) ? b : a));
  const bottom = values.reduce((a, b) => (highOf(b) < highOf(a) ? b : a));
  const margin = Math.hypot(halfWidthOf(top), halfWidthOf(bottom));
  const pairs = (values.length * (values.length - 1)) / 2;
  if (overlap(top, bottom) || !isClear(top.mean - bottom.mean, margin, pairs)) return null;
  const isUpper = ({ mean }: Measured): boolean => mean > (top.mean + bottom.mean) / 2;
  return {
    highest: values.filter((v) => overlap(top, v) && (isUpper(v) || !overlap(bottom, v))),
    lowest: values.filter((v) => overlap(bottom, v) && !(isUpper(v) && overlap(top, v))),
  };
}

/**
 * Whether a difference with this 95% margin is more than chance, if it was picked from so many
 * comparisons. This is Bonferroni's correction, with exp(-z²/2) as a bound on the normal tails.
 */
export function isClear(difference: number, margin: number, comparisons: number): boolean {
  const widening = Math.sqrt(2 * Math.log(comparisons / 0.05)) / tQuantile(Infinity);
  return Math.abs(difference) > (comparisons === 1 ? margin : widening * margin);
}

const FEWEST_POINTS = 6;
/** As a share of the line. A wider range would tell the reader nothing. */
const WIDEST_RANGE = 2 / 3;
/** The longest span of steps over which a slope is taken, which keeps the work linear. */
const LONGEST_SPAN = 50;

/**
 * The two conditions of a line between which a measure changes most steeply.
 *
 * The steepest step is at least as steep as the slope between any two points, so the lower ends of
 * the intervals of those slopes give a floor for it. Every step whose own interval reaches that floor
 * may be the steepest, and the range covers them all. It is null if it spans most of the line.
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
  const distance = (a: Group, b: Group): number =>
    place(scale.numberOf(b)) - place(scale.numberOf(a));
  const slope = (a: Measured, b: Measured, side: 1 | -1): number =>
    (Math.abs(b.mean - a.mean) + side * Math.hypot(halfWidthOf(a), halfWidthOf(b))) /
    distance(a.group, b.group);
  let floor = 0;
  for (const [i, a] of points.entries()) {
    for (const b of points.slice(i + 1, i + 1 + LONGEST_SPAN)) {
      floor = Math.max(floor, slope(a, b, -1));
    }
  }
  const possible = points.slice(1).map((b, i) => slope(points[i]!, b, 1) >= floor);
  const [from, to] = [possible.indexOf(true), possible.lastIndexOf(true) + 1];
  if (from < 0) return null;
  const ends: [Group, Group] = [line[from]!, line[to]!];
  return distance(...ends) > WIDEST_RANGE * distance(line[0]!, line.at(-1)!) ? null : ends;
}
