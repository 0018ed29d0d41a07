import { boundsOf } from "../core/cells.js";
import type { Grid } from "../core/grid.js";
import { LIMITS } from "../core/limits.js";
import type { Size } from "../core/notation/parse-grid.js";
import { barePattern, type Pattern, type Position } from "../core/pattern.js";
import { centreFrame, gollyOrigin } from "../core/placement.js";
import { quote } from "../core/support/messages.js";
import { nearestName } from "../core/support/nearest.js";
import { tooFar } from "./collect.js";
import { type FileRule, NO_RULE, type PatternText } from "./pattern-text.js";
import { LONGEST_SPAN, type RleBody, readRleBody } from "./rle-body.js";
import type { Line } from "./source-text.js";

/** What the comments and the header say, and the offset at which the cells start. */
interface Preamble {
  setting: FileRule;
  size: Size | null;
  position: Position | null;
  bodyStart: number;
}

const FIELDS = ["x", "y", "rule"];
const HEADER_START = /^(x|y|rule)\s*=/i;
const RULE_COMMENT = /^#r\s+(?!-?\d+\s+-?\d+$)(\S.*)|^#[rR]\s*([bBsS]?(?:\d[\w-]*)?\/\S*)$/;

export function isRleHeader(line: Line): boolean {
  return HEADER_START.test(line.text);
}

/** `first` is the header, or the first line of cells if there is no header. */
export function parseRle(input: PatternText, first: Line): Pattern {
  const { setting, size, position, bodyStart } = readPreamble(input, first);
  const body = readRleBody(input, bodyStart, setting);
  checkEnding(input, body, size, bodyStart);
  const { width, height, left, top } = boundsOf(body.cells);
  const { x, y } = position ?? { x: 0, y: 0 };
  const reach = Math.max(-x, -y, x + left + width - 1, y + top + height - 1);
  if (reach > LIMITS.coordinate) throw tooFar(input, bodyStart);
  const fits = size !== null && left + width <= size.width && top + height <= size.height;
  const frame = fits ? size : body.size;
  return {
    ...barePattern(input.name, body.cells, frame),
    rule: setting.rule,
    grid: setting.grid,
    position: position ?? impliedPosition(setting.ownGrid, size, frame),
  };
}

/**
 * Where Golly puts a pattern that names a bounded grid and has no `Pos`. It centres the header's
 * size, even a wrong one, and uses the grid's top left if that size is 0 or too large. Returns null
 * if that is the same as centring the frame.
 */
function impliedPosition(grid: Grid | null, header: Size | null, frame: Size): Position | null {
  if (!grid || grid.kind === "plane") return null;
  const origin = gollyOrigin(grid);
  let corner = origin;
  if (header) {
    const fits = (side: keyof Size): boolean => header[side] > 0 && header[side] <= grid[side];
    corner = fits("width") && fits("height") ? centreFrame(header, grid) : { left: 0, top: 0 };
  }
  const centred = centreFrame(frame, grid);
  if (corner.left === centred.left && corner.top === centred.top) return null;
  return { x: corner.left - origin.left, y: corner.top - origin.top, holdsOn: grid };
}

function readPreamble(input: PatternText, first: Line): Preamble {
  const preamble: Preamble = { setting: NO_RULE, size: null, position: null, bodyStart: 0 };
  let ruleComment: Line | undefined;
  let headerLines = 0;
  let isBelowComment = false;
  for (const line of input.lines()) {
    if (line.text[0] === "#") {
      if (RULE_COMMENT.test(line.text)) ruleComment = line;
      // Golly reads #CXRLE lines only at the top of a file. Further down they are comments.
      isBelowComment ||= !/^#CXRLE/i.test(line.text) || headerLines > 0;
      if (!isBelowComment) preamble.position = readPosition(input, line) ?? preamble.position;
    } else if (line.offset >= first.offset) {
      preamble.bodyStart = line.offset;
      // A wrapped header has at most a line for each field.
      if (!isRleHeader(line) || ++headerLines > FIELDS.length) break;
      const cellsFollow = readHeader(input, line, preamble);
      if (cellsFollow) break;
    }
  }
  if (ruleComment) applyRuleComment(input, ruleComment, preamble);
  return preamble;
}

function readPosition(input: PatternText, line: Line): Position | null {
  if (!/^#CXRLE.*\bPos\s*=/i.test(line.text)) return null;
  const match = /\bPos\s*=\s*([+-]?\d+)\s*,\s*([+-]?\d+)(\s|$)/i.exec(line.text);
  if (!match) throw input.errorAt(line.offset, "Pos takes two whole numbers, as in Pos=-5,12.");
  return { x: Number(match[1]), y: Number(match[2]), holdsOn: "any" };
}

/** Reads one line of `key = value` fields, and says whether the cells start on that line too. */
function readHeader(input: PatternText, line: Line, preamble: Preamble): boolean {
  // A rule may hold commas and spaces, so it ends at the next field or at what looks like cells.
  const field = /([a-z]{1,20})\s*=\s*/iy;
  const ruleEnd = /[,;]\s?[a-z]{1,20}\s?=|\s(?=[\dbo.A-X]{0,99}[$!])|[,;]?$/i;
  let at = 0;
  for (let match = field.exec(line.text); match; match = field.exec(line.text)) {
    const key = match[1]!.toLowerCase();
    const start = field.lastIndex;
    const rest = line.text.slice(start, start + 2000);
    const value = rest.slice(0, rest.search(key === "rule" ? ruleEnd : /[,;\s]|$/));
    if (key === "rule" && value !== "")
      preamble.setting = input.readRule(value, line.offset + start);
    if (!FIELDS.includes(key)) checkUnknownField(input, key, value, line.offset + at);
    if (key === "x" || key === "y") {
      const side = readSide(input, value, line.offset + start);
      const { width, height } = preamble.size ?? { width: 0, height: 0 };
      preamble.size = key === "x" ? { width: side, height } : { width, height: side };
    }
    at = start + value.length + rest.slice(value.length).search(/[^,;\s]|$/);
    field.lastIndex = at;
  }
  preamble.bodyStart = line.offset + at;
  return at < line.text.length;
}

/** Other programs add fields such as `fps`. A misspelt `rule` would make the pattern run as Life. */
function checkUnknownField(input: PatternText, key: string, value: string, offset: number): void {
  if (nearestName(key, ["rule"]) || value.includes("/")) {
    throw input.errorAt(offset, `a header has no field "${key}". Did you mean "rule"?`);
  }
  input.warn(offset, `"${key}" is ignored: a header has x, y and rule.`);
}

function readSide(input: PatternText, value: string, offset: number): number {
  if (!/^\d+$/.test(value)) {
    const advice = "A header reads like x = 3, y = 3, rule = B3/S23.";
    throw input.errorAt(offset, `${quote(value)} is not a number of cells. ${advice}`);
  }
  if (Number(value) > LONGEST_SPAN + 1) throw tooFar(input, offset);
  return Number(value);
}

function applyRuleComment(input: PatternText, line: Line, preamble: Preamble): void {
  const [, spaced, unspaced] = RULE_COMMENT.exec(line.text)!;
  const setting = input.readRule(spaced ?? unspaced!, line.offset);
  const { rule } = preamble.setting;
  if (rule === null) preamble.setting = setting;
  else if (rule.name !== setting.rule?.name && !input.hasTypedRule) {
    const advice = "Delete one, or choose with --rule.";
    throw input.errorAt(
      line.offset,
      `this rule disagrees with the header's, ${rule.name}. ${advice}`,
    );
  }
}

function checkEnding(
  input: PatternText,
  { size, column, end }: RleBody,
  header: Size | null,
  bodyStart: number,
): void {
  if (end !== null) {
    const second = input.text.slice(end).search(/^[ \t]{0,40}x\s?=\s?\d/im);
    if (second >= 0) input.warn(end + second, "a second pattern starts here, and is not read.");
    return;
  }
  const last = input.text.trimEnd().length - 1;
  if (size.width === 0) {
    throw input.errorAt(last, "no cells follow the header. The download may have been cut off.");
  }
  const fillsHeader = !header || (size.width >= header.width && size.height >= header.height);
  const hasFullLastRow = column === 0 || column === size.width;
  // People leave out the "!" when they type a short pattern. Programs, which wrap lines, never do.
  const isOneLine = !input.text.slice(bodyStart).trim().includes("\n");
  if (fillsHeader && !/\d/.test(input.text[last]!) && (hasFullLastRow || isOneLine)) {
    if (!header || !hasFullLastRow) input.warn(last, 'the closing "!" is missing.');
    return;
  }
  const extent =
    header && size.height < header.height
      ? `it has ${size.height} of the header's ${header.height} rows`
      : "its last row seems incomplete";
  throw input.errorAt(
    last,
    `the pattern may be cut off: the closing "!" is missing, and ${extent}. ` +
      'Download or copy it again, or add the "!" if it is complete.',
  );
}
