import { hasB0, type Rule } from "../../../core/rule.js";
import type { Census } from "../../../core/verdict.js";
import type { BoundedEngine } from "../../../engines/bounded-engine.js";
import { Envelope, interactionDistance } from "../../cells/envelope.js";
import type { Placed } from "../../cells/shape.js";
import { catalogueFor } from "../catalogue.js";
import { namesOf, ObjectCounts, OTHER } from "../object-counts.js";
import { asOnPlane, identifyLocally, isInterior } from "./as-on-plane.js";
import { removeCirclingShips } from "./circling-ships.js";

/**
 * From this period on, the rotor (the cells that change) is recorded. It speeds up separating
 * clusters of over `LARGE` cells.
 */
const LONG_PERIOD = 8;
const LARGE = 1000;

const envelope = new Envelope();

/**
 * Takes the census of an engine that is at the start of its cycle, whose populations are given. An
 * object counts under its apgcode if it behaves on the plane exactly as it does here. The engine's
 * cells are overwritten.
 */
export function boundedCensus(rule: Rule, engine: BoundedEngine, cycle: Int32Array): Census {
  // Under B0 no pattern on the plane is finite.
  if (hasB0(rule)) return new Map([[OTHER, 1]]);
  const { grid } = engine;
  const catalogue = catalogueFor(rule);
  const objects = new ObjectCounts();
  const { ships, period } = removeCirclingShips(catalogue, engine, cycle);
  for (const ship of ships) objects.addObjectsOf(ship);

  const nameOf = (part: Placed): string => {
    const pattern = asOnPlane(catalogue, grid, part, period);
    return pattern ? namesOf(pattern) : OTHER;
  };
  const count = (part: Placed): void => {
    const pattern = asOnPlane(catalogue, grid, part, period);
    if (pattern) objects.addObjectsOf(pattern);
    else objects.add(OTHER);
  };
  const motion = { period, dx: 0, dy: 0 };
  traceEnvelope(engine, period);
  envelope.takeClusters(grid, interactionDistance(rule), (cells) => {
    const { shape, bounds, rotor } = cells;
    const pattern =
      isInterior(bounds, grid, rule.reach) && !(rotor && shape.population > LARGE)
        ? catalogue.recognise(shape, period)
        : identifyLocally(catalogue, grid, cells, period);
    if (pattern) objects.addObjectsOf(pattern);
    else catalogue.separate({ grid, cells, motion, rotor }, nameOf, count);
  });
  return objects.counts;
}

function traceEnvelope(engine: BoundedEngine, period: number): void {
  engine.forEachStretch(envelope.addFirst);
  if (period === 1) return;
  engine.traceChanges(period - 1, period >= LONG_PERIOD ? envelope.addRotor : envelope.addLater);
}
