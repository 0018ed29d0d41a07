import {
  type Census,
  generationsOf,
  lifespanOf,
  type RunResult,
  type Spaceship,
  type Verdict,
} from "../../core/verdict.js";
import type { PopulationLog } from "./population-log.js";

const NONE: readonly never[] = [];

/** Builds a run's result. The log must reach the verdict's last generation. */
export function runResult(
  verdict: Verdict,
  log: PopulationLog,
  cycles: readonly Int32Array[] = [],
  census: Census | null = null,
  spaceships: readonly Spaceship[] = NONE,
): RunResult {
  const generations = generationsOf(verdict);
  const populations = log.view(0, generations + 1);
  const peakGeneration = log.peakGeneration(generations);
  return {
    verdict,
    populations,
    cycles,
    finalPopulation: populations[lifespanOf(verdict) ?? generations]!,
    peakPopulation: populations[peakGeneration]!,
    peakGeneration,
    census,
    growth: null,
    collection: null,
    spaceships,
  };
}
