import type { RunResult } from "../../core/verdict.js";
import type { BoundedEngine } from "../../engines/bounded-engine.js";
import { ECHO, PopulationLog } from "../population-log.js";
import { runResult } from "../run-result.js";

/**
 * Steps a bounded engine for an observer, and keeps its populations. In a chaotic or noisy run these
 * alone prove that it has not settled, which spares an analyzer the same stepping again.
 */
export class Witness {
  private readonly log = new PopulationLog();
  private limit = 0;

  constructor(private readonly engine: BoundedEngine) {}

  /** The engine has just been loaded. */
  begin(maxGenerations: number): void {
    this.limit = maxGenerations;
    this.log.clear();
    this.log.push(this.engine.population);
  }

  advance(generations: number): void {
    const { engine, log } = this;
    const goal = engine.generation + generations;
    const last = Math.min(goal, this.limit + ECHO);
    while (engine.generation < last) {
      const made = engine.stride(last - engine.generation);
      log.append(engine.stridePopulations, made);
    }
    engine.advance(goal - engine.generation);
  }

  /** What an analyzer would give, or null if the run may have settled. It steps on to find out. */
  unsettledResult(): RunResult | null {
    const { log, limit } = this;
    this.advance(Math.max(0, limit + ECHO - this.engine.generation));
    // A run that dies at the limit itself is extinct, though nothing has come again by then.
    if (log.values[limit] === 0 || log.longestPeriod() > 0) return null;
    return runResult({ outcome: "unsettled", stoppedAt: limit, limit: "max_generations" }, log);
  }
}
