const SIGNIFICANT_DIGITS = 10;

/** A number as the tables hold it: whole numbers exact, fractions to ten significant digits. */
export function roundFraction(value: number): number {
  // Adding 0 turns -0 into 0.
  return (Number.isInteger(value) ? value : Number(value.toPrecision(SIGNIFICANT_DIGITS))) + 0;
}

/** A number as people are shown it: to that many significant digits, but with every whole digit. */
export function roundForReading(value: number, digits: number): number {
  return Math.abs(value) >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits));
}
