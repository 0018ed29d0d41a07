/**
 * Ends a run whose parts are quick to repeat one by one, and slow to come round together.
 *
 * All the cells are followed for a while, and split into clusters that stayed out of each other's
 * reach. If each cluster repeats alone within that time, those that stay in place are apart for
 * ever, and only the ships' encounters are left to check. If not, a longer time is tried.
 */

import type { Cells } from "../../core/cells.js";
import { createPlaneEngine } from "../../engines/create-engine.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import { exactLcm, modulo } from "../arithmetic.js";
import type { Catalogue, Species } from "../catalogue.js";
import { joinCells, traceClusters } from "../clusters.js";
import type { Cluster } from "../envelope.js";
import { type PopulationLog, sumOfCycles } from "../population-log.js";
import { whenOver } from "./course.js";
import { Ending } from "./ending.js";
import { Ship } from "./ship.js";

const SHORTEST_WATCH = 64;
/** The clusters are watched for this long, or for a sixteenth of the run if that is more. */
const LONGEST_WATCH = 1024;
/** Ships are followed through encounters of at most so many times the longest watch. */
const ENCOUNTER_WATCHES = 64;

/** An ending whose ash alone takes longer to come round than the run may last. */
export interface SlowEnding {
  readonly period: bigint;
  readonly parts: readonly Species[];
  /** Their sum is the population, each beginning at generation 0. */
  readonly cycles: readonly Int32Array[];
}

interface Parts {
  readonly ash: readonly (readonly [cluster: Cluster, species: Species])[];
  readonly ships: readonly Ship[];
}

export class CollectionSearch {
  private readonly ash: PlaneEngine;
  private readonly trial: PlaneEngine;

  constructor(private readonly catalogue: Catalogue) {
    this.ash = createPlaneEngine(catalogue.rule);
    this.trial = createPlaneEngine(catalogue.rule);
  }

  /** The ending of a run that has these cells at generation `since`, if it is a collection by then. */
  find(cells: Cells, since: number, deadline: number): Ending | SlowEnding | null {
    const longest = Math.max(LONGEST_WATCH, since >> 4);
    const parts = this.takeApart(cells, since, longest);
    if (!parts) return null;
    const { ash, ships } = parts;
    const period = exactLcm(ash.map(([, { orbit }]) => orbit.period));
    const cycles = this.cyclesOf(parts, since);
    const isSlow = period > deadline;
    const clusters = ash.map(([cluster]) => cluster);
    // Slow ash cannot be taken to the generation of an encounter, so the ships must be clear of it.
    if (isSlow && ships.some((ship) => willPass(ship, clusters, since))) return null;
    const ending = isSlow
      ? this.endingOf([], new Int32Array(1), ships, since)
      : this.endingOf(clusters, sumFrom(since, cycles, Number(period)), ships, since);
    const encounters = ending.encounters(ships, since);
    const length = encounters.reduce((sum, { first, last }) => sum + last - first, 0);
    if (length > ENCOUNTER_WATCHES * longest || ending.firstCollision(this.trial) !== null)
      return null;
    if (!isSlow) return ending;
    return {
      period,
      parts: [...ash.map(([, species]) => species), ...ships.map(({ species }) => species)],
      cycles: [...cycles, ...ending.cyclesFrom(0)],
    };
  }

  private takeApart(cells: Cells, since: number, longest: number): Parts | null {
    for (let watch = SHORTEST_WATCH; ; watch = Math.min(4 * watch, longest)) {
      this.trial.load(cells);
      const parts = this.identify(
        traceClusters(this.trial, watch, this.catalogue.rule),
        since,
        watch,
      );
      if (parts || watch === longest) return parts;
    }
  }

  private identify(clusters: readonly Cluster[], since: number, watch: number): Parts | null {
    const ash: [Cluster, Species][] = [];
    const ships: Ship[] = [];
    for (const cluster of clusters) {
      const species = this.catalogue.identify(cluster.cells, watch);
      if (!species) return null;
      if (species.moves) ships.push(Ship.of(this.catalogue, species, cluster.cells, since));
      else ash.push([cluster, species]);
    }
    return { ash, ships };
  }

  /** The ash's population from generation 0, as one cycle for each period. */
  private cyclesOf({ ash }: Parts, since: number): Int32Array[] {
    const periods = new Set(ash.map(([, { orbit }]) => orbit.period));
    return [...periods].map((period) => {
      const alike = ash.filter(([, { orbit }]) => orbit.period === period);
      this.trial.load(joinCells(alike.map(([{ cells }]) => cells)));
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

function willPass({ course }: Ship, clusters: readonly Cluster[], since: number): boolean {
  return clusters.some(({ bounds }) => whenOver(course, bounds, since));
}

function sumFrom(first: number, cycles: readonly Int32Array[], length: number): Int32Array {
  return Int32Array.from({ length }, (_, i) => sumOfCycles(cycles, first + i));
}

/**
 * Whether the second half of a run could be a collection's. A sum of short cycles has nearly the same
 * mean and peak in each quarter of that time, however much it varies within them. Chaos and growth
 * drift, and a replicator's peaks double.
 */
export function isSteady({ values, length }: PopulationLog): boolean {
  const quarter = Math.max(LONGEST_WATCH, length >> 1) >> 2;
  const means: number[] = [];
  const peaks: number[] = [];
  const lately = values.subarray(length - 4 * quarter, length);
  let least = lately[0]!;
  let total = 0;
  for (let from = 0; from < lately.length; from += quarter) {
    let sum = 0;
    let peak = 0;
    for (let i = from; i < from + quarter; i++) {
      sum += lately[i]!;
      peak = Math.max(peak, lately[i]!);
      least = Math.min(least, lately[i]!);
    }
    means.push(sum / quarter);
    peaks.push(peak);
    total += sum;
  }
  if (spreadOf(peaks) > (Math.max(...peaks) - least) / 3) return false;
  const mean = total / lately.length;
  const variance = lately.reduce((sum, value) => sum + (value - mean) ** 2, 0) / lately.length;
  return spreadOf(means) <= Math.sqrt(variance) / 2;
}

function spreadOf(values: readonly number[]): number {
  return Math.max(...values) - Math.min(...values);
}
