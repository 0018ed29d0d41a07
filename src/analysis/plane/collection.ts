/**
 * Finds the ending of a collection: separate objects that each have a short period, but whose
 * common period is long.
 *
 * All the cells are stepped for a while, and split into clusters that never came close enough to
 * interact. If each cluster repeats alone within that time, the stationary ones stay apart for
 * ever, and only the ships' encounters are left to check. If not, a longer time is tried.
 */

import type { Cells } from "../../core/cells.js";
import { createPlaneEngine } from "../../engines/create-engine.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import { joinCells, traceClusters } from "../cells/clusters.js";
import type { Cluster } from "../cells/envelope.js";
import type { Catalogue, PeriodicPattern } from "../census/catalogue.js";
import { exactLcm, modulo } from "../cycles/arithmetic.js";
import { type PopulationLog, sumOfCycles } from "../cycles/population-log.js";
import { Ending } from "./ending.js";
import { Ship } from "./ship.js";
import { whenNearArea } from "./trajectory.js";

/** The clusters are first traced for this many generations. */
const SHORTEST_TRACE = 64;
/** They are traced for at most this many, or for a sixteenth of the run if that is more. */
const LONGEST_TRACE = 1024;
/**
 * The ships' encounters are simulated only if they last at most this many times the longest trace.
 */
const ENCOUNTER_FACTOR = 64;

/** An ending whose ash has a longer period than the run may last. */
export interface LongPeriodEnding {
  readonly period: bigint;
  readonly parts: readonly PeriodicPattern[];
  /** The population is the sum of these cycles, which all begin at generation 0. */
  readonly cycles: readonly Int32Array[];
}

interface Parts {
  readonly ash: readonly (readonly [cluster: Cluster, pattern: PeriodicPattern])[];
  readonly ships: readonly Ship[];
}

export class CollectionSearch {
  private readonly ash: PlaneEngine;
  private readonly trial: PlaneEngine;

  constructor(private readonly catalogue: Catalogue) {
    this.ash = createPlaneEngine(catalogue.rule);
    this.trial = createPlaneEngine(catalogue.rule);
  }

  /**
   * Gives the ending of a run that has these cells at generation `since`, or null if they are no
   * collection.
   */
  find(cells: Cells, since: number, deadline: number): Ending | LongPeriodEnding | null {
    const longest = Math.max(LONGEST_TRACE, since >> 4);
    const parts = this.splitIntoParts(cells, since, longest);
    if (!parts) return null;
    const { ash, ships } = parts;
    const period = exactLcm(ash.map(([, { motion }]) => motion.period));
    const cycles = this.cyclesOf(parts, since);
    const isTooLong = period > deadline;
    const clusters = ash.map(([cluster]) => cluster);
    // Ash of such a long period cannot be stepped to the generation of an encounter, so no ship may
    // pass it.
    if (isTooLong && ships.some((ship) => willPass(ship, clusters, since))) return null;
    const ending = isTooLong
      ? this.endingOf([], new Int32Array(1), ships, since)
      : this.endingOf(clusters, sumFrom(since, cycles, Number(period)), ships, since);
    const encounters = ending.encounters(ships, since);
    const length = encounters.reduce((sum, { first, last }) => sum + last - first, 0);
    if (length > ENCOUNTER_FACTOR * longest || ending.firstCollision(this.trial) !== null)
      return null;
    if (!isTooLong) return ending;
    return {
      period,
      parts: [...ash.map(([, pattern]) => pattern), ...ships.map(({ pattern }) => pattern)],
      cycles: [...cycles, ...ending.cyclesFrom(0)],
    };
  }

  private splitIntoParts(cells: Cells, since: number, longest: number): Parts | null {
    for (let duration = SHORTEST_TRACE; ; duration = Math.min(4 * duration, longest)) {
      this.trial.load(cells);
      const parts = this.identify(
        traceClusters(this.trial, duration, this.catalogue.rule),
        since,
        duration,
      );
      if (parts || duration === longest) return parts;
    }
  }

  private identify(clusters: readonly Cluster[], since: number, duration: number): Parts | null {
    const ash: [Cluster, PeriodicPattern][] = [];
    const ships: Ship[] = [];
    for (const cluster of clusters) {
      const pattern = this.catalogue.identify(cluster.cells, duration);
      if (!pattern) return null;
      if (pattern.moves) ships.push(Ship.of(pattern, cluster.cells, since));
      else ash.push([cluster, pattern]);
    }
    return { ash, ships };
  }

  /** Gives the ash's populations from generation 0, as one cycle for each period. */
  private cyclesOf({ ash }: Parts, since: number): Int32Array[] {
    const periods = new Set(ash.map(([, { motion }]) => motion.period));
    return [...periods].map((period) => {
      const ofPeriod = ash.filter(([, { motion }]) => motion.period === period);
      this.trial.load(joinCells(ofPeriod.map(([{ cells }]) => cells)));
      const cycle = new Int32Array(period);
      for (; this.trial.generation < period; this.trial.advance(1))
        cycle[modulo(since + this.trial.generation, period)] = this.trial.population;
      return cycle;
    });
  }

  private endingOf(
    clusters: readonly Cluster[],
    ashCycle: Int32Array,
    ships: readonly Ship[],
    since: number,
  ): Ending {
    this.ash.load(joinCells(clusters.map(({ cells }) => cells)));
    this.ash.generation = since;
    return new Ending(this.catalogue.rule, this.ash, ashCycle, ships, since, clusters);
  }
}

function willPass({ trajectory }: Ship, clusters: readonly Cluster[], since: number): boolean {
  return clusters.some(({ bounds }) => whenNearArea(trajectory, bounds, since));
}

function sumFrom(first: number, cycles: readonly Int32Array[], length: number): Int32Array {
  return Int32Array.from({ length }, (_, i) => sumOfCycles(cycles, first + i));
}

/**
 * A quick test of whether the second half of a run could be that of a collection. A sum of short
 * cycles has nearly the same mean and peak in each quarter of that time, however much it varies
 * within a quarter. In chaos and in growth the mean drifts, and a replicator's peaks double.
 */
export function hasSteadyPopulation({ values, length }: PopulationLog): boolean {
  const quarter = Math.max(LONGEST_TRACE, length >> 1) >> 2;
  const means: number[] = [];
  const peaks: number[] = [];
  const recent = values.subarray(length - 4 * quarter, length);
  let least = recent[0]!;
  let total = 0;
  for (let from = 0; from < recent.length; from += quarter) {
    let sum = 0;
    let peak = 0;
    for (let i = from; i < from + quarter; i++) {
      sum += recent[i]!;
      peak = Math.max(peak, recent[i]!);
      least = Math.min(least, recent[i]!);
    }
    means.push(sum / quarter);
    peaks.push(peak);
    total += sum;
  }
  if (rangeOf(peaks) > (Math.max(...peaks) - least) / 3) return false;
  const mean = total / recent.length;
  const variance = recent.reduce((sum, value) => sum + (value - mean) ** 2, 0) / recent.length;
  return rangeOf(means) <= Math.sqrt(variance) / 2;
}

function rangeOf(values: readonly number[]): number {
  return Math.max(...values) - Math.min(...values);
}
