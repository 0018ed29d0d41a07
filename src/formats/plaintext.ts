import { barePattern, type Pattern } from "../core/pattern.js";
import { type AddRun, collectCells } from "./collect.js";
import { type FileRule, isComment, NO_RULE, type PatternText } from "./pattern-text.js";
import { isSpace, type Line } from "./source-text.js";

const HASH_ROW = /^[#.\s]+$/;

/**
 * If the text is a picture drawn with `#`, which otherwise starts a comment, returns it redrawn with
 * `O`. Such a picture has no other mark for a live cell.
 */
export function redrawHashes(input: PatternText): PatternText | null {
  const widths = new Set<number>();
  let [hasHash, hasDot, isInterrupted] = [false, false, false];
  let comment: Line | undefined;
  for (const line of input.lines()) {
    if (HASH_ROW.test(line.text)) {
      widths.add(line.text.length);
      hasHash ||= line.text.includes("#");
      hasDot ||= line.text.includes(".");
    } else if (line.text[0] === "#") {
      comment = line;
      isInterrupted ||= widths.size > 0;
    } else if (line.text[0] !== "!") {
      return null;
    }
  }
  if (!hasHash) return null;
  // Near a # comment, a line of # may be part of it, unless the rows form one clear rectangle.
  if (comment && (widths.size > 1 || !hasDot || isInterrupted)) {
    const cause = "# starts a comment here, but other lines look like rows drawn with #.";
    throw input.errorAt(comment.offset, `${cause} Start comments with !, or draw cells with O.`);
  }
  return input.withText(input.text.replace(/^[#.\t \xa0]+$/gm, (row) => row.replaceAll("#", "O")));
}

/** Like `isComment`, but a line such as `#..` is a row, which `scanRow` then refuses. */
export function isPictureComment(line: Line): boolean {
  return isComment(line) && !/^#[#O*]*\.[#.O*]*$/.test(line.text);
}

export function isRow(line: Line): boolean {
  return !/[^.Oo*Xx\s]/.test(line.text);
}

/** Reports the live cells of a row of dots and marks whose first cell is at (x, y). */
export function scanRow(input: PatternText, line: Line, x: number, y: number, add: AddRun): void {
  const { text, offset } = line;
  for (let i = 0; i < text.length; i++) {
    const symbol = text[i];
    if (symbol === "." || isSpace(text.charCodeAt(i))) continue;
    if (symbol === "O" || symbol === "*" || symbol === "o" || symbol === "X" || symbol === "x") {
      add(x + i, y, 1, offset + i);
    } else {
      throw input.unexpected(offset + i, "A row has . for a dead cell and O or * for a live one.");
    }
  }
}

export function parsePlaintext(input: PatternText): Pattern {
  const { rule, grid } = readRuleComment(input);
  const layout = new Layout(input);
  layout.scan(() => {});
  const cells = collectCells(input, (add) => layout.scan(add));
  return { ...barePattern(input.name, cells, layout), rule, grid };
}

/** The format has no place for a rule, so `writeCells` names any rule but Life in a comment. */
function readRuleComment(input: PatternText): FileRule {
  for (const line of input.lines()) {
    if (!isComment(line)) break;
    const rule = /^!\s*Rule:\s*(\S+)$/i.exec(line.text)?.[1];
    if (rule) return input.readRule(rule, line.offset);
  }
  return NO_RULE;
}

/**
 * Lays out the rows of a picture. If it has no dots, spaces are dead cells. If it has dots, spaces are
 * indentation, and are refused wherever they might be meant as cells. The first scan finds out which
 * case it is, and later ones place the cells.
 */
class Layout {
  width = 0;
  height = 0;
  private spacesAreCells = true;
  private margin = 0;

  constructor(private readonly input: PatternText) {}

  scan(add: AddRun): void {
    let first: Line | undefined;
    let [y, width, margin] = [-1, 0, Number.POSITIVE_INFINITY];
    let [gap, uneven, ragged] = [-1, -1, false];
    for (const line of this.input.lines()) {
      if (isPictureComment(line)) continue;
      y += first ? line.blanksAbove + 1 : 1;
      first ??= line;
      const x = this.spacesAreCells ? line.indent - this.margin : 0;
      scanRow(this.input, line, x, y, add);
      width = Math.max(width, x + line.text.length);
      margin = Math.min(margin, line.indent);
      // A tab has no fixed width, so it cannot be a cell.
      this.spacesAreCells &&= !/[.\t]/.test(line.text) && this.input.text[line.offset - 1] !== "\t";
      if (gap < 0 && /\s/.test(line.text)) gap = line.offset + line.text.search(/\s/);
      if (uneven < 0 && line.indent !== first.indent) uneven = line.offset;
      ragged ||= line.text.length !== first.text.length;
    }
    if (!this.spacesAreCells && (gap >= 0 || (uneven >= 0 && ragged))) {
      const advice = "Write a dot for every dead cell, and indent all rows alike.";
      throw this.input.errorAt(
        gap >= 0 ? gap : uneven,
        `a blank here may be a cell or not. ${advice}`,
      );
    }
    [this.width, this.height, this.margin] = [width, y + 1, margin];
  }
}
