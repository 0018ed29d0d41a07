// What is recorded of each run. The columns of runs.csv and summary.csv, their rows, the totals and
// what `expect` may name all follow from this table.

import { measureNamed } from "../analysis/observation/measures/index.js";
import type { Bitmap } from "../core/cells.js";
import type { Grid } from "../core/grid.js";
import { generationsOf, lifespanOf, type RunResult } from "../core/verdict.js";
import { memberRle } from "../formats/member-rle.js";
import { CHANCE_AXES, type ConditionFields } from "./axes.js";
import type { Value } from "./columns.js";
import type { Method } from "./plan.js";

/** How one run ended. */
export interface Ending {
  readonly result: RunResult;
  readonly grid: Grid;
}

/** All that is known of one run. */
export interface Trial extends Ending {
  readonly fields: ConditionFields;
  /** The start, if it is a member of a family. */
  readonly member: Bitmap | null;
  /** Each observed measure's mean. */
  readonly observed: readonly Value[];
}

export type Statistic = "mean" | "sd" | "ci_low" | "ci_high" | "min" | "median" | "p90" | "max";

export interface RunMeasure<Source = Trial> {
  readonly text?: true;
  /** Null is an empty field. */
  of(source: Source): Value;
  /** summary.csv has `<name>_<statistic>` for each, over the runs that have a value. */
  readonly summary?: readonly Statistic[];
  /** The measure that this one is over a bounded grid's area, whose totals serve for both. */
  readonly perCell?: string;
}

export function areaOf(grid: Grid): number | null {
  return grid.kind === "plane" ? null : grid.width * grid.height;
}

/**
 * Whether an observed measure that lacks a value lacks it because a run exploded. The other causes
 * are that generation 0 has no births or deaths, and that a script may return null as it pleases.
 */
export function isLostToExplosion(name: string, generation: number, isOverLimit: boolean): boolean {
  const builtIn = measureNamed(name);
  return builtIn ? generation > 0 || !builtIn.needsPrevious : isOverLimit;
}

function shiftOf({ result: { verdict } }: Ending): { dx: number; dy: number } | null {
  return verdict.outcome === "moving" ? verdict.shift : null;
}

function shipsOf({ result: { verdict }, grid }: Ending): number | null {
  if ("ships" in verdict) return verdict.ships;
  return verdict.outcome === "extinct" && grid.kind === "plane" ? 0 : null;
}

function finalDensityOf({ result, grid }: Ending): number | null {
  const area = areaOf(grid);
  return area && result.finalPopulation / area;
}

/** Those of every experiment, in the order of their columns. */
export const VERDICT_MEASURES = {
  outcome: { text: true, of: ({ result }) => result.verdict.outcome },
  lifespan: {
    of: ({ result }) => lifespanOf(result.verdict),
    summary: ["mean", "sd", "ci_low", "ci_high", "min", "median", "p90", "max"],
  },
  period: { of: ({ result: { verdict } }) => ("period" in verdict ? verdict.period : null) },
  dx: { of: (trial) => shiftOf(trial)?.dx ?? null },
  dy: { of: (trial) => shiftOf(trial)?.dy ?? null },
  ships: { of: shipsOf },
  generations: { of: ({ result }) => generationsOf(result.verdict) },
  initial_population: { of: ({ result }) => result.populations[0]! },
  final_population: { of: ({ result }) => result.finalPopulation, summary: ["mean", "sd"] },
  final_density: {
    of: finalDensityOf,
    summary: ["mean", "ci_low", "ci_high"],
    perCell: "final_population",
  },
  peak_population: { of: ({ result }) => result.peakPopulation },
  peak_generation: { of: ({ result }) => result.peakGeneration },
} as const satisfies Record<string, RunMeasure<Ending>>;

type Measures = typeof VERDICT_MEASURES;

/** The columns of runs.csv that say how a run went, rather than which run it was. */
export type RunFields = { readonly [Name in keyof Measures]: ReturnType<Measures[Name]["of"]> };

export type StatisticColumn = {
  [Name in keyof Measures]: Measures[Name] extends { summary: readonly (infer S extends string)[] }
    ? `${Name}_${S}`
    : never;
}[keyof Measures];

export type NamedMeasure = readonly [name: string, measure: RunMeasure];

/** Those of an experiment, in the order of their columns. */
export function runMeasuresOf(method: Pick<Method, "optionalColumns" | "observe">): NamedMeasure[] {
  const optional: NamedMeasure[] = [
    ...CHANCE_AXES.map(
      ({ column }): NamedMeasure => [column, { of: ({ fields }) => fields[column]! }],
    ),
    ["cells", { text: true, of: ({ member }) => member && memberRle(member) }],
  ];
  const observed = (method.observe?.measures ?? []).map((name, i): NamedMeasure => {
    const summary = ["mean", "sd", "ci_low", "ci_high"] as const;
    const perCell = name === "density" ? { perCell: "observed_population" } : {};
    return [`observed_${name}`, { of: ({ observed }) => observed[i]!, summary, ...perCell }];
  });
  return [
    ...Object.entries(VERDICT_MEASURES),
    ...optional.filter(([name]) => method.optionalColumns?.includes(name)),
    ...observed,
  ];
}
