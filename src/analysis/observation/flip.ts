import { cellsOf, type Start, withStates, wordsPerRow } from "../../core/cells.js";
import { treeWithFlip } from "../../core/tree/convert.js";
import { Tree } from "../../core/tree/tree.js";

/** A copy of a start with one cell flipped: from 0 to 1, or from any other state to 0. */
export function withFlip(start: Start, x: number, y: number): Start {
  if (start instanceof Tree) return treeWithFlip(start, x, y);
  if ("words" in start) {
    const [column, row] = [x - start.left, y - start.top];
    if (column >= 0 && column < start.width && row >= 0 && row < start.height) {
      const words = start.words.slice();
      words[row * wordsPerRow(start.width) + (column >> 5)]! ^= 1 << column;
      return { ...start, words };
    }
  }
  const cells = cellsOf(start);
  const count = cells.length / 2;
  const pairs = new Int32Array(cells.length + 2);
  pairs.set(cells);
  const states = cells.states && new Uint8Array(count + 1);
  states?.set(cells.states!);
  let index = 0;
  while (index < count && (cells[2 * index] !== x || cells[2 * index + 1] !== y)) index++;
  if (index === count) {
    pairs.set([x, y], 2 * index);
    return withStates(pairs, states?.fill(1, index));
  }
  pairs.copyWithin(2 * index, 2 * index + 2);
  states?.copyWithin(index, index + 1);
  return withStates(pairs.subarray(0, -4), states?.subarray(0, -2));
}
