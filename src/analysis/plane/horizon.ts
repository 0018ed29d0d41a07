import type { Verdict } from "../../core/verdict.js";
import { ECHO, type PopulationLog, sumOfCycles } from "../population-log.js";
import { Periodicity } from "./periodicity.js";

/** How long after the deadline the last survey begins: time for ships to come clear of the ash. */
const GRACE = 1024;
/** A settled pattern is back at or below its peak within this many generations. */
const LONGEST_PULSE = 128;

/** The wait for the last survey's reference to come again. */
class LastWatch {
  private readonly periodicity: Periodicity;
  private readonly start: number;
  /** The longest period that the populations have had since the start, and for an echo before. */
  private period: number;
  private checked: number;

  constructor(private readonly log: PopulationLog) {
    this.periodicity = new Periodicity(log);
    this.start = this.checked = log.length - 1;
    this.period = log.longestPeriod();
  }

  /** Whether every period that the run could still have has gone by. */
  isOver(): boolean {
    const { log, periodicity, start } = this;
    const waited = log.length - 1 - start;
    let first = this.checked;
    for (; this.period > waited && !periodicity.holds(this.period, first); this.period--)
      first = start - ECHO;
    this.checked = log.length;
    return this.period <= waited;
  }
}

/** A run's limits, and how far past them to look for proof that it settled in time. */
export class Horizon {
  /** The verdict unless the run has settled by the deadline. */
  verdict: Extract<Verdict, { outcome: "unsettled" }>;
  private peak: number | null = null;
  private watch: LastWatch | null = null;

  constructor(
    readonly log: PopulationLog,
    /** The last generation by which the run may complete its first period. */
    public deadline: number,
    readonly maxPopulation: number,
  ) {
    this.verdict = { outcome: "unsettled", stoppedAt: deadline, limit: "max_generations" };
  }

  /** Whether it is `max_generations` that sets the deadline. */
  get isOutOfTime(): boolean {
    return this.verdict.limit === "max_generations";
  }

  /** To be called for a generation whose population is above `maxPopulation`. */
  noteExcess(generation: number): void {
    if (generation > this.deadline) return;
    this.deadline = generation - 1;
    this.verdict = { outcome: "unsettled", stoppedAt: generation, limit: "max_population" };
  }

  /** Fills the log up to `last` or the deadline, from cycles that begin at generation `first`. */
  foretell(cycles: readonly Int32Array[], first: number, last: number): void {
    const { log } = this;
    while (log.length <= Math.min(last, this.deadline)) {
      const population = sumOfCycles(cycles, log.length - first);
      if (population > this.maxPopulation) this.noteExcess(log.length);
      log.push(population);
    }
  }

  /**
   * What to do after a round. The last survey is called for once, if the run gets that far, and
   * the last search for a collection when that survey has come to nothing.
   */
  advice(): "go on" | "last survey" | "last search" | "give up" {
    const { log, deadline } = this;
    const generation = log.length - 1;
    if (deadline < 0) return "give up";
    if (generation < deadline + LONGEST_PULSE) return "go on";
    this.peak ??= log.values[log.peakGeneration(deadline)]!;
    const { peak } = this;
    const lately = log.values.subarray(log.length - LONGEST_PULSE, log.length);
    if (lately.every((population) => population > peak)) return "give up";
    if (this.watch === null && generation >= deadline + GRACE) {
      this.watch = new LastWatch(log);
      return "last survey";
    }
    return this.watch?.isOver() ? "last search" : "go on";
  }
}
