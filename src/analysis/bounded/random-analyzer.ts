import type { Start } from "../../core/cells.js";
import type { RunLimits, RunResult } from "../../core/verdict.js";
import type { BoundedEngine } from "../../engines/bounded-engine.js";
import { createBoundedEngine } from "../../engines/create-engine.js";
import type { Analyzer, RunOptions } from "../analyzer.js";
import { boundedCensus } from "../census/bounded/bounded-census.js";
import { PopulationLog } from "../cycles/population-log.js";
import { runResult } from "../cycles/run-result.js";

/**
 * Decides runs under random updates, where a repeated state proves nothing. A run ends only in a
 * state in which no cell can change, and only if there is no noise.
 */
export class RandomAnalyzer implements Analyzer {
  private readonly log = new PopulationLog();
  /** An engine without random updates, for the census. */
  private ordinary: BoundedEngine | undefined;

  constructor(private readonly engine: BoundedEngine) {}

  run(start: Start, { maxGenerations }: RunLimits, options: RunOptions): RunResult {
    const { engine, log } = this;
    engine.load(start, options.id, options.elapsed);
    log.clear();
    log.push(engine.population);
    // Only the step after a generation shows that no cell of it can change.
    do {
      const made = engine.stride(maxGenerations + 1 - engine.generation);
      log.append(engine.stridePopulations, made);
    } while (!engine.isAtRest && engine.generation <= maxGenerations);

    const lifespan = engine.generation - 1;
    if (engine.isAtRest && engine.population === 0) {
      return runResult(
        { outcome: "extinct", lifespan },
        log,
        [],
        options.census ? new Map() : null,
      );
    }
    if (engine.isAtRest && lifespan < maxGenerations) {
      const cycle = log.view(lifespan, lifespan + 1);
      const census = options.census ? boundedCensus(engine.rule, this.ordinaryCopy(), cycle) : null;
      return runResult(
        { outcome: "still", lifespan, period: 1, ships: null },
        log,
        [cycle],
        census,
      );
    }
    return runResult(
      { outcome: "unsettled", stoppedAt: maxGenerations, limit: "max_generations" },
      log,
    );
  }

  private ordinaryCopy(): BoundedEngine {
    const { rule, grid } = this.engine;
    this.ordinary ??= createBoundedEngine(rule, grid);
    this.ordinary.rule = rule;
    this.ordinary.load(this.engine.cells());
    return this.ordinary;
  }
}
