import type { Start } from "../../core/cells.js";
import { gridName } from "../../core/grid.js";
import type { Setting } from "../../core/setting.js";
import type { Verdict } from "../../core/verdict.js";
import { isBounded } from "../../engines/bounded-engine.js";
import { createFarEngine, sharingKey } from "../../engines/create-engine.js";
import type { Engine } from "../../engines/engine.js";

/** From its lifespan on, every cell of a run repeats with this period. */
export interface Cycle {
  readonly lifespan: number;
  readonly period: number;
}

/** Null for a run that has not settled, and for one whose ships fly on. */
export function cycleOf(verdict: Verdict): Cycle | null {
  if (verdict.outcome === "extinct") return { lifespan: verdict.lifespan, period: 1 };
  return "ships" in verdict && !verdict.ships ? verdict : null;
}

/** Takes a start to later and later generations, by the shortest way that is exact. */
export class Course {
  /** Its cells are those of `generation`, but its own count of generations may be another. */
  readonly engine: Engine;
  generation = 0;
  /** Whoever knows it spares the stepping of whole periods. */
  cycle: Cycle | null = null;
  /** The engine, or a witness that steps it. */
  driver: Pick<Engine, "advance">;

  constructor(public setting: Setting) {
    this.engine = createFarEngine(setting);
    this.driver = this.engine;
  }

  /** Takes another setting for the next `load`, if its engine can: a new one takes long to make. */
  adopt(setting: Setting): boolean {
    const { engine, setting: old } = this;
    const isSameGround =
      (setting.grid === old.grid || gridName(setting.grid) === gridName(old.grid)) &&
      setting.chances?.synchrony === old.chances?.synchrony &&
      setting.chances?.noise === old.chances?.noise;
    if (!isSameGround) return false;
    const canShare = sharingKey(old.rule) === sharingKey(setting.rule);
    if (isBounded(engine) && canShare) engine.rule = setting.rule;
    else if (setting.rule.name !== old.rule.name) return false;
    this.setting = setting;
    return true;
  }

  /** `start` is the state of the run `id` at `generation`. */
  load(start: Start, id: string | undefined, generation = 0): void {
    this.engine.load(start, id, generation);
    this.generation = generation;
    this.cycle = null;
    this.driver = this.engine;
  }

  /** A real step, even in a still run, so that the engine can tell what it changed. */
  step(): void {
    this.driver.advance(1);
    this.generation++;
  }

  advanceTo(generation: number): void {
    const { cycle } = this;
    let steps = generation - this.generation;
    if (cycle) {
      const settled = Math.max(0, generation - Math.max(this.generation, cycle.lifespan));
      steps -= settled - (settled % cycle.period);
    }
    const goal = this.engine.generation + steps;
    try {
      if (steps > 0) this.driver.advance(steps);
    } finally {
      // HashLife may run out of room on the way.
      this.generation = generation - (goal - this.engine.generation);
    }
  }
}
