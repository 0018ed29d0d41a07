import type { Cells } from "../../../core/cells.js";
import { hasB0 } from "../../../core/rule.js";
import type { Setting } from "../../../core/setting.js";
import { type AvalancheEngine, LAG } from "../../../engines/avalanche-engine.js";
import { PopulationLog } from "../../cycles/population-log.js";
import type { Cycle } from "../playback.js";
import type { Ash, AvalancheResult } from "./ash.js";
import { PlainAsh } from "./plain-ash.js";

/** Most avalanches are over by this generation. */
const FIRST_CHECKPOINT = 8;

/**
 * Avalanches at the cost of the area that they disturb.
 *
 * Most end with every tile asleep, and the first generation that equals the sixth after it is the
 * lifespan. Where a glider circles, or an oscillator has another period, that never happens. Then a
 * repeating digest suggests a cycle (Brent's method), and a replay proves it. An avalanche that
 * reaches the limit, or whose digests matched by chance, is left to `PlainAsh`.
 */
export class TiledAsh implements Ash {
  private period = 1;
  /** By generation of the avalanche. */
  private readonly digests = new PopulationLog();
  private readonly changes = new PopulationLog();
  private plain: PlainAsh | undefined;

  constructor(
    private readonly setting: Setting,
    private readonly engine: AvalancheEngine,
  ) {}

  load(cells: Cells, period: number): void {
    this.engine.load(cells, period);
    this.period = period;
  }

  cells(): Cells {
    return this.engine.cells();
  }

  disturb(x: number, y: number, maxGenerations: number): AvalancheResult {
    const { engine } = this;
    const cycle = this.settle(x, y, maxGenerations);
    const isExtinct = engine.population === 0 && !hasB0(this.setting.rule);
    if (!cycle || cycle.lifespan + (isExtinct ? 0 : cycle.period) > maxGenerations) {
      return this.disturbPlainly(x, y, maxGenerations);
    }

    const { lifespan: duration, period } = cycle;
    let size = 0;
    for (let g = 0; g < duration; g++) size += this.changes.values[g + LAG]!;
    const damage = engine.finish(duration);
    this.period = period;
    const outcome = isExtinct ? "extinct" : period === 1 ? "still" : "oscillating";
    const finalPopulation = engine.population;
    return { outcome, duration, period: isExtinct ? null : period, size, damage, finalPopulation };
  }

  /** Leaves the engine in the state of the lifespan. Null if it cannot tell. */
  private settle(x: number, y: number, maxGenerations: number): Cycle | null {
    const { engine, digests, changes } = this;
    engine.flip(x, y);
    digests.clear();
    changes.clear();
    digests.push(engine.digest);
    changes.push(0);
    let checkpoint = 0;
    let nextCheckpoint = FIRST_CHECKPOINT;
    for (let generation = 1; generation <= maxGenerations + LAG; generation++) {
      const changed = this.step();
      if (changed === 0 && generation >= LAG) {
        return { lifespan: generation - LAG, period: engine.shortPeriod() };
      }
      if (checkpoint > 0 && engine.digest === digests.values[checkpoint]) {
        const period = generation - checkpoint;
        if (LAG % period !== 0) return this.prove(x, y, checkpoint, period);
        // All tiles will soon sleep, and a later match would be a multiple of the period.
        checkpoint = 0;
      }
      if (generation === nextCheckpoint) {
        checkpoint = generation;
        // What kept the grid awake before the flip is likely to be there still.
        nextCheckpoint += Math.max(generation, this.period);
      }
    }
    return null;
  }

  private step(): number {
    const { engine, digests } = this;
    const changed = engine.step();
    digests.push(engine.digest);
    this.changes.push(changed);
    return changed;
  }

  private prove(x: number, y: number, checkpoint: number, period: number): Cycle | null {
    const { engine } = this;
    let lifespan = checkpoint;
    const { values } = this.digests;
    while (lifespan > 0 && values[lifespan - 1] === values[lifespan - 1 + period]) lifespan--;
    while (this.changes.length < lifespan + LAG) this.step();

    engine.rewind();
    engine.flip(x, y);
    engine.advance(lifespan);
    return engine.repeatsAfter(period) ? { lifespan, period } : null;
  }

  private disturbPlainly(x: number, y: number, maxGenerations: number): AvalancheResult {
    this.plain ??= new PlainAsh(this.setting);
    this.plain.load(this.cells());
    const result = this.plain.disturb(x, y, maxGenerations);
    if (result.outcome !== "unsettled") this.load(this.plain.cells(), result.period ?? 1);
    return result;
  }
}
