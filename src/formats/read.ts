import type { Pattern } from "../core/pattern.js";
import { ODD_GENERATION_ON_GRID } from "../core/placement.js";
import { hasB0, staysFull } from "../core/rule.js";
import { flashes, reversalOf } from "../core/rule-background.js";
import { InputError } from "../core/support/input-error.js";
import { quote } from "../core/support/messages.js";
import { isBlockStart, parseLife105 } from "./life-105.js";
import { isCoordinates, parseLife106 } from "./life-106.js";
import { parseMacrocell } from "./macrocell.js";
import { stripMarkup } from "./markup.js";
import { parseMcell } from "./mcell.js";
import { isComment, type ParseOptions, PatternText } from "./pattern-text.js";
import { isRow, parsePlaintext, redrawHashes } from "./plaintext.js";
import { isRleHeader, parseRle } from "./rle.js";
import type { Line } from "./source-text.js";
import { withLineFeeds } from "./text.js";

const FORMATS = "RLE, plaintext, Life 1.05, Life 1.06, macrocell and MCell";

/** Files that people mistake for patterns: how each kind begins, and what to do about it. */
const FOREIGN: readonly (readonly [beginning: RegExp, explanation: string])[] = [
  [
    /^\s*<(!doctype|html|head|body|\?xml|!--|meta|script|title|div|h1)/i,
    "it is a web page, not a pattern. Download the raw file, or copy the RLE from the page.",
  ],
  [
    /^\s*@RULE|^n_states:/m,
    "it is a Golly rule table, not a pattern. Give it as the rule, as in --rule Name.rule.",
  ],
  [
    /^--[ [-].*\w|\bgolly\(\)|^(import|from) (golly|glife)/m,
    "it is a Lua or Python script, not a pattern. Run it in Golly and save the result as RLE.",
  ],
  [/^\{\\rtf/, "it is a rich text document, not a pattern. Save it as plain text."],
  [
    /^version https:\/\/git-lfs/,
    "it is a Git LFS pointer, not a pattern. Fetch the file with git lfs pull.",
  ],
];

/** The most lines of other text that may come before an RLE header. */
const MAX_LINES_ABOVE_HEADER = 50;

/** The most layers of markup: a code block inside two levels of quotation has three. */
const MAX_MARKUP_LAYERS = 3;

type Reader = () => Pattern;

/** Reads a pattern in any format, which is recognized by the content. `name` goes into messages. */
export function parsePattern(text: string, name: string, options: ParseOptions = {}): Pattern {
  const input = new PatternText(name, withLineFeeds(text), options);
  const read = findReader(input) ?? findReaderInMarkup(input);
  return withParity(input, { ...read(), warnings: input.warnings });
}

/**
 * In a rule with B0 and without S8, Golly saves an odd generation with live and dead swapped, unless
 * the rule is from a .rule file.
 */
function withParity(input: PatternText, pattern: Pattern): Pattern {
  const { name, rule, grid, warnings } = pattern;
  if (!rule || rule.source || !hasB0(rule) || staysFull(rule)) return pattern;
  const odd = /^[ \t]*(#CXRLE.*\bGen\s*=|#G)\s*\d*[13579]\b/m.exec(input.text.slice(0, 4096));
  if (!odd) return pattern;
  if (!flashes(rule) || (grid && grid.kind !== "plane")) {
    throw input.errorAt(odd.index, ODD_GENERATION_ON_GRID);
  }
  const warning =
    `${name}: this is an odd generation of ${rule.name}, whose background is then alive. In place of ` +
    `that rule it runs in ${reversalOf(rule).name}, which gives the same cells from generation 0.`;
  return { ...pattern, isOddGeneration: true, warnings: [...warnings, warning] };
}

/** Chooses a format by how the text begins. Returns undefined if none fits. */
function findReader(input: PatternText): Reader | undefined {
  if (/^\s*#MCell/i.test(input.text)) return () => parseMcell(input);
  const redrawn = redrawHashes(input);
  if (redrawn) return findReader(redrawn);
  const { first, hasLifeSignature, hasBlocks } = readOpening(input);
  if (first && /^\[M2\]/i.test(first.text)) return () => parseMacrocell(input, first);
  if (first && isRleHeader(first)) return () => parseRle(input, first);
  if (hasLifeSignature && (!first || /^[+-]?\d+($|[\s,.])/.test(first.text))) {
    return () => parseLife106(input);
  }
  if (first && looksLikeRle(input, first)) return () => parseRle(input, first);
  if (first && (hasLifeSignature || hasBlocks)) return () => parseLife105(input);
  return first && isRow(first) ? () => parsePlaintext(input) : undefined;
}

/** Markup is only removed from a text that is not a pattern as it is, so a valid file is never changed. */
function findReaderInMarkup(input: PatternText): Reader {
  const explanation = FOREIGN.find(([start]) => start.test(input.text.slice(0, 4096)))?.[1];
  if (explanation) throw new InputError(`${input.name}: ${explanation}`);
  return findReaderInLayers(input, MAX_MARKUP_LAYERS) ?? (() => parseUnrecognized(input));
}

function findReaderInLayers(outer: PatternText, layers: number): Reader | undefined {
  for (const { text, skipped } of stripMarkup(outer.text, findHeader(outer)?.offset)) {
    const inner = outer.withText(text);
    const read =
      findReader(inner) ??
      (layers > 1 ? findReaderInLayers(inner, layers - 1) : undefined) ??
      (findHeader(inner) && (() => parseUnrecognized(inner)));
    if (!read) continue;
    if (skipped !== null) outer.warn(skipped, "text outside the pattern's block is skipped.");
    return read;
  }
  return undefined;
}

/** Returns the first line that is not a comment, and what the comments above it say about the format. */
function readOpening(input: PatternText): {
  first: Line | undefined;
  hasLifeSignature: boolean;
  hasBlocks: boolean;
  hasComments: boolean;
} {
  let [hasLifeSignature, hasBlocks, hasComments] = [false, false, false];
  for (const line of input.lines()) {
    if (!isComment(line)) return { first: line, hasLifeSignature, hasBlocks, hasComments };
    hasLifeSignature ||= /^#\s?Life\s*1\.0[56]/i.test(line.text);
    hasBlocks ||= isBlockStart(line);
    hasComments = true;
  }
  return { first: undefined, hasLifeSignature, hasBlocks, hasComments };
}

/** RLE without a header must have a count, a `$` or a final `!`, so that the word "bob" is not RLE. */
function looksLikeRle(input: PatternText, first: Line): boolean {
  const beginning = input.text.slice(first.offset, first.offset + 1000);
  if (isRow(first)) return /^[ox\s]+[\d$b]/i.test(beginning);
  const cells = beginning.split(/[!\n]/, 1)[0]!;
  if (/[^\dboxyzA-FOXYZ.$\s]/.test(cells)) return false;
  return /^[^!]*(\$|\d\s*[boA-FO]|!\s*$)/.test(beginning);
}

/** Finds an RLE header below other text. */
function findHeader(input: PatternText): Line | undefined {
  let seen = 0;
  for (const line of input.lines(readOpening(input).first?.offset)) {
    if (isRleHeader(line)) return line;
    if (++seen > MAX_LINES_ABOVE_HEADER) break;
  }
  return undefined;
}

/**
 * Handles a text whose first line fits no format. It may be RLE below other text. If it resembles a
 * format, that format's parser gives the most exact error.
 */
function parseUnrecognized(input: PatternText): Pattern {
  const { first, hasComments } = readOpening(input);
  if (!first) {
    const cause = hasComments ? "it has only comments, and no cells" : "the file is empty";
    throw new InputError(`${input.name}: ${cause}. The download may have failed.`);
  }
  const header = findHeader(input);
  if (header) {
    input.warn(first.offset, "text above the RLE header is skipped. Start a comment with #C.");
    return parseRle(input, header);
  }
  if (/^[.O*]{2}|^\.[o.]/.test(first.text) && !/[$!]/.test(first.text))
    return parsePlaintext(input);
  if (/^[\dbo]{0,99}\$|^\d+[bo]/.test(first.text)) return parseRle(input, first);
  const advice = isCoordinates(first)
    ? 'If these are the x and y of live cells, put the line "#Life 1.06" first.'
    : `lifelab reads ${FORMATS}.`;
  const cause = `${quote(first.text)} is not a pattern in any known format.`;
  throw input.errorAt(first.offset, `${cause} ${advice}`);
}
