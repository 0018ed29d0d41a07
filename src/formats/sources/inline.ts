import { listCells, type Pattern } from "../../core/pattern.js";
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import type { ParseOptions } from "../pattern-text.js";
import { parsePattern } from "../read.js";
import { encodeRleBody } from "../write-rle.js";

/** RLE up to this length is also used as the pattern's name. */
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
  // A missing "!" suggests a broken download only in a file.
  const pattern = parsePattern(text.replace(/!?$/, "!"), name, options);
  // A shell turns 2o$2o! into 2oo!, which no program would write.
  if (!options.fromShell || text.includes("$") || !/oo|bb/.test(text)) return pattern;
  throw new InputError(
    `${quote(text)} looks like RLE whose "$" signs the shell has removed. Put it in single quotes. ` +
      `If it is meant as one row, write ${encodeRleBody(listCells(pattern))}`,
  );
}
