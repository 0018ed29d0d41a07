import type { Probe } from "../../engines/engine.js";
import type { Playback } from "./playback.js";

/** The population is checked at least this many generations apart, and four times per doubling. */
const SHORTEST_INTERVAL = 64;
/** A step of HashLife may compute this many futures for each cell of the limit, or `LEAST_WORK`. */
const WORK_PER_CELL = 2;
const LEAST_WORK = 100_000;

/**
 * Decides how far a run on the plane is observed.
 *
 * The population is checked at fixed generations, and the run is observed up to the first at which
 * it is over the limit. Beyond that it is observed as far as HashLife gets on a budget of work,
 * which is enough for a breeder and not for a soup that explodes. So the answer follows from the
 * start and the limit alone, and not from the verdict or from what is observed.
 *
 * docs/guides/observing.md states these numbers.
 */
export class ExplosionCheck {
  private limit = Infinity;
  private nextCheck = Infinity;
  private isOverLimit = false;
  private probe: Probe | undefined;

  constructor(private readonly playback: Playback) {}

  /** Call this when the playback has been loaded. A limit of Infinity turns the checks off. */
  begin(populationLimit: number): void {
    this.limit = populationLimit;
    this.nextCheck = populationLimit === Infinity ? Infinity : 0;
    this.isOverLimit = false;
    this.probe = undefined;
  }

  /** Whether a generation is observed. This may advance the playback, but only to an earlier one. */
  allows(generation: number): boolean {
    if (!this.passesLimitBefore(generation)) return true;
    this.probe ??= this.playback.engine.probe?.(Math.max(LEAST_WORK, WORK_PER_CELL * this.limit));
    return this.probe?.reaches(generation) ?? false;
  }

  /** Makes the checks that come before a generation, and says whether one found too many cells. */
  passesLimitBefore(generation: number): boolean {
    const { playback } = this;
    while (!this.isOverLimit && this.nextCheck < generation) {
      playback.advanceTo(this.nextCheck, generation);
      const { population } = playback.engine;
      this.isOverLimit = population > this.limit;
      if (population === 0) playback.cycle = { lifespan: playback.generation, period: 1 };
      this.nextCheck =
        population === 0 ? Infinity : checkAfter(this.nextCheck, playback.setting.rule.reach);
    }
    return this.isOverLimit;
  }
}

function checkAfter(generation: number, reach: number): number {
  // A pattern spreads faster with a longer reach, and could fill the memory between two checks.
  let interval = Math.ceil(SHORTEST_INTERVAL / reach);
  while (8 * interval <= generation) interval *= 2;
  return generation + interval;
}
