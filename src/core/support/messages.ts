import { InputError } from "./input-error.js";

/** A user's text for a message: in quotes, cut short, and harmless to a terminal. */
export function quote(text: string): string {
  const shown = text.length > 60 ? `${text.slice(0, 57)}...` : text;
  const spell = (hidden: string): string => `\\u{${hidden.codePointAt(0)!.toString(16)}}`;
  return `"${shown.replace(/\p{C}/gu, spell)}"`;
}

/** 10,000,000. `toLocaleString` would load locale data, which slows a start. */
export function grouped(count: number | bigint): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 cell", "116 cells". */
export function counted(
  count: number,
  noun: string,
  spell: (count: number) => string = String,
): string {
  return `${spell(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** "31.4%", "0.025%", "99.999%": with enough digits that it never rounds to 0% or 100%. */
export function percent(part: number, whole: number): string {
  const share = (100 * part) / whole;
  const placeOf = (value: number): number => -Math.floor(Math.log10(value || 1));
  const decimals = Math.max(1, placeOf(share) + 1, placeOf(100 - share));
  return `${share.toFixed(decimals).replace(/\.?0+$/, "")}%`;
}

/** Runs `read`, and puts the place before the message of an input error. */
export function at<T>(place: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
  }
}
