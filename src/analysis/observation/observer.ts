import type { Rectangle, Start } from "../../core/cells.js";
import { LIMITS } from "../../core/limits.js";
import type { Setting } from "../../core/setting.js";
import type { Verdict } from "../../core/verdict.js";
import { type Cycle, cycleOf } from "./course.js";
import { isDefinedOn, type Measure, type Reading } from "./measures/index.js";
import { Scene } from "./scene.js";
import type { Witness } from "./witness.js";

export interface ObservedRun {
  readonly start: Start;
  /** Under random updates, the choices follow from this. */
  readonly id?: string | undefined;
  /** A pattern's frame, whose middle cell `damage` flips on the plane. A bitmap is its own. */
  readonly frame?: Rectangle | undefined;
  /** If it is known, a run that has settled is not stepped through its cycle again and again. */
  readonly verdict?: Verdict | undefined;
  /** The last generation that has values, if the run is not to be followed for ever. */
  readonly last?: number | undefined;
  /** On the plane, the population above which only the measures marked `atAnySize` are taken. */
  readonly populationLimit?: number | undefined;
}

/** The rows of a longer cycle are not kept. */
const LONGEST_KEPT_PERIOD = 4096;

let latest: { setting: Setting; measures: readonly Measure[]; observer: Observer } | undefined;

/** An observer that is good until the next call. A sweep of rules on one grid makes one engine. */
export function observerFor(setting: Setting, measures: readonly Measure[]): Observer {
  if (latest?.setting !== setting || latest.measures !== measures) {
    latest = { setting, measures, observer: new Observer(setting, measures, latest?.observer) };
  }
  return latest.observer;
}

/** Steps runs of one setting and measures them. Its memory does not grow with the generations. */
export class Observer {
  private readonly scene: Scene;
  /** Null for one that is not defined on the grid. */
  private readonly measures: readonly (Measure | null)[];
  private readonly looksBack: boolean;
  private readonly hasAperiodic: boolean;
  private readonly row: Reading[];
  private readonly rowsByPhase = new Map<number, readonly Reading[]>();
  private cycle: Cycle | null = null;
  private last = Infinity;
  private populationLimit = Infinity;

  /** It takes over the engines of a `spent` observer, where they serve. */
  constructor(setting: Setting, measures: readonly Measure[], spent?: Observer) {
    this.scene = spent?.scene.course.adopt(setting) ? spent.scene : new Scene(setting);
    this.measures = measures.map((measure) =>
      isDefinedOn(measure, setting.grid) ? measure : null,
    );
    this.looksBack = this.measures.some((measure) => measure?.looksBack);
    this.hasAperiodic = this.measures.some((measure) => measure?.aperiodic);
    this.row = measures.map(() => null);
  }

  begin(run: ObservedRun): void {
    this.cycle = run.verdict ? cycleOf(run.verdict) : null;
    this.scene.begin(run, this.cycle);
    if (this.rowsByPhase.size > 0) this.rowsByPhase.clear();
    this.last = run.last ?? Infinity;
    if (this.scene.setting.grid.kind === "plane") {
      this.populationLimit = Math.min(run.populationLimit ?? Infinity, LIMITS.population);
    }
  }

  /** Begins a run whose verdict is not known yet. Where there is a witness, it may give it. */
  beginUndecided(run: ObservedRun, maxGenerations: number): Witness | null {
    this.begin(run);
    return this.scene.callWitness(maxGenerations);
  }

  /** A reading for each measure, in a row that the next call overwrites. Generations must rise. */
  at(generation: number): readonly Reading[] {
    const { scene, cycle, row } = this;
    if (generation > this.last) return row.fill(null);
    if (generation < scene.generation) {
      throw new RangeError(`got generation ${generation} after ${scene.generation}`);
    }
    // At the lifespan itself, births and deaths still look back to before the cycle.
    if (!cycle || generation <= cycle.lifespan || cycle.period > LONGEST_KEPT_PERIOD) {
      return this.measure(generation);
    }
    const phase = generation % cycle.period;
    const known = this.rowsByPhase.get(phase);
    if (known) return this.hasAperiodic ? this.measure(generation, known) : known;
    this.rowsByPhase.set(phase, [...this.measure(generation)]);
    return row;
  }

  /** `known` is the row of an earlier generation in the same phase of the cycle. */
  private measure(generation: number, known?: readonly Reading[]): readonly Reading[] {
    const { scene, measures, row } = this;
    if (this.looksBack && !known && generation > scene.generation) {
      scene.advanceTo(generation - 1);
      if (this.isWorthKeeping(scene.engine.population)) scene.stepAndCompare();
    }
    scene.advanceTo(generation);
    const isTooLarge = scene.engine.population > this.populationLimit;
    for (let i = 0; i < measures.length; i++) {
      const measure = measures[i];
      if (!measure || (isTooLarge && !measure.atAnySize)) row[i] = null;
      else row[i] = known && !measure.aperiodic ? known[i]! : measure.take(scene);
    }
    return row;
  }

  /** A population above the limit may be below it a generation later, so the bound is wider. */
  private isWorthKeeping(population: number): boolean {
    const leeway = Math.min(this.populationLimit, LIMITS.cells);
    return population <= Math.max(this.populationLimit + leeway, LIMITS.cells / 10);
  }
}
