// What `analyze` and the API report of one pattern.
import type { Analysis, ShipCount } from "../../analysis/pattern-analysis.js";
import { gridName } from "../../core/grid.js";
import { roundFraction } from "../../core/support/rounding.js";
import type { GrowthSource } from "../../core/verdict.js";
import { type ConditionFields, ruleInTables } from "../../experiment/axes.js";
import { type RunFields, runFields } from "./run-row.js";

type CensusRecord = Readonly<Record<string, number>>;

/** The columns of runs.csv, then the keys in docs/guides/analyzing.md. Null is an empty field. */
export interface PatternRecord extends ConditionFields, RunFields {
  readonly run: number;
  readonly soup_id: string | null;
  readonly census: CensusRecord | null;
  readonly apgcode: string | null;
  readonly speed: string | null;
  readonly heat: number | null;
  readonly volatility: number | null;
  readonly mod: number | null;
  readonly velocity: string | null;
  readonly min_population: number | null;
  readonly max_population: number | null;
  readonly box_width: number | null;
  readonly box_height: number | null;
  readonly min_rule: string | null;
  readonly max_rule: string | null;
  readonly growth: readonly GrowthSource[] | null;
  readonly spaceships: readonly ShipCount[] | null;
  /** A period past 2^53 is rounded to the nearest double. */
  readonly collection: { readonly period: number; readonly census: CensusRecord | null } | null;
}

export function toRecord(
  { pattern, result, census, collection, spaceships, apgcode, traits }: Analysis,
  run: number,
  condition: number = run,
): PatternRecord {
  return {
    run,
    condition,
    pattern: pattern.name,
    rule: ruleInTables(pattern.rule.name),
    grid: gridName(pattern.grid),
    soup_size: null,
    density: null,
    symmetry: null,
    soup_id: null,
    ...runFields(result, pattern.grid),
    census: census && Object.fromEntries(census),
    apgcode,
    speed: traits?.speed ?? null,
    heat: traits && roundFraction(traits.heat),
    volatility: traits && roundFraction(traits.volatility),
    mod: traits?.mod ?? null,
    velocity: traits?.velocity ?? null,
    min_population: traits?.minPopulation ?? null,
    max_population: traits?.maxPopulation ?? null,
    box_width: traits?.box?.width ?? null,
    box_height: traits?.box?.height ?? null,
    min_rule: traits?.rules ? ruleInTables(traits.rules.min) : null,
    max_rule: traits?.rules ? ruleInTables(traits.rules.max) : null,
    growth: result.growth,
    spaceships,
    collection: collection && {
      period: Number(collection.period),
      census: collection.census && Object.fromEntries(collection.census),
    },
  };
}
