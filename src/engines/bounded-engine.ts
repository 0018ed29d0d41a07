import type { StretchVisitor } from "../core/cells.js";
import type { BoundedGrid } from "../core/grid.js";
import type { Rule } from "../core/rule.js";
import type { AnalysisEngine, Engine, Snapshot } from "./engine.js";

/** An engine on a bounded grid, with what the search for a repeated state needs. */
export interface BoundedEngine extends AnalysisEngine {
  readonly grid: BoundedGrid;
  /** Before a `load`, it may be replaced by another rule with the same `sharingKey`. */
  rule: Rule;
  /** Under random updates without noise: whether the rule has found nothing to change. */
  readonly isAtRest: boolean;
  /** Whether steps skip the settled parts just now, so that a copy costs as much as many steps. */
  readonly sleeps: boolean;
  /**
   * Advances at least one generation and at most `most`, and gives how many. It always stops at a
   * watched population, and may stop anywhere else.
   */
  stride(most: number): number;
  /** Makes strides stop at this population, or no longer. */
  watch(population: number, isWatched: boolean): void;
  /** Whether every cell has the state that it has in one of this engine's snapshots. */
  equals(snapshot: Snapshot): boolean;
  /** Advances, and then visits each cell that was both live and dead on the way, ends included. */
  traceChanges(generations: number, visit: StretchVisitor): void;
}

export function isBounded(engine: Engine): engine is BoundedEngine {
  return "grid" in engine;
}
