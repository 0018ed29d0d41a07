import type { Rectangle, Start } from "../../core/cells.js";
import { LIMITS } from "../../core/limits.js";
import type { Setting } from "../../core/setting.js";
import type { Verdict } from "../../core/verdict.js";
import { isBounded } from "../../engines/bounded-engine.js";
import { ExplosionCheck } from "./explosion-check.js";
import { isDefinedOn, type Measure, type Reading } from "./measures/index.js";
import { ObservedState } from "./observed-state.js";
import { cycleOf, Playback } from "./playback.js";
import { UnsettledCheck } from "./unsettled-check.js";

export interface ObservedRun {
  readonly start: Start;
  /** The run's id, from which the choices of random updates follow. */
  readonly id?: string | undefined;
  /** A pattern's frame, whose middle cell `damage` flips on the plane. A bitmap is its own frame. */
  readonly frame?: Rectangle | undefined;
  /** The verdict changes no value. If it is given, a settled run is not stepped through its cycle. */
  readonly verdict?: Verdict | undefined;
  /**
   * The run's `max_population`, which applies on the plane. Above it only the measures marked
   * `atAnySize` are taken, and only for as long as explosion-check.ts allows.
   */
  readonly populationLimit?: number | undefined;
  /** Whether the population is known never to pass that limit, which saves checking it. */
  readonly staysWithinLimit?: boolean | undefined;
}

/** The rows of a cycle are cached if its period is at most this. */
const LONGEST_CACHED_PERIOD = 4096;

let latest: { setting: Setting; measures: readonly Measure[]; observer: Observer } | undefined;

/** Gives an observer that is valid until the next call. Rules on one grid share its engine. */
export function observerFor(setting: Setting, measures: readonly Measure[]): Observer {
  if (latest?.setting !== setting || latest.measures !== measures) {
    latest = { setting, measures, observer: new Observer(setting, measures, latest?.observer) };
  }
  return latest.observer;
}

/** Steps runs of one setting and measures them. Its memory does not grow with the generations. */
export class Observer {
  private readonly state: ObservedState;
  private readonly explosion: ExplosionCheck;
  private unsettledCheck: UnsettledCheck | undefined;
  /** A measure that is not defined on the grid is null here. */
  private readonly measures: readonly (Measure | null)[];
  private readonly needsPrevious: boolean;
  private readonly hasAperiodic: boolean;
  private readonly row: Reading[];
  private readonly rowsByPhase = new Map<number, readonly Reading[]>();
  private populationLimit = Infinity;

  /** If an `earlier` observer's engines can run this setting, they are taken over. */
  constructor(setting: Setting, measures: readonly Measure[], earlier?: Observer) {
    const canReuse = earlier?.state.playback.switchTo(setting);
    this.state = canReuse ? earlier!.state : new ObservedState(new Playback(setting));
    this.unsettledCheck = canReuse ? earlier!.unsettledCheck : undefined;
    this.explosion = new ExplosionCheck(this.state.playback);
    this.measures = measures.map((measure) =>
      isDefinedOn(measure, setting.grid) ? measure : null,
    );
    this.needsPrevious = this.measures.some((measure) => measure?.needsPrevious);
    this.hasAperiodic = this.measures.some((measure) => measure?.aperiodic);
    this.row = measures.map(() => null);
  }

  begin(run: ObservedRun): void {
    const { state } = this;
    state.begin(run);
    state.playback.cycle = run.verdict ? cycleOf(run.verdict) : null;
    if (this.rowsByPhase.size > 0) this.rowsByPhase.clear();
    if (state.setting.grid.kind !== "plane") return;
    const { populationLimit = Infinity } = run;
    this.populationLimit = Math.min(populationLimit, LIMITS.population);
    this.explosion.begin(run.staysWithinLimit ? Infinity : populationLimit);
  }

  /** Begins a run that has no verdict yet. On a bounded grid, the check that it gives may supply one. */
  beginUndecided(run: ObservedRun, maxGenerations: number): UnsettledCheck | null {
    this.begin(run);
    const { playback } = this.state;
    if (!isBounded(playback.engine)) return null;
    this.unsettledCheck ??= new UnsettledCheck(playback.engine);
    this.unsettledCheck.begin(maxGenerations);
    playback.driver = this.unsettledCheck;
    return this.unsettledCheck;
  }

  /** Gives a value for each measure, in a row that the next call overwrites. Generations must rise. */
  at(generation: number): readonly Reading[] {
    const { state, row } = this;
    if (generation < state.generation) {
      throw new RangeError(`got generation ${generation} after ${state.generation}`);
    }
    if (!this.explosion.allows(generation)) return row.fill(null);
    const { cycle } = state.playback;
    // At the lifespan itself, births and deaths still depend on a generation before the cycle.
    if (!cycle || generation <= cycle.lifespan || cycle.period > LONGEST_CACHED_PERIOD) {
      return this.measure(generation);
    }
    const phase = generation % cycle.period;
    const cached = this.rowsByPhase.get(phase);
    if (cached) return this.hasAperiodic ? this.measure(generation, cached) : cached;
    this.rowsByPhase.set(phase, [...this.measure(generation)]);
    return row;
  }

  /** Whether a population is too large for the measures that are not marked `atAnySize`. */
  isTooLarge(population: number | bigint): boolean {
    return population > this.populationLimit;
  }

  /** `cached` is the row of an earlier generation in the same phase of the cycle. */
  private measure(generation: number, cached?: readonly Reading[]): readonly Reading[] {
    const { state, measures, row } = this;
    if (this.needsPrevious && !cached && generation > state.generation) {
      state.advanceTo(generation - 1);
      if (this.isWorthComparing(state.engine.population)) state.stepAndCompare();
    }
    state.advanceTo(generation);
    const isTooLarge = this.isTooLarge(state.engine.population);
    for (let i = 0; i < measures.length; i++) {
      const measure = measures[i];
      if (!measure || (isTooLarge && !measure.atAnySize)) row[i] = null;
      else row[i] = cached && !measure.aperiodic ? cached[i]! : measure.take(state);
    }
    return row;
  }

  /** A population above the limit may be below it a generation later, so this bound is higher. */
  private isWorthComparing(population: number): boolean {
    const margin = Math.min(this.populationLimit, LIMITS.cells);
    return population <= Math.max(this.populationLimit + margin, LIMITS.cells / 10);
  }
}
