import { LIMITS } from "./limits.js";
import { countBits } from "./rule.js";
import { InputError } from "./support/input-error.js";
import { grouped } from "./support/messages.js";
import { Tree } from "./tree/tree.js";

/**
 * Live cells as x, y pairs, each cell once, in any order unless a function says otherwise. In a
 * Generations rule a cell is live in any state but 0, and `states` has one for each pair. Without
 * it, every cell has state 1. The functions here carry it along; a typed array's own methods do not.
 */
export type Cells = Int32Array & { readonly states?: Uint8Array };

/** Gives `pairs` their states, if there are any. */
export function withStates(pairs: Int32Array, states: Uint8Array | undefined): Cells {
  return states ? Object.assign(pairs, { states }) : pairs;
}

export interface Rectangle {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

/**
 * A dense rectangle of cells, for soups, which may fill a grid of 268 million cells. Each row takes
 * `wordsPerRow(width)` words; column x is bit `x % 32` of word `x / 32`, and spare bits are zero.
 * Words past the last row mean nothing.
 */
export interface Bitmap extends Rectangle {
  readonly words: Int32Array;
}

/** Generation 0 of a run, in the coordinates of its grid, which it fits. */
export type Start = Cells | Bitmap | Tree;

export function wordsPerRow(width: number): number {
  return (width + 31) >>> 5;
}

export function forEachCell(start: Start, visit: (x: number, y: number) => void): void {
  if (start instanceof Int32Array) {
    for (let i = 0; i < start.length; i += 2) visit(start[i]!, start[i + 1]!);
    return;
  }
  if (start instanceof Tree) {
    start.forEachStretch((x, y, bits) => {
      for (let rest = bits; rest !== 0; rest &= rest - 1) visit(x + lowestBit(rest), y);
    });
    return;
  }
  const stride = wordsPerRow(start.width);
  for (let y = 0; y < start.height; y++) {
    for (let column = 0; column < stride; column++) {
      for (let word = start.words[y * stride + column]!; word !== 0; word &= word - 1) {
        visit(start.left + column * 32 + lowestBit(word), start.top + y);
      }
    }
  }
}

export function lowestBit(word: number): number {
  return 31 - Math.clz32(word & -word);
}

/** Past 2^53, the nearest number. */
export function populationOf(start: Start): number {
  if (start instanceof Int32Array) return start.length / 2;
  if (start instanceof Tree) return start.population;
  const { words } = start;
  const used = wordsPerRow(start.width) * start.height;
  let population = 0;
  for (let i = 0; i < used; i++) population += countBits(words[i]!);
  return population;
}

/** How far from the origin the live cells reach, along either axis. */
export function reachOf({ left, top, width, height }: Rectangle): number {
  return Math.max(-left, -top, left + width - 1, top + height - 1, 0);
}

/** Whether it is within the limits on a list of cells. Only a tree can be past them. */
export function isListable(start: Start): boolean {
  if (!(start instanceof Tree)) return true;
  return start.population <= LIMITS.cells && reachOf(start.bounds()) <= LIMITS.coordinate;
}

export function cellsOf(start: Start): Cells {
  if (start instanceof Int32Array) return start;
  if (start instanceof Tree) checkList(start);
  const cells = new Int32Array(2 * populationOf(start));
  let length = 0;
  forEachCell(start, (x, y) => {
    cells[length++] = x;
    cells[length++] = y;
  });
  return cells;
}

function checkList(tree: Tree): void {
  if (tree.population > LIMITS.population) {
    throw new InputError(`${grouped(tree.exactPopulation())} live cells are too many to list.`);
  }
  if (reachOf(tree.bounds()) >= 2 ** 31) {
    throw new InputError("cells over 2^31 from the origin are too far away to list.");
  }
}

/** The smallest rectangle around the cells; it has no width or height if there are none. */
export function boundsOf(cells: Cells | Tree): Rectangle {
  if (cells instanceof Tree) return cells.bounds();
  if (cells.length === 0) return { left: 0, top: 0, width: 0, height: 0 };
  let [left, top, right, bottom] = [cells[0]!, cells[1]!, cells[0]!, cells[1]!];
  for (let i = 2; i < cells.length; i += 2) {
    left = Math.min(left, cells[i]!);
    right = Math.max(right, cells[i]!);
    top = Math.min(top, cells[i + 1]!);
    bottom = Math.max(bottom, cells[i + 1]!);
  }
  return { left, top, width: right - left + 1, height: bottom - top + 1 };
}

export function translate(cells: Cells, dx: number, dy: number): Cells;
export function translate(cells: Cells | Tree, dx: number, dy: number): Cells | Tree;
export function translate(cells: Cells | Tree, dx: number, dy: number): Cells | Tree {
  if (cells instanceof Tree) return cells.moved(dx, dy);
  const moved = cells.map((value, i) => value + (i & 1 ? dy : dx));
  return withStates(moved, cells.states);
}

/** A copy in reading order: row by row, left to right. */
export function sortCells(cells: Cells): Cells {
  if (cells.states) return sortWithStates(cells, cells.states);
  // On a little-endian machine a pair read as one 64-bit integer has y above x, and flipping the
  // sign bit of x makes the low half sort as signed too.
  const flipX = (value: number, i: number): number => (i & 1 ? value : value ^ 0x80000000);
  const sorted = cells.map(flipX);
  new BigInt64Array(sorted.buffer).sort();
  return sorted.map(flipX);
}

export function filterCells(cells: Cells, keeps: (x: number, y: number) => boolean): Cells {
  const kept = new Uint8Array(cells.length / 2).map((_, i) =>
    Number(keeps(cells[2 * i]!, cells[2 * i + 1]!)),
  );
  return withStates(
    cells.filter((_, i) => kept[i >> 1]),
    cells.states?.filter((_, i) => kept[i]),
  );
}

/** Whether two lists have the same cells, with the same states, in the same order. */
export function equalCells(a: Cells, b: Cells): boolean {
  if (a.length !== b.length || a.some((value, i) => value !== b[i])) return false;
  const stateIn = (cells: Cells, i: number): number => cells.states?.[i] ?? 1;
  return (a.states ?? b.states)?.every((_, i) => stateIn(a, i) === stateIn(b, i)) ?? true;
}

function sortWithStates(cells: Int32Array, states: Uint8Array): Cells {
  const order = new Int32Array(states.length)
    .map((_, i) => 2 * i)
    .sort((a, b) => cells[a + 1]! - cells[b + 1]! || cells[a]! - cells[b]!);
  const sorted = cells.map((_, i) => cells[order[i >> 1]! + (i & 1)]!);
  return withStates(
    sorted,
    states.map((_, i) => states[order[i]! >> 1]!),
  );
}
