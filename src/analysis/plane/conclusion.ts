// From a proved ending to a run's result, which depends on whether it came within the limits.
import { type Census, generationsOf, type RunResult, type Verdict } from "../../core/verdict.js";
import type { RunOptions } from "../analyzer.js";
import { exactLcm, lcm } from "../arithmetic.js";
import type { Catalogue, Species } from "../catalogue.js";
import { ObjectCounts } from "../census.js";
import { runResult } from "../run-result.js";
import type { SlowEnding } from "./collection.js";
import type { Ending } from "./ending.js";
import type { Horizon } from "./horizon.js";

export function resultOfEnding(
  ending: Ending,
  lifespan: number,
  horizon: Horizon,
  catalogue: Catalogue,
  options: RunOptions,
): RunResult {
  const { log } = horizon;
  const ships = shipsOf(ending);
  const verdict = verdictOf(ending, ships, lifespan);
  const cycles = ending.cyclesFrom(lifespan);
  // Ships of several periods may come round together only after the proof was found.
  horizon.foretell(cycles, lifespan, generationsOf(verdict));
  if (generationsOf(verdict) <= horizon.deadline) {
    if (!options.census) return runResult(verdict, log, cycles);
    return runResult(verdict, log, cycles, censusOf(ending, catalogue), ships);
  }
  const period = exactLcm(
    ending.hasAsh ? [ending.ashPeriod] : ships.map(({ orbit }) => orbit.period),
  );
  if (period <= horizon.deadline || lifespan > horizon.deadline || !horizon.isOutOfTime)
    return runResult(horizon.verdict, log);
  return resultOfCollection(
    period,
    options.census ? censusOf(ending, catalogue) : null,
    ships,
    horizon,
  );
}

export function resultOfSlowEnding(
  { period, parts, cycles }: SlowEnding,
  horizon: Horizon,
  options: RunOptions,
): RunResult {
  horizon.foretell(cycles, 0, Infinity);
  if (!horizon.isOutOfTime) return runResult(horizon.verdict, horizon.log);
  if (!options.census) return resultOfCollection(period, null, [], horizon);
  const objects = new ObjectCounts();
  for (const species of parts) objects.addObjectsOf(species);
  const ships = parts.filter(({ moves }) => moves).flatMap((species) => species.objects);
  return resultOfCollection(period, objects.counts, ships, horizon);
}

function resultOfCollection(
  period: bigint,
  census: Census | null,
  ships: readonly Species[],
  { verdict, log }: Horizon,
): RunResult {
  return {
    ...runResult(verdict, log),
    collection: { period, census },
    spaceships: census ? ships : [],
  };
}

function censusOf({ clusters, ashPeriod, ships }: Ending, catalogue: Catalogue): Census {
  const objects = new ObjectCounts();
  for (const { shape } of clusters) objects.addObjectsOf(catalogue.recognise(shape, ashPeriod));
  for (const { species } of ships) objects.addObjectsOf(species);
  return objects.counts;
}

function shipsOf({ ships }: Ending): Species[] {
  const objects: Species[] = [];
  for (const { species } of ships) for (const object of species.objects) objects.push(object);
  return objects;
}

function verdictOf(ending: Ending, spaceships: readonly Species[], lifespan: number): Verdict {
  const ships = spaceships.length;
  if (ending.hasAsh) {
    const period = ending.ashPeriod;
    return { outcome: period === 1 ? "still" : "oscillating", lifespan, period, ships };
  }
  if (ships === 0) return { outcome: "extinct", lifespan };
  const orbits = spaceships.map(({ orbit }) => orbit);
  const period = lcm(orbits.map((orbit) => orbit.period));
  const shifts = orbits.map(({ dx, dy, period: own }) => ({
    dx: dx * (period / own),
    dy: dy * (period / own),
  }));
  const shared = shifts.every(({ dx, dy }) => dx === shifts[0]!.dx && dy === shifts[0]!.dy);
  return { outcome: "moving", lifespan, period, ships, shift: shared ? shifts[0]! : null };
}
