// What is recorded of each run. The columns of runs.csv and summary.csv, their rows, the totals and
// what `expect` may name all follow from this table.

import { measureNamed } from "../analysis/observation/measures/index.js";
import type { Start } from "../core/cells.js";
import type { Grid } from "../core/grid.js";
import { generationsOf, lifespanOf, type RunResult } from "../core/verdict.js";
import { type ConditionFields, isChanceColumn } from "./axes.js";
import type { Value } from "./columns.js";
import type { Method, MethodWithColumns } from "./plan.js";
import type { StartColumn } from "./starts/kind.js";

/** How one run ended. */
export interface Ending {
  readonly result: RunResult;
  readonly grid: Grid;
}

/** What the summaries need of one run. */
export interface ObservedEnding extends Ending {
  /** The mean of each observed measure. */
  readonly observed: readonly Value[];
}

/** All that is known of one run. */
export interface Trial extends ObservedEnding {
  readonly fields: ConditionFields;
  /** The run's place in its condition, from 0. */
  readonly index: number;
  readonly start: Start;
}

export type Statistic = "mean" | "sd" | "ci_low" | "ci_high" | "min" | "median" | "p90" | "max";

export interface RunMeasure<Source = Trial> {
  readonly text?: true;
  /** Null is an empty field. */
  of(source: Source): Value;
  /** summary.csv has a column `<name>_<statistic>` for each of these. */
  readonly summary?: readonly Statistic[];
  /** This measure is the named one divided by the grid's area, and so uses that one's totals. */
  readonly perCell?: string;
}

export function areaOf(grid: Grid): number | null {
  return grid.kind === "plane" ? null : grid.width * grid.height;
}

/**
 * Whether an observed measure that lacks a value lacks it because a run exploded. The other causes
 * are that generation 0 has no births or deaths, and that a script may return null at any time.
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

/** The measures of every experiment, in the order of their columns. */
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

export type NamedMeasure<Source = Trial> = readonly [name: string, measure: RunMeasure<Source>];

/** The settings that decide which columns an experiment's tables have. */
export type Layout = Pick<MethodWithColumns, "extraAxes" | "startColumns" | "observe" | "perturb">;

/** The mean of each observed measure over a run. */
export function observedMeasuresOf({
  observe,
}: Pick<Method, "observe">): NamedMeasure<ObservedEnding>[] {
  return (observe?.measures ?? []).map((name, i) => {
    const summary = ["mean", "sd", "ci_low", "ci_high"] as const;
    const perCell = name === "density" ? { perCell: "observed_population" } : {};
    return [`observed_${name}`, { of: ({ observed }) => observed[i]!, summary, ...perCell }];
  });
}

/** The measures that summary.csv summarizes, in the order of their totals. */
export function summarizedMeasuresOf(
  method: Pick<Method, "observe">,
): NamedMeasure<ObservedEnding>[] {
  const all: NamedMeasure<ObservedEnding>[] = Object.entries(VERDICT_MEASURES);
  return [...all, ...observedMeasuresOf(method)].filter(([, { summary }]) => summary);
}

const SOUP_STATES: NamedMeasure = [
  "soup_states",
  { of: ({ fields }) => fields.soup_states ?? null },
];

/** The columns of runs.csv from `outcome` on, for a start that has the columns `own`. */
export function runMeasuresOf(layout: Layout, own: readonly StartColumn[]): NamedMeasure[] {
  const chances = (layout.extraAxes ?? [])
    .filter(isChanceColumn)
    .map((column): NamedMeasure => [column, { of: ({ fields }) => fields[column]! }]);
  const ofStarts = layout.startColumns.map(
    (name): NamedMeasure => [
      name,
      own.find((column) => column.name === name) ?? { of: () => null },
    ],
  );
  // No released column may move. `cells` was released ahead of the observed columns, and any later
  // column of a start must follow them.
  return [
    ...Object.entries(VERDICT_MEASURES),
    ...chances,
    ...ofStarts.filter(([name]) => name === "cells"),
    ...observedMeasuresOf(layout),
    ...ofStarts.filter(([name]) => name !== "cells"),
    ...(layout.extraAxes?.includes("soup_states") ? [SOUP_STATES] : []),
  ];
}
