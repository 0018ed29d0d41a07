// One pattern on this thread, with no plan and no folder.
import { analyzerFor } from "../analysis/analyzer.js";
import { type Traits, traitsOf } from "../analysis/traits.js";
import type { ConditionFields } from "../experiment/runs.js";
import { gridName } from "../life/grid.js";
import { lifespanOf, type RunLimits, type RunResult } from "../life/verdict.js";
import { roundFraction } from "../results/csv.js";
import { type RunFields, runFields } from "../results/run-row.js";
import type { PlacedPattern } from "../sources/placed.js";

export interface Analysis {
  readonly pattern: PlacedPattern;
  readonly result: RunResult;
  /** By count falling, then apgcode. Null unless the pattern settled. */
  readonly census: readonly (readonly [apgcode: string, count: number])[] | null;
  readonly traits: Traits | null;
}

/** The columns of runs.csv, then the census and the traits. Null is an empty field. */
export interface PatternRecord extends ConditionFields, RunFields {
  readonly run: number;
  readonly soup_id: string | null;
  readonly census: Readonly<Record<string, number>> | null;
  readonly apgcode: string | null;
  readonly speed: string | null;
  readonly heat: number | null;
  readonly volatility: number | null;
}

export function analyze(pattern: PlacedPattern, limits: RunLimits): Analysis {
  const { rule, grid, cells } = pattern;
  const result = analyzerFor(rule, grid).run(cells, limits, { census: true });
  const census =
    result.census && [...result.census].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
  const { verdict } = result;
  const isPeriodic = grid.kind === "plane" && "period" in verdict && lifespanOf(verdict) === 0;
  const isSingle = census?.length === 1 && census[0]![1] === 1;
  const traits = isPeriodic && isSingle ? traitsOf(rule, cells, verdict.period) : null;
  return { pattern, result, census, traits };
}

export function toRecord(
  { pattern, result, census, traits }: Analysis,
  run: number,
): PatternRecord {
  return {
    run,
    condition: run,
    pattern: pattern.name,
    rule: pattern.rule.name,
    grid: gridName(pattern.grid),
    soup_size: null,
    density: null,
    symmetry: null,
    soup_id: null,
    ...runFields(result, pattern.grid),
    census: census && Object.fromEntries(census),
    apgcode: traits?.apgcode ?? null,
    speed: traits?.speed ?? null,
    heat: traits && roundFraction(traits.heat),
    volatility: traits && roundFraction(traits.volatility),
  };
}
