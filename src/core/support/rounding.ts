const SIGNIFICANT_DIGITS = 10;

/** A number as the tables hold it: whole numbers exact, fractions to ten significant digits. */
export function roundFraction(value: number): number {
  // Adding 0 turns -0 into 0.
  return (Number.isInteger(value) ? value : Number(value.toPrecision(SIGNIFICANT_DIGITS))) + 0;
}
