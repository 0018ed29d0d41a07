/**
 * Finds the guns and puffers that make a run grow.
 *
 * The cells are stepped for a while, and split into clusters that never came close enough to
 * interact. A cluster that grows when it is alone is a source. Its code comes from its own
 * populations, so that no unrelated oscillator changes it. The sources' gains must add up to the
 * run's. If they do not, some cluster depends on another, and the cells are traced for longer.
 */

import { type Cells, populationOf } from "../../core/cells.js";
import type { GrowthSource } from "../../core/verdict.js";
import { velocityText } from "../../core/verdict-text.js";
import { createPlaneEngine } from "../../engines/create-engine.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import { traceClusters } from "../cells/clusters.js";
import type { Catalogue } from "../census/catalogue.js";
import { PopulationLog } from "../cycles/population-log.js";
import { periodOfGain } from "../plane/linear-growth.js";
import { linearCode } from "./linear-code.js";
import { SourceMotion } from "./source-motion.js";

/** The unit of time below is the run's period, or this many generations if that is more. */
const SHORTEST_UNIT = 128;
/** The clusters are traced for this many units, at the first and at the second attempt. */
const TRACE_UNITS = [2, 8];
/**
 * A cluster then runs alone for this many units. The second half of that must hold three periods.
 */
const SOLO_UNITS = [8, 16];

/** Cells whose population rises periodically. */
interface GrowingCluster {
  readonly cells: Cells;
  readonly period: number;
  readonly apgcode: string;
  /** The value of `gainOf` for one period of the whole run. */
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

  /** Gives the sources of a run that has these cells at the end of its log, sorted by code. */
  find(cells: Cells, log: PopulationLog, period: number): GrowthSource[] {
    return this.growingClustersIn(cells, log, period)
      .map((growing) => this.describe(growing))
      .sort((a, b) => (keyOf(a) < keyOf(b) ? -1 : 1));
  }

  private growingClustersIn(cells: Cells, log: PopulationLog, period: number): GrowingCluster[] {
    const gain = gainOf(log, period);
    for (const units of TRACE_UNITS) {
      const duration = units * Math.max(period, SHORTEST_UNIT);
      this.plane.load(cells);
      const found = traceClusters(this.plane, duration, this.catalogue.rule)
        .filter((cluster) => !this.catalogue.identify(cluster.cells, duration))
        .flatMap(
          (cluster) =>
            this.runAlone(cluster.cells, period, populationOf(cells) + gain / period) ?? [],
        );
      if (found.reduce((sum, growing) => sum + growing.gain, 0) === gain) return found;
    }
    return [{ cells, period, apgcode: linearCode(log, period), gain }];
  }

  /**
   * Runs a cluster alone. If it grows faster than the whole run, of `runSize` cells, it behaves
   * differently alone and is no source.
   */
  private runAlone(cells: Cells, runPeriod: number, runSize: number): GrowingCluster | null {
    const { plane, log } = this;
    plane.load(cells);
    log.clear();
    for (const units of SOLO_UNITS) {
      for (; log.length <= units * Math.max(runPeriod, SHORTEST_UNIT); plane.advance(1)) {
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

  private describe({ cells, period, apgcode }: GrowingCluster): GrowthSource {
    const motion = this.motion.find(cells, period);
    if (!motion) return { apgcode, kind: null, period: null, velocity: null };
    const velocity = velocityText(motion);
    return { apgcode, kind: velocity ? "puffer" : "gun", period: motion.period, velocity };
  }
}

/**
 * Gives the gain over the last period, summed over all phases, since ships whose populations vary
 * in step gain more in some.
 */
function gainOf({ values, length }: PopulationLog, period: number): number {
  let sum = 0;
  for (let last = length - period; last < length; last++)
    sum += values[last]! - values[last - period]!;
  return sum;
}

function keyOf({ apgcode, period, velocity }: GrowthSource): string {
  return `${apgcode} ${period} ${velocity}`;
}
