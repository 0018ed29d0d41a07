import type { Pattern } from "../../core/pattern.js";
import { quote } from "../../core/support/messages.js";
import { parsePattern } from "../read.js";
import type { ParseOptions } from "../source.js";

/** Longer cells than this make a poor name. */
const LONGEST_NAME = 60;

/** Whether a reference that names no file is itself the text of a pattern. */
export function isInline(reference: string): boolean {
  return isBody(reference.trim()) || /\n|^\s*(x\s*=\s*\d|`|\[code\])/i.test(reference);
}

function isBody(text: string): boolean {
  return (
    /^([\d.bo$A-X\s]|[p-y](?=[A-X]))+!$/.test(text) ||
    (/^[\dbo$]+$/.test(text) && text.includes("$"))
  );
}

export function readInline(reference: string, options: ParseOptions): Pattern {
  const text = reference.trim();
  if (!isBody(text)) return parsePattern(reference, "pattern", options);
  const name = text.length > LONGEST_NAME || /\s/.test(text) ? "pattern" : text;
  // In a file a missing "!" hints at a broken download. Here the text is plainly all there.
  const pattern = parsePattern(text.replace(/!?$/, "!"), name, options);
  // A shell turns 2o$2o! into 2oo!, which no program would write.
  if (text.includes("$") || !/oo|bb/.test(text)) return pattern;
  const warning = `${quote(text)} is one row. If the shell took out its "$" signs, put it in single quotes.`;
  return { ...pattern, warnings: [...pattern.warnings, warning] };
}
