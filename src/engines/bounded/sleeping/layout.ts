/**
 * How a bounded grid lies in memory once most of it has settled.
 *
 * The grid is cut into tiles of 32x16 cells. A tile is a word for each row, in the order of
 * kernels/row-vectors.ts, and column x is bit x.
 *
 * A step overwrites the state of two generations before. If that changes neither a tile nor the
 * cells that touch it, the next step would only write what is there already, so the tile sleeps.
 * Empty space, still lifes and period 2 oscillators cost nothing.
 *
 * A frame of tiles that never wake lies around the grid. The positions that touch the grid, there
 * or in an overhanging tile, are ghosts: each holds a copy of the cell that it stands for. A link
 * from that cell updates the copy and wakes the tiles next to it, so the kernel has no code for
 * seams.
 *
 * A state is its tiles row by row, a word for the population of each, and the population of all.
 * Then comes a byte for each tile, set if it is awake: if it must be stepped from this state. Last
 * is a byte for each group of 64 tiles, set if any of them may be awake, so that a step costs next
 * to nothing where the grid sleeps.
 */

import type { StretchVisitor } from "../../../core/cells.js";
import type { BoundedGrid } from "../../../core/grid.js";
import { rowWords } from "../../kernels/row-vectors.js";

export const TILE_WIDTH = 32;
export const TILE_HEIGHT = 16;
export const TILE_BYTES: number = 4 * TILE_HEIGHT;
const ROW_WORDS = rowWords(TILE_HEIGHT);
/** The kernel reads so many bytes at once, when it looks for tiles or groups that are awake. */
export const GROUP = 64;

export class SleepingLayout {
  /** These count the frame too, and the tiles are rounded up to whole groups, with one to spare. */
  readonly columns: number;
  readonly tiles: number;
  readonly groups: number;
  /** The tiles from this one on hold neither cells nor ghosts. */
  readonly usedTiles: number;
  /** Byte offsets in a state. */
  readonly populations: number;
  readonly total: number;
  readonly awake: number;
  readonly awakeGroups: number;
  readonly stateBytes: number;

  constructor(readonly grid: BoundedGrid) {
    this.columns = Math.ceil(grid.width / TILE_WIDTH) + 2;
    const rows = Math.ceil(grid.height / TILE_HEIGHT) + 2;
    this.usedTiles = this.columns * rows;
    this.groups = Math.ceil(this.usedTiles / GROUP) + 1;
    this.tiles = this.groups * GROUP;
    this.populations = this.tiles * TILE_BYTES;
    this.total = this.populations + 4 * this.tiles;
    this.awake = this.total + GROUP;
    // The kernel may mark the group before the first, and the spare one after the last.
    this.awakeGroups = this.awake + this.tiles + GROUP;
    this.stateBytes = this.awakeGroups + Math.ceil(this.groups / GROUP) * GROUP;
  }

  /** Coordinates go from -1. */
  tileAt(x: number, y: number): number {
    return (Math.floor(y / TILE_HEIGHT) + 1) * this.columns + (x >> 5) + 1;
  }

  /** The word of a state whose bit `x & 31` is this position. */
  wordAt(x: number, y: number): number {
    return this.tileAt(x, y) * TILE_HEIGHT + ROW_WORDS[y & (TILE_HEIGHT - 1)]!;
  }

  /** The bits of a tile's word that are cells of the grid, and so no ghosts. */
  onGrid(tile: number, word: number): number {
    const left = ((tile % this.columns) - 1) * TILE_WIDTH;
    const top = (Math.floor(tile / this.columns) - 1) * TILE_HEIGHT;
    const y = top + ROW_WORDS.indexOf(word);
    const { width, height } = this.grid;
    if (left < 0 || left >= width || y < 0 || y >= height) return 0;
    return -1 >>> Math.max(0, left + TILE_WIDTH - width);
  }

  /** Visits the cells of a state. */
  forEachStretch(visit: StretchVisitor, words: Int32Array): void {
    const { width, height } = this.grid;
    for (let y = 0; y < height; y++) {
      for (let x = 0, word = this.wordAt(0, y); x < width; x += TILE_WIDTH, word += TILE_HEIGHT) {
        const bits = words[word]! & (-1 >>> Math.max(0, x + TILE_WIDTH - width));
        if (bits !== 0) visit(x, y, bits);
      }
    }
  }

  /** `state` is an address in `memory`. */
  wake(memory: Uint8Array, state: number, tile: number): void {
    memory[state + this.awake + tile] = 1;
    memory[state + this.awakeGroups + Math.floor(tile / GROUP)] = 1;
  }

  wakeAll(memory: Uint8Array, state: number): void {
    memory.fill(1, state + this.awake, state + this.awakeGroups + this.groups);
  }
}
