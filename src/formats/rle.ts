import { boundsOf } from "../core/cells.js";
import { LIMITS } from "../core/limits.js";
import type { Size } from "../core/notation/parse-grid.js";
import { barePattern, type Pattern, type Position } from "../core/pattern.js";
import { quote } from "../core/support/messages.js";
import { tooFar } from "./collect.js";
import { warnOfPlacement } from "./golly-differences.js";
import { LONGEST_SPAN, type RleBody, readRleBody } from "./rle-body.js";
import { type FileRule, type Line, NO_RULE, type Source } from "./source.js";

export { decodeRleBody } from "./rle-body.js";
export { encodeRleBody } from "./write-rle.js";

/** All that comes before the cells. */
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
export function parseRle(source: Source, first: Line): Pattern {
  const { setting, size, position, bodyStart } = readPreamble(source, first);
  const body = readRleBody(source, bodyStart, setting);
  checkEnding(source, body);
  const { width, height, left, top } = boundsOf(body.cells);
  const { x, y } = position ?? { x: 0, y: 0 };
  const reach = Math.max(-x, -y, x + left + width - 1, y + top + height - 1);
  if (reach > LIMITS.coordinate) throw tooFar(source, bodyStart);
  const fits = size !== null && left + width <= size.width && top + height <= size.height;
  const pattern = {
    ...barePattern(source.name, body.cells, fits ? size : body.spelled),
    rule: setting.rule,
    grid: setting.grid,
    position,
    warnings: source.warnings,
  };
  warnOfPlacement(source, first.offset, pattern, size);
  return pattern;
}

function readPreamble(source: Source, first: Line): Preamble {
  const preamble: Preamble = { setting: NO_RULE, size: null, position: null, bodyStart: 0 };
  let ruleComment: Line | undefined;
  let headerLines = 0;
  for (const line of source.lines()) {
    if (line.text[0] === "#") {
      if (RULE_COMMENT.test(line.text)) ruleComment = line;
      preamble.position = readPosition(source, line) ?? preamble.position;
    } else if (line.offset >= first.offset) {
      preamble.bodyStart = line.offset;
      // A wrapped header has at most a line for each field.
      if (!isRleHeader(line) || ++headerLines > FIELDS.length) break;
      const cellsFollow = readHeader(source, line, preamble);
      if (cellsFollow) break;
    }
  }
  if (ruleComment) applyRuleComment(source, ruleComment, preamble);
  return preamble;
}

function readPosition(source: Source, line: Line): Position | null {
  if (!/^#CXRLE.*\bPos\s*=/i.test(line.text)) return null;
  const match = /\bPos\s*=\s*([+-]?\d+)\s*,\s*([+-]?\d+)(\s|$)/i.exec(line.text);
  if (!match) throw source.fault(line.offset, "Pos takes two whole numbers, as in Pos=-5,12.");
  return { x: Number(match[1]), y: Number(match[2]), holdsOn: "any" };
}

/** Reads one line of `key = value` fields, and says whether the cells start on that line too. */
function readHeader(source: Source, line: Line, preamble: Preamble): boolean {
  // A rule may hold commas and spaces, so it runs to the next field or to what looks like cells.
  const field = /([a-z]{1,20})\s*=\s*/iy;
  const ruleEnd = /[,;]\s?[a-z]{1,20}\s?=|\s(?=[\dbo.A-X]{0,99}[$!])|[,;]?$/i;
  let at = 0;
  let unknown: string | undefined;
  for (let match = field.exec(line.text); match; match = field.exec(line.text)) {
    const key = match[1]!.toLowerCase();
    const start = field.lastIndex;
    const rest = line.text.slice(start, start + 2000);
    const value = rest.slice(0, rest.search(key === "rule" ? ruleEnd : /[,;\s]|$/));
    if (key === "rule" && value !== "") preamble.setting = source.rule(value, line.offset + start);
    if (!FIELDS.includes(key)) unknown ??= key;
    if (key === "x" || key === "y") {
      const side = readSide(source, value, line.offset + start);
      const { width, height } = preamble.size ?? { width: 0, height: 0 };
      preamble.size = key === "x" ? { width: side, height } : { width, height: side };
    }
    at = start + value.length + rest.slice(value.length).search(/[^,;\s]|$/);
    field.lastIndex = at;
  }
  if (unknown) source.warn(line.offset, `"${unknown}" is ignored: a header has x, y and rule.`);
  preamble.bodyStart = line.offset + at;
  return at < line.text.length;
}

function readSide(source: Source, value: string, offset: number): number {
  if (!/^\d+$/.test(value)) {
    const advice = "A header reads like x = 3, y = 3, rule = B3/S23.";
    throw source.fault(offset, `${quote(value)} is not a number of cells. ${advice}`);
  }
  if (Number(value) > LONGEST_SPAN + 1) throw tooFar(source, offset);
  return Number(value);
}

function applyRuleComment(source: Source, line: Line, preamble: Preamble): void {
  const [, spaced, unspaced] = RULE_COMMENT.exec(line.text)!;
  const setting = source.rule(spaced ?? unspaced!, line.offset);
  const { rule } = preamble.setting;
  if (rule === null) preamble.setting = setting;
  else if (rule.name !== setting.rule?.name) {
    source.warn(line.offset, `this rule disagrees with the header's, ${rule.name}, which is used.`);
  }
}

function checkEnding(source: Source, { spelled, end }: RleBody): void {
  if (end !== null) {
    const second = source.text.slice(end).search(/^[ \t]{0,40}x\s?=\s?\d/im);
    if (second >= 0) source.warn(end + second, "a second pattern starts here, and is not read.");
    return;
  }
  const last = source.text.trimEnd().length - 1;
  if (spelled.width === 0) {
    throw source.fault(last, "no cells follow the header. The download may have been cut off.");
  }
  source.warn(last, 'the closing "!" is missing. The download may have been cut off.');
}
