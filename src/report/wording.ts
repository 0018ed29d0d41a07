// Numbers and lists as a reader wants them. The tables keep every digit, and the page rounds.
import { counted as countedWith } from "../core/support/messages.js";
import { remembering } from "../core/support/remembering.js";
import { placesOfMean, roundForReading } from "../core/support/rounding.js";
import { restrictedMeanText } from "../store/caveats.js";
import { formatNumber } from "../store/tables/csv.js";
import type { PowerLaw } from "./fits/power-law.js";
import type { Estimate } from "./study/estimate.js";

/** Making a formatter takes far longer than using it, so each is kept, by its options as JSON. */
const formatterOf = remembering(
  64,
  (digits) =>
    new Intl.NumberFormat("en-US", {
      useGrouping: "min2",
      signDisplay: "negative",
      ...JSON.parse(digits),
    }),
);

function format(value: number, digits: Intl.NumberFormatOptions): string {
  return formatterOf(JSON.stringify(digits)).format(value).replace("-", "−");
}

function toPlaces(value: number, places: number): string {
  return format(value, { minimumFractionDigits: places, maximumFractionDigits: places });
}

export function toDigits(value: number, digits: number): string {
  return format(value, { maximumSignificantDigits: digits });
}

/** "10¹²", "2.5×10⁻⁷". */
export function scientific(value: number): string {
  const [mantissa, exponent] = value.toExponential(2).split("e").map(Number) as [number, number];
  const raised = [...String(exponent)].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻");
  return `${mantissa === 1 ? "" : `${toDigits(mantissa, 3)}×`}10${raised.join("")}`;
}

/** Rounded for reading. Extreme numbers become powers of ten. */
export function rounded(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e9 || (size > 0 && size < 1e-4)) return scientific(value);
  return exact(roundForReading(value));
}

/** With every digit that the tables have. Past 2^53 a number has lost some of them. */
export function exact(value: number): string {
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) return `about ${scientific(value)}`;
  return Number.isInteger(value) ? toPlaces(value, 0) : formatNumber(value).replace("-", "−");
}

export function counted(count: number, noun: string): string {
  return countedWith(count, noun, exact);
}

/** A mean and its interval, to the first decimal place that is in doubt. A lower bound is "451+". */
export function estimateText({ mean, low, high, limit }: Estimate): {
  mean: string;
  interval: string | null;
} {
  if (limit === "lower bound") return { mean: restrictedMeanText(mean), interval: null };
  if (low === null || high === null || low === high) return { mean: rounded(mean), interval: null };
  const places = placesOfMean((high - low) / 2);
  const text = (value: number): string =>
    Math.abs(mean) >= 1e9 ? rounded(value) : toPlaces(value, places);
  return { mean: text(mean), interval: `${text(low)} to ${text(high)}` };
}

/** "1.66 ± 0.05", to the first decimal place that is in doubt. */
export function exponentText({ exponent, margin }: PowerLaw): string {
  const places = Math.min(3, Math.max(2, -Math.floor(Math.log10(margin))));
  return `${toPlaces(exponent, places)} ± ${toPlaces(Math.max(margin, 0.001), places)}`;
}

/** "3 to 5", or "3" if both ends read the same. */
export function rangeText(from: string, to: string): string {
  return from === to ? from : `${from} to ${to}`;
}

/** Items that hold commas are separated by semicolons. Past `most`, the rest are counted. */
export function listed(items: readonly string[], most = Infinity, last = "and"): string {
  const shown =
    items.length > most
      ? [...items.slice(0, most - 1), counted(items.length - most + 1, "other")]
      : items;
  if (shown.length < 2) return shown.join("");
  const nested = shown.some((item) => item.includes(", "));
  return `${shown.slice(0, -1).join(nested ? "; " : ", ")}${nested ? ";" : ""} ${last} ${shown.at(-1)}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Joins the sentences that apply. */
export function sentences(...parts: readonly (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}
