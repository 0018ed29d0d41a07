// A cache around `encodeRleBody` for the `cells` column, which is written for each of a family's
// millions of runs. Members are narrow, so each distinct row needs encoding only once.
import { type Bitmap, boundsOf, cellsOf, type Start, translate } from "../core/cells.js";
import { encodeRleBody } from "./write-rle.js";

const MAX_CACHED_WIDTH = 16;
const encodedRows: (string | undefined)[] = new Array(2 ** MAX_CACHED_WIDTH);

/** Encodes a member as an RLE body that starts at the top left of its bitmap, or else of its cells. */
export function memberRle(member: Start): string {
  if (!("words" in member)) {
    const { left, top } = boundsOf(member);
    return encodeRleBody(translate(cellsOf(member), -left, -top));
  }
  if (member.width > MAX_CACHED_WIDTH) return encode(member);
  let [text, lastRow] = ["", 0];
  for (let y = 0; y < member.height; y++) {
    const row = member.words[y]!;
    if (row === 0) continue;
    if (y > lastRow) text += y === lastRow + 1 ? "$" : `${y - lastRow}$`;
    encodedRows[row] ??= encode({ ...member, height: 1, words: Int32Array.of(row) }).slice(0, -1);
    text += encodedRows[row];
    lastRow = y;
  }
  return `${text}!`;
}

function encode(member: Bitmap): string {
  return encodeRleBody(cellsOf({ ...member, left: 0, top: 0 }));
}
