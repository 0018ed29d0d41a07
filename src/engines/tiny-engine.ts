import type { Start } from "../core/cells.js";

/**
 * An engine for a grid whose whole state is one number. Such runs take about a dozen generations,
 * so it makes a whole run in one call.
 */
export interface TinyEngine {
  /** By generation of the last run. Equal states have equal numbers, and the empty one is 0. */
  readonly states: Int32Array;
  readonly populations: Int32Array;
  /**
   * Steps to a generation whose state has been before, and gives it; 0 if it finds none in time. It
   * is nearly always the first such generation.
   */
  runToRepeat(start: Start): number;
}
