import { boundsOf, withoutRepeats } from "../core/cells.js";
import { LIMITS } from "../core/limits.js";
import type { Pattern } from "../core/pattern.js";
import { type AddRun, collectCells, patternAt, tooFar } from "./collect.js";
import { type FileRule, NO_RULE, type PatternText } from "./pattern-text.js";
import { isPictureComment, scanRow } from "./plaintext.js";
import type { Line } from "./source-text.js";

export function isBlockStart(line: Line): boolean {
  return /^#P($|\s*[+-]?\d)/i.test(line.text);
}

/** Life 1.05: blocks of rows, each placed by a `#P x y` line. */
export function parseLife105(input: PatternText): Pattern {
  const setting = readRuleLine(input);
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const scan = (add: AddRun): void => {
    let [x, y] = [0, 0];
    for (const line of input.lines()) {
      if (!isPictureComment(line)) {
        scanRow(input, line, x, y, add);
        left = Math.min(left, x);
        top = Math.min(top, y);
        right = Math.max(right, x + line.text.length - 1);
        bottom = Math.max(bottom, y++);
        if (Math.max(-left, -top, right, bottom) > LIMITS.coordinate) {
          throw tooFar(input, line.offset);
        }
      } else if (isBlockStart(line)) {
        [x, y] = readCorner(input, line) ?? [x, y];
      } else if (/^#P\s/.test(line.text)) {
        throw badCorner(input, line);
      }
    }
  };
  const cells = withoutRepeats(collectCells(input, scan));
  const frame = { left, top, width: right - left + 1, height: bottom - top + 1 };
  return patternAt(input, setting, cells, right < left ? boundsOf(cells) : frame);
}

/** A bare `#P` continues where the last block ended. */
function readCorner(input: PatternText, line: Line): [number, number] | null {
  if (line.text.length === 2) return null;
  const match = /^#P\s*([+-]?\d+)[\s,]+([+-]?\d+)$/i.exec(line.text);
  if (!match) throw badCorner(input, line);
  return [Number(match[1]), Number(match[2])];
}

function badCorner(input: PatternText, line: Line): Error {
  return input.errorAt(line.offset, "#P takes two whole numbers, as in #P -5 12.");
}

/** Reads the `#R` line of Life 1.05, Life 1.06 and macrocell files. */
export function readRuleLine(input: PatternText): FileRule {
  const match = /^[ \t\xa0]{0,99}#R(?:[ \t\xa0]|(?=[bs]?[\d/]))(.*)/im.exec(input.text);
  return match?.[1]?.trim() ? input.readRule(match[1], match.index) : NO_RULE;
}
