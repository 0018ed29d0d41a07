const SIGNIFICANT_DIGITS = 10;

/** A number as the tables hold it: whole numbers exact, fractions to ten significant digits. */
export function roundFraction(value: number): number {
  // Adding 0 turns -0 into 0.
  return (Number.isInteger(value) ? value : Number(value.toPrecision(SIGNIFICANT_DIGITS))) + 0;
}

/** A number as people are shown it: four significant digits, three below 1, and every whole digit. */
export function roundForReading(value: number, digits = Math.abs(value) >= 1 ? 4 : 3): number {
  return Math.abs(value) >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits));
}

/** The decimal places to show of a mean with this margin of error: up to the first that is in doubt. */
export function placesOfMean(margin: number): number {
  return Math.min(12, Math.max(0, -Math.floor(Math.log10(margin / 2))));
}
