import { boundsOf } from "../../../core/cells.js";
import type { BoundedGrid } from "../../../core/grid.js";
import type { Rule } from "../../../core/rule.js";
import { seamsOf } from "../../../core/seams.js";
import type { BoundedEngine } from "../../../engines/bounded-engine.js";
import { Envelope, interactionDistance } from "../../cells/envelope.js";
import { type Placed, ShapeBuilder } from "../../cells/shape.js";
import { findPeriod } from "../../cycles/find-period.js";
import { sumOfCycles } from "../../cycles/population-log.js";
import type { Catalogue, PeriodicPattern } from "../catalogue.js";
import { boundsOfPlaced, isInterior } from "./as-on-plane.js";
import { unfoldings } from "./unfolding.js";

/** Ships with a longer period or more cells are still counted, by the slower general method. */
const COMMON_SHIP = { period: 32, population: 1000 };

const envelope = new Envelope();

/**
 * Removes the ships that circle a grid from the engine. Such a ship makes the period long, and its
 * track joins everything that it passes into one cluster. They are removed only if the rest repeats
 * without them and the populations add up in every phase. Gives the ships, and the period of what
 * is left.
 */
export function removeCirclingShips(
  catalogue: Catalogue,
  engine: BoundedEngine,
  cycle: Int32Array,
): { ships: PeriodicPattern[]; period: number } {
  const { grid } = engine;
  const { width, height } = grid;
  const none = { ships: [], period: cycle.length };
  if (Object.keys(seamsOf(grid)).length === 0 || cycle.length < Math.min(width, height))
    return none;

  const ships: PeriodicPattern[] = [];
  const rest = new ShapeBuilder();
  engine.forEachStretch(envelope.addFirst);
  envelope.takeClusters(grid, interactionDistance(catalogue.rule), (group) => {
    const ship = shipOf(catalogue, grid, group);
    if (ship) ships.push(ship);
    else group.shape.forEachStretch(rest.add, group.left, group.top);
  });
  if (
    ships.length === 0 ||
    ![...new Set(ships)].every((ship) => fitsGrid(ship, grid, catalogue.rule))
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

function shipOf(catalogue: Catalogue, grid: BoundedGrid, group: Placed): PeriodicPattern | null {
  if (group.shape.population > COMMON_SHIP.population) return null;
  const [likeliest] = isInterior(boundsOfPlaced(group), grid) ? [[group]] : unfoldings(group, grid);
  if (likeliest?.length !== 1) return null;
  const pattern = catalogue.identify(likeliest[0]!.shape, COMMON_SHIP.period);
  return pattern?.moves ? pattern : null;
}

/** Whether the grid is large enough that the ship never interacts with itself across a seam. */
function fitsGrid(ship: PeriodicPattern, grid: BoundedGrid, rule: Rule): boolean {
  const gap = interactionDistance(rule);
  const sizes = Array.from(ship.phases(), (cells) => boundsOf(cells));
  return sizes.every(
    ({ width, height }) => width + gap <= grid.width && height + gap <= grid.height,
  );
}

/** Gives the ships' populations, as one cycle for each period. */
function cyclesOf(ships: readonly PeriodicPattern[]): Int32Array[] {
  const cycles = new Map<number, Int32Array>();
  for (const ship of ships) {
    const cycle = cycles.get(ship.motion.period) ?? new Int32Array(ship.motion.period);
    cycles.set(cycle.length, cycle);
    for (const { generation, population } of ship.walk()) cycle[generation]! += population;
  }
  return [...cycles.values()];
}
