// Parses the values of flags, and handles the command lines that yargs would silently misread.
import type { Options } from "yargs";
import { InputError } from "../core/support/input-error.js";
import { quote } from "../core/support/messages.js";
import { asOperand } from "../core/support/paths.js";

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

interface Range {
  readonly min: number;
  readonly max: number;
}

const COUNTING: Range = { min: 1, max: Number.MAX_SAFE_INTEGER };

/** `word` is named in the error as the flag's other value. */
function parseInteger(name: string, text: string, { min, max }: Range, word?: string): number {
  const spelled = /^\d+(_\d+)*$|^\d+(\.\d+)?e\+?\d+$/i.test(text);
  const value = spelled ? Number(text.replaceAll("_", "")) : Number.NaN;
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  const range = max === COUNTING.max ? `from ${min}` : `from ${min} to ${max}`;
  throw new InputError(
    `--${name} takes a whole number ${range}${word ? `, or ${word}` : ""}, not ${quote(text)}.`,
  );
}

export function parseIntegerOr<Word extends string>(
  word: Word,
  name: string,
  text: string,
  range: Range,
): number | Word {
  return text.toLowerCase() === word ? word : parseInteger(name, text, range, word);
}

export function integerFlag(name: string, describe: string, range = COUNTING): Flag<number> {
  return flag(name, describe, (text) => parseInteger(name, text, range));
}

export function runFlag(describe: string): Flag<number | "longest"> {
  return flag("run", describe, (text) => parseIntegerOr("longest", "run", text, COUNTING));
}

function splitAtDashes(args: readonly string[]): [readonly string[], readonly string[]] {
  const at = args.indexOf("--");
  return at < 0 ? [args, []] : [args.slice(0, at), args.slice(at + 1)];
}

/** The same line without `--`: yargs does not take what follows that for operands. */
export function withoutDashes(args: readonly string[]): string[] {
  const [before, after] = splitAtDashes(args);
  return [...before, ...after.map(asOperand)];
}

/** yargs reads `--dry-run=yes` as false, and takes the name of an operand for a flag. */
export function checkSpelling(
  args: readonly string[],
  parsed: Readonly<Record<string, unknown>>,
  operand: string | undefined,
): void {
  for (const arg of splitAtDashes(args)[0]) {
    const [, name, value] = /^--([^=]+)(?:=(.*))?$/s.exec(arg) ?? [];
    if (name === undefined) continue;
    if (name === operand) {
      throw new InputError(`there is no flag --${name}. Give its value by itself.`);
    }
    if (typeof parsed[name] === "boolean" && !/^(true|false)$/.test(value ?? "true")) {
      throw new InputError(`--${name} takes no value, not ${quote(value!)}. Write it by itself.`);
    }
  }
}
