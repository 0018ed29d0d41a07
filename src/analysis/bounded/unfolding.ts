/**
 * Lays cells of a bounded grid out on the plane, so that what lies across a seam is in one piece.
 * The plane is tiled with copies of the grid (seams.ts), and each cell is taken from one of them.
 * These are only guesses, since a gap inside an object can be wider than the one around it.
 */
import type { BoundedGrid } from "../../core/grid.js";
import { cellAt, type Edge, type Seam, seamsOf } from "../../core/seams.js";
import { reportCensusProgress } from "../census/progress.js";
import { IntList } from "../int-list.js";
import { type Placed, ShapeBuilder } from "../shape.js";

type Axis = "x" | "y";

/** How many gaps are tried on each axis, in a small pattern and in one past `LARGE` cells. */
const MOST_CUTS = { small: 16, large: 2 };
const LARGE = 10_000;
/** Pieces are looked for around every cell, until that would take about so many looks. */
const MOST_LOOKS = 8_000_000;

const builder = new ShapeBuilder();

/**
 * The ways to unfold the cells, the likeliest first. Those that are equally likely come together, as
 * only their place on the grid could tell them apart. What goes all the way round has none.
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

/** A run of empty columns or rows, and the first after it that has a cell. */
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
  // If a place in the copy before stands for a cell, that cell's place in the next stands for this.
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
 * On a cross-surface or a sphere no straight cut opens the grid. So this spreads out from one cell
 * to those near it, in longer and longer strides, until it has them all. Null if it meets itself.
 */
function growOut(cells: Placed, grid: BoundedGrid): Placed | null {
  const { shape, left, top } = cells;
  const longest = Math.min(
    Math.max(grid.width, grid.height),
    Math.sqrt(MOST_LOOKS / shape.population) / 2,
  );
  const marks = new Uint8Array(shape.width * shape.height);
  for (let stride = 1; stride <= Math.max(longest, 2); stride += 1 + (stride >> 2)) {
    const reached = spread(cells, grid, stride, marks);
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

/** A cell's mark is 0 if it is dead, then this, and at last the copy of the grid that it was found in. */
const UNREACHED = 1;
const FIRST_COPY = 2;
/** How many copies of the grid a part may reach in each direction, and so how many are in a row. */
const FURTHEST = 7;
const COPIES = 2 * FURTHEST + 1;

/** Marks the cells within strides of the first, and counts them; null if one is reached twice. */
function spread(
  { shape, left, top }: Placed,
  grid: BoundedGrid,
  stride: number,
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
    for (let y = fromY - stride; y <= fromY + stride; y++) {
      for (let x = fromX - stride; x <= fromX + stride; x++) {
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

/** Where a cell lies in a copy of the grid, which may be mirrored or turned but is not shifted. */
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
