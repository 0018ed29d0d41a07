import { boundsOf, type Cells, equalCells, sortCells, translate } from "../../core/cells.js";
import type { Offset } from "../../core/rule-symmetries.js";

/** Gives the translation that takes the first cells to the second, or null if there is none. */
export function shiftBetween(from: Cells, to: Cells): Offset | null {
  if (from.xy.length !== to.xy.length) return null;
  const [before, after] = [boundsOf(from), boundsOf(to)];
  if (before.width !== after.width || before.height !== after.height) return null;
  const [dx, dy] = [after.left - before.left, after.top - before.top];
  const [moved, goal] = [sortCells(translate(from, dx, dy)), sortCells(to)];
  return equalCells(moved, goal) ? { dx, dy } : null;
}
