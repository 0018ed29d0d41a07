import type { Verdict } from "../../core/verdict.js";
import { PeriodTester } from "../cycles/period-tester.js";
import { MATCH_LENGTH, type PopulationLog, sumOfCycles } from "../cycles/population-log.js";

/**
 * The last search begins this many generations after the deadline, which gives ships time to leave
 * the ash.
 */
const LAST_SEARCH_DELAY = 1024;
/** A settled pattern's population is back at or below its peak within this many generations. */
const LONGEST_EXCESS = 128;

/** Decides how long to wait for the reference state of the last search to repeat. */
class FinalWait {
  private readonly periods: PeriodTester;
  private readonly start: number;
  /**
   * The longest period that fits the populations since `start`, and for `MATCH_LENGTH` generations
   * before it.
   */
  private period: number;
  private checked: number;

  constructor(private readonly log: PopulationLog) {
    this.periods = new PeriodTester(log);
    this.start = this.checked = log.length - 1;
    this.period = log.longestPeriod();
  }

  /** Whether every period that the run could still have has gone by. */
  isOver(): boolean {
    const { log, periods, start } = this;
    const waited = log.length - 1 - start;
    let first = this.checked;
    for (; this.period > waited && !periods.holds(this.period, first); this.period--)
      first = start - MATCH_LENGTH;
    this.checked = log.length;
    return this.period <= waited;
  }
}

/**
 * Tracks a run against its limits, and decides how far past them to look for proof that it settled
 * in time.
 */
export class LimitTracker {
  /** The run's verdict, unless it is proved to have settled by the deadline. */
  verdict: Extract<Verdict, { outcome: "unsettled" }>;
  /**
   * A run with more cells is given up at once. With a long reach it could otherwise fill the memory
   * before `LONGEST_EXCESS` generations have passed.
   */
  readonly hopelessPopulation: number;
  private peak: number | null = null;
  private wait: FinalWait | null = null;

  constructor(
    readonly log: PopulationLog,
    /** The last generation by which the run may complete its first period. */
    public deadline: number,
    readonly maxPopulation: number,
  ) {
    this.verdict = { outcome: "unsettled", stoppedAt: deadline, limit: "max_generations" };
    this.hopelessPopulation = Math.max(4 * maxPopulation, 500_000);
  }

  /** Whether it is `max_generations` that sets the deadline. */
  get isLimitedByGenerations(): boolean {
    return this.verdict.limit === "max_generations";
  }

  /** Call this for each generation whose population is above `maxPopulation`. */
  noteOverLimit(generation: number): void {
    if (generation > this.deadline) return;
    this.deadline = generation - 1;
    this.verdict = { outcome: "unsettled", stoppedAt: generation, limit: "max_population" };
  }

  /**
   * Extends the log up to `last` or the deadline, from population cycles that begin at generation
   * `first`.
   */
  extendLog(cycles: readonly Int32Array[], first: number, last: number): void {
    const { log } = this;
    while (log.length <= Math.min(last, this.deadline)) {
      const population = sumOfCycles(cycles, log.length - first);
      if (population > this.maxPopulation) this.noteOverLimit(log.length);
      log.push(population);
    }
  }

  /**
   * Says what to do after a round of stepping. A run that goes far enough past its deadline gets
   * one last search for an ending. If that finds none, it gets one last search for a collection.
   */
  nextAction(): "go on" | "last ending search" | "last collection search" | "give up" {
    const { log, deadline } = this;
    const generation = log.length - 1;
    if (deadline < 0 || log.values[generation]! > this.hopelessPopulation) return "give up";
    if (generation < deadline + LONGEST_EXCESS) return "go on";
    this.peak ??= log.values[log.peakGeneration(deadline)]!;
    const { peak } = this;
    const recent = log.values.subarray(log.length - LONGEST_EXCESS, log.length);
    if (recent.every((population) => population > peak)) return "give up";
    if (this.wait === null && generation >= deadline + LAST_SEARCH_DELAY) {
      this.wait = new FinalWait(log);
      return "last ending search";
    }
    return this.wait?.isOver() ? "last collection search" : "go on";
  }
}
