import type { Options } from "yargs";
import { InputError } from "../core/support/input-error.js";

/** A flag whose value is parsed from the text as typed: yargs would round or repeat it. */
type Flag<T> = Options & { type: "string"; coerce: (typed: string | string[]) => T };

export function flag<T>(name: string, describe: string, parse: (text: string) => T): Flag<T> {
  const coerce = (typed: string | string[]): T => {
    if (Array.isArray(typed)) throw new InputError(`--${name} is given twice. Give it once.`);
    if (typed === "") throw new InputError(`--${name} needs a value.`);
    return parse(typed);
  };
  return { type: "string", requiresArg: true, describe, coerce };
}

export function textFlag(name: string, describe: string): Flag<string> {
  return flag(name, describe, (text) => text);
}

export interface Range {
  readonly min: number;
  readonly max: number;
}

export function parseInteger(name: string, text: string, { min, max }: Range): number {
  const spelled = /^\d+(_\d+)*$|^\d+(\.\d+)?e\+?\d+$/i.test(text);
  const value = spelled ? Number(text.replaceAll("_", "")) : Number.NaN;
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new InputError(`--${name} takes a whole number from ${min} to ${max}, not "${text}".`);
}

export function integerFlag(name: string, describe: string, range: Range): Flag<number> {
  return flag(name, describe, (text) => parseInteger(name, text, range));
}

export function runFlag(describe: string): Flag<number | "longest"> {
  return flag("run", describe, (text) => {
    if (text.toLowerCase() === "longest") return "longest";
    if (/\d/.test(text)) return parseInteger("run", text, { min: 1, max: Number.MAX_SAFE_INTEGER });
    throw new InputError(`--run takes a run's number, or longest, not "${text}".`);
  });
}
