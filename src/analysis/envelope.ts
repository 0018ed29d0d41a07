import { type Cells, lowestBit, type Rectangle } from "../life/cells.js";
import type { Grid } from "../life/grid.js";
import { countBits } from "../life/rule.js";
import { wrapX, wrapY } from "./arithmetic.js";
import { CellIndex } from "./cell-index.js";

/** Cells further apart than this share no neighbour, and so cannot affect each other. */
export const REACH = 2;

/** A part of a periodic pattern that never comes within reach of the rest. */
export interface Cluster {
  /** Its cells in the first phase. */
  readonly cells: Cells;
  /** Around all of its phases. */
  readonly bounds: Rectangle;
}

/** A block is 32x32 cells: a word for each row over all phases, then one for each in the first. */
const FIRST_PHASE = 32;
const BLOCK_WORDS = 64;

/** Every cell that is alive in any phase of a pattern, as sparse bits, to be taken apart by reach. */
export class Envelope {
  private readonly blocks = new CellIndex();
  private words = new Int32Array(64 * BLOCK_WORDS);
  /** The cluster being filled, in pieces of a row: block column, y, bits, and bits in the first phase. */
  private readonly pieces: number[] = [];
  private pieceWords = 0;
  // Nearly every access is to the same block as the one before.
  private lastColumn = 0;
  private lastRow = 0;
  private lastBlock = -1;

  /** Adds up to 32 cells from (x, y) eastwards. */
  add(x: number, y: number, bits: number, inFirstPhase: boolean): void {
    const shift = x & 31;
    this.addAligned(x >> 5, y, bits << shift, inFirstPhase);
    if (shift > 0) this.addAligned((x >> 5) + 1, y, bits >>> (32 - shift), inFirstPhase);
  }

  /** Leaves the envelope empty. */
  takeClusters(grid: Grid): Cluster[] {
    const { blocks, words } = this;
    const clusters: Cluster[] = [];
    for (let block = 0; block < blocks.size; block++) {
      for (let row = 0; row < 32; row++) {
        const at = block * BLOCK_WORDS + row;
        while (words[at] !== 0) {
          this.pieceWords = 0;
          this.take(blocks.x(block), blocks.y(block) * 32 + row, 1 << lowestBit(words[at]!));
          this.fill(grid);
          clusters.push(this.cluster());
        }
      }
    }
    words.fill(0, 0, blocks.size * BLOCK_WORDS);
    blocks.clear();
    this.lastBlock = -1;
    return clusters;
  }

  private addAligned(column: number, y: number, bits: number, inFirstPhase: boolean): void {
    if (bits === 0) return;
    let block = this.blockAt(column, y >> 5);
    if (block < 0) {
      block = this.blocks.add(column, y >> 5);
      if (block * BLOCK_WORDS === this.words.length) {
        const more = new Int32Array(2 * this.words.length);
        more.set(this.words);
        this.words = more;
      }
    }
    const at = block * BLOCK_WORDS + (y & 31);
    this.words[at]! |= bits;
    if (inFirstPhase) this.words[at + FIRST_PHASE]! |= bits;
  }

  private blockAt(column: number, row: number): number {
    if (column !== this.lastColumn || row !== this.lastRow || this.lastBlock < 0) {
      this.lastColumn = column;
      this.lastRow = row;
      this.lastBlock = this.blocks.find(column, row);
    }
    return this.lastBlock;
  }

  /** Moves the cells under a mask from the envelope to the cluster. */
  private take(column: number, y: number, mask: number): void {
    const block = this.blockAt(column, y >> 5);
    if (block < 0) return;
    const { words, pieces } = this;
    const at = block * BLOCK_WORDS + (y & 31);
    const bits = words[at]! & mask;
    if (bits === 0) return;
    words[at]! ^= bits;
    pieces[this.pieceWords++] = column;
    pieces[this.pieceWords++] = y;
    pieces[this.pieceWords++] = bits;
    pieces[this.pieceWords++] = bits & words[at + FIRST_PHASE]!;
  }

  private fill(grid: Grid): void {
    const { pieces } = this;
    for (let i = 0; i < this.pieceWords; i += 4) {
      const column = pieces[i]!;
      const y = pieces[i + 1]!;
      const bits = pieces[i + 2]!;
      this.takeAround(
        column,
        y,
        bits | (bits << 1) | (bits << 2) | (bits >>> 1) | (bits >>> 2),
        grid,
      );
      this.takeAround(column - 1, y, (bits << 30) | (bits << 31), grid);
      this.takeAround(column + 1, y, (bits >>> 30) | (bits >>> 31), grid);
      if (grid.kind === "torus") this.takeAcrossSeam(column, y, bits, grid);
    }
  }

  private takeAround(column: number, y: number, mask: number, grid: Grid): void {
    if (mask === 0) return;
    for (let dy = -REACH; dy <= REACH; dy++) this.take(column, wrapY(y + dy, grid), mask);
  }

  private takeAcrossSeam(column: number, y: number, bits: number, grid: Grid): void {
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      const x = column * 32 + lowestBit(rest);
      for (let near = x - REACH; near <= x + REACH; near++) {
        const wrapped = wrapX(near, grid);
        if (wrapped !== near) this.takeAround(wrapped >> 5, y, 1 << wrapped, grid);
      }
    }
  }

  private cluster(): Cluster {
    const { pieces, pieceWords } = this;
    let left = pieces[0]! * 32 + lowestBit(pieces[2]!);
    let top = pieces[1]!;
    let [right, bottom, population] = [left, top, 0];
    for (let i = 0; i < pieceWords; i += 4) {
      left = Math.min(left, pieces[i]! * 32 + lowestBit(pieces[i + 2]!));
      right = Math.max(right, pieces[i]! * 32 + 31 - Math.clz32(pieces[i + 2]!));
      top = Math.min(top, pieces[i + 1]!);
      bottom = Math.max(bottom, pieces[i + 1]!);
      population += countBits(pieces[i + 3]!);
    }
    const cells = new Int32Array(2 * population);
    for (let i = 0, length = 0; i < pieceWords; i += 4) {
      for (let rest = pieces[i + 3]!; rest !== 0; rest &= rest - 1) {
        cells[length++] = pieces[i]! * 32 + lowestBit(rest);
        cells[length++] = pieces[i + 1]!;
      }
    }
    return { cells, bounds: { left, top, width: right - left + 1, height: bottom - top + 1 } };
  }
}
