// Statistics from exact integer totals. They agree with a spreadsheet's AVERAGE, STDEV.S,
// CONFIDENCE.T and PERCENTILE.INC, and do not depend on the order in which values were added.

/** The totals of some numbers. A `number` here must be exact: whole, and below 2^53. */
export interface Sums {
  readonly count: number;
  readonly sum: number | bigint;
  readonly squares: number | bigint;
  /** If there are fractions among them, each number was first multiplied by 2^shift. */
  readonly shift?: number;
}

/** All that a mean needs. */
type Total = Omit<Sums, "squares">;

export interface Interval {
  readonly low: number;
  readonly high: number;
}

export function meanOf({ count, sum, shift = 0 }: Total): number | null {
  if (count === 0) return null;
  const [mantissa, exponent] = split(sum);
  return timesPowerOfTwo(mantissa / count, exponent - shift);
}

/** The mean as a table holds it. Past 2^53, that is the digits of the nearest whole number. */
export function exactMeanOf(sums: Total): number | string | null {
  const mean = meanOf(sums);
  if (mean === null || Math.abs(mean) <= Number.MAX_SAFE_INTEGER) return mean;
  const divisor = BigInt(sums.count) << BigInt(sums.shift ?? 0);
  return String((2n * BigInt(sums.sum) + (mean < 0 ? -divisor : divisor)) / (2n * divisor));
}

/** Splits a number that may be too large for a double into a double and an even power of two. */
function split(value: number | bigint): [mantissa: number, exponent: number] {
  let exponent = 0;
  for (; !Number.isFinite(Number(value)); exponent += 512) value = BigInt(value) >> 512n;
  return [Number(value), exponent];
}

/** Multiplies in two steps, since the power itself may be too large for a double. */
function timesPowerOfTwo(value: number, exponent: number): number {
  return exponent === 0 ? value : value * 2 ** (exponent / 2) * 2 ** (exponent / 2);
}

/** The sample standard deviation; null for fewer than two values. */
export function deviationOf(sums: Sums): number | null {
  const { count, shift = 0 } = sums;
  if (count < 2) return null;
  const [mantissa, exponent] = split(spreadOf(sums));
  return timesPowerOfTwo(Math.sqrt(mantissa / (count * (count - 1))), exponent / 2 - shift);
}

/** n Σx² - (Σx)², whose terms nearly cancel and must therefore be exact. */
function spreadOf({ count, sum, squares }: Sums): number | bigint {
  const scaled = count * Number(squares);
  if (scaled <= Number.MAX_SAFE_INTEGER) return scaled - Number(sum) * Number(sum);
  return BigInt(count) * BigInt(squares) - BigInt(sum) * BigInt(sum);
}

/** The 95% confidence interval of the mean; null for fewer than two values. */
export function intervalOf(sums: Sums): Interval | null {
  const [mean, deviation] = [meanOf(sums), deviationOf(sums)];
  if (mean === null || deviation === null) return null;
  const margin = marginOfError(deviation, sums.count);
  return { low: mean - margin, high: mean + margin };
}

/** Half the width of the 95% interval of a mean of at least two values: CONFIDENCE.T. */
export function marginOfError(deviation: number, count: number): number {
  return (tQuantile(count - 1) * deviation) / Math.sqrt(count);
}

/** Values with how often each occurs, by rising value. */
export type Histogram = readonly (readonly [value: number, count: number])[];

/**
 * PERCENTILE.INC of `count` values. Those that the histogram lacks rank above all others, and the
 * result is null if it rests on one of them.
 */
export function percentileOf(histogram: Histogram, count: number, percent: number): number | null {
  const hundredths = (count - 1) * percent;
  const fraction = hundredths % 100;
  const rank = (hundredths - fraction) / 100;
  const below = valueAt(histogram, rank);
  const above = fraction === 0 ? below : valueAt(histogram, rank + 1);
  return below === null || above === null ? null : below + ((above - below) * fraction) / 100;
}

function valueAt(histogram: Histogram, rank: number): number | null {
  let seen = 0;
  for (const [value, count] of histogram) {
    seen += count;
    if (rank < seen) return value;
  }
  return null;
}

const NORMAL_QUANTILE = 1.959963984540054;
const quantiles = new Map<number, number>();

/**
 * The 97.5% quantile of Student's t, to 13 digits, since the tables print ten. The libraries do not
 * serve: jstat has only three digits for a billion runs, and @stdlib, which agrees with this, loads
 * over 400 modules at every start.
 */
export function tQuantile(freedom: number): number {
  if (freedom > 1000) return expandedQuantile(freedom);
  const quantile = quantiles.get(freedom) ?? bisectedQuantile(freedom);
  quantiles.set(freedom, quantile);
  return quantile;
}

/** Fisher's expansion in powers of 1/freedom around the normal quantile. */
function expandedQuantile(freedom: number): number {
  const square = NORMAL_QUANTILE * NORMAL_QUANTILE;
  const terms = [
    1,
    polynomial([1, 1], square) / 4,
    polynomial([3, 16, 5], square) / 96,
    polynomial([-15, 17, 19, 3], square) / 384,
    polynomial([-945, -1920, 1482, 776, 79], square) / 92160,
  ];
  return NORMAL_QUANTILE * polynomial(terms, 1 / freedom);
}

function polynomial(coefficients: readonly number[], x: number): number {
  return coefficients.reduceRight((total, coefficient) => total * x + coefficient, 0);
}

function bisectedQuantile(freedom: number): number {
  let [low, high] = [0, Math.PI / 2];
  for (let step = 0; step < 60; step++) {
    const angle = (low + high) / 2;
    if (centralProbability(angle, freedom) < 0.95) low = angle;
    else high = angle;
  }
  return Math.sqrt(freedom) * Math.tan(low);
}

/** P(|t| < sqrt(freedom) tan(angle)), which for whole degrees of freedom is a finite series. */
function centralProbability(angle: number, freedom: number): number {
  const cosine = Math.cos(angle);
  const odd = freedom % 2;
  let term = odd ? cosine : 1;
  let series = 0;
  for (let power = odd; power <= freedom - 2; power += 2) {
    series += term;
    term *= (cosine * cosine * (power + 1)) / (power + 2);
  }
  return odd ? ((angle + Math.sin(angle) * series) * 2) / Math.PI : Math.sin(angle) * series;
}
