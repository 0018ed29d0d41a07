/**
 * How ash lies in memory, so that an avalanche costs what it disturbs, however large the grid.
 *
 * The grid is cut into tiles of 16x16 cells, and each keeps its last six generations: generation g
 * is in phase g mod 6. A step thus overwrites what was there six generations before, and where that
 * changes nothing, the next step has nothing new to work from either. So a tile sleeps unless it or
 * a neighbour's edge has just changed. Ash of period 1, 2, 3 or 6 costs nothing, and the changes that
 * are left are the very ones that an avalanche's `size` adds up.
 *
 * A phase is two vectors of eight 16-bit rows: the even rows, then the odd ones, which makes each the
 * other's neighbours. After its phases a tile has, in the same order, a mask of the cells that are on
 * the grid, and a random weight for each row, by which a state has a digest.
 *
 * A frame of tiles that never wake lies around the grid. The positions just off the grid, there or in
 * an overhanging tile, hold copies of the cells that they stand for, so the kernel knows no seams.
 *
 * Memory holds the totals of a step, three sets of tiles, the reports of a step, and the tiles.
 */
import type { BoundedGrid } from "../../../core/grid.js";
import { LAG } from "./ash.js";
import { placeSet, type SetPlace } from "./tile-set.js";

export const SIDE = 16;
/** Sizes and offsets in a tile, in bytes. */
export const PHASE_BYTES = 32;
export const MASK = LAG * PHASE_BYTES;
export const WEIGHTS = MASK + PHASE_BYTES;
export const TILE_BYTES = WEIGHTS + PHASE_BYTES;

/** Word addresses of what a step changed in the phase that it overwrote. */
export const TOTALS = { changes: 0, births: 1, digest: 2, end: 3 } as const;

export class AshLayout {
  /** These count the frame too. Tiles are numbered row by row. */
  readonly columns: number;
  readonly tiles: number;
  /** The tiles of the next step. */
  readonly awake: SetPlace;
  /** Those that have changed since the set was last cleared. */
  readonly touched: SetPlace;
  /** The same, but only of those that have a cell to be copied over a seam. */
  readonly onSeams: SetPlace;
  /** Byte addresses. A report is two words: a tile that was stepped, and where it changed. */
  readonly reports: number;
  readonly firstTile: number;
  readonly bytes: number;

  constructor(readonly grid: BoundedGrid) {
    this.columns = Math.ceil(grid.width / SIDE) + 2;
    this.tiles = this.columns * (Math.ceil(grid.height / SIDE) + 2);
    this.awake = placeSet(4 * TOTALS.end, this.tiles);
    this.touched = placeSet(this.awake.end, this.tiles);
    this.onSeams = placeSet(this.touched.end, this.tiles);
    this.reports = this.onSeams.end;
    this.firstTile = Math.ceil((this.reports + 8 * this.tiles) / TILE_BYTES) * TILE_BYTES;
    this.bytes = this.addressOf(this.tiles);
  }

  addressOf(tile: number): number {
    return this.firstTile + tile * TILE_BYTES;
  }

  tileOf(x: number, y: number): number {
    return ((y >> 4) + 1) * this.columns + (x >> 4) + 1;
  }

  /** The index, among 16-bit words, of a cell's row in phase 0. The cell is bit x mod 16. */
  rowOf(x: number, y: number): number {
    return this.addressOf(this.tileOf(x, y)) / 2 + 8 * (y & 1) + ((y & 15) >> 1);
  }
}
