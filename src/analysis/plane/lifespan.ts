import type { Snapshot } from "../../engines/engine.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import type { Checkpoints } from "../checkpoints.js";
import { type PopulationLog, sumOfCycles } from "../population-log.js";
import type { Ending } from "./ending.js";
import type { Ship } from "./ship.js";

export interface PlaneCheckpoint {
  readonly generation: number;
  readonly snapshot: Snapshot;
  readonly parked: readonly Ship[];
}

export interface History {
  readonly log: PopulationLog;
  readonly checkpoints: Checkpoints<PlaneCheckpoint>;
}

/**
 * The first generation from which the run is its ending, cell for cell. The populations agree from
 * some generation on, which is the earliest that it can be. From there the run is replayed.
 */
export function findLifespan(
  ending: Ending,
  { log, checkpoints }: History,
  replay: PlaneEngine,
): number {
  const cycles = ending.cyclesFrom(0);
  let lifespan = ending.since;
  while (lifespan > 0 && log.values[lifespan - 1] === sumOfCycles(cycles, lifespan - 1)) lifespan--;
  if (log.values[lifespan] === 0) return lifespan;

  // A ship that was parked all along is the same in the run and in the ending: both leave it out.
  const { generation: start, snapshot, parked } = checkpoints.latestUpTo(lifespan);
  const flying = ending.ships.filter((ship) => !parked.includes(ship));
  replay.restore(snapshot);
  for (const ship of parked) if (!ending.ships.includes(ship)) ship.toggleOn(replay, start);

  // Once equal, the two can part only during an encounter, which the ending passes through unharmed.
  let settled = lifespan;
  const follow = (first: number, last: number): void => {
    replay.advance(first - replay.generation);
    for (let generation = first; generation < ending.since; generation++) {
      if (!ending.isShownBy(replay, flying, generation)) settled = generation + 1;
      else if (generation > last) return;
      replay.advance(1);
    }
  };
  follow(lifespan, -1);
  for (const { first, last } of ending.encounters(flying, settled)) {
    if (first >= ending.since) break;
    if (last >= replay.generation) follow(Math.max(first, replay.generation), last);
  }
  return settled;
}
