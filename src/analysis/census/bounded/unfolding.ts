/**
 * Unfolds cells of a bounded grid onto the plane, so that an object which lies across a seam is in
 * one piece. The plane is tiled with copies of the grid (seams.ts), and each cell is taken from one
 * of the copies. An unfolding is only a guess, since a gap inside an object can be wider than the
 * gap around it.
 */
import type { BoundedGrid } from "../../../core/grid.js";
import { cellAt, type Edge, type Seam, seamsOf } from "../../../core/seams.js";
import { IntList } from "../../cells/int-list.js";
import { type Placed, ShapeBuilder } from "../../cells/shape.js";
import { reportCensusProgress } from "../progress.js";

type Axis = "x" | "y";

/** How many gaps are tried on each axis, in a small pattern and in one past `LARGE` cells. */
const MOST_CUTS = { small: 16, large: 2 };
const LARGE = 10_000;
/**
 * `growOut` searches ever larger squares around every cell, until that would take about this many
 * lookups.
 */
const MOST_LOOKUPS = 8_000_000;

const builder = new ShapeBuilder();

/**
 * Yields the ways to unfold the cells, the likeliest first. Equally likely ones are yielded
 * together, so that the caller's choice need not depend on their position. Cells that go all the
 * way round the grid have none.
 */
export function* unfoldings(cells: Placed, grid: BoundedGrid): Generator<Placed[]> {
  const { top, left } = seamsOf(grid);
  if (isPlain(left, "right")) yield* cutOpen(cells, grid, "y", "x");
  else if (isPlain(top, "bottom")) yield* cutOpen(cells, grid, "x", "y");
  else {
    const grown = growOut(cells, grid);
    if (grown) yield [grown];
    yield [cells];
  }
}

/** Whether every edge is dead, or leads straight to the one opposite. */
export function hasPlainSeams(grid: BoundedGrid): boolean {
  const { top, left } = seamsOf(grid);
  return isPlain(top, "bottom") && isPlain(left, "right");
}

function isPlain(seam: Seam | undefined, opposite: Edge): boolean {
  return !seam || (seam.to === opposite && !seam.twisted && seam.shift === 0);
}

/** Cuts along an empty line on each axis, the widest gaps first. The second seam must be plain. */
function* cutOpen(
  cells: Placed,
  grid: BoundedGrid,
  first: Axis,
  second: Axis,
): Generator<Placed[]> {
  const cuts = gapsOf(cells, grid, first).flatMap((gap) => {
    const strip = cutAt(cells, grid, first, gap.end);
    return gapsOf(strip, grid, second).map(({ end, size }) => ({
      strip,
      end,
      size: size + gap.size,
    }));
  });
  for (const size of new Set(cuts.map((cut) => cut.size).sort((a, b) => b - a))) {
    yield cuts
      .filter((cut) => cut.size === size)
      .map(({ strip, end }) => cutAt(strip, grid, second, end));
  }
}

/** A gap of `size` empty columns or rows. `end` is the first one after it that has a cell. */
interface Gap {
  readonly end: number;
  readonly size: number;
}

function gapsOf({ shape, left, top }: Placed, grid: BoundedGrid, axis: Axis): Gap[] {
  const isX = axis === "x";
  if (!seamsOf(grid)[isX ? "left" : "top"]) return [{ end: 0, size: 0 }];
  const [start, length, side] = isX
    ? [left, shape.width, grid.width]
    : [top, shape.height, grid.height];
  const taken = new Uint8Array(length);
  shape.forEachCell((x, y) => {
    taken[isX ? x : y] = 1;
  });
  const gaps: Gap[] = [];
  for (let i = 0, size = side - length; i < length; i++) {
    if (taken[i] && size > 0) gaps.push({ end: start + i, size });
    size = taken[i] ? 0 : size + 1;
  }
  gaps.sort((a, b) => b.size - a.size);
  const tooNarrow = gaps[MOST_CUTS[shape.population > LARGE ? "large" : "small"]]?.size ?? 0;
  return gaps.filter(({ size }) => size > tooNarrow);
}

/** Takes the cells before `end` from the next copy of the grid along the axis. */
function cutAt(cells: Placed, grid: BoundedGrid, axis: Axis, end: number): Placed {
  const { shape, left, top } = cells;
  if (end <= (axis === "x" ? left : top)) return cells;
  const { width, height } = grid;
  const seams = seamsOf(grid);
  const plain = axis === "x" ? isPlain(seams.left, "right") : isPlain(seams.top, "bottom");
  // If a position in the previous copy stands for a cell, that cell's position in the next copy
  // stands for this one.
  const move = (x: number, y: number, state: number): void => {
    if ((axis === "x" ? x : y) >= end) builder.addCell(x, y, state);
    else if (axis === "x")
      builder.addCell(x + width, plain ? y : cellAt(grid, x - width, y)![1], state);
    else builder.addCell(plain ? x : cellAt(grid, x, y - height)![0], y + height, state);
  };
  shape.forEachCell(move, left, top);
  return builder.take();
}

/**
 * Unfolds cells on a cross-surface or a sphere, which no straight cut opens. It spreads from one
 * cell to those near it, over ever longer distances, until it has reached them all. Gives null if
 * it reaches one cell in two copies.
 */
function growOut(cells: Placed, grid: BoundedGrid): Placed | null {
  const { shape, left, top } = cells;
  const longest = Math.min(
    Math.max(grid.width, grid.height),
    Math.sqrt(MOST_LOOKUPS / shape.population) / 2,
  );
  const marks = new Uint8Array(shape.width * shape.height);
  for (let distance = 1; distance <= Math.max(longest, 2); distance += 1 + (distance >> 2)) {
    const reached = spread(cells, grid, distance, marks);
    if (reached === null) return null;
    if (reached < shape.population) continue;
    shape.forEachCell((x, y, state) => {
      const copy = marks[y * shape.width + x]! - FIRST_COPY;
      const [column, row] = [copy % COPIES, Math.floor(copy / COPIES)];
      builder.addCell(
        ...placeIn(column - FURTHEST, row - FURTHEST, left + x, top + y, grid),
        state,
      );
    });
    return builder.take();
  }
  return null;
}

/**
 * A cell's mark is 0 if it is dead, `UNREACHED` until it is reached, and then `FIRST_COPY` plus the
 * number of its copy of the grid.
 */
const UNREACHED = 1;
const FIRST_COPY = 2;
/** A part may reach this many copies of the grid in each direction. */
const FURTHEST = 7;
const COPIES = 2 * FURTHEST + 1;

/**
 * Marks the cells that steps of up to `distance` lead to from the first, and counts them. Gives
 * null if one is reached in two copies.
 */
function spread(
  { shape, left, top }: Placed,
  grid: BoundedGrid,
  distance: number,
  marks: Uint8Array,
): number | null {
  const open = new IntList();
  shape.forEachCell((x, y) => {
    marks[y * shape.width + x] = UNREACHED;
    if (open.length === 0) for (const value of [left + x, top + y]) open.push(value);
  });
  let reached = 0;
  while (open.length > 0) {
    const fromY = open.items[--open.length]!;
    const fromX = open.items[--open.length]!;
    for (let y = fromY - distance; y <= fromY + distance; y++) {
      for (let x = fromX - distance; x <= fromX + distance; x++) {
        const cell = cellAt(grid, x, y)!;
        const across = cell[0] - left;
        const at = (cell[1] - top) * shape.width + across;
        if (across < 0 || across >= shape.width || at < 0 || at >= marks.length || !marks[at])
          continue;
        const column = Math.floor(x / grid.width);
        const row = Math.floor(y / grid.height);
        if (Math.max(Math.abs(column), Math.abs(row)) > FURTHEST) return null;
        const mark = FIRST_COPY + (row + FURTHEST) * COPIES + column + FURTHEST;
        if (marks[at] === mark) continue;
        if (marks[at] !== UNREACHED) return null;
        marks[at] = mark;
        open.push(x);
        open.push(y);
        reportCensusProgress(++reached);
      }
    }
  }
  return reached;
}

/**
 * Gives a cell's position in a copy of the grid, which may be mirrored or rotated but is not
 * shifted.
 */
function placeIn(
  column: number,
  row: number,
  x: number,
  y: number,
  grid: BoundedGrid,
): [x: number, y: number] {
  const [left, top] = [column * grid.width, row * grid.height];
  const corner = cellAt(grid, left, top)!;
  const [across, down] = [Math.abs(x - corner[0]), Math.abs(y - corner[1])];
  const found = cellAt(grid, left + across, top + down)!;
  return found[0] === x && found[1] === y
    ? [left + across, top + down]
    : [left + down, top + across];
}
