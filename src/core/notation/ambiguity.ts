// Rules that parse, but that another program, or the person who wrote them, may mean differently.
import { InputError } from "../support/input-error.js";
import { quote } from "../support/messages.js";
import { plainName } from "../support/nearest.js";
import { looksLargerThanLife } from "./larger-than-life.js";
import { notationNamed } from "./names.js";

const DIGIT_RANGE = /(\d)[-‐-―−](?=(\d))/g;

/**
 * Refuses an ambiguous rule, unless one reading is the defined one where it was written: lifelab's
 * own names in a config or flag, and Golly's notation in a pattern file. Then it returns a warning.
 */
export function checkAmbiguity(text: string, writtenIn: "config" | "pattern file"): string[] {
  const rule = text
    .split(":", 1)[0]!
    .replace(/\s/g, "")
    .replace(/(history|super)$/i, "");
  const ambiguous = (readings: string): InputError =>
    new InputError(`rule ${quote(text)} is ambiguous. Write ${readings}.`);

  if (/^conway[-‐-―−]{2}$|^conway[–—]$/i.test(rule)) {
    throw ambiguous("B3/S23 for Conway's Life, or B3/S2-ei3 for LifeViewer's Conway--");
  }
  if (plainName(rule) === "majority") {
    const readings = "B5678/S45678 for the vote rule, or B45678/S5678 for LifeViewer's Majority";
    if (writtenIn === "pattern file") throw ambiguous(readings);
    return [`"majority" is read as the vote rule. To be sure, write ${readings}.`];
  }
  // In a Larger than Life rule a minus always makes a range.
  if (notationNamed(rule) || looksLargerThanLife(rule.toLowerCase())) return [];

  const asGolly = rule.replace(DIGIT_RANGE, "$1");
  const asRange = rule.replace(DIGIT_RANGE, (_, from, to) => from + digitsBetween(+from, +to));
  // In "2-3" no count lies between the two, so both readings are the same.
  if (asGolly === asRange) return [];
  const readings = `${asGolly} for the rule that Golly reads, or ${asRange} for a range of counts`;
  if (writtenIn === "config") throw ambiguous(readings);
  return [`rule ${quote(text)} is read as in Golly. To be sure, write ${readings}.`];
}

function digitsBetween(a: number, b: number): string {
  return "0123456789".slice(Math.min(a, b) + 1, Math.max(a, b));
}
