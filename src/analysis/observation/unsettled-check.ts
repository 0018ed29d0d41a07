import type { RunResult } from "../../core/verdict.js";
import type { BoundedEngine } from "../../engines/bounded-engine.js";
import { unsettledResult } from "../bounded/results.js";
import { MATCH_LENGTH, PopulationLog } from "../cycles/population-log.js";

/**
 * Advances a bounded engine while it is observed, and logs its populations. In a chaotic or noisy run
 * these alone prove that it has not settled, so that no analyzer has to step the run again.
 */
export class UnsettledCheck {
  private readonly log = new PopulationLog();
  private limit = 0;

  constructor(private readonly engine: BoundedEngine) {}

  /** Call this when the engine has been loaded. */
  begin(maxGenerations: number): void {
    this.limit = maxGenerations;
    this.log.clear();
    this.log.push(this.engine.population);
  }

  advance(generations: number): void {
    const { engine, log } = this;
    const goal = engine.generation + generations;
    const last = Math.min(goal, this.limit + MATCH_LENGTH);
    while (engine.generation < last) {
      const made = engine.stride(last - engine.generation);
      log.append(engine.stridePopulations, made);
    }
    engine.advance(goal - engine.generation);
  }

  /** Steps on to the limit. Gives the result that an analyzer would, or null if the run may have settled. */
  unsettledResult(): RunResult | null {
    const { log, limit } = this;
    this.advance(Math.max(0, limit + MATCH_LENGTH - this.engine.generation));
    // A run that dies at the limit itself is extinct, though no state has repeated by then.
    if (log.values[limit] === 0 || log.longestPeriod() > 0) return null;
    return unsettledResult(log, limit);
  }
}
