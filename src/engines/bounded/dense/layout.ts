/**
 * How a bounded grid lies in memory.
 *
 * A vector is four lanes of 32 bits. The grid is cut into 32 strips across, one to a bit, and four
 * bands down, one to a lane, so that each of the 128 bits owns a block of `columns` x `rows` cells.
 * Vector (k, j) holds cell (k, j) of every block:
 *
 *     x = bit * columns + k        y = lane * rows + j
 *
 * A cell's neighbours are then the same bit of the neighbouring vectors, and nothing is shifted but
 * at the blocks' borders. For those, a frame of ghost vectors, which hold copies of the cells
 * beyond each border, is filled in before each generation. Where the blocks overhang the grid, the
 * spare cells are masked to dead.
 *
 * Vectors are stored column by column, ghosts included. A native kernel takes two or four at once
 * as one wide vector, so each column is padded with zeros to a multiple of four. Memory holds the
 * watch table, the log of populations, two masks and two states.
 */
import type { BoundedGrid } from "../../../core/grid.js";
import { VECTOR_BYTES } from "../../kernels/code.js";

export const LANES = 4;
/** A byte for each population modulo this size, set if that population ends a stride. */
export const WATCH = { address: 0, size: 1024 } as const;
/** A word for the population of each generation of a stride. */
export const LOG = { address: WATCH.size, size: 64 } as const;
/** A word that is set once a run under random updates can change no more. */
export const AT_REST: number = LOG.address + 4 * LOG.size;
export const HEADER_BYTES: number = AT_REST + 64;
const MASKS = HEADER_BYTES;

export class BoundedLayout {
  readonly columns: number;
  readonly rows: number;
  readonly columnBytes: number;
  readonly stateBytes: number;
  /** Columns from this one on have one strip fewer than those before it. */
  readonly firstShortColumn: number;
  readonly hasSpareCells: boolean;

  constructor(readonly grid: BoundedGrid) {
    this.columns = Math.ceil(grid.width / 32);
    this.rows = Math.ceil(grid.height / LANES);
    this.columnBytes = Math.ceil((this.rows + 2) / 4) * 4 * VECTOR_BYTES;
    this.stateBytes = (this.columns + 2) * this.columnBytes;
    this.firstShortColumn = ((grid.width - 1) % this.columns) + 1;
    this.hasSpareCells = grid.width % 32 !== 0 || grid.height % LANES !== 0;
  }

  /** The offset of a vector in its state. The ghosts are at -1 and just past the end. */
  offset(column: number, row: number): number {
    return (column + 1) * this.columnBytes + (row + 1) * VECTOR_BYTES;
  }

  /** A mask is a column whose cells are all live. Its ghosts are dead. */
  maskAddress(short: boolean): number {
    return MASKS + (short ? this.columnBytes : 0);
  }

  stateAddress(index: number): number {
    return MASKS + 2 * this.columnBytes + index * this.stateBytes;
  }

  bitOf(x: number): number {
    return Math.floor(x / this.columns);
  }

  laneOf(y: number): number {
    return Math.floor(y / this.rows);
  }
}
