import { boundsOf, type Cells, lowestBit, type Rectangle } from "./cells.js";
import { Tree } from "./tree/tree.js";

type Visitor = (x: number, y: number, bits: number, state?: number) => void;

/** Cells that can be visited, up to 32 of a row at a time, without a list: an engine or a tree. */
export interface Stretches {
  readonly population: number;
  forEachStretch(visit: Visitor): void;
}

/** One generation, to be written or drawn. */
export type LiveCells = Cells | Stretches;

export function walk(cells: LiveCells, visit: Visitor): void {
  if (!(cells instanceof Int32Array)) {
    cells.forEachStretch(visit);
    return;
  }
  for (let i = 0; i < cells.length; i += 2) {
    visit(cells[i]!, cells[i + 1]!, 1, cells.states?.[i >> 1]);
  }
}

/** Visits the cells inside an area, counting from its top left corner. */
export function forEachCellIn(
  cells: LiveCells,
  { left, top, width, height }: Rectangle,
  visit: (x: number, y: number, state: number) => void,
): void {
  const visitStretch: Visitor = (first, y, bits, state = 1) => {
    if (y < top || y >= top + height) return;
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      const x = first - left + lowestBit(rest);
      if (x >= 0 && x < width) visit(x, y - top, state);
    }
  };
  const overlaps = (x: number, y: number, side: number): boolean =>
    x + side > left && x < left + width && y + side > top && y < top + height;
  if (cells instanceof Tree) cells.forEachStretch(visitStretch, overlaps);
  else walk(cells, visitStretch);
}

/** A bigint only for a tree. */
export function countOf(cells: LiveCells): number | bigint {
  if (cells instanceof Tree) return cells.exactPopulation();
  return cells instanceof Int32Array ? cells.length / 2 : cells.population;
}

/** The smallest rectangle around the cells; it has no width or height if there are none. */
export function extentOf(cells: LiveCells): Rectangle {
  if (cells instanceof Int32Array || cells instanceof Tree) return boundsOf(cells);
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  cells.forEachStretch((x, y, bits) => {
    if (bits === 0) return;
    left = Math.min(left, x + lowestBit(bits));
    right = Math.max(right, x + 31 - Math.clz32(bits));
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  });
  if (left > right) return { left: 0, top: 0, width: 0, height: 0 };
  return { left, top, width: right - left + 1, height: bottom - top + 1 };
}
