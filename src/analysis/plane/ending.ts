import { populationOf } from "../../core/cells.js";
import type { Rule } from "../../core/rule.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import { CellIndex } from "../cells/cell-index.js";
import { traceClusters } from "../cells/clusters.js";
import { DisjointSets } from "../cells/disjoint-sets.js";
import type { Cluster } from "../cells/envelope.js";
import type { CommonAsh } from "../census/common-ash.js";
import { lcm, modulo } from "../cycles/arithmetic.js";
import type { Ship } from "./ship.js";
import { type Interval, whenNear, whenNearArea } from "./trajectory.js";

/** An interval in which some ships are close enough to the ash, or to each other, to interact. */
export interface Encounter extends Interval {
  readonly ships: Set<Ship>;
}

const shipCells = new CellIndex();

/**
 * How a run ends: periodic ash and some ships. Together they predict the cells of any generation,
 * past or future. Outside the encounters the prediction follows the rule, because its parts are too
 * far apart to interact.
 */
export class Ending {
  constructor(
    private readonly rule: Rule,
    /** Holds only the ash. Since the ash is periodic, this plane may be stepped on at any time. */
    private readonly ash: PlaneEngine,
    /** The ash's populations over its least period, from generation `since`. */
    private readonly ashCycle: Int32Array,
    readonly ships: readonly Ship[],
    /** A generation at which the run is known to have the predicted cells. */
    readonly since: number,
    private knownClusters?: readonly Cluster[],
  ) {}

  /**
   * Gives the ending of a plane whose tiles are all asleep, which means that it has period 1 or 2.
   */
  static ofSleepingPlane(
    rule: Rule,
    plane: PlaneEngine,
    ships: readonly Ship[],
    ash: CommonAsh,
  ): Ending {
    const since = plane.generation;
    const cycle = new Int32Array(plane.isStill() ? 1 : 2);
    for (let phase = 0; phase < cycle.length; phase++) {
      cycle[phase] = plane.population;
      plane.step();
    }
    return new Ending(
      rule,
      plane,
      cycle,
      ships,
      since,
      ash.objectsOf(plane, cycle.length) ?? undefined,
    );
  }

  get ashPeriod(): number {
    return this.ashCycle.length;
  }

  get hasAsh(): boolean {
    return this.ashCycle[0] !== 0;
  }

  get clusters(): readonly Cluster[] {
    this.knownClusters ??= traceClusters(this.ashAt(this.since), this.ashPeriod, this.rule);
    return this.knownClusters;
  }

  ashAt(generation: number): PlaneEngine {
    this.ash.advance(modulo(generation - this.ash.generation, this.ashPeriod));
    return this.ash;
  }

  /** Gives cycles whose sum is the population. Each begins at generation `first`. */
  cyclesFrom(first: number): Int32Array[] {
    const cycles = [
      this.ashCycle.map((_, i) => this.ashCycle[modulo(first - this.since + i, this.ashPeriod)]!),
    ];
    for (const ship of this.ships) {
      let cycle = cycles.find(({ length }) => length % ship.populationPeriod === 0);
      if (!cycle) {
        cycle = new Int32Array(ship.populationPeriod);
        cycles.push(cycle);
      }
      for (let i = 0; i < cycle.length; i++) cycle[i]! += ship.populationAt(first + i);
    }
    return cycles;
  }

  /** Whether the plane holds exactly the ash and these ships, with no overlap between them. */
  matches(plane: PlaneEngine, ships: Iterable<Ship>, generation: number): boolean {
    const ash = this.ashAt(generation);
    let population = ash.population;
    if (shipCells.size > 0) shipCells.clear();
    for (const ship of ships) {
      const { cells, left, top } = ship.at(generation);
      if (!plane.hasAll(cells, left, top)) return false;
      population += populationOf(cells);
      for (let i = 0; i < cells.xy.length; i += 2) {
        const [x, y] = [left + cells.xy[i]!, top + cells.xy[i + 1]!];
        if (ash.has(x, y)) return false;
        shipCells.add(x | 0, y | 0);
      }
    }
    const overlap = ash.population + shipCells.size !== population;
    return !overlap && plane.population === population && ash.countMissingFrom(plane) === 0;
  }

  /**
   * Gives the encounters of these ships from generation `first` on, in order and without overlap.
   * Ships that stay close for ever form a convoy, whose encounter lasts for one common period from
   * `first`.
   */
  encounters(ships: readonly Ship[], first: number): Encounter[] {
    const contacts: Encounter[] = [];
    let convoys: DisjointSets | undefined;
    for (const [i, ship] of ships.entries()) {
      for (const { bounds } of this.clusters) {
        const interval = whenNearArea(ship.trajectory, bounds, first);
        if (interval) contacts.push({ ...interval, ships: new Set([ship]) });
      }
      for (let j = 0; j < i; j++) {
        const interval = whenNear(ship.trajectory, ships[j]!.trajectory, first);
        if (interval?.last === Infinity) {
          convoys ??= DisjointSets.ofSingles(ships.length);
          convoys.join(i, j);
        } else if (interval) contacts.push({ ...interval, ships: new Set([ship, ships[j]!]) });
      }
    }
    if (!convoys) return merge(contacts);
    const groups = convoys.groups().filter(({ length }) => length > 1);
    const periods = groups.map((convoy) => lcm(convoy.map((i) => ships[i]!.pattern.motion.period)));
    const last = first + Math.max(...periods);
    const encounters = merge([...contacts, { first, last, ships: new Set() }]);
    for (const encounter of encounters)
      for (const i of groups.flat()) encounter.ships.add(ships[i]!);
    return encounters;
  }

  /**
   * Gives the first generation after `since` that differs from the prediction, or null if none ever
   * does.
   */
  firstCollision(trial: PlaneEngine): number | null {
    for (const { first, last, ships } of this.encounters(this.ships, this.since)) {
      trial.copy(this.ashAt(first));
      for (const ship of ships) ship.toggleOn(trial, first);
      for (let generation = first + 1; generation <= last + 1; generation++) {
        trial.advance(1);
        if (!this.matches(trial, ships, generation)) return generation;
      }
    }
    return null;
  }
}

function merge(contacts: Encounter[]): Encounter[] {
  const merged: Encounter[] = [];
  for (const contact of contacts.sort((a, b) => a.first - b.first)) {
    const open = merged.at(-1);
    if (open && contact.first <= open.last) {
      open.last = Math.max(open.last, contact.last);
      for (const ship of contact.ships) open.ships.add(ship);
    } else merged.push(contact);
  }
  return merged;
}
