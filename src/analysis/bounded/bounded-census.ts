import { hasB0, type Rule } from "../../core/rule.js";
import type { Census } from "../../core/verdict.js";
import type { BoundedEngine } from "../../engines/bounded-engine.js";
import { catalogueFor } from "../catalogue.js";
import { namesOf, ObjectCounts, OTHER } from "../census.js";
import { Envelope, interactionDistance } from "../envelope.js";
import { separate } from "../separation.js";
import type { Placed } from "../shape.js";
import { asOnPlane, isInland, withRoomToSpare } from "./as-on-plane.js";
import { takeOutShips } from "./circling-ships.js";

/** From this period on it pays to know the rotor, and past so many cells an inland cluster uses it. */
const LONG_PERIOD = 8;
const LARGE = 1000;

const envelope = new Envelope();

/**
 * The census of an engine that is at the start of its cycle, whose populations are given. An object
 * counts under its apgcode if it does on the plane just what it does here. Overwrites the engine.
 */
export function boundedCensus(rule: Rule, engine: BoundedEngine, cycle: Int32Array): Census {
  // Under B0 nothing is finite on the plane.
  if (hasB0(rule)) return new Map([[OTHER, 1]]);
  const { grid } = engine;
  const catalogue = catalogueFor(rule);
  const objects = new ObjectCounts();
  const { ships, period } = takeOutShips(catalogue, engine, cycle);
  for (const ship of ships) objects.addObjectsOf(ship);

  const nameOf = (part: Placed): string => {
    const species = asOnPlane(catalogue, grid, part, period);
    return species ? namesOf(species) : OTHER;
  };
  const count = (part: Placed): void => {
    const species = asOnPlane(catalogue, grid, part, period);
    if (species) objects.addObjectsOf(species);
    else objects.add(OTHER);
  };
  const { lattice } = catalogue;
  const orbit = { period, dx: 0, dy: 0 };
  traceEnvelope(engine, period);
  envelope.takeClusters(grid, interactionDistance(rule), (cells) => {
    const { shape, bounds, rotor } = cells;
    const species =
      isInland(bounds, grid) && !(rotor && shape.population > LARGE)
        ? catalogue.recognise(shape, period)
        : withRoomToSpare(catalogue, grid, cells, period);
    if (species) objects.addObjectsOf(species);
    else separate({ rule, lattice, grid, cells, orbit, rotor }, nameOf, count);
  });
  return objects.counts;
}

function traceEnvelope(engine: BoundedEngine, period: number): void {
  engine.forEachStretch(envelope.addFirst);
  if (period === 1) return;
  engine.traceChanges(period - 1, period >= LONG_PERIOD ? envelope.addRotor : envelope.addLater);
}
