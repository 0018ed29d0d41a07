// What an experiment varies, which decides the charts that suit it and how conditions are named.
// All that is known of an axis comes from its entry in experiment/axes.ts.
import { AXES, type Axis } from "../../experiment/axes.js";
import type { Value } from "../../experiment/columns.js";
import { formatValue } from "../../store/tables/csv.js";
import { writable } from "../markup.js";
import type { SummaryRow } from "../rows.js";

/** A condition's summary, and what the plan adds to it. */
export interface Summary extends SummaryRow {
  readonly firstRun: number;
  /** Whether its runs are a random sample. If not, its means are exact and have no interval. */
  readonly sampled: boolean;
  /** The rule, after the name that the config gave it. */
  readonly ruleLabel: string;
}

/** With the shortest name that tells it from the other conditions. */
export interface Group extends Summary {
  readonly label: string;
}

/** A factor whose values are numbers, so that lines can run across it. */
export interface Scale {
  readonly axis: Axis;
  /** Rising. */
  readonly numbers: readonly number[];
  /** The conditions on each line across it, from left to right. */
  readonly lines: readonly (readonly Group[])[];
  numberOf(group: Summary): number;
  /** The name of the line on which a condition lies; empty if there is only one. */
  lineOf(group: Summary): string;
}

/** The conditions of an experiment that are one run each, or those that are many. */
export interface Sweep {
  readonly groups: readonly Group[];
  readonly factors: readonly Axis[];
  /** The one with the most values first. */
  readonly scales: readonly Scale[];
}

/** Labels the rows in place: a copy of a quarter of a million would double the report's memory. */
export function sweepOf(rows: readonly Summary[]): Sweep {
  const factors = factorsOf(rows);
  // A pattern goes by its name even if it is the only one.
  const named = AXES.filter((axis) => axis.column === "pattern" || factors.includes(axis));
  const seen = new Set<string>();
  const groups = rows.map((row) => {
    const name = labelOf(row, named) || "all soups";
    const label = seen.has(name) ? `${name} (condition ${row.condition})` : name;
    seen.add(name);
    return Object.assign(row, { label });
  });
  const scales = factors.flatMap((axis) => scaleOf(groups, factors, axis) ?? []);
  scales.sort((a, b) => b.numbers.length - a.numbers.length);
  return { groups, factors, scales: withoutStrays(scales) };
}

/**
 * `cases` may sweep one axis and then another. Each point of the second sweep is then a line of its
 * own across the first axis, which it would only clutter.
 */
function withoutStrays(scales: readonly Scale[]): Scale[] {
  const joined = new Set(
    scales.flatMap(({ lines }) => lines.filter(({ length }) => length > 1).flat()),
  );
  return scales.map((scale) => ({
    ...scale,
    lines: scale.lines.filter((line) => line.length > 1 || !joined.has(line[0]!)),
  }));
}

/** A column that the experiment lacks is empty. */
export function fieldOf(row: SummaryRow, column: string): Value {
  return (row as Readonly<Record<string, Value>>)[column] ?? null;
}

/** The axes that tell conditions apart which the axes before them do not. */
function factorsOf(rows: readonly Summary[]): Axis[] {
  const factors: Axis[] = [];
  let distinct = 1;
  for (const axis of AXES) {
    if (distinct >= rows.length) break;
    const count = levelsOf(rows, [...factors, axis]).length;
    if (count <= distinct) continue;
    factors.push(axis);
    distinct = count;
  }
  return factors;
}

/** A condition's value on one axis, in words; empty if it has none. */
export function phraseOf(row: Summary, axis: Axis): string {
  const value = axis.column === "rule" ? row.ruleLabel : fieldOf(row, axis.column);
  if (value === null) return "";
  if (axis.phrase) return axis.phrase(value);
  return typeof value === "string" ? value : `${axis.column} ${formatValue(value)}`;
}

export function labelOf(row: Summary, factors: readonly Axis[]): string {
  const phrases = factors.map((axis) => phraseOf(row, axis));
  return writable(phrases.filter(Boolean).join(", "));
}

/** The combinations of some factors, in the order in which they first occur. */
export function levelsOf(rows: readonly Summary[], factors: readonly Axis[]): string[] {
  return [...new Set(rows.map((row) => labelOf(row, factors)))];
}

/** Two grids are better told by their names than by a line between them. */
const FEWEST_SIZES = 3;

function scaleOf(groups: readonly Group[], factors: readonly Axis[], axis: Axis): Scale | null {
  if (!axis.numeric) return null;
  const values = [...new Set(groups.map((group) => fieldOf(group, axis.column)))];
  const byValue = new Map(values.map((value) => [value, axis.numeric!(value)]));
  const numbers = [...new Set(byValue.values())];
  if (numbers.includes(null) || numbers.length < (axis.text ? FEWEST_SIZES : 2)) return null;
  const varieties = new Map(values.map((value) => [value, axis.variety?.(value) ?? ""]));
  const varied = new Set(varieties.values()).size > 1;
  const others = factors.filter((other) => other !== axis);
  const numberOf = (group: Summary): number => byValue.get(fieldOf(group, axis.column))!;
  const lineOf = (group: Summary): string =>
    [labelOf(group, others), varied && varieties.get(fieldOf(group, axis.column))]
      .filter(Boolean)
      .join(", ");
  // A line has one point at each number, which 16x64 and 32x32 would both claim.
  const points = new Set(groups.map((group) => `${numberOf(group)} ${lineOf(group)}`));
  const lines = groupedBy(groups, lineOf).map((line) =>
    line.sort((a, b) => numberOf(a) - numberOf(b)),
  );
  if (points.size < groups.length || lines.length === groups.length) return null;
  return { axis, numbers: (numbers as number[]).sort((a, b) => a - b), lines, numberOf, lineOf };
}

/** In the order in which the keys first occur. */
export function groupedBy<T>(items: readonly T[], keyOf: (item: T) => string): T[][] {
  const lists = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!lists.get(key)?.push(item)) lists.set(key, [item]);
  }
  return [...lists.values()];
}

/** Longest lifespan first; conditions without one come last. */
export function byLifespan(groups: readonly Group[]): Group[] {
  return groups.toSorted((a, b) => (b.lifespan_max ?? -1) - (a.lifespan_max ?? -1));
}
