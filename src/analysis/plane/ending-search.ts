import { type Cells, forEachCell, NO_CELLS, populationOf } from "../../core/cells.js";
import type { Rule } from "../../core/rule.js";
import { createPlaneEngine } from "../../engines/create-engine.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import { CellIndex } from "../cells/cell-index.js";
import { joinCells, splitCoarsely, splitIntoClusters } from "../cells/clusters.js";
import { placedOf } from "../cells/shape.js";
import type { Catalogue } from "../census/catalogue.js";
import { findPeriod } from "../cycles/find-period.js";
import { PeriodTester } from "../cycles/period-tester.js";
import type { PopulationLog } from "../cycles/population-log.js";
import { Ending } from "./ending.js";
import { Ship } from "./ship.js";

/**
 * Most runs end more cheaply, when all their tiles fall asleep. So a new reference is not compared
 * for this many generations.
 */
const FIRST_CHECK_DELAY = 192;
/** A reference is kept for at least this many generations. */
const SHORTEST_REFERENCE_LIFE = 256;
/** Later than any run goes. V8 stores it as a small integer, unlike Infinity. */
const NEVER = 2 ** 30 - 1;
/**
 * With a longer period or in a longer run a proof is costly, so the populations must first repeat
 * for a whole period.
 */
const CHEAP_PERIOD = 1024;
const CHEAP_RUN = 4096;
/** A group of cells that merely might be a ship is stepped for this many generations. */
const SIMPLE_SHIP_PERIOD = 64;
/**
 * Such a ship must be in one piece, or in pieces up to about 8 cells apart. See `splitCoarsely`.
 */
const SIMPLE_SHIP_SCALES = [0, 2];

/** A guess at which cells of the reference are ships. The other cells are taken to be the ash. */
interface Guess {
  readonly movers: Cells;
  /** Ways to group the movers into ships. */
  readonly groupings: Iterable<readonly Cells[]>;
  /**
   * Whether the detached ships are among the movers, in which case they need not be ships by
   * themselves.
   */
  readonly includesDetached: boolean;
}

/**
 * Finds any ending: ash of any period, and ships of any size and velocity.
 *
 * It keeps a copy of an earlier generation, the reference, and replaces it at growing intervals.
 * When the latest populations match those that led up to the reference, it guesses that the
 * reference's cells which are now dead belonged to ships. It then proves the guess: each ship
 * repeats alone, the rest repeats alone, and no encounter between them ever changes a cell.
 */
export class EndingSearch {
  /**
   * The reference's population, or -1 before there is one. Call `check` at each generation that has
   * it.
   */
  population = -1;
  private readonly reference: PlaneEngine;
  private readonly ash: PlaneEngine;
  private readonly trial: PlaneEngine;
  private readonly periods: PeriodTester;
  private detached: readonly Ship[] = [];
  private renewAt = 0;
  /** A guess is worth proving only if it leaves fewer cells to explain than recent ones did. */
  private fewestMissing = 0;
  private resetMissingAt = 0;
  private nextCheck = 0;

  constructor(
    private readonly plane: PlaneEngine,
    private readonly log: PopulationLog,
    private readonly catalogue: Catalogue,
  ) {
    this.reference = createPlaneEngine(catalogue.rule);
    this.ash = createPlaneEngine(catalogue.rule);
    this.trial = createPlaneEngine(catalogue.rule);
    this.periods = new PeriodTester(log);
  }

  clear(): void {
    this.population = -1;
    this.renewAt = SHORTEST_REFERENCE_LIFE;
  }

  renewIfDue(detached: readonly Ship[]): void {
    const { generation } = this.plane;
    if (generation < this.renewAt) return;
    this.renew(detached);
    this.renewAt = generation + Math.max(SHORTEST_REFERENCE_LIFE, generation >> 2);
  }

  /**
   * Takes a reference that stays until the run ends. Ships whose populations vary can keep the
   * populations from matching for far longer than the ash's period. So this also tries the guess
   * that every group of cells which moves by itself is a ship.
   */
  beginLast(detached: readonly Ship[], longestPeriod: number): Ending | null {
    this.renew(detached);
    this.renewAt = NEVER;
    const all = this.reference.cells();
    for (const scale of SIMPLE_SHIP_SCALES) {
      const shipGroups: Cells[] = [];
      let hasVaryingShip = detached.some((ship) => ship.populationPeriod > 1);
      for (const cells of splitCoarsely(all, scale, this.catalogue.rule)) {
        const ship = this.shipOf(cells, SIMPLE_SHIP_PERIOD);
        if (!ship) continue;
        shipGroups.push(cells);
        hasVaryingShip ||= ship.populationPeriod > 1;
      }
      if (!hasVaryingShip) continue;
      const ending = this.prove(
        this.guessOf(joinCells(shipGroups)),
        Math.max(longestPeriod, SIMPLE_SHIP_PERIOD),
      );
      if (ending) return ending;
    }
    return null;
  }

  check(): Ending | null {
    const { plane, reference } = this;
    const { generation } = plane;
    if (generation < this.nextCheck || !this.log.populationsMatch(reference.generation, generation))
      return null;
    const age = generation - reference.generation;
    const isCheap = age <= CHEAP_PERIOD && generation <= CHEAP_RUN;
    if (!isCheap && !this.periods.repeatedTwice(age)) return null;
    const missing = reference.countMissingFrom(plane);
    if (generation >= this.resetMissingAt) this.resetMissingAt = generation + Math.floor(0.3 * age);
    else if (missing >= this.fewestMissing) return null;
    this.fewestMissing = missing;
    if (missing === 0) return this.prove(this.guessOf(NO_CELLS), age);
    // A ship leaves dead cells behind. In a circuit the population is constant, and only states change.
    if (this.catalogue.rule.states > 2 && this.keepsLiveCells()) return null;
    for (const guess of this.guesses(age)) {
      const ending = this.prove(guess, age);
      if (ending || this.nextCheck > generation) return ending;
    }
    return null;
  }

  /** Whether every live cell of the reference is still live, in any state. */
  private keepsLiveCells(): boolean {
    let isKept = true;
    forEachCell(this.reference, (x, y) => {
      isKept &&= this.plane.has(x, y);
    });
    return isKept;
  }

  /**
   * Part of a large ship can seem not to have moved, like a row of blocks that moves along itself,
   * and a glider inside the ship may have been detached. So the later guesses also include all
   * cells near a mover.
   */
  private *guesses(age: number): Generator<Guess> {
    const simple = this.movers(age);
    yield this.guessOf(simple);
    const { reference, detached } = this;
    const detachedCells = detached.map((ship) => ship.cellsAt(reference.generation));
    const all = joinCells([reference.cells(), ...detachedCells]);
    for (const groups of groupings(all, this.catalogue.rule)) {
      const moved = groups.filter((cells) => !this.plane.hasAll(cells, 0, 0));
      const movers = joinCells(moved);
      if (movers.xy.length > simple.xy.length)
        yield { movers, groupings: [moved], includesDetached: true };
    }
  }

  private guessOf(movers: Cells): Guess {
    return { movers, groupings: groupings(movers, this.catalogue.rule), includesDetached: false };
  }

  private renew(detached: readonly Ship[]): void {
    const { generation } = this.plane;
    this.reference.copy(this.plane);
    this.detached = detached;
    this.population = this.log.values[generation]!;
    this.nextCheck = generation + FIRST_CHECK_DELAY;
    this.resetMissingAt = 0;
  }

  /**
   * Gives the groups of the reference that are gone, and those that only seem to remain because a
   * ship has taken their place.
   */
  private movers(age: number): Cells {
    const groups = splitIntoClusters(this.reference.cells(), this.catalogue.rule);
    const index = CellIndex.of(joinCells(groups));
    const groupOf = groups.flatMap((cells) => Array<Cells>(populationOf(cells)).fill(cells));
    const movers = new Set(groups.filter((cells) => !this.plane.hasAll(cells, 0, 0)));
    for (const group of movers) {
      const ship = this.shipOf(group, Math.min(age, SIMPLE_SHIP_PERIOD));
      if (!ship) continue;
      const { cells, left, top } = ship.at(this.plane.generation);
      const replaced = index.find(left + cells.xy[0]!, top + cells.xy[1]!);
      if (replaced >= 0) movers.add(groupOf[replaced]!);
    }
    return joinCells([...movers]);
  }

  private prove(guess: Guess, longestPeriod: number): Ending | null {
    let ashCycle: Int32Array | null = null;
    for (const groups of guess.groupings) {
      const ships = this.shipsOf(groups, longestPeriod);
      if (!ships) continue;
      ashCycle ??= this.ashCycleOf(guess, longestPeriod);
      if (!ashCycle) return null;
      const ending = new Ending(
        this.catalogue.rule,
        this.ash,
        ashCycle,
        guess.includesDetached ? ships : [...this.detached, ...ships],
        this.reference.generation,
      );
      const collision = ending.firstCollision(this.trial);
      if (collision === null) return ending;
      // If these ships are part of an oscillator or of a larger ship, that does not repeat before
      // the collision.
      this.nextCheck = Math.min(collision, NEVER);
      if (collision > this.plane.generation) return null;
    }
    return null;
  }

  private shipOf(cells: Cells, longestPeriod: number): Ship | null {
    return Ship.find(this.catalogue, placedOf(cells), longestPeriod, this.reference.generation);
  }

  private shipsOf(groups: readonly Cells[], longestPeriod: number): Ship[] | null {
    const ships: Ship[] = [];
    for (const cells of groups) {
      const ship = this.shipOf(cells, longestPeriod);
      if (!ship) return null;
      ships.push(ship);
    }
    return ships;
  }

  /** Puts the reference without the movers into `ash`, and gives its populations if it repeats. */
  private ashCycleOf(
    { movers, includesDetached }: Guess,
    longestPeriod: number,
  ): Int32Array | null {
    const { ash, trial: first } = this;
    first.copy(this.reference);
    if (includesDetached) for (const ship of this.detached) ship.toggleOn(first, first.generation);
    first.toggle(movers, 0, 0);
    ash.copy(first);
    const populations: number[] = [];
    // Ash goes through all its phases within the run, so it cannot outgrow the run's peak.
    const peak = this.log.values[this.log.peakGeneration(this.log.length - 1)]!;
    if (ash.population > peak) return null;
    const period = findPeriod(longestPeriod, {
      step: () => {
        populations.push(ash.population);
        ash.advance(1);
      },
      isBack: () => ash.population === first.population && first.countMissingFrom(ash) === 0,
      givesUp: () => ash.population > peak,
    });
    return period === null ? null : Int32Array.from(populations);
  }
}

/**
 * Yields ever coarser ways to group the cells into ships, since a large ship has gaps between its
 * parts.
 */
function* groupings(cells: Cells, rule: Rule): Generator<Cells[]> {
  for (let scale = 0, count = Infinity; count > 1; scale++) {
    const groups = splitCoarsely(cells, scale, rule);
    if (groups.length < count) yield groups;
    count = groups.length;
  }
}
