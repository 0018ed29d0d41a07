/**
 * How a bounded grid lies in memory once most of it has settled.
 *
 * The grid is cut into tiles of 32x16 cells. A tile is four vectors: row y is lane `y >> 2` of
 * vector `y & 3`, and column x is bit x, so that the rows above and below are the neighbouring vectors.
 *
 * A step overwrites the state of two generations before. If that changes neither a tile nor the cells
 * that touch it, the next step would only write what is there already, so the tile sleeps. Empty space,
 * still lifes and period 2 oscillators cost nothing.
 *
 * A frame of tiles that never wake lies around the grid. The positions that touch the grid, there or
 * in an overhanging tile, are ghosts: each holds a copy of the cell that it stands for. A link from
 * that cell keeps it so, and wakes the tiles that see it. The kernel thus knows no seams.
 *
 * A state is its tiles row by row, then a word for the population of each, a byte for each that is
 * set if the tile must be stepped from this state, and the population of all.
 */
import type { BoundedGrid } from "../../../core/grid.js";
import { VECTOR_BYTES } from "../../kernels/wasm.js";

export const TILE_WIDTH = 32;
export const TILE_VECTORS = 4;
export const TILE_HEIGHT: number = 4 * TILE_VECTORS;
export const TILE_BYTES: number = TILE_VECTORS * VECTOR_BYTES;
/** The kernel looks for tiles that are awake among so many at once. */
export const GROUP = 64;

export class SleepingLayout {
  /** These count the frame too, and the tiles are rounded up to whole groups. */
  readonly columns: number;
  readonly tiles: number;
  /** Byte offsets in a state. */
  readonly populations: number;
  readonly awake: number;
  readonly total: number;
  readonly stateBytes: number;

  constructor(readonly grid: BoundedGrid) {
    this.columns = Math.ceil(grid.width / TILE_WIDTH) + 2;
    const rows = Math.ceil(grid.height / TILE_HEIGHT) + 2;
    this.tiles = Math.ceil((this.columns * rows) / GROUP) * GROUP;
    this.populations = this.tiles * TILE_BYTES;
    this.awake = this.populations + 4 * this.tiles;
    this.total = this.awake + this.tiles;
    this.stateBytes = this.total + 4;
  }

  /** Coordinates go from -1. */
  tileAt(x: number, y: number): number {
    return (Math.floor(y / TILE_HEIGHT) + 1) * this.columns + (x >> 5) + 1;
  }

  /** The word of a state whose bit `x & 31` is this position. */
  wordAt(x: number, y: number): number {
    const row = y & (TILE_HEIGHT - 1);
    const within = 4 * (row % TILE_VECTORS) + Math.floor(row / TILE_VECTORS);
    return this.tileAt(x, y) * TILE_HEIGHT + within;
  }
}
