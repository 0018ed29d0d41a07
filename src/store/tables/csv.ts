// How values are spelled in the result tables.
import { roundFraction } from "../../core/support/rounding.js";
import type { Value } from "../../experiment/columns.js";

export type { Value };

const FORMULA_START = /^[=+\-@]/;
/** A whole number past 2^53 is held as text. A spreadsheet does not take its minus for a formula. */
const LARGE_NUMBER = /^-?\d{16,}$/;

/** Plain decimal notation, without exponent or trailing zeros. */
export function formatNumber(value: number): string {
  const text = String(roundFraction(value));
  if (!text.includes("e")) return text;
  if (Number.isInteger(value)) return BigInt(value).toString();
  const [mantissa, exponent] = text.split("e") as [string, string];
  const zeros = "0".repeat(-Number(exponent) - 1);
  return `${value < 0 ? "-" : ""}0.${zeros}${mantissa.replace(/[-.]/g, "")}`;
}

/** Puts `'` before text that a spreadsheet would run as a formula. */
export function protectText(text: string): string {
  return FORMULA_START.test(text) ? `'${text}` : text;
}

/** The field for a value, before quoting. */
export function formatValue(value: Value): string {
  if (value === null) return "";
  if (typeof value === "number") return formatNumber(value);
  return LARGE_NUMBER.test(value) ? value : protectText(value);
}

/** Reads a field of a numeric column. A number past 2^53 stays text, since a double would round it. */
export function parseNumberField(field: string): number | string {
  const value = Number(field);
  return Math.abs(value) > Number.MAX_SAFE_INTEGER ? field : value;
}
