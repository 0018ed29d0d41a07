import type { Cells } from "../../../core/cells.js";

/** What came of one flip. docs/guides/observing.md defines each value. */
export interface Aftermath {
  readonly outcome: "extinct" | "still" | "oscillating" | "unsettled";
  /** These four are null if it is unsettled, and `period` if it is extinct. */
  readonly duration: number | null;
  readonly period: number | null;
  readonly size: number | null;
  readonly damage: number | null;
  /** At the duration, or else at the limit. */
  readonly finalPopulation: number;
}

/** Settled cells, to be disturbed again and again. */
export interface Ash {
  /** Takes a state that has this period. */
  load(cells: Cells, period: number): void;
  /** Flips a cell, and moves on to the new start's state at its lifespan, if it has one. */
  disturb(x: number, y: number, maxGenerations: number): Aftermath;
  cells(): Cells;
}
