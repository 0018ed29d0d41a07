// The `cells` column is written for each of a family's millions of runs. Its members are narrow, so
// each kind of row is spelled only once.
import { type Bitmap, cellsOf } from "../core/cells.js";
import { encodeRleBody } from "./write-rle.js";

const WIDEST = 16;
const spelled: (string | undefined)[] = new Array(2 ** WIDEST);

/** A small bitmap as an RLE body, from its own top left. */
export function memberRle(member: Bitmap): string {
  if (member.width > WIDEST) return spell(member);
  let [text, reached] = ["", 0];
  for (let y = 0; y < member.height; y++) {
    const row = member.words[y]!;
    if (row === 0) continue;
    if (y > reached) text += y === reached + 1 ? "$" : `${y - reached}$`;
    spelled[row] ??= spell({ ...member, height: 1, words: Int32Array.of(row) }).slice(0, -1);
    text += spelled[row];
    reached = y;
  }
  return `${text}!`;
}

function spell(member: Bitmap): string {
  return encodeRleBody(cellsOf({ ...member, left: 0, top: 0 }));
}
