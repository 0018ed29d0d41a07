import { boundsOf, type Rectangle } from "../../core/cells.js";
import type { BoundedGrid } from "../../core/grid.js";
import type { Setting } from "../../core/setting.js";
import { BlockCounter } from "../../engines/block-counter.js";
import { isBounded } from "../../engines/bounded-engine.js";
import type { Engine } from "../../engines/engine.js";
import { type Comparer, comparerFor } from "./comparer.js";
import { Course, type Cycle } from "./course.js";
import { createImprint, type Imprint } from "./imprint.js";
import type { ObservedRun } from "./observer.js";
import { Twin } from "./twin.js";
import { Witness } from "./witness.js";

/**
 * One generation of a run, as measures see it. Whatever costs more than a step is worked out when a
 * measure first asks for it, and then serves the others too.
 */
export class Scene {
  /** The cells of a bounded grid. */
  readonly area: number;
  /** Cells born or dead since the generation before. Null unless that one was kept. */
  changes: number | null = null;
  /** What the population has gained since then. */
  gain = 0;

  readonly course: Course;
  private run: ObservedRun | undefined;
  private readonly known = new Map<unknown, unknown>();
  private past: Comparer | undefined;
  /** The generation that `past` holds. */
  private pastGeneration: number | null = null;
  private spareImprint: Imprint | undefined;
  private isImprinted = false;
  private blockCounter: BlockCounter | undefined;
  private witness: Witness | undefined;
  private spareTwin: Twin | undefined;
  private isTwinBegun = false;

  constructor(setting: Setting) {
    const { grid } = setting;
    this.course = new Course(setting);
    this.area = grid.kind === "plane" ? Infinity : grid.width * grid.height;
  }

  get setting(): Setting {
    return this.course.setting;
  }

  get engine(): Engine {
    return this.course.engine;
  }

  get generation(): number {
    return this.course.generation;
  }

  get id(): string | undefined {
    return this.run?.id;
  }

  get population(): number | bigint {
    const { engine } = this;
    const { population } = engine;
    return population <= Number.MAX_SAFE_INTEGER ? population : engine.exactPopulation!();
  }

  get bounds(): Rectangle {
    return this.once(boundsOfScene);
  }

  get imprint(): Imprint {
    this.spareImprint ??= createImprint(this.setting);
    if (!this.isImprinted) this.spareImprint.take(this.engine);
    this.isImprinted = true;
    return this.spareImprint;
  }

  /** How many 2x2 blocks there are of each kind. */
  get blockCounts(): Int32Array {
    this.blockCounter ??= new BlockCounter(this.setting.grid as BoundedGrid);
    return this.blockCounter.count(this.imprint.words);
  }

  get twin(): Twin {
    this.spareTwin ??= new Twin(this.setting);
    if (!this.isTwinBegun) this.spareTwin.begin(this.setting, this.run!);
    this.isTwinBegun = true;
    return this.spareTwin;
  }

  /** What `work` gives for this generation, however often it is asked. */
  once<T>(work: (scene: Scene) => T): T {
    if (!this.known.has(work)) this.known.set(work, work(this));
    return this.known.get(work) as T;
  }

  begin(run: ObservedRun, cycle: Cycle | null): void {
    this.run = run;
    this.course.load(run.start, run.id);
    this.course.cycle = cycle;
    this.isTwinBegun = false;
    this.pastGeneration = null;
    this.forget();
  }

  /** Just after `begin`. Null on the plane. */
  callWitness(maxGenerations: number): Witness | null {
    const { engine, course } = this;
    if (!isBounded(engine)) return null;
    this.witness ??= new Witness(engine);
    this.witness.begin(maxGenerations);
    course.driver = this.witness;
    return this.witness;
  }

  advanceTo(generation: number): void {
    if (generation === this.generation) return;
    this.course.advanceTo(generation);
    this.forget();
  }

  /** Advances one generation, and counts what changes. */
  stepAndCompare(): void {
    const { engine, generation } = this;
    const { population } = engine;
    if (!engine.births) this.past ??= comparerFor(engine, this.setting);
    if (this.pastGeneration !== generation) this.past?.take(engine);
    this.course.step();
    this.forget();
    this.gain = engine.population - population;
    this.changes = this.past ? this.past.replace(engine) : 2 * engine.births!() - this.gain;
    this.pastGeneration = generation + 1;
  }

  private forget(): void {
    this.changes = null;
    this.isImprinted = false;
    if (this.known.size > 0) this.known.clear();
  }
}

function boundsOfScene({ engine }: Scene): Rectangle {
  return engine.bounds?.() ?? boundsOf(engine);
}
