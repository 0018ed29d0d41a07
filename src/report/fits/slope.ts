// Power laws y = c x^a, fitted by least squares as straight lines between the logarithms.
import { tQuantile } from "../../store/tables/statistics.js";
import { chiSquareTail, LEAST_CHANCE, type PowerLaw } from "./power-law.js";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A mean with its standard error. */
export interface UncertainPoint extends Point {
  readonly error: number;
}

/** Two points always lie on a line, and three nearly always seem to. */
const FEWEST_POINTS = 3;
const FEWEST_AFTER_TRIMMING = 4;

/**
 * Means against size. Scaling laws are about large sizes, so the smallest are dropped one by one
 * until the line passes a χ² test. If it never does, all are fitted and the law does not hold.
 */
export function fitMeans(means: readonly UncertainPoint[]): PowerLaw | null {
  const points = means.filter(({ y, error }) => y > 0 && error > 0).sort((a, b) => a.x - b.x);
  if (new Set(points.map(({ x }) => x)).size < FEWEST_POINTS) return null;
  const whole = fitWeighted(points);
  if (whole.holds) return whole;
  for (let first = 1; points.length - first >= FEWEST_AFTER_TRIMMING; first++) {
    // Any smooth curve is straight over a short enough stretch.
    if (points.at(-1)!.x < 2 * points[first]!.x) break;
    const law = fitWeighted(points.slice(first));
    if (law.holds) return law;
  }
  return whole;
}

function fitWeighted(points: readonly UncertainPoint[]): PowerLaw {
  // The error of a logarithm is the relative error.
  const weights = points.map(({ y, error }) => (y / error) ** 2);
  const { law, misfit, spread } = lineThrough(points, weights);
  const freedom = points.length - 2;
  const holds = chiSquareTail(misfit, freedom) >= LEAST_CHANCE;
  // Where the points miss the line by more than their errors, those misses set the interval.
  const scale = holds ? tQuantile(Infinity) : tQuantile(freedom) * Math.sqrt(misfit / freedom);
  return { ...law, holds, margin: scale / Math.sqrt(spread) };
}

const LEAST_GROWTH_SPAN = 100;
const LARGEST_MISS = Math.log(1.1);

/**
 * A population against the generation, over the later half of the logarithmic range, where the start
 * no longer matters. The values are exact, so the law holds if it misses none by more than a tenth.
 */
export function fitGrowth(curve: readonly Point[]): PowerLaw | null {
  const positive = curve.filter(({ x, y }) => x > 0 && y > 0);
  const [first, last] = [positive[0], positive.at(-1)];
  if (!first || !last || last.x < LEAST_GROWTH_SPAN * first.x) return null;
  const points = positive.filter(({ x }) => x >= Math.sqrt(first.x * last.x));
  if (points.length < FEWEST_POINTS) return null;
  const { law, misfit, spread } = lineThrough(
    points,
    points.map(() => 1),
  );
  const freedom = points.length - 2;
  return {
    ...law,
    holds: points.every(({ x, y }) => Math.abs(Math.log(y / law.at(x))) <= LARGEST_MISS),
    margin: tQuantile(freedom) * Math.sqrt(misfit / freedom / spread),
  };
}

interface Line {
  readonly law: Omit<PowerLaw, "holds" | "margin">;
  /** The weighted sums of squares: of the residuals, and of log x about its mean. */
  readonly misfit: number;
  readonly spread: number;
}

function lineThrough(points: readonly Point[], weights: readonly number[]): Line {
  const sum = (term: (u: number, v: number) => number): number =>
    points.reduce((all, { x, y }, i) => all + weights[i]! * term(Math.log(x), Math.log(y)), 0);
  const [meanU, meanV] = [sum((u) => u) / sum(() => 1), sum((_, v) => v) / sum(() => 1)];
  const spread = sum((u) => (u - meanU) ** 2);
  const exponent = sum((u, v) => (u - meanU) * (v - meanV)) / spread;
  const line = (u: number): number => meanV + exponent * (u - meanU);
  const at = (x: number): number => Math.exp(line(Math.log(x)));
  return {
    law: { exponent, at, from: points[0]!.x, to: points.at(-1)!.x },
    misfit: sum((u, v) => (v - line(u)) ** 2),
    spread,
  };
}
