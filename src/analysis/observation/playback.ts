import type { Start } from "../../core/cells.js";
import { gridName } from "../../core/grid.js";
import { ruleKey } from "../../core/rule.js";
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

/** Gives a run's cycle. A run has none if it has not settled, or if it has escaping ships. */
export function cycleOf(verdict: Verdict): Cycle | null {
  if (verdict.outcome === "extinct") return { lifespan: verdict.lifespan, period: 1 };
  return "ships" in verdict && !verdict.ships ? verdict : null;
}

/** Steps a run to later and later generations, and skips whole periods if its cycle is known. */
export class Playback {
  /** It has the cells of `generation`. Its own generation is lower once periods are skipped. */
  readonly engine: Engine;
  generation = 0;
  /** The caller may set this after `load`. */
  cycle: Cycle | null = null;
  /** What advances the engine. After `load` that is the engine itself, and the caller may wrap it. */
  driver: Pick<Engine, "advance">;

  constructor(public setting: Setting) {
    this.engine = createFarEngine(setting);
    this.driver = this.engine;
  }

  /**
   * Changes the setting for the next `load`, if the engine can run the new one, and says whether it
   * did. Making a new engine is slow.
   */
  switchTo(setting: Setting): boolean {
    const { engine, setting: old } = this;
    const differsOnlyInRule =
      (setting.grid === old.grid || gridName(setting.grid) === gridName(old.grid)) &&
      JSON.stringify(setting.chances) === JSON.stringify(old.chances);
    if (!differsOnlyInRule) return false;
    const canShare = sharingKey(old.rule) === sharingKey(setting.rule);
    if (isBounded(engine) && canShare) engine.rule = setting.rule;
    else if (ruleKey(setting.rule) !== ruleKey(old.rule)) return false;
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

  /** Steps once and never skips, so that the engine can tell what changed. */
  step(): void {
    this.driver.advance(1);
    this.generation++;
  }

  /** `goal` is the generation that the caller means to go on to, which helps the engine to plan. */
  advanceTo(generation: number, goal: number = generation): void {
    const { cycle } = this;
    let steps = generation - this.generation;
    if (cycle) {
      const settled = Math.max(0, generation - Math.max(this.generation, cycle.lifespan));
      steps -= settled - (settled % cycle.period);
    }
    const skipped = generation - steps - this.engine.generation;
    try {
      if (steps > 0) this.driver.advance(steps, goal - generation);
    } finally {
      // HashLife may run out of memory on the way, and the generation must then still fit the cells.
      this.generation = this.engine.generation + skipped;
    }
  }
}
