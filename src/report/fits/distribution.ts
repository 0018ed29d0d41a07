// A power law P(k) ∝ k^-a for whole numbers, fitted by maximum likelihood to their counts in
// logarithmic bins. A straight line through a histogram would be biased, most of all by its tail.
//
// Measured distributions bend at both ends: the size of a cell limits small values, and the grid
// large ones. So the law is cut off on both sides, and fitted over the widest range that passes a χ² test.
import { tQuantile } from "../../store/tables/statistics.js";
import type { Bin, LogBins } from "./log-bins.js";
import { chiSquareTail, LEAST_CHANCE, type PowerLaw } from "./power-law.js";

/** Over a shorter range, or with fewer values, nearly any distribution passes for a power law. */
const LEAST_SPAN = 30;
const FEWEST_VALUES = 100;
/** The flat top of any distribution is a power law of exponent 0, which says nothing of its tail. */
const LEAST_EXPONENT = 0.5;
const MOST_EXPONENT = 8;
/** The χ² test is sound only where a class expects a few values. */
const LEAST_EXPECTED = 5;
const FEWEST_CLASSES = 5;

export interface DistributionLaw extends PowerLaw {
  /** The share of all values, zeros included, that lie within the range fitted. */
  readonly share: number;
}

interface Attempt {
  readonly law: DistributionLaw;
  /** χ² for each degree of freedom. */
  readonly distance: number;
}

/**
 * `at` gives the share of all values that equal a number. Counts are complete only below `ceiling`.
 * If the law holds over no range, it is given where it comes closest; null if no range is of use.
 */
export function fitDistribution(values: LogBins, ceiling = Infinity): DistributionLaw | null {
  const bins = values.bins().filter(({ to }) => to <= ceiling);
  let closest: Attempt | null = null;
  for (const range of rangesOf(bins)) {
    const attempt = fitRange(range, values);
    if (attempt?.law.holds) return attempt.law;
    if (attempt && attempt.distance < (closest?.distance ?? Infinity)) closest = attempt;
  }
  return closest?.law ?? null;
}

/** The runs of bins that are wide and full enough, the widest first. */
function rangesOf(bins: readonly Bin[]): Bin[][] {
  const span = (range: readonly Bin[]): number => range.at(-1)!.to / range[0]!.from;
  return bins
    .flatMap((_, first) => bins.slice(first).map((_, more) => bins.slice(first, first + more + 1)))
    .filter((range) => range[0]!.count > 0 && range.at(-1)!.count > 0)
    .filter((range) => span(range) >= LEAST_SPAN && countOf(range) >= FEWEST_VALUES)
    .sort((a, b) => span(b) - span(a));
}

function countOf(bins: readonly Bin[]): number {
  return bins.reduce((sum, { count }) => sum + count, 0);
}

function fitRange(bins: readonly Bin[], { total, zeros }: LogBins): Attempt | null {
  const count = countOf(bins);
  const [from, to] = [bins[0]!.from, bins.at(-1)!.to];
  const likeliest = likeliestExponent(bins);
  if (!likeliest) return null;
  const { exponent, curvature } = likeliest;
  const whole = powerSum(from, to, exponent);
  const expected = bins.map((bin) => (count * powerSum(bin.from, bin.to, exponent)) / whole);
  const classes = classesOf(bins, expected);
  if (classes.length < FEWEST_CLASSES) return null;
  const misfit = classes.reduce(
    (sum, { seen, expected }) => sum + (seen - expected) ** 2 / expected,
    0,
  );
  // The total and the exponent each take a degree of freedom.
  const freedom = classes.length - 2;
  const law = {
    exponent,
    margin: tQuantile(Infinity) / Math.sqrt(curvature),
    from,
    to: to - 1,
    share: count / (total + zeros),
    holds: chiSquareTail(misfit, freedom) >= LEAST_CHANCE,
    at: (x: number): number => ((count / total) * x ** -exponent) / whole,
  };
  return { law, distance: misfit / freedom };
}

/** Newton's method on the log-likelihood, whose curvature at the top is the exponent's precision. */
function likeliestExponent(bins: readonly Bin[]): { exponent: number; curvature: number } | null {
  const logLikelihood = (exponent: number): number => {
    const whole = powerSum(bins[0]!.from, bins.at(-1)!.to, exponent);
    return bins.reduce(
      (sum, { from, to, count }) => sum + count * Math.log(powerSum(from, to, exponent) / whole),
      0,
    );
  };
  const [nudge, longestStep] = [1e-3, 0.25];
  for (let exponent = 1.25, steps = 0; steps < 60; steps++) {
    const [below, above] = [logLikelihood(exponent - nudge), logLikelihood(exponent + nudge)];
    const curvature = (2 * logLikelihood(exponent) - below - above) / nudge ** 2;
    const step = (above - below) / (2 * nudge) / curvature;
    if (Math.abs(step) < 1e-6) return exponent < LEAST_EXPONENT ? null : { exponent, curvature };
    exponent += Math.max(-longestStep, Math.min(longestStep, step));
    if (!(exponent > 0 && exponent < MOST_EXPONENT)) break;
  }
  return null;
}

/** Joins neighbouring bins until each class expects enough. */
function classesOf(
  bins: readonly Bin[],
  expected: readonly number[],
): { seen: number; expected: number }[] {
  const classes = [{ seen: 0, expected: 0 }];
  let remaining = countOf(bins);
  for (const [index, { count }] of bins.entries()) {
    if (Math.min(classes.at(-1)!.expected, remaining) >= LEAST_EXPECTED)
      classes.push({ seen: 0, expected: 0 });
    classes.at(-1)!.seen += count;
    classes.at(-1)!.expected += expected[index]!;
    remaining -= expected[index]!;
  }
  return classes;
}

/** From here on the integral stands for the sum, to a part in 10^5. */
const SMOOTH_FROM = 32;

/** The sum of k^-exponent from `from` up to, but without, `to`. */
export function powerSum(from: number, to: number, exponent: number): number {
  let [sum, k] = [0, from];
  for (; k < Math.min(to, SMOOTH_FROM); k++) sum += k ** -exponent;
  if (k >= to) return sum;
  // The midpoint rule with its first correction. expm1 keeps its digits near an exponent of 1.
  const [low, high, rise] = [k - 0.5, to - 0.5, 1 - exponent];
  const width = Math.log(high / low);
  const integral = low ** rise * (rise === 0 ? width : Math.expm1(rise * width) / rise);
  return sum + integral - (exponent / 24) * (low ** (-exponent - 1) - high ** (-exponent - 1));
}
