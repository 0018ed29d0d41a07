import { cellsOf, filterCells, populationOf, type Start, wordsPerRow } from "../../core/cells.js";
import { treeWithFlip } from "../../core/tree/convert.js";
import { Tree } from "../../core/tree/tree.js";

/** Gives a copy of a start with one cell flipped: from 0 to 1, or from any other state to 0. */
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
  const others = filterCells(cells, (cellX, cellY) => cellX !== x || cellY !== y);
  const count = populationOf(cells);
  if (populationOf(others) < count) return others;
  const xy = new Int32Array(2 * count + 2);
  xy.set(cells.xy);
  xy.set([x, y], 2 * count);
  const states = cells.states && new Uint8Array(count + 1).fill(1);
  states?.set(cells.states!);
  return { xy, states };
}
