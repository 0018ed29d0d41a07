/**
 * Counts the 2x2 blocks of a bounded grid by kind, 64 at a time.
 *
 * The grid is copied as one long string of bits, row after row, with room for a column and a row of
 * the cells that a torus has beyond its edges. A mask of the same shape marks where blocks begin.
 * For each set of corners the kernel counts the blocks in which at least those are live, and
 * inclusion and exclusion then gives the blocks in which only they are.
 */

import { wordsPerRow } from "../core/cells.js";
import type { BoundedGrid } from "../core/grid.js";
import { type Ghost, ghostsOf } from "../core/seams.js";
import { type Expression, i64, load, op, Procedure, store } from "./kernels/code.js";
import { createMemory, instantiate } from "./kernels/wasm.js";

/** A kind has a bit for each corner: top left, top right, bottom left, bottom right. */
const KINDS = 16;
/** The counts come first in memory, then the cells, then the mask. */
const CELLS = 4 * KINDS;

export class BlockCounter {
  private readonly kernel: () => void;
  private readonly counts: Int32Array;
  private readonly cells: Int32Array;
  /** Words to a row. */
  private readonly stride: number;
  private readonly ghosts: readonly Ghost[];

  constructor(private readonly grid: BoundedGrid) {
    const wraps = grid.kind === "torus";
    this.ghosts = wraps ? ghostsOf(grid).filter(({ x, y }) => x >= 0 && y >= 0) : [];
    this.stride = wordsPerRow(grid.width + 1);
    const words = this.stride * (grid.height + 1) + 4;
    const memory = createMemory(CELLS + 8 * words);
    this.kernel = instantiate(
      memory,
      countFunction(4 * this.stride, grid.height, CELLS + 4 * words),
    );
    const { buffer } = memory;
    this.counts = new Int32Array(buffer, 0, KINDS);
    this.cells = new Int32Array(buffer, CELLS, words);

    const mask = new Int32Array(buffer, CELLS + 4 * words, words);
    const [width, height] = wraps ? [grid.width, grid.height] : [grid.width - 1, grid.height - 1];
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x += 32) {
        mask[y * this.stride + x / 32] = -1 >>> Math.max(0, x + 32 - width);
      }
    }
  }

  /**
   * Takes the words of a bitmap of the whole grid. The counts, by kind, last until the next call.
   */
  count(words: Int32Array): Int32Array {
    const { cells, counts, stride } = this;
    const columns = wordsPerRow(this.grid.width);
    cells.fill(0);
    for (let y = 0, slot = 0; y < this.grid.height; y++) {
      for (let column = 0; column < columns; column++) cells[y * stride + column] = words[slot++]!;
    }
    for (const { x, y, sourceX, sourceY } of this.ghosts) {
      const source = cells[sourceY * stride + (sourceX >> 5)]! >>> sourceX;
      cells[y * stride + (x >> 5)]! |= (source & 1) << x;
    }
    this.kernel();
    for (let corner = 1; corner < KINDS; corner *= 2) {
      for (let kind = 0; kind < KINDS; kind++) {
        if (!(kind & corner)) counts[kind]! -= counts[kind | corner]!;
      }
    }
    return counts;
  }
}

function countFunction(rowBytes: number, rows: number, mask: number): Expression {
  const code = new Procedure("count", 0);
  const totals = Array.from({ length: KINDS }, () => code.variable("i64", i64(0)));
  code.walk({ first: 0, count: Math.ceil((rows * rowBytes) / 8), stride: 8 }, (at) => {
    const corners = [CELLS, CELLS + rowBytes].flatMap((row) => {
      const left = code.variable("i64", load("i64", at, row));
      const carry = op("i64.shl", load("i64", at, row + 8), i64(63));
      return [left, code.variable("i64", op("i64.or", op("i64.shr_u", left, i64(1)), carry))];
    });
    const blocks = [code.variable("i64", load("i64", at, mask))];
    for (const corner of corners) {
      blocks.push(...blocks.map((some) => code.variable("i64", op("i64.and", some, corner))));
    }
    for (const [kind, total] of totals.entries()) {
      code.assign(total, op("i64.add", total, op("i64.popcnt", blocks[kind]!)));
    }
  });
  for (const [kind, total] of totals.entries()) {
    code.emit(store("i32", 0, 4 * kind, op("i32.wrap_i64", total)));
  }
  return code.finish();
}
