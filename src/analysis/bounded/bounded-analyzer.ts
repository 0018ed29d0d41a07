import type { Start } from "../../core/cells.js";
import { hasB0 } from "../../core/rule.js";
import type { RunLimits, RunResult } from "../../core/verdict.js";
import type { BoundedEngine } from "../../engines/bounded-engine.js";
import type { Snapshot } from "../../engines/engine.js";
import type { Analyzer, RunOptions } from "../analyzer.js";
import { Checkpoints } from "../cycles/checkpoints.js";
import { MATCH_LENGTH, PopulationLog } from "../cycles/population-log.js";
import { extinctResult, periodicResult, unsettledResult } from "./results.js";

/**
 * The generations between checkpoints while most of the grid sleeps, when a copy costs as much as
 * many steps.
 */
const SLEEPING_INTERVAL = 256;

/**
 * Finds the first state of a bounded grid that repeats.
 *
 * Each generation is compared with the checkpoints that have its population. The first match gives
 * the least period. The lifespan is no earlier than the generation from which the populations have
 * that period, and is found by replaying from the checkpoint before it.
 */
export class BoundedAnalyzer implements Analyzer {
  private readonly log = new PopulationLog();
  private readonly checkpoints = new Checkpoints<Snapshot>();
  /**
   * This is longer on a large grid, where a copy costs more relative to a step and runs are longer.
   */
  private readonly checkpointInterval: number;
  private early: Snapshot | undefined;
  private late: Snapshot | undefined;

  constructor(private readonly engine: BoundedEngine) {
    const { grid } = engine;
    this.checkpointInterval = grid.width * grid.height > 10_000 ? 64 : 32;
  }

  run(start: Start, { maxGenerations }: RunLimits, { census }: RunOptions): RunResult {
    const { engine, log } = this;
    engine.load(start);
    log.clear();
    log.push(engine.population);
    this.checkpoints.clear();

    const repeated = this.findRepeat(maxGenerations) ?? this.findLateRepeat(maxGenerations);
    if (repeated) {
      const period = engine.generation - repeated.generation;
      const extinct = repeated.population === 0 && !hasB0(engine.rule);
      const lifespan = extinct ? log.values.indexOf(0) : this.findLifespan(repeated, period);
      if (extinct && lifespan <= maxGenerations) return extinctResult(log, lifespan, census);
      if (lifespan + period <= maxGenerations)
        return periodicResult(log, lifespan, period, census ? engine : null);
    }
    return unsettledResult(log, maxGenerations);
  }

  /**
   * Steps until the engine equals a checkpoint, and gives that checkpoint. Gives null on reaching
   * `last`.
   */
  private findRepeat(last: number): Snapshot | null {
    const { engine, log, checkpoints } = this;
    let repeated: Snapshot | null = null;
    // Even a limit of 0 needs the first checkpoint, for the replay.
    do {
      checkpoints.take(this.save);
      const { states, count } = checkpoints;
      for (let i = 0; i < count; i++) engine.watch(states[i]!.population, true);
      const interval = engine.sleeps ? SLEEPING_INTERVAL : this.checkpointInterval;
      const pause = Math.min(last, engine.generation + interval);
      while (!repeated && engine.generation < pause) {
        const made = engine.stride(pause - engine.generation);
        log.append(engine.stridePopulations, made);
        for (let i = 0; i < count && !repeated; i++)
          if (engine.equals(states[i]!)) repeated = states[i]!;
      }
      for (let i = 0; i < count; i++) engine.watch(states[i]!.population, false);
    } while (!repeated && engine.generation < last);
    return repeated;
  }

  /**
   * Looks for a repeat that the checkpoints missed. If the run settled in time, its state at the
   * limit is part of the cycle and will repeat. The populations show how long that can take.
   */
  private findLateRepeat(limit: number): Snapshot | null {
    const { engine, log } = this;
    const atLimit = engine.save();
    let last = limit + MATCH_LENGTH;
    while (engine.generation < last) {
      engine.advance(1);
      log.push(engine.population);
      if (engine.equals(atLimit)) return atLimit;
      if (engine.generation === limit + MATCH_LENGTH) last = limit + log.longestPeriod();
    }
    return null;
  }

  /** Finds the lifespan, and leaves the engine at that generation. */
  private findLifespan(repeated: Snapshot, period: number): number {
    const { engine } = this;
    const populations = this.log.values;
    let lifespan = repeated.generation;
    while (lifespan > 0 && populations[lifespan - 1] === populations[lifespan - 1 + period])
      lifespan--;

    engine.advance((period - ((repeated.generation - lifespan) % period)) % period);
    this.late = engine.save(this.late);
    engine.restore(this.checkpoints.latestUpTo(lifespan));
    engine.advance(lifespan - engine.generation);
    for (; !engine.equals(this.late); lifespan++) {
      this.early = engine.save(this.early);
      engine.restore(this.late);
      engine.advance(1);
      engine.save(this.late);
      engine.restore(this.early);
      engine.advance(1);
    }
    return lifespan;
  }

  private readonly save = (reused: Snapshot | undefined): Snapshot => this.engine.save(reused);
}
