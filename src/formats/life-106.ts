import { withoutRepeats } from "../core/cells.js";
import type { Pattern } from "../core/pattern.js";
import { quote } from "../core/support/messages.js";
import { collectCells, patternAt } from "./collect.js";
import { readRuleLine } from "./life-105.js";
import { isComment, type PatternText } from "./pattern-text.js";
import type { Line } from "./source-text.js";

const COORDINATES = /^([+-]?\d+)(?:\s*,\s*|\s+)([+-]?\d+)$/;

export function isCoordinates(line: Line): boolean {
  return COORDINATES.test(line.text);
}

/** Life 1.06: the x and y of one live cell a line. */
export function parseLife106(input: PatternText): Pattern {
  const setting = readRuleLine(input);
  const cells = collectCells(input, (add) => {
    for (const line of input.lines()) {
      if (isComment(line)) continue;
      const match = COORDINATES.exec(line.text);
      if (!match) {
        const advice = "Life 1.06 has the x and y of one cell a line, as in -5 12.";
        throw input.errorAt(line.offset, `${quote(line.text)} is not a cell. ${advice}`);
      }
      add(Number(match[1]), Number(match[2]), 1, line.offset);
    }
  });
  return patternAt(input, setting, withoutRepeats(cells));
}
