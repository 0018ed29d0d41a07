import type { Universe } from "../engine/universe.js";
import type { Cells, Rectangle } from "../life/cells.js";
import { type Grid, PLANE } from "../life/grid.js";
import { wrapX, wrapY } from "./arithmetic.js";
import { CellIndex } from "./cell-index.js";
import { DisjointSets } from "./disjoint-sets.js";

/** Cells further apart than this share no neighbour, and so cannot affect each other. */
export const REACH = 2;

/** A part of a periodic pattern that never comes within reach of the rest. */
export interface Cluster {
  /** Its cells in the first phase. */
  readonly cells: Cells;
  /** Around all of its phases. */
  readonly bounds: Rectangle;
}

/** Groups the indexed cells that are linked by steps within reach. */
function groupsOf(index: CellIndex, grid: Grid): number[][] {
  const sets = DisjointSets.ofSingles(index.size);
  for (let cell = 0; cell < index.size; cell++) {
    const x = index.x(cell);
    const y = index.y(cell);
    for (let dy = 0; dy <= REACH; dy++) {
      for (let dx = dy === 0 ? 1 : -REACH; dx <= REACH; dx++) {
        const other = index.find(wrapX(x + dx, grid), wrapY(y + dy, grid));
        if (other >= 0) sets.join(cell, other);
      }
    }
  }
  return sets.groups();
}

export function pickCells(
  index: CellIndex,
  members: readonly number[],
  count = members.length,
): Cells {
  const cells = new Int32Array(2 * count);
  for (let i = 0; i < count; i++) {
    cells[2 * i] = index.x(members[i]!);
    cells[2 * i + 1] = index.y(members[i]!);
  }
  return cells;
}

/** The groups of cells that are out of each other's reach for now. */
export function splitByReach(cells: Cells, grid: Grid): Cells[] {
  const index = CellIndex.of(cells);
  return groupsOf(index, grid).map((members) => pickCells(index, members));
}

/** The same on the plane, with the reach multiplied by about 2 to the power of `scale`. */
export function splitCoarsely(cells: Cells, scale: number): Cells[] {
  const squares = new CellIndex();
  const pairsIn: number[][] = [];
  for (let i = 0; i < cells.length; i += 2) {
    const square = squares.add(cells[i]! >> scale, cells[i + 1]! >> scale);
    pairsIn[square] ??= [];
    pairsIn[square].push(cells[i]!, cells[i + 1]!);
  }
  return groupsOf(squares, PLANE).map((group) =>
    Int32Array.from(group.flatMap((s) => pairsIn[s]!)),
  );
}

export function joinCells(parts: readonly Cells[]): Cells {
  const cells = new Int32Array(parts.reduce((length, part) => length + part.length, 0));
  let length = 0;
  for (const part of parts) {
    cells.set(part, length);
    length += part.length;
  }
  return cells;
}

const envelope = new CellIndex();

/** Takes a periodic universe through one period, and gives its clusters. */
export function traceClusters(universe: Universe, period: number, grid: Grid): Cluster[] {
  const firstPhase = universe.population;
  envelope.clear();
  for (let phase = 0; phase < period; phase++) {
    envelope.addAll(universe.cells());
    universe.advance(1);
  }
  return groupsOf(envelope, grid).map((members) => {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    let count = 0;
    for (const cell of members) {
      left = Math.min(left, envelope.x(cell));
      right = Math.max(right, envelope.x(cell));
      top = Math.min(top, envelope.y(cell));
      bottom = Math.max(bottom, envelope.y(cell));
      if (cell < firstPhase) count++;
    }
    const bounds = { left, top, width: right - left + 1, height: bottom - top + 1 };
    return { cells: pickCells(envelope, members, count), bounds };
  });
}
