import type { Cells } from "../../../core/cells.js";

/** The result of one flip. docs/guides/observing.md defines each value. */
export interface AvalancheResult {
  readonly outcome: "extinct" | "still" | "oscillating" | "unsettled";
  /** These four are null if it is unsettled, and `period` if it is extinct. */
  readonly duration: number | null;
  readonly period: number | null;
  readonly size: number | null;
  readonly damage: number | null;
  /** At the duration, or else at the limit. */
  readonly finalPopulation: number;
}

/** Ash is the settled state of a run. Each flip disturbs it, and it settles again. */
export interface Ash {
  /** Takes a state that has this period. */
  load(cells: Cells, period: number): void;
  /** Flips a cell and runs until the grid settles. The state at that lifespan is the new ash. */
  disturb(x: number, y: number, maxGenerations: number): AvalancheResult;
  cells(): Cells;
}
