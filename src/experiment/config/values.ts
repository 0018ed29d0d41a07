// Parsers of single values. An ambiguous value is refused, with advice on what to write.
import { InputError } from "../../core/support/input-error.js";
import { grouped, quote } from "../../core/support/messages.js";
import { roundFraction } from "../../core/support/rounding.js";
import { CONFIG_LIMITS } from "../limits.js";

export interface Bounds {
  readonly min: number;
  readonly max: number;
}

const NUMBER = /^([+-]?(?:\d+(?:_\d+)*(?:\.\d*)?|\.\d+))(?:e([+-]?\d{1,3}))?\s*(%?)$/i;

/** `1000`, `1_000`, `1e3`, `0.2`, `.2` or `20%`. */
export function parseNumber(text: string): number {
  const typed = shortText(text);
  const [, digits, exponent = "0", percent] = NUMBER.exec(typed) ?? [];
  // Lowering the exponent avoids a rounding error: 0.7 / 100 is 0.006999999999999999.
  const value = Number(`${digits?.replaceAll("_", "")}e${Number(exponent) - (percent ? 2 : 0)}`);
  if (Number.isFinite(value)) return value;
  throw new InputError(`${quote(typed)} is not a number. ${adviseOnNumber(typed)}`);
}

/** Refuses long text, on which the regular expressions in this file would be slow. */
function shortText(text: string): string {
  if (text.length <= 100) return text.trim();
  throw new InputError(`${quote(text)} is too long to be a number.`);
}

function adviseOnNumber(typed: string): string {
  if (/^[1-9]\d{0,2}([,.'’\s]\d{3})+$/.test(typed)) return `Write ${typed.replace(/\D/g, "")}.`;
  if (/^-?\d*,\d+\s*%?$/.test(typed)) return `Write ${typed.replace(",", ".")}, with a point.`;
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?)\s*([km])$/i.exec(typed) ?? [];
  if (amount) return `Write ${Number(`${amount}e${unit.toLowerCase() === "k" ? 3 : 6}`)}.`;
  return "Write digits, as in 1000 or 0.5.";
}

export function parseWhole(text: string, { min, max }: Bounds): number {
  const typed = text.trim();
  if (/^[1-9]\d{0,2}\.\d{3}$/.test(typed)) {
    const thousands = typed.replace(".", "");
    throw new InputError(`${typed} is ambiguous. Write ${thousands}, or a number with no point.`);
  }
  // Adding 0 turns -0 into 0.
  const value = parseNumber(typed) + 0;
  const isWhole = Number.isInteger(value) && !typed.endsWith("%");
  if (isWhole && value >= min && value <= max) return value;
  const problem = isWhole && value > max ? "is past the limit" : "is not allowed";
  throw new InputError(
    `${quote(typed)} ${problem}. Write a whole number from ${grouped(min)} to ${grouped(max)}.`,
  );
}

/** From 0 to 1, or from 0% to 100%. */
export function parseFraction(text: string): number {
  const typed = shortText(text);
  if (/^[\d.%]+[,;]?\s+[\d.]|^[\d%]*[.%]\d*[,;]/.test(typed)) {
    throw new InputError(`${quote(typed)} is not one number. Write a list as [0.2, 0.4].`);
  }
  if (/^[\d.%]+\s*(-|\.\.|to|:)\s*[\d.]/.test(typed)) {
    const example = "{from: 0.1, to: 0.9, step: 0.1}";
    throw new InputError(`${quote(typed)} is not one number. Write a range as ${example}.`);
  }
  const value = parseNumber(typed);
  if (value >= 0 && value <= 1) return value + 0;
  if (value > 1 && value <= 100 && !typed.endsWith("%")) {
    const fraction = roundFraction(value / 100);
    throw new InputError(
      `${typed} is more than 1. For ${value} percent write ${value}% or ${fraction}.`,
    );
  }
  throw new InputError(`${quote(typed)} is out of range. Write 0 to 1, or 0% to 100%.`);
}

/** Null if the text is neither a yes nor a no. */
export function switchOf(text: string): boolean | null {
  if (/^(true|yes|on)$/i.test(text.trim())) return true;
  return /^(false|no|off)$/i.test(text.trim()) ? false : null;
}

export function parseSwitch(text: string): boolean {
  const value = switchOf(text);
  if (value !== null) return value;
  throw new InputError(`${quote(text)} is neither true nor false. Write one of the two.`);
}

export function parseText(text: string): string {
  if (text.trim() !== "") return text.trim();
  throw new InputError("the text is empty. Write a value, or delete the key.");
}

/** A seed is not trimmed or normalized, because every soup's id starts with it. */
export function parseSeed(text: string): string {
  const limit = CONFIG_LIMITS.seedCharacters;
  if (text.length === 0 || text.length > limit || /\p{Cc}/u.test(text)) {
    throw new InputError(
      `${quote(text)} is not allowed. Write one line of 1 to ${limit} characters.`,
    );
  }
  return text;
}

/** The name becomes a path under results/, so it may have slashes but no "..". */
export function parseName(text: string): string {
  const name = parseText(text);
  const leavesResults = name.split(/[/\\]/).some((part) => /^[. ]*$/.test(part));
  if (leavesResults || /\p{Cc}/u.test(name) || Buffer.byteLength(name) > CONFIG_LIMITS.nameBytes) {
    throw new InputError(
      `${quote(name)} cannot be the name of a folder in results/. Write one line of up to ` +
        `${CONFIG_LIMITS.nameBytes} bytes, and choose a folder elsewhere with --out.`,
    );
  }
  return name;
}
