import { type Cells, NO_CELLS, populationOf } from "../../core/cells.js";
import type { Rule } from "../../core/rule.js";
import { createPlaneEngine } from "../../engines/create-engine.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import type { Catalogue } from "../catalogue.js";
import { CellIndex } from "../cell-index.js";
import { joinCells, splitCoarsely, splitIntoClusters } from "../clusters.js";
import { findPeriod } from "../find-period.js";
import type { PopulationLog } from "../population-log.js";
import { placedOf } from "../shape.js";
import { Ending } from "./ending.js";
import { Periodicity } from "./periodicity.js";
import { Ship } from "./ship.js";

/** Most runs end more cheaply, by falling asleep; a survey gives them this long to. */
const PATIENCE = 192;
const SHORTEST_TERM = 256;
/** Later than any run goes, and still a small integer to V8, which Infinity is not. */
const NEVER = 2 ** 30 - 1;
/** A proof of a longer period, or in a longer run, is too costly to try on a mere echo. */
const CHEAP_PERIOD = 1024;
const CHEAP_RUN = 4096;
/** How long a group of cells is watched when it is only a hunch that it is a ship. */
const PLAIN_SHIP_PERIOD = 64;
/** Such a ship is in one piece, or in pieces up to about 8 cells apart. */
const PLAIN_SHIP_SCALES = [0, 2];

/** Which cells are ships. The rest of the reference is to be the ash. */
interface Guess {
  readonly movers: Cells;
  /** Ways to group the movers into ships. */
  readonly groupings: Iterable<readonly Cells[]>;
  /** Whether the parked ships are among the movers, and so need not be ships by themselves. */
  readonly unparks: boolean;
}

/**
 * Finds any ending at all: ash of any period, and ships of any size on any course.
 *
 * It keeps a reference copy of the run, renewed ever more rarely. When the populations echo those
 * of the reference, the cells of the reference that are now dead should all belong to ships. That
 * is only a guess, and it is then proved: each ship flies alone, the rest repeats alone, and no
 * encounter between them ever changes a cell.
 */
export class Survey {
  /** The reference's population, which nominates a generation for `look`; -1 before there is one. */
  population = -1;
  private readonly reference: PlaneEngine;
  private readonly ash: PlaneEngine;
  private readonly trial: PlaneEngine;
  private readonly periodicity: Periodicity;
  private parked: readonly Ship[] = [];
  private renewal = 0;
  /** A guess is worth proving only if it leaves fewer cells to explain than recent ones did. */
  private fewestMissing = 0;
  private forgetAt = 0;
  private nextLook = 0;

  constructor(
    private readonly plane: PlaneEngine,
    private readonly log: PopulationLog,
    private readonly catalogue: Catalogue,
  ) {
    this.reference = createPlaneEngine(catalogue.rule);
    this.ash = createPlaneEngine(catalogue.rule);
    this.trial = createPlaneEngine(catalogue.rule);
    this.periodicity = new Periodicity(log);
  }

  clear(): void {
    this.population = -1;
    this.renewal = SHORTEST_TERM;
  }

  renewIfDue(parked: readonly Ship[]): void {
    const { generation } = this.plane;
    if (generation < this.renewal) return;
    this.renew(parked);
    this.renewal = generation + Math.max(SHORTEST_TERM, generation >> 2);
  }

  /**
   * Takes a reference that stays until the run ends. Ships whose populations pulse can put off the
   * echo for far longer than the ash's period, so it also guesses that all which flies alone is a ship.
   */
  beginLast(parked: readonly Ship[], longestPeriod: number): Ending | null {
    this.renew(parked);
    this.renewal = NEVER;
    const all = this.reference.cells();
    for (const scale of PLAIN_SHIP_SCALES) {
      const flying: Cells[] = [];
      let pulsing = parked.some((ship) => ship.populationPeriod > 1);
      for (const cells of splitCoarsely(all, scale, this.catalogue.rule)) {
        const ship = this.shipOf(cells, PLAIN_SHIP_PERIOD);
        if (!ship) continue;
        flying.push(cells);
        pulsing ||= ship.populationPeriod > 1;
      }
      if (!pulsing) continue;
      const ending = this.prove(
        this.guessAt(joinCells(flying)),
        Math.max(longestPeriod, PLAIN_SHIP_PERIOD),
      );
      if (ending) return ending;
    }
    return null;
  }

  look(): Ending | null {
    const { plane, reference } = this;
    const { generation } = plane;
    if (generation < this.nextLook || !this.log.echoes(reference.generation, generation))
      return null;
    const age = generation - reference.generation;
    const isCheap = age <= CHEAP_PERIOD && generation <= CHEAP_RUN;
    if (!isCheap && !this.periodicity.cameTwice(age)) return null;
    const missing = reference.countMissingFrom(plane);
    if (generation >= this.forgetAt) this.forgetAt = generation + Math.floor(0.3 * age);
    else if (missing >= this.fewestMissing) return null;
    this.fewestMissing = missing;
    if (missing === 0) return this.prove(this.guessAt(NO_CELLS), age);
    for (const guess of this.guesses(age)) {
      const ending = this.prove(guess, age);
      if (ending || this.nextLook > generation) return ending;
    }
    return null;
  }

  /**
   * Part of a large ship can seem to have stayed, as a row of blocks does that moves along itself,
   * and a glider within it may be parked. So the later guesses take in all that is near a mover.
   */
  private *guesses(age: number): Generator<Guess> {
    const plain = this.movers(age);
    yield this.guessAt(plain);
    const { reference, parked } = this;
    const parkedCells = parked.map((ship) => ship.cellsAt(reference.generation));
    const all = joinCells([reference.cells(), ...parkedCells]);
    for (const groups of groupings(all, this.catalogue.rule)) {
      const moved = groups.filter((cells) => !this.plane.hasAll(cells, 0, 0));
      const movers = joinCells(moved);
      if (movers.xy.length > plain.xy.length) yield { movers, groupings: [moved], unparks: true };
    }
  }

  private guessAt(movers: Cells): Guess {
    return { movers, groupings: groupings(movers, this.catalogue.rule), unparks: false };
  }

  private renew(parked: readonly Ship[]): void {
    const { generation } = this.plane;
    this.reference.copy(this.plane);
    this.parked = parked;
    this.population = this.log.values[generation]!;
    this.nextLook = generation + PATIENCE;
    this.forgetAt = 0;
  }

  /** The groups that have not come back, and those that seem to have because a ship took their place. */
  private movers(age: number): Cells {
    const groups = splitIntoClusters(this.reference.cells(), this.catalogue.rule);
    const index = CellIndex.of(joinCells(groups));
    const groupOf = groups.flatMap((cells) => Array<Cells>(populationOf(cells)).fill(cells));
    const movers = new Set(groups.filter((cells) => !this.plane.hasAll(cells, 0, 0)));
    for (const group of movers) {
      const ship = this.shipOf(group, Math.min(age, PLAIN_SHIP_PERIOD));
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
        guess.unparks ? ships : [...this.parked, ...ships],
        this.reference.generation,
      );
      const collision = ending.firstCollision(this.trial);
      if (collision === null) return ending;
      // Whatever holds these ships, be it ash or a larger ship, has not come round before then.
      this.nextLook = Math.min(collision, NEVER);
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

  /** Leaves the rest of the reference in `ash`, and gives its populations if it repeats. */
  private ashCycleOf({ movers, unparks }: Guess, longestPeriod: number): Int32Array | null {
    const { ash, trial: first } = this;
    first.copy(this.reference);
    if (unparks) for (const ship of this.parked) ship.toggleOn(first, first.generation);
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

/** Ever coarser ways to group the cells into ships: a large ship has gaps between its parts. */
function* groupings(cells: Cells, rule: Rule): Generator<Cells[]> {
  for (let scale = 0, count = Infinity; count > 1; scale++) {
    const groups = splitCoarsely(cells, scale, rule);
    if (groups.length < count) yield groups;
    count = groups.length;
  }
}
