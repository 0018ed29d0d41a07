import type { BoundedUniverse } from "../../engine/bounded.js";
import { boundsOf, type Cells, type Rectangle } from "../../life/cells.js";
import type { BoundedGrid } from "../../life/grid.js";
import { bearsFromNothing, type Rule } from "../../life/rule.js";
import type { Census } from "../../life/verdict.js";
import { wrapX, wrapY } from "../arithmetic.js";
import { type Catalogue, catalogueFor, type Species } from "../catalogue.js";
import { CellIndex } from "../cell-index.js";
import { OTHER, Tally } from "../census.js";
import { joinCells, splitByReach, traceClusters } from "../clusters.js";
import type { Cluster } from "../envelope.js";
import { sumOfCycles } from "../population-log.js";
import { separate } from "../separation.js";

/** Slower spaceships are counted all the same, by the long way round. */
const COMMON_SHIP_PERIOD = 32;

/**
 * The census of a universe that is at the start of its cycle, whose populations are given. An object
 * counts under its apgcode if it does on the plane just what it does here. Overwrites the universe.
 */
export function boundedCensus(rule: Rule, universe: BoundedUniverse, cycle: Int32Array): Census {
  // Under B0 nothing is finite on the plane.
  if (bearsFromNothing(rule)) return new Map([[OTHER, 1]]);
  const catalogue = catalogueFor(rule);
  const tally = new Tally();
  const period = takeOutShips(catalogue, universe, cycle, tally);
  for (const cluster of traceClusters(universe, period, universe.grid)) {
    const inland = isInland(cluster.bounds, universe.grid);
    if (inland) tally.addObjectsOf(catalogue.recognise(cluster.cells, period));
    else countAtEdge(catalogue, universe, cluster, period, tally);
  }
  return tally.counts;
}

/** Whether no cell that the cluster can affect lies beyond the edge, or across the seam from it. */
function isInland({ left, top, width, height }: Rectangle, grid: BoundedGrid): boolean {
  return left > 0 && top > 0 && left + width < grid.width && top + height < grid.height;
}

/**
 * A spaceship circling a torus makes the period long, and its track links all that it passes. If the
 * rest repeats without the ships, and the populations add up throughout, this counts and removes
 * them. Gives the period of what is left in the universe.
 */
function takeOutShips(
  catalogue: Catalogue,
  universe: BoundedUniverse,
  cycle: Int32Array,
  tally: Tally,
): number {
  const { grid } = universe;
  if (grid.kind === "box" || cycle.length < Math.min(grid.width, grid.height)) return cycle.length;
  const whole = universe.save();
  const ships: Species[] = [];
  const rest = splitByReach(universe.cells(), grid).filter((cells) => {
    const species = catalogue.identify(unwrap(cells, grid), COMMON_SHIP_PERIOD);
    return !(species?.moves && ships.push(species));
  });
  if (ships.length === 0) return cycle.length;

  const shipCycles = ships.map((ship) =>
    Int32Array.from(ship.phases(), (cells) => cells.length / 2),
  );
  universe.load(joinCells(rest));
  const ash = universe.save();
  const ashCycle: number[] = [];
  do {
    ashCycle.push(universe.population);
    universe.advance(1);
  } while (!universe.equals(ash) && ashCycle.length < cycle.length);
  const cycles = [Int32Array.from(ashCycle), ...shipCycles];
  const independent =
    universe.equals(ash) &&
    ships.every((ship) => fitsLoosely(ship, grid)) &&
    cycle.every((population, phase) => population === sumOfCycles(cycles, phase));
  if (!independent) {
    universe.restore(whole);
    return cycle.length;
  }
  for (const ship of ships) tally.addObjectsOf(ship);
  return ashCycle.length;
}

/** Whether the ship stays out of its own reach around the torus. */
function fitsLoosely(ship: Species, grid: BoundedGrid): boolean {
  const sizes = Array.from(ship.phases(), boundsOf);
  return sizes.every(({ width, height }) => width + 2 <= grid.width && height + 2 <= grid.height);
}

function countAtEdge(
  catalogue: Catalogue,
  universe: BoundedUniverse,
  { cells }: Cluster,
  period: number,
  tally: Tally,
): void {
  const { grid } = universe;
  const { rule, lattice } = catalogue;
  const habitat = { rule, grid, neighbourhood: lattice.neighbourhood, universe };
  for (const part of separate(cells, { period, dx: 0, dy: 0 }, habitat)) {
    const unwrapped = unwrap(part, grid);
    const species = catalogue.identify(unwrapped, period);
    universe.load(part);
    if (species && evolvesAlike(species, boundsOf(unwrapped), universe))
      tally.addObjectsOf(species);
    else tally.add(OTHER);
  }
}

/** Whether the universe goes through the species' phases, which start at the given corner. */
function evolvesAlike(
  species: Species,
  { left, top }: Rectangle,
  universe: BoundedUniverse,
): boolean {
  const { grid } = universe;
  const shows = (phase: Cells, dx: number, dy: number): boolean => {
    const live = CellIndex.of(universe.cells());
    for (let i = 0; i < phase.length; i += 2) {
      const [x, y] = [phase[i]! + left + dx, phase[i + 1]! + top + dy];
      if (live.find(wrapX(x, grid), wrapY(y, grid)) < 0) return false;
    }
    return live.size === phase.length / 2;
  };
  for (const phase of species.phases()) {
    if (!shows(phase, 0, 0)) return false;
    universe.advance(1);
  }
  return shows(species.cells, species.orbit.dx, species.orbit.dy);
}

/** Cuts a torus open along the widest gaps between the cells, so that they lie in one piece. */
function unwrap(cells: Cells, grid: BoundedGrid): Cells {
  if (grid.kind === "box") return cells;
  const sides = [grid.width, grid.height];
  const cuts = sides.map((side, axis) => {
    const taken = cells.filter((_, i) => i % 2 === axis).sort();
    const gapBefore = (i: number): number => taken[i]! - (taken[i - 1] ?? taken.at(-1)! - side);
    return taken[
      taken.reduce((widest, _, i) => (gapBefore(i) > gapBefore(widest) ? i : widest), 0)
    ]!;
  });
  return cells.map((value, i) => (value < cuts[i % 2]! ? value + sides[i % 2]! : value));
}
