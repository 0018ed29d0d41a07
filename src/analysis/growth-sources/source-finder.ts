/**
 * Says what makes a run grow.
 *
 * The cells are followed for a while, and split into clusters that stayed out of each other's reach.
 * A cluster that grows when it is alone is a source, and is named by its own populations, so that
 * no unrelated oscillator changes its code. The sources' gains must add up to the run's. If they do
 * not, some cluster needs another, and they are followed for longer.
 */

import { type Cells, populationOf } from "../../core/cells.js";
import { velocityText } from "../../core/velocity.js";
import type { GrowthSource } from "../../core/verdict.js";
import { createPlaneEngine } from "../../engines/create-engine.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import type { Catalogue } from "../catalogue.js";
import { traceClusters } from "../clusters.js";
import { periodOfGain } from "../plane/rise.js";
import { PopulationLog } from "../population-log.js";
import { linearCode } from "./linear-code.js";
import { SourceMotion } from "./source-motion.js";

const SHORTEST_WATCH = 128;
/** How long the clusters are followed, in periods of the run or in shortest watches. */
const WATCHES = [2, 8];
/** How long one runs alone, in the same unit. Its second half must hold three periods. */
const TRIALS = [8, 16];

/** Cells whose population rises periodically. */
interface Rise {
  readonly cells: Cells;
  readonly period: number;
  readonly apgcode: string;
  /** `gainOf` over a period of the whole run. */
  readonly gain: number;
}

export class SourceFinder {
  private readonly plane: PlaneEngine;
  private readonly log = new PopulationLog();
  private readonly motion: SourceMotion;

  constructor(private readonly catalogue: Catalogue) {
    this.plane = createPlaneEngine(catalogue.rule);
    this.motion = new SourceMotion(catalogue, this.plane, createPlaneEngine(catalogue.rule));
  }

  /** The sources of a run that has these cells at the end of its log, in the order of their codes. */
  find(cells: Cells, log: PopulationLog, period: number): GrowthSource[] {
    return this.risesIn(cells, log, period)
      .map((rise) => this.describe(rise))
      .sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  }

  private risesIn(cells: Cells, log: PopulationLog, period: number): Rise[] {
    const gain = gainOf(log, period);
    for (const units of WATCHES) {
      const watch = units * Math.max(period, SHORTEST_WATCH);
      this.plane.load(cells);
      const rises = traceClusters(this.plane, watch, this.catalogue.rule)
        .filter((cluster) => !this.catalogue.identify(cluster.cells, watch))
        .flatMap(
          (cluster) =>
            this.riseOf(cluster.cells, period, populationOf(cells) + gain / period) ?? [],
        );
      if (rises.reduce((sum, rise) => sum + rise.gain, 0) === gain) return rises;
    }
    return [{ cells, period, apgcode: linearCode(log, period), gain }];
  }

  /** Runs a cluster alone. Outgrowing the whole run, of `runSize` cells, shows that it is no part of it. */
  private riseOf(cells: Cells, runPeriod: number, runSize: number): Rise | null {
    const { plane, log } = this;
    plane.load(cells);
    log.clear();
    for (const units of TRIALS) {
      for (; log.length <= units * Math.max(runPeriod, SHORTEST_WATCH); plane.advance(1)) {
        if (plane.isAsleep || plane.population > 2 * units * runSize) return null;
        log.push(plane.population);
      }
      const period = periodOfGain(log);
      if (period === null) continue;
      const gain = gainOf(log, runPeriod);
      if (gain <= 0) return null;
      return { cells: plane.cells(), period, apgcode: linearCode(log, period), gain };
    }
    return null;
  }

  private describe({ cells, period, apgcode }: Rise): GrowthSource {
    const motion = this.motion.find(cells, period);
    if (!motion) return { apgcode, kind: null, period: null, velocity: null };
    const velocity = velocityText(motion);
    return { apgcode, kind: velocity ? "puffer" : "gun", period: motion.period, velocity };
  }
}

/** Over a period, summed over its phases: ships that swell in step gain more in some than in others. */
function gainOf({ values, length }: PopulationLog, period: number): number {
  let sum = 0;
  for (let last = length - period; last < length; last++)
    sum += values[last]! - values[last - period]!;
  return sum;
}

function keyOf({ apgcode, period, velocity }: GrowthSource): string {
  return `${apgcode} ${period} ${velocity}`;
}
