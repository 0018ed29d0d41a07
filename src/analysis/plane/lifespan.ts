import type { Snapshot } from "../../engines/engine.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import type { Checkpoints } from "../cycles/checkpoints.js";
import { type PopulationLog, sumOfCycles } from "../cycles/population-log.js";
import type { Ending } from "./ending.js";
import type { Ship } from "./ship.js";

export interface PlaneCheckpoint {
  readonly generation: number;
  readonly snapshot: Snapshot;
  readonly detached: readonly Ship[];
}

export interface History {
  readonly log: PopulationLog;
  readonly checkpoints: Checkpoints<PlaneCheckpoint>;
}

/**
 * Finds the first generation from which the run has exactly the cells that its ending predicts.
 * That is no earlier than the generation from which their populations agree, so the run is replayed
 * from there.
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

  // A ship that was detached the whole time is the same in the run and in the ending, so both leave
  // it out.
  const { generation: start, snapshot, detached } = checkpoints.latestUpTo(lifespan);
  const onPlane = ending.ships.filter((ship) => !detached.includes(ship));
  replay.restore(snapshot);
  for (const ship of detached) if (!ending.ships.includes(ship)) ship.toggleOn(replay, start);

  // Once the run equals the prediction, the two can differ again only during an encounter.
  let settled = lifespan;
  const compare = (first: number, last: number): void => {
    replay.advance(first - replay.generation);
    for (let generation = first; generation < ending.since; generation++) {
      if (!ending.matches(replay, onPlane, generation)) settled = generation + 1;
      else if (generation > last) return;
      replay.advance(1);
    }
  };
  compare(lifespan, -1);
  for (const { first, last } of ending.encounters(onPlane, settled)) {
    if (first >= ending.since) break;
    if (last >= replay.generation) compare(Math.max(first, replay.generation), last);
  }
  return settled;
}
