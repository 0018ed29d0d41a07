import { boundsOf } from "../core/cells.js";
import { LIMITS } from "../core/limits.js";
import type { Pattern } from "../core/pattern.js";
import { type AddRun, collectCells, patternAt, tooFar, withoutRepeats } from "./collect.js";
import { scanRow } from "./plaintext.js";
import { type FileRule, isComment, type Line, NO_RULE, type Source } from "./source.js";

export function isBlockStart(line: Line): boolean {
  return /^#P($|\s*[+-]?\d)/i.test(line.text);
}

/** Life 1.05: blocks of rows, each placed by a `#P x y` line. */
export function parseLife105(source: Source): Pattern {
  const setting = readRuleLine(source);
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const scan = (add: AddRun): void => {
    let [x, y] = [0, 0];
    for (const line of source.lines()) {
      if (!isComment(line)) {
        scanRow(source, line, x, y, add);
        left = Math.min(left, x);
        top = Math.min(top, y);
        right = Math.max(right, x + line.text.length - 1);
        bottom = Math.max(bottom, y++);
        if (Math.max(-left, -top, right, bottom) > LIMITS.coordinate) {
          throw tooFar(source, line.offset);
        }
      } else if (isBlockStart(line)) {
        [x, y] = readCorner(source, line) ?? [x, y];
      } else if (/^#P\s/.test(line.text)) {
        throw badCorner(source, line);
      }
    }
  };
  const cells = withoutRepeats(collectCells(source, scan));
  const spelled = { left, top, width: right - left + 1, height: bottom - top + 1 };
  return patternAt(source, setting, cells, right < left ? boundsOf(cells) : spelled);
}

/** A bare `#P` carries on where the last block ended. */
function readCorner(source: Source, line: Line): [number, number] | null {
  if (line.text.length === 2) return null;
  const match = /^#P\s*([+-]?\d+)[\s,]+([+-]?\d+)$/i.exec(line.text);
  if (!match) throw badCorner(source, line);
  return [Number(match[1]), Number(match[2])];
}

function badCorner(source: Source, line: Line): Error {
  return source.fault(line.offset, "#P takes two whole numbers, as in #P -5 12.");
}

/** The `#R` line of Life 1.05, Life 1.06 and macrocell files. */
export function readRuleLine(source: Source): FileRule {
  const match = /^[ \t\xa0]{0,99}#R(?:[ \t\xa0]|(?=[bs]?[\d/]))(.*)/im.exec(source.text);
  return match?.[1]?.trim() ? source.rule(match[1], match.index) : NO_RULE;
}
