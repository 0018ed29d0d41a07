/**
 * The three containers of live cells, and the one way to walk them.
 *
 * A list (`Cells`) suits most work. A `Bitmap` holds a soup, which may fill a grid of 268 million
 * cells. A `Tree` holds a pattern that repeats itself too often to be listed. `forEachStretch`
 * visits any of them, or an engine, and the other functions that take `LiveCells` are built on it.
 */
import { LIMITS } from "./limits.js";
import { countBits } from "./rule.js";
import { InputError } from "./support/input-error.js";
import { grouped } from "./support/messages.js";
import { Tree } from "./tree/tree.js";

/**
 * A list of live cells, each once, in any order unless a function says otherwise. A cell is live in
 * any state but 0.
 */
export interface Cells {
  /** The coordinates: x, y, x, y and so on. */
  readonly xy: Int32Array;
  /** One state for each cell. Without it, every cell has state 1. */
  readonly states?: Uint8Array | undefined;
}

export interface Rectangle {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/**
 * A rectangle with a bit for each cell. Each row takes `wordsPerRow(width)` words; column x is bit
 * `x % 32` of word `x / 32`, and spare bits are zero. Words past the last row mean nothing.
 */
export interface Bitmap extends Rectangle {
  readonly words: Int32Array;
}

/** Generation 0 of a run, in the coordinates of its grid, which it fits. */
export type Start = Cells | Bitmap | Tree;

/**
 * Takes a stretch: up to 32 cells of one row, from (x, y) eastwards, as bits from the lowest. They
 * all have one state, which is 1 if it is left out.
 */
export type StretchVisitor = (x: number, y: number, bits: number, state?: number) => void;

/** Something that visits its own live cells, such as an engine or a tree. */
export interface Stretches {
  readonly population: number;
  forEachStretch(visit: StretchVisitor): void;
}

export type LiveCells = Cells | Bitmap | Stretches;

export const NO_CELLS: Cells = { xy: new Int32Array() };

export function wordsPerRow(width: number): number {
  return (width + 31) >>> 5;
}

export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** Visits every live cell once. */
export function forEachStretch(cells: LiveCells, visit: StretchVisitor): void {
  if ("xy" in cells) {
    visitList(cells, visit);
  } else if ("forEachStretch" in cells) {
    cells.forEachStretch(visit);
  } else {
    const { left, top, width, height, words } = cells;
    const stride = wordsPerRow(width);
    for (let y = 0; y < height; y++) {
      for (let i = 0; i < stride; i++) visit(left + 32 * i, top + y, words[y * stride + i]!);
    }
  }
}

/** Cells that follow each other eastwards in a row share a stretch, so a list keeps its order. */
function visitList({ xy, states }: Cells, visit: StretchVisitor): void {
  for (let i = 0; i < xy.length; ) {
    const x = xy[i]!;
    const y = xy[i + 1]!;
    const state = states?.[i >> 1];
    let bits = 0;
    do {
      bits |= 1 << (xy[i]! - x);
      i += 2;
    } while (
      i < xy.length &&
      xy[i + 1] === y &&
      xy[i]! > xy[i - 2]! &&
      xy[i]! - x < 32 &&
      states?.[i >> 1] === state
    );
    visit(x, y, bits, state);
  }
}

export type CellVisitor = (x: number, y: number, state: number) => void;

export function forEachCell(cells: LiveCells, visit: CellVisitor): void {
  forEachStretch(cells, (x, y, bits, state = 1) => {
    for (let rest = bits; rest !== 0; rest &= rest - 1) visit(x + lowestBit(rest), y, state);
  });
}

/** Visits the cells inside an area, counting from its top left corner. */
export function forEachCellIn(
  cells: LiveCells,
  { left, top, width, height }: Rectangle,
  visit: CellVisitor,
): void {
  const visitStretch: StretchVisitor = (first, y, bits, state = 1) => {
    if (y < top || y >= top + height) return;
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      const x = first - left + lowestBit(rest);
      if (x >= 0 && x < width) visit(x, y - top, state);
    }
  };
  const overlaps = (x: number, y: number, side: number): boolean =>
    x + side > left && x < left + width && y + side > top && y < top + height;
  if (cells instanceof Tree) cells.forEachStretch(visitStretch, overlaps);
  else forEachStretch(cells, visitStretch);
}

/** Past 2^53, the nearest number. */
export function populationOf(cells: LiveCells): number {
  if ("xy" in cells) return cells.xy.length / 2;
  if ("population" in cells) return cells.population;
  const { words } = cells;
  const used = wordsPerRow(cells.width) * cells.height;
  let population = 0;
  for (let i = 0; i < used; i++) population += countBits(words[i]!);
  return population;
}

/** The population at any size. It is a bigint only for a tree. */
export function exactPopulationOf(cells: LiveCells): number | bigint {
  return cells instanceof Tree ? cells.exactPopulation() : populationOf(cells);
}

/** The smallest rectangle around the cells; it has no width or height if there are none. */
export function boundsOf(cells: LiveCells): Rectangle {
  if (cells instanceof Tree) return cells.bounds();
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  forEachStretch(cells, (x, y, bits) => {
    if (bits === 0) return;
    left = Math.min(left, x + lowestBit(bits));
    right = Math.max(right, x + 31 - Math.clz32(bits));
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  });
  if (left > right) return { left: 0, top: 0, width: 0, height: 0 };
  return { left, top, width: right - left + 1, height: bottom - top + 1 };
}

/** How far from the origin a rectangle extends, along either axis. */
export function radiusOf({ left, top, width, height }: Rectangle): number {
  return Math.max(-left, -top, left + width - 1, top + height - 1, 0);
}

/** Whether the cells are within the limits on a list. Only a tree can be past them. */
export function isListable(start: Start): boolean {
  if (!(start instanceof Tree)) return true;
  return start.population <= LIMITS.cells && radiusOf(start.bounds()) <= LIMITS.coordinate;
}

/** The cells as a list. A list is returned as it is. */
export function cellsOf(cells: LiveCells): Cells {
  if ("xy" in cells) return cells;
  if (cells instanceof Tree) checkList(cells);
  const population = populationOf(cells);
  const xy = new Int32Array(2 * population);
  let states: Uint8Array | undefined;
  let length = 0;
  forEachStretch(cells, (x, y, bits, state) => {
    if (state !== undefined) {
      states ??= new Uint8Array(population).fill(1);
      states.fill(state, length / 2, length / 2 + countBits(bits));
    }
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      xy[length++] = x + lowestBit(rest);
      xy[length++] = y;
    }
  });
  return { xy, states };
}

function checkList(tree: Tree): void {
  if (tree.population > LIMITS.population) {
    throw new InputError(`${grouped(tree.exactPopulation())} live cells are too many to list.`);
  }
  if (radiusOf(tree.bounds()) >= 2 ** 31) {
    throw new InputError("cells over 2^31 from the origin are too far away to list.");
  }
}

export function translate(cells: Cells, dx: number, dy: number): Cells;
export function translate(cells: Cells | Tree, dx: number, dy: number): Cells | Tree;
export function translate(cells: Cells | Tree, dx: number, dy: number): Cells | Tree {
  if (cells instanceof Tree) return cells.moved(dx, dy);
  if (dx === 0 && dy === 0) return cells;
  const xy = cells.xy.slice();
  for (let i = 0; i < xy.length; i += 2) {
    xy[i]! += dx;
    xy[i + 1]! += dy;
  }
  return { xy, states: cells.states };
}

/** A copy in reading order: row by row, left to right. */
export function sortCells({ xy, states }: Cells): Cells {
  if (states) return sortWithStates(xy, states);
  // On a little-endian machine a pair read as one 64-bit integer has y above x, and flipping the
  // sign bit of x makes the low half sort as signed too.
  const sorted = xy.slice();
  for (let i = 0; i < sorted.length; i += 2) sorted[i]! ^= 0x80000000;
  new BigInt64Array(sorted.buffer).sort();
  for (let i = 0; i < sorted.length; i += 2) sorted[i]! ^= 0x80000000;
  return { xy: sorted, states };
}

function sortWithStates(xy: Int32Array, states: Uint8Array): Cells {
  const order = new Int32Array(states.length)
    .map((_, i) => 2 * i)
    .sort((a, b) => xy[a + 1]! - xy[b + 1]! || xy[a]! - xy[b]!);
  return {
    xy: xy.map((_, i) => xy[order[i >> 1]! + (i & 1)]!),
    states: states.map((_, i) => states[order[i]! >> 1]!),
  };
}

/** Each cell once, in reading order. One that is listed twice has the later of its states. */
export function withoutRepeats(cells: Cells): Cells {
  if (isInReadingOrder(cells)) return cells;
  // The sort is stable.
  const { xy, states } = sortCells(cells);
  let kept = 0;
  for (let i = 0; i < xy.length; i += 2) {
    if (xy[i] === xy[i + 2] && xy[i + 1] === xy[i + 3]) continue;
    if (states) states[kept >> 1] = states[i >> 1]!;
    xy[kept++] = xy[i]!;
    xy[kept++] = xy[i + 1]!;
  }
  return { xy: xy.slice(0, kept), states: states?.slice(0, kept >> 1) };
}

/** Most lists are, and then have no repeats. This test is far quicker than sorting. */
function isInReadingOrder({ xy }: Cells): boolean {
  for (let i = 2; i < xy.length; i += 2) {
    if ((xy[i + 1]! - xy[i - 1]! || xy[i]! - xy[i - 2]!) <= 0) return false;
  }
  return true;
}

export function filterCells(
  { xy, states }: Cells,
  keeps: (x: number, y: number) => boolean,
): Cells {
  const kept = new Uint8Array(xy.length / 2).map((_, i) =>
    Number(keeps(xy[2 * i]!, xy[2 * i + 1]!)),
  );
  return { xy: xy.filter((_, i) => kept[i >> 1]), states: states?.filter((_, i) => kept[i]) };
}

/** Whether two lists have the same cells, with the same states, in the same order. */
export function equalCells(a: Cells, b: Cells): boolean {
  if (a.xy.length !== b.xy.length || a.xy.some((value, i) => value !== b.xy[i])) return false;
  const stateIn = (cells: Cells, i: number): number => cells.states?.[i] ?? 1;
  return (a.states ?? b.states)?.every((_, i) => stateIn(a, i) === stateIn(b, i)) ?? true;
}

/** A list as the API gives it: the coordinates themselves, with any states as a property. */
export type CellArray = Int32Array & { readonly states?: Uint8Array };

export function cellArrayOf({ xy, states }: Cells): CellArray {
  return states ? Object.assign(xy, { states }) : xy;
}
