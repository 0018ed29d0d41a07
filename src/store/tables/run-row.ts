// Converts between a run's result and its fields in runs.csv.
import type { Grid } from "../../core/grid.js";
import { roundFraction } from "../../core/support/rounding.js";
import {
  populationLimit,
  type RunLimits,
  type RunResult,
  type Verdict,
} from "../../core/verdict.js";
import { type RunFields, VERDICT_MEASURES } from "../../experiment/measures.js";
import type { Value } from "./csv.js";

export type { RunFields };

const MEASURES = Object.entries(VERDICT_MEASURES);

/** A result's fields, rounded as runs.csv holds them. */
export function runFields(result: RunResult, grid: Grid): RunFields {
  const fields: Record<string, Value> = {};
  for (const [name, measure] of MEASURES) {
    const value = measure.of({ result, grid });
    fields[name] = typeof value === "number" ? roundFraction(value) : value;
  }
  return fields as RunFields;
}

/** The verdict that a row of runs.csv records. */
export function verdictOfRow(row: Readonly<Record<string, Value>>, limits: RunLimits): Verdict {
  const { outcome, lifespan, period, dx, dy, ships, generations } = row as RunFields;
  switch (outcome) {
    case "extinct":
      return { outcome, lifespan: lifespan! };
    case "still":
    case "oscillating":
      return { outcome, lifespan: lifespan!, period: period!, ships };
    case "moving": {
      const shift = dx === null || dy === null ? null : { dx, dy };
      return { outcome, lifespan: lifespan!, period: period!, ships: ships!, shift };
    }
    case "growing":
      return { outcome, period: period!, stoppedAt: generations };
    case "unsettled": {
      const limit = populationLimit(limits, row.initial_population as number);
      const isOverLimit = row.grid === "plane" && (row.final_population as number) > limit;
      return {
        outcome,
        stoppedAt: generations,
        limit: isOverLimit ? "max_population" : "max_generations",
      };
    }
  }
}
