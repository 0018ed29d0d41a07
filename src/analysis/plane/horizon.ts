import type { Verdict } from "../../life/verdict.js";
import type { PopulationLog } from "../population-log.js";

/** How long after the deadline the last survey begins: time for ships to come clear of the ash. */
const GRACE = 1024;
/** A settled pattern is back at or below its peak within this many generations. */
const LONGEST_PULSE = 128;

/** A run's limits, and how far past them to look for proof that it settled in time. */
export class Horizon {
  /** The verdict unless the run has settled by the deadline. */
  verdict: Extract<Verdict, { outcome: "unsettled" }>;
  private peak: number | null = null;
  private end: number | null = null;

  constructor(
    private readonly log: PopulationLog,
    /** The last generation by which the run may complete its first period. */
    public deadline: number,
    readonly maxPopulation: number,
  ) {
    this.verdict = { outcome: "unsettled", stoppedAt: deadline, limit: "max_generations" };
  }

  /** To be called for a generation whose population is above `maxPopulation`. */
  noteExcess(generation: number): void {
    if (generation > this.deadline) return;
    this.deadline = generation - 1;
    this.verdict = { outcome: "unsettled", stoppedAt: generation, limit: "max_population" };
  }

  /** What to do after a round. The last survey is called for once, if the run gets that far. */
  advice(): "go on" | "last survey" | "give up" {
    const { log, deadline } = this;
    const generation = log.length - 1;
    if (deadline < 0) return "give up";
    if (generation < deadline + LONGEST_PULSE) return "go on";
    this.peak ??= log.values[log.peakGeneration(deadline)]!;
    const { peak } = this;
    const lately = log.values.subarray(log.length - LONGEST_PULSE, log.length);
    if (lately.every((population) => population > peak)) return "give up";
    if (this.end === null && generation >= deadline + GRACE) {
      this.end = generation + log.longestPeriod();
      return "last survey";
    }
    return this.end !== null && generation >= this.end ? "give up" : "go on";
  }
}
