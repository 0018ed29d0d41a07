import type { Cells } from "../core/cells.js";

/** An avalanche's size compares each generation with the one this many later. */
export const LAG = 6;

/**
 * Settled cells on a bounded grid, to be disturbed again and again at the cost of the disturbed
 * area.
 *
 * It holds two copies of the grid. Flips and steps act on the disturbed copy, while the calm copy
 * keeps the state before the flip, to go back to and to compare with.
 */
export interface AvalancheEngine {
  /** Of the disturbed copy. */
  readonly population: number;
  /** Of the disturbed copy. Equal states have equal digests, and others seldom do. */
  readonly digest: number;
  /** Gives both copies a state that has this period. */
  load(cells: Cells, period: number): void;
  flip(x: number, y: number): void;
  /** Advances one generation, and gives how many cells differ from `LAG` generations before. */
  step(): number;
  advance(generations: number): void;
  /** Makes the disturbed copy equal to the calm one again. */
  rewind(): void;
  /** Advances, and says whether every cell is as it was. */
  repeatsAfter(generations: number): boolean;
  /** The least period, once a step has found no difference. It divides `LAG`. */
  shortPeriod(): number;
  /**
   * Ends an avalanche whose state is that of generation `duration`, which becomes the calm one. It
   * gives how many cells differ from what they would have been by then without the flip.
   */
  finish(duration: number): number;
  /** Of the calm copy. */
  cells(): Cells;
}
