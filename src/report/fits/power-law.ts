/** The exponent of a power law, fitted between two values. */
export interface PowerLaw {
  readonly exponent: number;
  /** Half the width of the exponent's 95% interval. */
  readonly margin: number;
  readonly from: number;
  readonly to: number;
  /** Whether the data bear the law out. If not, the exponent is only an average slope. */
  readonly holds: boolean;
  /** The law's value, for drawing it. */
  at(x: number): number;
}

/** A fit is called bad where chance would leave a misfit as large less often than this. */
export const LEAST_CHANCE = 0.05;

/** The chance that a χ² variable exceeds `value`: one less the incomplete gamma function's series. */
export function chiSquareTail(value: number, freedom: number): number {
  const [shape, x] = [freedom / 2, value / 2];
  // Here the chance is below 10^-15, and the series would be long.
  if (x > 2 * shape + 50) return 0;
  let logGamma = freedom % 2 === 1 ? Math.log(Math.PI) / 2 : 0;
  for (let factor = shape; factor > 0; factor--) logGamma += Math.log(factor);
  let term = Math.exp(shape * Math.log(x) - x - logGamma);
  let below = 0;
  for (let n = 1; term > 1e-17 * below; n++) {
    below += term;
    term *= x / (shape + n);
  }
  return Math.max(0, 1 - below);
}
