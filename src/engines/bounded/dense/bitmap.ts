/**
 * Turns a bitmap into words of the dense layout (see layout.ts).
 *
 * A word of that layout has one cell from each strip of a row. So 32 neighbouring cells from each
 * strip make a square of bits, whose transpose is the words of 32 columns.
 */
import { type Bitmap, wordsPerRow } from "../../../core/cells.js";

const square = new Int32Array(32);

/** Visits the word of each column in each of the bitmap's rows, if a strip is `columns` wide. */
export function forEachColumnWord(
  { left, top, width, height, words }: Bitmap,
  columns: number,
  visit: (column: number, y: number, word: number) => void,
): void {
  const stride = wordsPerRow(width);
  for (let y = 0; y < height; y++) {
    const row = words.subarray(y * stride, (y + 1) * stride);
    for (let first = 0; first < columns; first += 32) {
      for (let bit = 0; bit < 32; bit++) square[bit] = cellsFrom(row, bit * columns + first - left);
      transpose();
      const count = Math.min(32, columns - first);
      for (let i = 0; i < count; i++) visit(first + i, top + y, square[i]!);
    }
  }
}

/** The 32 cells from x on. Those off the row are dead. */
function cellsFrom(row: Int32Array, x: number): number {
  const i = x >> 5;
  const low = i >= 0 && i < row.length ? row[i]! : 0;
  const high = i >= -1 && i + 1 < row.length ? row[i + 1]! : 0;
  // Two shifts, since one of 32 would be none.
  return (low >>> x) | ((high << 1) << ~x);
}

/** Swaps two opposite quarters of the square, then those of each quarter, and so on. */
function transpose(): void {
  for (let side = 16, mask = 0xffff; side > 0; side >>= 1, mask ^= mask << side) {
    for (let i = 0; i < 32; i = (i + side + 1) & ~side) {
      const upper = square[i]!;
      const lower = square[i + side]!;
      const unlike = ((upper >> side) ^ lower) & mask;
      square[i] = upper ^ (unlike << side);
      square[i + side] = lower ^ unlike;
    }
  }
}
