// The axes are the settings in which conditions can differ. The sweep, the condition columns,
// `--dry-run`, `where`, a plan's identity and a chart's factors all follow from this table.
import type { Counts } from "../core/notation/counts.js";
import { parseGrid, parseSize, type Size } from "../core/notation/parse-grid.js";
import type { Value } from "./columns.js";

export interface Axis {
  readonly column: string;
  /** Its name in a sentence or on a chart. */
  readonly label: string;
  readonly text?: true;
  /** Where a value lies on a numeric scale, if the axis has one. Null if the value does not. */
  numeric?(value: Value): number | null;
  /** The title of that scale, if its numbers are lengths. Scaling laws are fitted against those. */
  readonly length?: string;
  /** The part of a value that its number leaves out, such as a grid's surface. */
  variety?(value: Value): string;
  /** A value within a condition's name. By default text stands alone, and a number after `column`. */
  phrase?(value: Value): string;
}

/** The side of a square of the same area. */
function sideOf({ width, height }: Size): number {
  return Math.sqrt(width * height);
}

function sideOfGrid(name: Value): number | null {
  const grid = parseGrid(String(name));
  return "width" in grid ? sideOf(grid) : null;
}

/**
 * A rule's canonical name as the tables spell it. Golly writes a Generations rule `2/13/21`, which a
 * spreadsheet turns into a date, so the tables write `B13/S2/C21`.
 */
export function ruleInTables(name: string): string {
  return name.replace(/^([\da-z-]*)\/([\da-z-]*)\/(\d+[HV]?)$/, "B$2/S$1/C$3");
}

const asNumber = (value: Value): number | null => value as number | null;

/**
 * The probabilities of random updates. Each is a config key, a column, and a key of `Chances`.
 * `ordinary` is the value at which nothing is random, and `about` describes the key in the schema.
 */
export const CHANCE_AXES = [
  {
    column: "synchrony",
    label: "synchrony",
    numeric: asNumber,
    ordinary: 1,
    about: "The chance that a cell follows the rule in a generation. Default: 1.",
  },
  {
    column: "noise",
    label: "noise",
    numeric: asNumber,
    ordinary: 0,
    about: "The chance that a cell is then flipped. Default: 0.",
  },
] as const;

export type ChanceKey = (typeof CHANCE_AXES)[number]["column"];

/** Each key of `chances` is a further axis, with a column such as `chance_S23`. */
export const COUNTS_COLUMN = /^chance_([BS]\d+)$/;

export type ChanceColumn = ChanceKey | `chance_${Counts}`;

/** Null for any other column. */
export function countsOfColumn(column: string): Counts | null {
  return (COUNTS_COLUMN.exec(column)?.[1] as Counts | undefined) ?? null;
}

export function isChanceColumn(column: string): column is ChanceColumn {
  return CHANCE_AXES.some((axis) => axis.column === column) || COUNTS_COLUMN.test(column);
}

/** The condition columns that only some experiments have, apart from those of `chances`. */
export const EXTRA_AXES = [
  ...CHANCE_AXES.map(({ column }) => column),
  "lambda",
  "soup_states",
] as const;

export type ExtraAxis = (typeof EXTRA_AXES)[number] | ChanceColumn;

/** Puts extra axes in the order of their columns. Those of `chances` follow `noise`, as they come. */
export function inColumnOrder(axes: ReadonlySet<ExtraAxis>): ExtraAxis[] {
  const ofCounts = [...axes].filter(countsOfColumn);
  return [...EXTRA_AXES]
    .flatMap((axis) => (axis === "noise" ? [axis, ...ofCounts] : [axis]))
    .filter((axis) => axes.has(axis));
}

/** An axis comes before those that may depend on it: a grid's size sets the default soup size. */
export const AXES = [
  { column: "pattern", label: "pattern", text: true },
  { column: "rule", label: "rule", text: true },
  {
    column: "grid",
    label: "grid",
    text: true,
    numeric: sideOfGrid,
    length: "grid side",
    variety: (name) => parseGrid(String(name)).kind,
  },
  { column: "symmetry", label: "symmetry", text: true },
  {
    column: "soup_size",
    label: "soup size",
    text: true,
    numeric: (size) => (size === null ? null : sideOf(parseSize(String(size)))),
    length: "soup side",
    phrase: (size) => `${size} soup`,
  },
  { column: "density", label: "initial density", numeric: asNumber },
  { column: "soup_states", label: "soup states", text: true, phrase: (list) => `states ${list}` },
  ...CHANCE_AXES,
] as const satisfies readonly Axis[];

/** `AXES`, and those of `chances` that are among a table's columns. */
export function axesOf(columns: readonly string[]): Axis[] {
  const ofCounts = columns
    .filter(countsOfColumn)
    .map((column) => ({ column, label: `${countsOfColumn(column)} chance`, numeric: asNumber }));
  return [...AXES, ...ofCounts];
}

/**
 * A condition's number, and its value on each axis. Null is an empty field. A chance or a soup's
 * states are there if the config sets them, and lambda if it has a range of rules.
 */
export type ConditionFields = {
  readonly condition: number;
  readonly pattern: string | null;
  readonly rule: string;
  readonly grid: string;
  readonly soup_size: string | null;
  readonly density: number | null;
  readonly symmetry: string | null;
  readonly soup_states?: string | null;
  readonly lambda?: number | null;
} & { readonly [Column in ChanceKey]?: number } & {
  readonly [column: `chance_${Counts}`]: number | null;
};
