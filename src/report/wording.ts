// Numbers as a reader wants them. The tables keep every digit; the page rounds.
import { counted as countedWith } from "../core/support/messages.js";
import { formatNumber } from "../store/tables/csv.js";
import type { Estimate } from "./study/estimate.js";

const formatter = (options: Intl.NumberFormatOptions): Intl.NumberFormat =>
  new Intl.NumberFormat("en-US", { useGrouping: "min2", signDisplay: "negative", ...options });
const WHOLE = formatter({ maximumFractionDigits: 0 });
const FOUR_DIGITS = formatter({ maximumSignificantDigits: 4 });
const THREE_DIGITS = formatter({ maximumSignificantDigits: 3 });

/** Whole numbers in full, and fractions to four digits (three below 1). */
export function figure(value: number): string {
  const size = Math.abs(value);
  const format = size >= 1000 ? WHOLE : size >= 1 ? FOUR_DIGITS : THREE_DIGITS;
  return format.format(value).replace("-", "−");
}

/** With every digit that the tables have. */
export function exact(value: number): string {
  return Number.isInteger(value) ? figure(value) : formatNumber(value).replace("-", "−");
}

/** As `figure`, but past what the eye can count, as a power of ten. */
export function compact(value: number): string {
  const size = Math.abs(value);
  return size === 0 || (size >= 1e-4 && size < 1e7) ? figure(value) : scientific(value);
}

/** "10¹²", "2.5×10⁻⁷". */
export function scientific(value: number): string {
  const [mantissa, exponent] = value.toExponential(2).split("e") as [string, string];
  const raised = [...String(Number(exponent))].map((sign) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(sign)] ?? "⁻");
  return `${Number(mantissa) === 1 ? "" : `${figure(Number(mantissa))}×`}10${raised.join("")}`;
}

export function counted(count: number, noun: string): string {
  return countedWith(count, noun, figure);
}

/** A mean and its interval, to the first decimal place that is in doubt, or to whole numbers. */
export function estimateText({ mean, low, high }: Estimate): {
  mean: string;
  range: string | null;
} {
  if (low === null || high === null || low === high) return { mean: figure(mean), range: null };
  const places = Math.min(12, Math.max(0, -Math.floor(Math.log10((high - low) / 4))));
  const format = formatter({ minimumFractionDigits: places, maximumFractionDigits: places });
  const text = (value: number): string => format.format(value).replace("-", "−");
  return { mean: text(mean), range: `${text(low)} to ${text(high)}` };
}

export function exactEstimate({ mean, low, high }: Estimate): string {
  if (low === null || high === null) return exact(mean);
  return `${exact(mean)} (95% interval ${exact(low)} to ${exact(high)})`;
}

/** Items that hold commas are parted by semicolons. Past `most`, the rest are counted. */
export function listed(items: readonly string[], most = Infinity, last = "and"): string {
  const shown =
    items.length > most
      ? [...items.slice(0, most - 1), `${figure(items.length - most + 1)} others`]
      : items;
  if (shown.length < 2) return shown.join("");
  const nested = shown.some((item) => item.includes(", "));
  return `${shown.slice(0, -1).join(nested ? "; " : ", ")}${nested ? ";" : ""} ${last} ${shown.at(-1)}`;
}

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Marks a figure that unsettled or growing runs distort, wherever it appears. */
export const FLAG = "†";
