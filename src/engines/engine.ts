import type { Cells, Rectangle, Start, StretchVisitor } from "../core/cells.js";

/**
 * Cells that evolve in one setting. An engine may be loaded any number of times.
 *
 * The optional members are for engines that know an answer which is slow, or impossible, to work out
 * from the stretches.
 */
export interface Engine {
  readonly generation: number;
  /** Past 2^53, the nearest number. */
  readonly population: number;
  /**
   * Starts again, at generation 0. Under random updates, the choices are those of the run `id` from
   * its generation `elapsed` on, so that a run can be taken up in the middle.
   */
  load(start: Start, id?: string, elapsed?: number): void;
  advance(generations: number): void;
  cells(): Cells;
  /** Every live cell once, without making a list. Coordinates may be past 32 bits. */
  forEachStretch(visit: StretchVisitor): void;

  /** The population at any size. */
  exactPopulation?(): bigint;
  /** The smallest rectangle around the live cells, however many they are. */
  bounds?(): Rectangle;
  /**
   * A bit for each cell, set if it is live, and no other bit set. Their order is the engine's own,
   * and the same in every engine of one setting. The view holds until the engine changes.
   */
  liveBits?(): Int32Array;
  /** Right after an advance, how many cells came alive in its last generation. */
  births?(): number;
}
