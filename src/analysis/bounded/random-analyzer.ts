import type { Start } from "../../core/cells.js";
import type { RunLimits, RunResult } from "../../core/verdict.js";
import type { BoundedEngine } from "../../engines/bounded-engine.js";
import { createBoundedEngine } from "../../engines/create-engine.js";
import type { Analyzer, RunOptions } from "../analyzer.js";
import { PopulationLog } from "../cycles/population-log.js";
import { extinctResult, periodicResult, unsettledResult } from "./results.js";

/**
 * Decides runs under random updates, where a repeated state proves nothing. A run ends only in a
 * state in which no cell can change, and only if there is no noise.
 */
export class RandomAnalyzer implements Analyzer {
  private readonly log = new PopulationLog();
  /** An engine without random updates, for the census. */
  private ordinary: BoundedEngine | undefined;

  constructor(private readonly engine: BoundedEngine) {}

  run(start: Start, { maxGenerations }: RunLimits, { census, id, elapsed }: RunOptions): RunResult {
    const { engine, log } = this;
    engine.load(start, id, elapsed);
    log.clear();
    log.push(engine.population);
    // Only the step after a generation shows that no cell of it can change.
    do {
      const made = engine.stride(maxGenerations + 1 - engine.generation);
      log.append(engine.stridePopulations, made);
    } while (!engine.isAtRest && engine.generation <= maxGenerations);

    const lifespan = engine.generation - 1;
    if (engine.isAtRest && engine.population === 0) return extinctResult(log, lifespan, census);
    if (engine.isAtRest && lifespan < maxGenerations)
      return periodicResult(log, lifespan, 1, census ? this.ordinaryCopy() : null);
    return unsettledResult(log, maxGenerations);
  }

  private ordinaryCopy(): BoundedEngine {
    const { rule, grid } = this.engine;
    this.ordinary ??= createBoundedEngine(rule, grid);
    this.ordinary.rule = rule;
    this.ordinary.load(this.engine.cells());
    return this.ordinary;
  }
}
