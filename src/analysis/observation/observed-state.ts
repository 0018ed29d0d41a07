import { boundsOf, type Rectangle } from "../../core/cells.js";
import type { BoundedGrid } from "../../core/grid.js";
import type { Setting } from "../../core/setting.js";
import { BlockCounter } from "../../engines/block-counter.js";
import type { Engine } from "../../engines/engine.js";
import { CellMap } from "../cells/cell-map.js";
import { type Comparer, comparerFor } from "./comparer.js";
import type { ObservedRun } from "./observer.js";
import type { Playback } from "./playback.js";
import { Twin } from "./twin.js";

/**
 * The current generation of an observed run, as measures read it. Anything that costs more than a
 * step is computed when a measure first asks for it, and is then shared with the other measures.
 */
export class ObservedState {
  /** The cells that were born or died in the last step. It is null except after `stepAndCompare`. */
  changes: number | null = null;
  /** How much the population grew in that step. */
  gain = 0;

  private run: ObservedRun | undefined;
  private readonly computed = new Map<unknown, unknown>();
  // These are made on first use, and kept from run to run.
  private map: CellMap | undefined;
  private blockCounter: BlockCounter | undefined;
  private twin: Twin | undefined;
  private previous: Comparer | undefined;
  /** The generations of this run that `map` and `previous` hold, or -1. */
  private mapGeneration = -1;
  private previousGeneration = -1;
  private isTwinBegun = false;

  constructor(readonly playback: Playback) {}

  get setting(): Setting {
    return this.playback.setting;
  }

  get engine(): Engine {
    return this.playback.engine;
  }

  get generation(): number {
    return this.playback.generation;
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
    return this.once(boundsOfState);
  }

  get cellMap(): CellMap {
    this.map ??= new CellMap(this.setting);
    if (this.mapGeneration !== this.generation) this.map.take(this.engine);
    this.mapGeneration = this.generation;
    return this.map;
  }

  /** How many 2x2 blocks there are of each kind, on a bounded grid. */
  get blockCounts(): Int32Array {
    this.blockCounter ??= new BlockCounter(this.setting.grid as BoundedGrid);
    return this.blockCounter.count(this.cellMap.words);
  }

  /** How many cells differ from those of the run's twin. */
  get damage(): number | null {
    this.twin ??= new Twin(this.setting);
    if (!this.isTwinBegun) this.twin.begin(this.setting, this.run!);
    this.isTwinBegun = true;
    return this.twin.differencesFrom(this.engine, this.generation);
  }

  /** Calls `compute` at most once in each generation, and gives its result. */
  once<T>(compute: (state: ObservedState) => T): T {
    if (!this.computed.has(compute)) this.computed.set(compute, compute(this));
    return this.computed.get(compute) as T;
  }

  begin(run: ObservedRun): void {
    this.run = run;
    this.playback.load(run.start, run.id);
    this.isTwinBegun = false;
    this.mapGeneration = this.previousGeneration = -1;
    this.forget();
  }

  advanceTo(generation: number): void {
    if (generation === this.generation) return;
    this.playback.advanceTo(generation);
    this.forget();
  }

  /** Advances one generation, and sets `changes` and `gain`. */
  stepAndCompare(): void {
    const { engine, generation } = this;
    const { population } = engine;
    if (!engine.births) this.previous ??= comparerFor(engine, this.setting);
    const { previous } = this;
    if (this.previousGeneration !== generation) previous?.take(engine);
    this.playback.step();
    this.forget();
    this.gain = engine.population - population;
    this.changes = previous ? previous.replace(engine) : 2 * engine.births!() - this.gain;
    this.previousGeneration = generation + 1;
  }

  private forget(): void {
    this.changes = null;
    if (this.computed.size > 0) this.computed.clear();
  }
}

function boundsOfState({ engine }: ObservedState): Rectangle {
  return engine.bounds?.() ?? boundsOf(engine);
}
