// The result tables and their columns. Users' programs rely on them, so a release may add columns
// at the end of a table, but never renames or moves one.
import { MEASURES } from "../analysis/observation/measures/index.js";
import { AXES, type ConditionFields, EXTRA_AXES } from "./axes.js";
import { methodOf } from "./identity.js";
import {
  type Layout,
  type NamedMeasure,
  observedMeasuresOf,
  type RunFields,
  runMeasuresOf,
  type StatisticColumn,
  VERDICT_MEASURES,
} from "./measures.js";
import type { Method, Plan } from "./plan.js";
import { PART_COLUMN } from "./starts/parts.js";
import { FIXED_START_COLUMNS } from "./starts.js";

/** A field of a table. Null is empty, and a whole number past 2^53 is the string of its digits. */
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

const VERDICTS: NamedMeasure[] = Object.entries(VERDICT_MEASURES);

/** The columns with which each table begins in every experiment. A key is a file name without `.csv`. */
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

/** The tables that `expect` can check. A column that several have is checked in the first. */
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

/** The tables that end with the condition columns, so that each can be read by itself. */
const SELF_DESCRIBING: readonly Table[] = [
  "series-summary",
  "observations-summary",
  "census",
  "growth",
];

export function columnsOf(source: Plan | Layout, table: Table): string[] {
  const last = SELF_DESCRIBING.includes(table) ? describingColumnsOf(source) : [];
  return [...ownColumnsOf(source, table), ...last];
}

/** A table's columns without the condition columns at its end. */
export function ownColumnsOf(source: Plan | Layout, table: Table): string[] {
  const layout = "conditions" in source ? methodOf(source) : source;
  return [...COLUMNS[table], ...furtherColumns(layout, table)];
}

/** The columns that follow those in `COLUMNS`. */
function furtherColumns(layout: Layout, table: Table): readonly string[] {
  const { extraAxes = [], observe, perturb } = layout;
  switch (table) {
    case "runs":
      return runMeasuresOf(layout, [])
        .slice(VERDICTS.length)
        .map(([name]) => name);
    case "summary":
      return [
        ...extraAxes,
        ...statisticsOf(observedMeasuresOf(layout)),
        ...(perturb ? ["avalanches", "avalanche_duration_mean", "avalanche_size_mean"] : []),
        "lifespan_restricted_mean",
        ...(perturb ? ["chains_emptied", "chains_cut"] : []),
      ];
    case "observations":
      return observe?.measures ?? [];
    case "observations-summary":
      return observe?.measures.flatMap((name) => [`${name}_mean`, `${name}_sd`]) ?? [];
    default:
      return [];
  }
}

/** The condition columns without `condition` itself, which is only a number. */
export function describingColumnsOf({
  extraAxes = [],
}: Pick<Method, "extraAxes">): (keyof ConditionFields)[] {
  return [...CONDITION_COLUMNS.slice(1), ...extraAxes];
}

/** The columns that these tables can have in an experiment with the given scripts. */
export function everyColumn(tables: readonly Table[], scripts: readonly string[] = []): string[] {
  const measures = [...MEASURES.map(({ name }) => name), ...scripts];
  const everything: Layout = {
    extraAxes: EXTRA_AXES,
    startColumns: FIXED_START_COLUMNS.map(({ name }) => name),
    observe: { at: [], measures, scripts: [], runs: 0 },
    perturb: { flips: 1 },
  };
  return [...new Set(tables.flatMap((table) => columnsOf(everything, table)))];
}

/** The columns of text whose names are the same in every experiment. */
export const TEXT_COLUMNS: ReadonlySet<string> = new Set([
  ...AXES.filter((axis) => "text" in axis).map(({ column }) => column),
  ...VERDICTS.filter(([, { text }]) => text).map(([name]) => name),
  ...FIXED_START_COLUMNS.filter(({ text }) => text).map(({ name }) => name),
  ...["soup_id", "apgcode", "name", "kind", "velocity"],
]);

/** Whether a column holds text, in whichever table. All others hold numbers. */
export function isTextColumn(column: string): boolean {
  return TEXT_COLUMNS.has(column) || PART_COLUMN.exec(column)?.[1] === "flip";
}
