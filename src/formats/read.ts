import type { Pattern } from "../core/pattern.js";
import { InputError } from "../core/support/input-error.js";
import { quote } from "../core/support/messages.js";
import { explainForeign } from "./foreign.js";
import { warnOfGeneration } from "./golly-differences.js";
import { isBlockStart, parseLife105 } from "./life-105.js";
import { isCoordinates, parseLife106 } from "./life-106.js";
import { parseMacrocell } from "./macrocell.js";
import { unwrappings } from "./markup.js";
import { isRow, parsePlaintext } from "./plaintext.js";
import { isRleHeader, parseRle } from "./rle.js";
import { isComment, type Line, type ParseOptions, Source } from "./source.js";

const FORMATS = "RLE, plaintext, Life 1.05, Life 1.06 and macrocell";

/** How far stray text above an RLE header may reach. */
const MOST_STRAY_LINES = 50;

/** As in a code block within a quotation of a quotation. */
const MOST_LAYERS = 3;

type Reader = () => Pattern;

/** Reads a pattern in any format, told by its content. `name` goes into messages. */
export function parsePattern(text: string, name: string, options: ParseOptions = {}): Pattern {
  const source = new Source(
    name,
    text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text,
    options,
  );
  const read = findReader(source) ?? readerOfMarkedUp(source);
  const pattern = read();
  warnOfGeneration(source, pattern);
  return pattern;
}

/** The reader of the format in which the text begins, if there is one. */
function findReader(source: Source): Reader | undefined {
  const { first, saysLife, hasBlocks } = readOpening(source);
  if (first && /^\[M2\]/i.test(first.text)) return () => parseMacrocell(source, first);
  if (first && isRleHeader(first)) return () => parseRle(source, first);
  if (saysLife && (!first || /^[+-]?\d+($|[\s,.])/.test(first.text))) {
    return () => parseLife106(source);
  }
  if (first && looksLikeRle(source, first)) return () => parseRle(source, first);
  if (first && (saysLife || hasBlocks)) return () => parseLife105(source);
  return first && isRow(first) ? () => parsePlaintext(source) : undefined;
}

/** Markup is looked for only in a text that is no pattern as it stands, so it never spoils one. */
function readerOfMarkedUp(source: Source): Reader {
  const explanation = explainForeign(source.text);
  if (explanation) throw new InputError(`${source.name}: ${explanation}`);
  return findWithin(source, MOST_LAYERS) ?? (() => parseUnannounced(source));
}

function findWithin(outer: Source, layers: number): Reader | undefined {
  for (const { text, skipped } of unwrappings(outer.text, headerOf(outer)?.offset)) {
    const inner = outer.withText(text);
    const read =
      findReader(inner) ??
      (layers > 1 ? findWithin(inner, layers - 1) : undefined) ??
      (headerOf(inner) && (() => parseUnannounced(inner)));
    if (!read) continue;
    if (skipped !== null) outer.warn(skipped, "text outside the pattern's block is skipped.");
    return read;
  }
  return undefined;
}

/** The first line that is not a comment, and what the comments above it tell. */
function readOpening(source: Source): {
  first: Line | undefined;
  saysLife: boolean;
  hasBlocks: boolean;
  hasComments: boolean;
} {
  let [saysLife, hasBlocks, hasComments] = [false, false, false];
  for (const line of source.lines()) {
    if (!isComment(line)) return { first: line, saysLife, hasBlocks, hasComments };
    saysLife ||= /^#\s?Life\s*1\.0[56]/i.test(line.text);
    hasBlocks ||= isBlockStart(line);
    hasComments = true;
  }
  return { first: undefined, saysLife, hasBlocks, hasComments };
}

/** Without a header, RLE must show a count or a `$`, or end at its `!`: "bob" is not RLE. */
function looksLikeRle(source: Source, first: Line): boolean {
  const beginning = source.text.slice(first.offset, first.offset + 1000);
  if (isRow(first)) return /^[ox\s]+[\d$b]/i.test(beginning);
  const cells = beginning.split(/[!\n]/, 1)[0]!;
  if (/[^\dboxyzA-FOXYZ.$\s]/.test(cells)) return false;
  return /^[^!]*(\$|\d\s*[boA-FO]|!\s*$)/.test(beginning);
}

/** An RLE header under stray text. */
function headerOf(source: Source): Line | undefined {
  let seen = 0;
  for (const line of source.lines(readOpening(source).first?.offset)) {
    if (isRleHeader(line)) return line;
    if (++seen > MOST_STRAY_LINES) break;
  }
  return undefined;
}

/** A file whose first line is in no format may be RLE under stray text, or have a faulty row. */
function parseUnannounced(source: Source): Pattern {
  const { first, hasComments } = readOpening(source);
  if (!first) {
    const fault = hasComments ? "it has only comments, and no cells" : "the file is empty";
    throw new InputError(`${source.name}: ${fault}. The download may have failed.`);
  }
  const header = headerOf(source);
  if (header) {
    source.warn(first.offset, "text above the RLE header is skipped. Start a comment with #C.");
    return parseRle(source, header);
  }
  if (/^[.O*]{2}|^\.[o.]/.test(first.text) && !/[$!]/.test(first.text))
    return parsePlaintext(source);
  if (/^[\dbo]{0,99}\$|^\d+[bo]/.test(first.text)) return parseRle(source, first);
  const advice = isCoordinates(first)
    ? 'If these are the x and y of live cells, put the line "#Life 1.06" first.'
    : `lifelab reads ${FORMATS}.`;
  const fault = `${quote(first.text)} is not a pattern in any known format.`;
  throw source.fault(first.offset, `${fault} ${advice}`);
}
