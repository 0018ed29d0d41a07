// The result tables and their columns. Scripts rely on them, so a release may add columns at the
// end, and only where a config asks for them, but never renames or moves one.
import { MEASURES } from "../analysis/observation/measures/index.js";
import { AXES, CHANCE_AXES, type ConditionFields } from "./axes.js";
import {
  type NamedMeasure,
  type RunFields,
  runMeasuresOf,
  type StatisticColumn,
} from "./measures.js";
import type { Method } from "./plan.js";

/** A whole number past 2^53 is the string of its digits. */
export type Value = string | number | null;

export const CONDITION_COLUMNS = [
  "condition",
  "pattern",
  "rule",
  "grid",
  "soup_size",
  "density",
  "symmetry",
] as const;

/** Condition columns that only some experiments have. */
export const OPTIONAL_AXES = [...CHANCE_AXES.map(({ column }) => column), "lambda"] as const;

export const OPTIONAL_COLUMNS = [...OPTIONAL_AXES, "cells"] as const;

export const OUTCOMES = [
  "extinct",
  "still",
  "oscillating",
  "moving",
  "growing",
  "unsettled",
] as const;

const AVALANCHE_MEASURES = [
  "flip",
  "x",
  "y",
  "outcome",
  "duration",
  "period",
  "size",
  "damage",
  "final_population",
] as const;

function statisticsOf(measures: readonly NamedMeasure[]): StatisticColumn[] {
  return measures.flatMap(([name, { summary = [] }]) => [
    ...summary.map((statistic) => `${name}_${statistic}` as StatisticColumn),
    ...(name === "lifespan" ? ["longest_run" as StatisticColumn] : []),
  ]);
}

const VERDICTS = runMeasuresOf({});

/** What every experiment with that table has, by the name of its file without `.csv`. */
export const COLUMNS = {
  runs: [
    "run",
    ...CONDITION_COLUMNS,
    "soup_id",
    ...VERDICTS.map(([name]) => name as keyof RunFields),
  ],
  summary: [
    ...CONDITION_COLUMNS,
    "runs",
    ...OUTCOMES,
    ...(statisticsOf(VERDICTS) as (StatisticColumn | "longest_run")[]),
  ],
  series: ["run", "condition", "generation", "population"],
  "series-summary": [
    "condition",
    "generation",
    "runs",
    "population_mean",
    "population_sd",
    "population_min",
    "population_max",
    "active_share",
  ],
  census: ["condition", "apgcode", "name", "count", "share", "per_run", "first_run"],
  growth: ["condition", "apgcode", "kind", "period", "velocity", "count", "first_run"],
  observations: ["run", "condition", "generation"],
  "observations-summary": ["condition", "generation", "runs"],
  avalanches: ["run", "condition", ...AVALANCHE_MEASURES],
} as const;

export type Table = keyof typeof COLUMNS;
export type Column<T extends Table = Table> = (typeof COLUMNS)[T][number];

export const TABLES = Object.keys(COLUMNS) as readonly Table[];

/** Those that `expect` looks in, for a column that several have in this order. */
export const CHECKED_TABLES = [
  "runs",
  "summary",
  "census",
  "growth",
  "observations-summary",
  "observations",
  "avalanches",
] as const satisfies readonly Table[];

export type CheckedTable = (typeof CHECKED_TABLES)[number];

/** The key of a config that each table needs, if it needs one. */
export const TABLE_KEYS: Readonly<Partial<Record<Table, keyof Method>>> = {
  series: "series",
  "series-summary": "series",
  census: "census",
  growth: "census",
  observations: "observe",
  "observations-summary": "observe",
  avalanches: "perturb",
};

export function hasTable(method: Method, table: Table): boolean {
  const key = TABLE_KEYS[table];
  return key === undefined || Boolean(method[key]);
}

type Features = Pick<Method, "optionalColumns" | "observe" | "perturb">;

/** The tables that end with the condition columns, so that each can be read by itself. */
const SELF_DESCRIBING: readonly Table[] = [
  "series-summary",
  "observations-summary",
  "census",
  "growth",
];

export function columnsOf(method: Features, table: Table): string[] {
  const last = SELF_DESCRIBING.includes(table) ? describingColumnsOf(method) : [];
  return [...ownColumnsOf(method, table), ...last];
}

/** A table's columns without the condition columns at its end. */
export function ownColumnsOf(method: Features, table: Table): string[] {
  return [...COLUMNS[table], ...furtherColumns(method, table)];
}

function furtherColumns(method: Features, table: Table): readonly string[] {
  const observed = method.observe?.measures ?? [];
  const measures = runMeasuresOf(method).slice(VERDICTS.length);
  switch (table) {
    case "runs":
      return measures.map(([name]) => name);
    case "summary":
      return [
        ...optionalAxesOf(method),
        ...statisticsOf(measures),
        ...(method.perturb ? ["avalanches", "avalanche_duration_mean", "avalanche_size_mean"] : []),
        "lifespan_restricted_mean",
        ...(method.perturb ? ["chains_emptied", "chains_cut"] : []),
      ];
    case "observations":
      return observed;
    case "observations-summary":
      return observed.flatMap((name) => [`${name}_mean`, `${name}_sd`]);
    default:
      return [];
  }
}

/** The condition columns without `condition` itself, which is only a number. */
export function describingColumnsOf(method: Features): (keyof ConditionFields)[] {
  return [...CONDITION_COLUMNS.slice(1), ...optionalAxesOf(method)];
}

export function optionalAxesOf({ optionalColumns }: Features): (keyof ConditionFields)[] {
  return OPTIONAL_AXES.filter((column) => optionalColumns?.includes(column));
}

/** The columns that these tables have in any experiment with the given scripts. */
export function everyColumn(tables: readonly Table[], scripts: readonly string[] = []): string[] {
  const measures = [...MEASURES.map(({ name }) => name), ...scripts];
  const everything: Features = {
    optionalColumns: OPTIONAL_COLUMNS,
    observe: { at: [], measures, scripts: [], runs: 0 },
    perturb: { flips: 1 },
  };
  return [...new Set(tables.flatMap((table) => columnsOf(everything, table)))];
}

/** The columns that hold text, in whichever table. All others hold numbers. */
export const TEXT_COLUMNS: ReadonlySet<string> = new Set([
  ...AXES.filter((axis) => "text" in axis).map(({ column }) => column),
  ...runMeasuresOf({ optionalColumns: OPTIONAL_COLUMNS })
    .filter(([, { text }]) => text)
    .map(([name]) => name),
  ...["soup_id", "apgcode", "name", "kind", "velocity"],
]);
