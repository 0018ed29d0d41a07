// The three ways in which a run on a bounded grid can end.
import type { RunResult } from "../../core/verdict.js";
import type { BoundedEngine } from "../../engines/bounded-engine.js";
import { boundedCensus } from "../census/bounded/bounded-census.js";
import type { PopulationLog } from "../cycles/population-log.js";
import { runResult } from "../cycles/run-result.js";

export function extinctResult(log: PopulationLog, lifespan: number, census: boolean): RunResult {
  return runResult({ outcome: "extinct", lifespan }, log, [], census ? new Map() : null);
}

/** It has a census if `ash` is given: an engine in the state of the lifespan. */
export function periodicResult(
  log: PopulationLog,
  lifespan: number,
  period: number,
  ash: BoundedEngine | null,
): RunResult {
  const outcome = period === 1 ? "still" : "oscillating";
  const cycle = log.view(lifespan, lifespan + period);
  const census = ash && boundedCensus(ash.rule, ash, cycle);
  return runResult({ outcome, lifespan, period, ships: null }, log, [cycle], census);
}

export function unsettledResult(log: PopulationLog, stoppedAt: number): RunResult {
  return runResult({ outcome: "unsettled", stoppedAt, limit: "max_generations" }, log);
}
