// Reads the two patterns of `collisions:A+B`.
import type { Pattern } from "../../core/pattern.js";
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import type { ParseOptions } from "../pattern-text.js";
import { COLLISIONS, readOnePattern } from "./patterns.js";

/** Bounds the work on text that has a great many plus signs. */
const MOST_SPLITS = 16;

export function collisionsName(objects: readonly Pick<Pattern, "name">[]): string {
  return `collisions:${objects.map(({ name }) => name).join("+")}`;
}

/** A name may itself hold a plus sign, so the text is split at the one that gives two patterns. */
export async function readColliders(
  reference: string,
  baseFolder: string,
  options: ParseOptions,
): Promise<Pattern[]> {
  const pieces = reference.replace(COLLISIONS, "").split("+", MOST_SPLITS + 2);
  // Each name is read once, since standard input cannot be read again.
  const read = new Map<string, Promise<Pattern>>();
  const patternOf = (some: readonly string[]): Promise<Pattern> => {
    const name = some.join("+").trim();
    if (!read.has(name)) read.set(name, readOnePattern(name, baseFolder, options));
    return read.get(name)!;
  };
  const pairs: Pattern[][] = [];
  const errors: string[] = [];
  for (let split = 1; split < pieces.length && pieces.length <= MOST_SPLITS + 1; split++) {
    try {
      pairs.push([await patternOf(pieces.slice(0, split)), await patternOf(pieces.slice(split))]);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors.push(error.message);
    }
  }
  if (pairs.length === 1) return pairs[0]!;
  throw new InputError(`${quote(reference)}: ${whyNoPair(pairs, errors)}`);
}

function whyNoPair(pairs: readonly Pattern[][], errors: readonly string[]): string {
  if (pairs.length > 1) {
    const readings = pairs.map((pair) => pair.map(({ name }) => name).join(" and "));
    return `this may mean ${readings.join(", or ")}. Rename a file.`;
  }
  if (errors.length === 1) return errors[0]!;
  const advice = "name two patterns, as in collisions:glider+block. To place more, use parts.";
  return [advice, ...errors.slice(0, 3)].join("\n  ");
}
