import type { Start } from "../../core/cells.js";
import type { BoundedGrid } from "../../core/grid.js";
import { hasB0, type Rule } from "../../core/rule.js";
import type { RunLimits, RunResult } from "../../core/verdict.js";
import { createTinyEngine } from "../../engines/create-engine.js";
import type { TinyEngine } from "../../engines/tiny-engine.js";
import type { Analyzer, RunOptions } from "../analyzer.js";
import { PopulationLog } from "../cycles/population-log.js";
import { extinctResult, periodicResult } from "./results.js";

/** A tiny engine takes as long to make as the general analyzer takes for this many runs. */
const RUNS_BEFORE_ENGINE = 2000;

/**
 * Decides runs on a grid whose state fits in one word. There are often millions, of about a dozen
 * generations each, so the overhead of a run matters most. This keeps every state, and needs no
 * checkpoints or replay. Other grids, long runs and censuses go to the general analyzer.
 */
export class TinyAnalyzer implements Analyzer {
  private engine: TinyEngine | null = null;
  private readonly log = new PopulationLog();

  constructor(
    private readonly rule: Rule,
    private readonly grid: BoundedGrid,
    private readonly general: Analyzer,
    private runsBeforeEngine = RUNS_BEFORE_ENGINE,
  ) {}

  run(start: Start, limits: RunLimits, options: RunOptions): RunResult {
    if (!this.engine && !options.census && this.runsBeforeEngine-- === 0) {
      this.engine = createTinyEngine(this.rule, this.grid);
    }
    const result = this.engine && !options.census && this.settle(this.engine, start, limits);
    return result || this.general.run(start, limits, options);
  }

  /** Gives the result, or null if the engine finds no repeat within the limit. */
  private settle(engine: TinyEngine, start: Start, limits: RunLimits): RunResult | null {
    const last = engine.runToRepeat(start);
    if (last === 0 || last > limits.maxGenerations) return null;
    const { states, populations } = engine;
    let lifespan = last - 1;
    while (states[lifespan] !== states[last]) lifespan--;
    const period = last - lifespan;
    while (lifespan > 0 && states[lifespan - 1] === states[lifespan - 1 + period]) lifespan--;

    const { log } = this;
    log.clear();
    log.append(populations, last + 1);
    if (states[last] === 0 && !hasB0(this.rule)) return extinctResult(log, lifespan, false);
    return periodicResult(log, lifespan, period, null);
  }
}
