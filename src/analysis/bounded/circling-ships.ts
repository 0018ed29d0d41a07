import { boundsOf } from "../../core/cells.js";
import type { BoundedGrid } from "../../core/grid.js";
import type { Rule } from "../../core/rule.js";
import { seamsOf } from "../../core/seams.js";
import type { BoundedEngine } from "../../engines/bounded-engine.js";
import type { Catalogue, Species } from "../catalogue.js";
import { Envelope, interactionDistance } from "../envelope.js";
import { findPeriod } from "../find-period.js";
import { sumOfCycles } from "../population-log.js";
import { type Placed, ShapeBuilder } from "../shape.js";
import { boundsOfPlaced, isInland } from "./as-on-plane.js";
import { unfoldings } from "./unfolding.js";

/** Slower and larger spaceships are counted all the same, by the long way round. */
const COMMON_SHIP = { period: 32, population: 1000 };

const envelope = new Envelope();

/**
 * A spaceship that circles a grid makes the period long, and its track links all that it passes. If
 * the rest repeats without the ships, and the populations add up throughout, this removes them from
 * the engine. Gives them, and the period of what is left.
 */
export function takeOutShips(
  catalogue: Catalogue,
  engine: BoundedEngine,
  cycle: Int32Array,
): { ships: Species[]; period: number } {
  const { grid } = engine;
  const { width, height } = grid;
  const none = { ships: [], period: cycle.length };
  if (Object.keys(seamsOf(grid)).length === 0 || cycle.length < Math.min(width, height))
    return none;

  const ships: Species[] = [];
  const rest = new ShapeBuilder();
  engine.forEachStretch(envelope.addFirst);
  envelope.takeClusters(grid, interactionDistance(catalogue.rule), (group) => {
    const ship = shipOf(catalogue, grid, group);
    if (ship) ships.push(ship);
    else group.shape.forEachStretch(rest.add, group.left, group.top);
  });
  if (
    ships.length === 0 ||
    ![...new Set(ships)].every((ship) => fitsLoosely(ship, grid, catalogue.rule))
  )
    return none;

  const whole = engine.save();
  const { shape, left, top } = rest.take();
  engine.load(shape.start(left, top));
  const ash = engine.save();
  const ashCycle: number[] = [];
  const period = findPeriod(cycle.length, {
    step: () => {
      ashCycle.push(engine.population);
      engine.advance(1);
    },
    isBack: () => engine.equals(ash),
  });
  const cycles = [Int32Array.from(ashCycle), ...cyclesOf(ships)];
  const independent =
    period !== null &&
    cycle.every((population, phase) => population === sumOfCycles(cycles, phase));
  if (independent) return { ships, period };
  engine.restore(whole);
  return none;
}

function shipOf(catalogue: Catalogue, grid: BoundedGrid, group: Placed): Species | null {
  if (group.shape.population > COMMON_SHIP.population) return null;
  const [likeliest] = isInland(boundsOfPlaced(group), grid) ? [[group]] : unfoldings(group, grid);
  if (likeliest?.length !== 1) return null;
  const species = catalogue.identify(likeliest[0]!.shape, COMMON_SHIP.period);
  return species?.moves ? species : null;
}

/** Whether the ship stays out of its own reach around the grid. */
function fitsLoosely(ship: Species, grid: BoundedGrid, rule: Rule): boolean {
  const gap = interactionDistance(rule);
  const sizes = Array.from(ship.phases(), (cells) => boundsOf(cells));
  return sizes.every(
    ({ width, height }) => width + gap <= grid.width && height + gap <= grid.height,
  );
}

/** The ships' populations, summed by their periods. */
function cyclesOf(ships: readonly Species[]): Int32Array[] {
  const cycles = new Map<number, Int32Array>();
  for (const ship of ships) {
    const cycle = cycles.get(ship.orbit.period) ?? new Int32Array(ship.orbit.period);
    cycles.set(cycle.length, cycle);
    for (const { generation, population } of ship.walk()) cycle[generation]! += population;
  }
  return [...cycles.values()];
}
