// Turns a proved ending into a run's result, which depends on whether the run settled within its
// limits.
import { type Census, generationsOf, type RunResult, type Verdict } from "../../core/verdict.js";
import type { RunOptions } from "../analyzer.js";
import type { Catalogue, PeriodicPattern } from "../census/catalogue.js";
import { ObjectCounts } from "../census/object-counts.js";
import { exactLcm, lcm } from "../cycles/arithmetic.js";
import { runResult } from "../cycles/run-result.js";
import type { LongPeriodEnding } from "./collection.js";
import type { Ending } from "./ending.js";
import type { LimitTracker } from "./limit-tracker.js";

export function resultOfEnding(
  ending: Ending,
  lifespan: number,
  tracker: LimitTracker,
  catalogue: Catalogue,
  options: RunOptions,
): RunResult {
  const { log } = tracker;
  const ships = shipsOf(ending);
  const verdict = verdictOf(ending, ships, lifespan);
  const cycles = ending.cyclesFrom(lifespan);
  // The common period of several ships may end after the last generation that was stepped.
  tracker.extendLog(cycles, lifespan, generationsOf(verdict));
  if (generationsOf(verdict) <= tracker.deadline) {
    if (!options.census) return runResult(verdict, log, cycles);
    return runResult(verdict, log, cycles, censusOf(ending, catalogue), ships);
  }
  const period = exactLcm(
    ending.hasAsh ? [ending.ashPeriod] : ships.map(({ motion }) => motion.period),
  );
  if (period <= tracker.deadline || lifespan > tracker.deadline || !tracker.isLimitedByGenerations)
    return runResult(tracker.verdict, log);
  return resultOfCollection(
    period,
    options.census ? censusOf(ending, catalogue) : null,
    ships,
    tracker,
  );
}

export function resultOfLongPeriod(
  { period, parts, cycles }: LongPeriodEnding,
  tracker: LimitTracker,
  options: RunOptions,
): RunResult {
  tracker.extendLog(cycles, 0, Infinity);
  if (!tracker.isLimitedByGenerations) return runResult(tracker.verdict, tracker.log);
  if (!options.census) return resultOfCollection(period, null, [], tracker);
  const objects = new ObjectCounts();
  for (const pattern of parts) objects.addObjectsOf(pattern);
  const ships = parts.filter(({ moves }) => moves).flatMap((pattern) => pattern.objects);
  return resultOfCollection(period, objects.counts, ships, tracker);
}

function resultOfCollection(
  period: bigint,
  census: Census | null,
  ships: readonly PeriodicPattern[],
  { verdict, log }: LimitTracker,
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
  for (const { pattern } of ships) objects.addObjectsOf(pattern);
  return objects.counts;
}

function shipsOf({ ships }: Ending): PeriodicPattern[] {
  const objects: PeriodicPattern[] = [];
  for (const { pattern } of ships) for (const object of pattern.objects) objects.push(object);
  return objects;
}

function verdictOf(
  ending: Ending,
  spaceships: readonly PeriodicPattern[],
  lifespan: number,
): Verdict {
  const ships = spaceships.length;
  if (ending.hasAsh) {
    const period = ending.ashPeriod;
    return { outcome: period === 1 ? "still" : "oscillating", lifespan, period, ships };
  }
  if (ships === 0) return { outcome: "extinct", lifespan };
  const motions = spaceships.map(({ motion }) => motion);
  const period = lcm(motions.map((motion) => motion.period));
  const shifts = motions.map(({ dx, dy, period: own }) => ({
    dx: dx * (period / own),
    dy: dy * (period / own),
  }));
  const shareVelocity = shifts.every(({ dx, dy }) => dx === shifts[0]!.dx && dy === shifts[0]!.dy);
  return { outcome: "moving", lifespan, period, ships, shift: shareVelocity ? shifts[0]! : null };
}
