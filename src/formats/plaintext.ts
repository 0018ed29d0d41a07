import { barePattern, type Pattern } from "../core/pattern.js";
import { type AddRun, collectCells } from "./collect.js";
import { type FileRule, isComment, isSpace, type Line, NO_RULE, type Source } from "./source.js";

export function isRow(line: Line): boolean {
  return !/[^.Oo*Xx\s]/.test(line.text);
}

/** Reports the live cells of a row of dots and marks whose first cell is at (x, y). */
export function scanRow(source: Source, line: Line, x: number, y: number, add: AddRun): void {
  const { text, offset } = line;
  for (let i = 0; i < text.length; i++) {
    const symbol = text[i];
    if (symbol === "." || isSpace(text.charCodeAt(i))) continue;
    if (symbol === "O" || symbol === "*" || symbol === "o" || symbol === "X" || symbol === "x") {
      add(x + i, y, 1, offset + i);
    } else {
      throw source.unexpected(offset + i, "A row has . for a dead cell and O or * for a live one.");
    }
  }
}

export function parsePlaintext(source: Source): Pattern {
  const { rule, grid } = readRuleComment(source);
  const layout = new Layout(source);
  const cells = collectCells(source, (add) => layout.scan(add));
  return { ...barePattern(source.name, cells, layout), rule, grid, warnings: source.warnings };
}

/** The format has no place for a rule, so `writeCells` puts one that is not Life in a comment. */
function readRuleComment(source: Source): FileRule {
  for (const line of source.lines()) {
    if (!isComment(line)) break;
    const rule = /^!\s*Rule:\s*(\S+)$/i.exec(line.text)?.[1];
    if (rule) return source.rule(rule, line.offset);
  }
  return NO_RULE;
}

/**
 * Spaces are dead cells in a picture that has no dots. In one that has, they are indentation, and
 * are refused wherever they might have been meant as cells. Only a whole scan can tell which it is,
 * so the first serves to count and check, and the second places the cells.
 */
class Layout {
  width = 0;
  height = 0;
  private spacesAreCells = true;
  private margin = 0;

  constructor(private readonly source: Source) {}

  scan(add: AddRun): void {
    let first: Line | undefined;
    let [y, width, margin] = [-1, 0, Number.POSITIVE_INFINITY];
    let [gap, uneven, ragged] = [-1, -1, false];
    for (const line of this.source.lines()) {
      if (isComment(line)) continue;
      y += first ? line.blanksAbove + 1 : 1;
      first ??= line;
      const x = this.spacesAreCells ? line.indent - this.margin : 0;
      scanRow(this.source, line, x, y, add);
      width = Math.max(width, x + line.text.length);
      margin = Math.min(margin, line.indent);
      // A tab has no one width, so it is no cell either.
      this.spacesAreCells &&=
        !/[.\t]/.test(line.text) && this.source.text[line.offset - 1] !== "\t";
      if (gap < 0 && /\s/.test(line.text)) gap = line.offset + line.text.search(/\s/);
      if (uneven < 0 && line.indent !== first.indent) uneven = line.offset;
      ragged ||= line.text.length !== first.text.length;
    }
    if (!this.spacesAreCells && (gap >= 0 || (uneven >= 0 && ragged))) {
      const advice = "Write a dot for every dead cell, and indent all rows alike.";
      throw this.source.fault(
        gap >= 0 ? gap : uneven,
        `a blank here may be a cell or not. ${advice}`,
      );
    }
    [this.width, this.height, this.margin] = [width, y + 1, margin];
  }
}
