/**
 * Turns a weighted sum over a large neighbourhood into a few terms.
 *
 * Take running sums of the cells along some directions, and differences of the weights along the same
 * ones. The weighted sum is unchanged, but for a regular shape nearly all weights become 0. Those that
 * remain are the taps. A square of any size has four, as in a summed-area table, and a diamond eight.
 */
import type { Offset } from "../../core/rule-symmetries.js";

export interface Tap extends Offset {
  readonly weight: number;
}

export interface TapPlan {
  /** Each cell has the one that lies this far back added to it, for one direction after another. */
  readonly directions: readonly Offset[];
  readonly taps: readonly Tap[];
}

const [E, S, SE, SW] = [
  { dx: 1, dy: 0 },
  { dx: 0, dy: 1 },
  { dx: 1, dy: 1 },
  { dx: -1, dy: 1 },
] as const;

const CANDIDATES: readonly (readonly Offset[])[] = [
  [],
  [E, S],
  [SE, SW],
  [E, S, SE],
  [E, SE, SW],
  [E, S, SE, SW],
  [E, E, S, S],
  [
    { dx: 2, dy: 0 },
    { dx: 0, dy: 2 },
  ],
];

/** A running sum takes about as long as so many taps. */
const TAPS_PER_DIRECTION = 4;
/** No candidate moves a weight further than this. */
const MARGIN = 4;

/** Chooses the cheapest directions for a square of weights, given row by row. */
export function planTaps(weights: Int16Array, reach: number): TapPlan {
  const costs = CANDIDATES.map(
    (directions) =>
      differences(weights, reach, directions).reduce((count, w) => (w ? count + 1 : count), 0) +
      TAPS_PER_DIRECTION * directions.length,
  );
  const directions = CANDIDATES[costs.indexOf(Math.min(...costs))]!;
  return { directions, taps: tapsOf(weights, reach, directions) };
}

export function tapsOf(weights: Int16Array, reach: number, directions: readonly Offset[]): Tap[] {
  const centre = reach + MARGIN;
  const side = 2 * centre + 1;
  const taps: Tap[] = [];
  differences(weights, reach, directions).forEach((weight, i) => {
    if (weight) taps.push({ dx: (i % side) - centre, dy: Math.floor(i / side) - centre, weight });
  });
  return taps;
}

/** Gives a square with a margin around the weights. */
function differences(
  weights: Int16Array,
  reach: number,
  directions: readonly Offset[],
): Int32Array {
  const inner = 2 * reach + 1;
  const side = inner + 2 * MARGIN;
  const square = new Int32Array(side * side);
  for (let y = 0; y < inner; y++)
    square.set(weights.subarray(y * inner, (y + 1) * inner), (y + MARGIN) * side + MARGIN);
  for (const { dx, dy } of directions) {
    const step = dy * side + dx;
    for (let i = step; i < square.length; i++) square[i - step]! -= square[i]!;
  }
  return square;
}
