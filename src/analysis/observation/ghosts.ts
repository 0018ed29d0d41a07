import type { BoundedGrid } from "../../core/grid.js";
import { cellAt, forEachOutside } from "../../core/seams.js";

/** A position just outside a grid, and the cell that it stands for. */
export interface Ghost {
  readonly x: number;
  readonly y: number;
  readonly sourceX: number;
  readonly sourceY: number;
}

const known = new WeakMap<BoundedGrid, readonly Ghost[]>();

/** Every position that touches the grid from outside, but for those beyond a dead edge. */
export function ghostsOf(grid: BoundedGrid): readonly Ghost[] {
  if (!known.has(grid)) known.set(grid, findGhosts(grid));
  return known.get(grid)!;
}

function findGhosts(grid: BoundedGrid): Ghost[] {
  const ghosts: Ghost[] = [];
  forEachOutside(grid, (x, y) => {
    const source = cellAt(grid, x, y);
    if (source) ghosts.push({ x, y, sourceX: source[0], sourceY: source[1] });
  });
  return ghosts;
}
