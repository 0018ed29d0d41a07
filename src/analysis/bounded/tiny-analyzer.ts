import type { Start } from "../../core/cells.js";
import type { BoundedGrid } from "../../core/grid.js";
import { hasB0, type Rule } from "../../core/rule.js";
import type { RunLimits, RunResult } from "../../core/verdict.js";
import { TinyGrid } from "../../engines/bounded/tiny-grid.js";
import type { Analyzer, RunOptions } from "../analyzer.js";
import { PopulationLog } from "../population-log.js";
import { runResult } from "../run-result.js";

/** The tables take as long to make as the general analyzer does over this many runs. */
const RUNS_BEFORE_TABLES = 2000;

/**
 * For the millions of runs of a grid whose state is one word. Each takes a dozen generations, so what
 * counts is the work around them: it keeps every state, and needs no checkpoints or replay.
 */
export class TinyAnalyzer implements Analyzer {
  private tables: TinyGrid | undefined;
  private readonly log = new PopulationLog();

  constructor(
    private readonly rule: Rule,
    private readonly grid: BoundedGrid,
    private readonly general: Analyzer,
    private runsBeforeTables = RUNS_BEFORE_TABLES,
  ) {}

  run(start: Start, limits: RunLimits, options: RunOptions): RunResult {
    if (!this.tables && !options.census && this.runsBeforeTables-- === 0) {
      this.tables = new TinyGrid(this.rule, this.grid);
    }
    const result = this.tables && !options.census && this.settle(this.tables, start, limits);
    return result || this.general.run(start, limits, options);
  }

  /** Null unless the run is seen to settle within its limit. */
  private settle(tables: TinyGrid, start: Start, limits: RunLimits): RunResult | null {
    const last = tables.trace(start);
    if (last === 0 || last > limits.maxGenerations) return null;
    const { states, populations } = tables;
    let lifespan = last - 1;
    while (states[lifespan] !== states[last]) lifespan--;
    const period = last - lifespan;
    while (lifespan > 0 && states[lifespan - 1] === states[lifespan - 1 + period]) lifespan--;

    const { log } = this;
    log.clear();
    log.append(populations, last + 1);
    if (states[last] === 0 && !hasB0(this.rule)) {
      return runResult({ outcome: "extinct", lifespan }, log);
    }
    const outcome = period === 1 ? "still" : "oscillating";
    const cycle = log.view(lifespan, lifespan + period);
    return runResult({ outcome, lifespan, period, ships: null }, log, [cycle]);
  }
}
