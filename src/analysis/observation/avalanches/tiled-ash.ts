import type { Cells } from "../../../core/cells.js";
import type { BoundedGrid } from "../../../core/grid.js";
import { hasB0 } from "../../../core/rule.js";
import type { Setting } from "../../../core/setting.js";
import { PopulationLog } from "../../population-log.js";
import type { Cycle } from "../playback.js";
import { type Aftermath, type Ash, LAG } from "./ash.js";
import { assembleAshKernel } from "./ash-kernel.js";
import { AshLayout } from "./ash-layout.js";
import { AshTiles } from "./ash-tiles.js";
import { PlainAsh } from "./plain-ash.js";

/** Most avalanches are over by this generation. */
const FIRST_CHECKPOINT = 8;

/**
 * Ash in a two-state rule, at the cost of what is disturbed.
 *
 * The avalanche runs in one set of tiles, while another stays calm, to go back to and to compare
 * with. Mostly it ends with every tile asleep, and the first generation that equals the sixth after
 * it is the lifespan. Where a glider circles, or an oscillator has another period, that never comes:
 * digests then nominate a cycle (Brent's method), and a replay proves it. What is left, an avalanche
 * at the limit or a digest that misled, is worked out the plain way.
 */
export class TiledAsh implements Ash {
  private readonly live: AshTiles;
  private readonly calm: AshTiles;
  private period = 1;
  /** By generation of the avalanche. */
  private readonly digests = new PopulationLog();
  private readonly changes = new PopulationLog();
  /** For periods 2 and 3: the tiles that do not have it. */
  private readonly exceptions = [new Set<number>(), new Set<number>()] as const;
  private plain: PlainAsh | undefined;

  constructor(private readonly setting: Setting) {
    const layout = new AshLayout(setting.grid as BoundedGrid);
    const kernel = assembleAshKernel(setting.rule, layout);
    this.live = new AshTiles(kernel, layout);
    this.calm = new AshTiles(kernel, layout);
  }

  load(cells: Cells, period: number): void {
    this.live.load(cells, period);
    this.notePeriods();
    this.calm.copy(this.live);
    this.period = period;
  }

  cells(): Cells {
    return this.calm.cells();
  }

  disturb(x: number, y: number, maxGenerations: number): Aftermath {
    const { live, calm } = this;
    const cycle = this.settle(x, y, maxGenerations);
    const isExtinct = live.population === 0 && !hasB0(this.setting.rule);
    if (!cycle || cycle.lifespan + (isExtinct ? 0 : cycle.period) > maxGenerations) {
      return this.disturbPlainly(x, y, maxGenerations);
    }

    const { lifespan: duration, period } = cycle;
    let size = 0;
    for (let g = 0; g < duration; g++) size += this.changes.values[g + LAG]!;
    calm.advance(duration);
    const damage = live.countDifferences(calm);
    calm.copy(live);
    this.period = period;
    const outcome = isExtinct ? "extinct" : period === 1 ? "still" : "oscillating";
    const finalPopulation = live.population;
    return { outcome, duration, period: isExtinct ? null : period, size, damage, finalPopulation };
  }

  /** Leaves the live tiles in the state of the lifespan. Null if it cannot tell. */
  private settle(x: number, y: number, maxGenerations: number): Cycle | null {
    const { live, digests, changes } = this;
    live.flip(x, y);
    digests.clear();
    changes.clear();
    digests.push(live.digest);
    changes.push(0);
    let checkpoint = 0;
    let nextCheckpoint = FIRST_CHECKPOINT;
    for (let generation = 1; generation <= maxGenerations + LAG; generation++) {
      const changed = this.step();
      if (changed === 0 && generation >= LAG) {
        this.notePeriods();
        return { lifespan: generation - LAG, period: this.periodAsleep() };
      }
      if (checkpoint > 0 && live.digest === digests.values[checkpoint]) {
        const period = generation - checkpoint;
        if (LAG % period !== 0) return this.prove(x, y, checkpoint, period);
        // Sleep is near, and a later match would be a multiple of the period.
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
    const { live, digests } = this;
    const changed = live.step();
    live.reportProgress(digests.length);
    digests.push(live.digest);
    this.changes.push(changed);
    return changed;
  }

  private prove(x: number, y: number, checkpoint: number, period: number): Cycle | null {
    const { live, calm } = this;
    let lifespan = checkpoint;
    const { values } = this.digests;
    while (lifespan > 0 && values[lifespan - 1] === values[lifespan - 1 + period]) lifespan--;
    while (this.changes.length < lifespan + LAG) this.step();

    live.copy(calm);
    live.flip(x, y);
    live.advance(lifespan);
    if (!live.repeatsAfter(period, calm)) return null;
    // The next flip must wait six generations.
    if (lifespan + period < LAG) live.advance(period);
    this.notePeriods();
    return { lifespan, period };
  }

  private notePeriods(): void {
    const { live, exceptions } = this;
    const { members, size } = live.touched;
    for (let i = 0; i < size; i++) {
      const tile = members[i]!;
      for (let period = 2; period <= 3; period++) {
        if (live.hasPeriod(tile, period)) exceptions[period - 2]!.delete(tile);
        else exceptions[period - 2]!.add(tile);
      }
    }
  }

  private periodAsleep(): number {
    const [notTwo, notThree] = this.exceptions;
    return (notTwo.size > 0 ? 3 : 1) * (notThree.size > 0 ? 2 : 1);
  }

  private disturbPlainly(x: number, y: number, maxGenerations: number): Aftermath {
    this.plain ??= new PlainAsh(this.setting);
    this.plain.load(this.cells());
    const aftermath = this.plain.disturb(x, y, maxGenerations);
    if (aftermath.outcome !== "unsettled") this.load(this.plain.cells(), aftermath.period ?? 1);
    return aftermath;
  }
}
