import { type Cells, NO_CELLS } from "../../../core/cells.js";
import type { Setting } from "../../../core/setting.js";
import { LAG } from "../../../engines/avalanche-engine.js";
import { createEngine } from "../../../engines/create-engine.js";
import type { Engine } from "../../../engines/engine.js";
import { evaluate } from "../../evaluate.js";
import { type DifferenceCounter, differenceCounter } from "../comparer.js";
import { withFlip } from "../flip.js";
import type { Ash, AvalancheResult } from "./ash.js";

/**
 * Computes avalanches from their definition, for any rule: it gets a verdict, and then steps two
 * whole grids side by side.
 */
export class PlainAsh implements Ash {
  private readonly engine: Engine;
  private readonly other: Engine;
  private readonly countDifferences: DifferenceCounter;
  private settled: Cells = NO_CELLS;

  constructor(private readonly setting: Setting) {
    this.engine = createEngine(setting);
    this.other = createEngine(setting);
    this.countDifferences = differenceCounter(this.engine, setting);
  }

  load(cells: Cells): void {
    this.settled = cells;
  }

  cells(): Cells {
    return this.settled;
  }

  disturb(x: number, y: number, maxGenerations: number): AvalancheResult {
    const { engine, other } = this;
    const start = withFlip(this.settled, x, y);
    const limits = { maxGenerations, maxPopulation: null };
    const setting = { ...this.setting, limits, census: false };
    const { verdict, finalPopulation } = evaluate(start, setting);
    if (!("lifespan" in verdict) || verdict.outcome === "moving") {
      const unknown = { duration: null, period: null, size: null, damage: null };
      return { outcome: "unsettled", ...unknown, finalPopulation };
    }

    const { outcome, lifespan: duration } = verdict;
    engine.load(start);
    other.load(start);
    other.advance(LAG);
    let size = 0;
    while (engine.generation < duration) {
      size += this.countDifferences(engine, other);
      engine.advance(1);
      other.advance(1);
    }
    other.load(this.settled);
    other.advance(duration);
    this.settled = engine.cells();
    const period = "period" in verdict ? verdict.period : null;
    const damage = this.countDifferences(engine, other);
    return { outcome, duration, period, size, damage, finalPopulation };
  }
}
