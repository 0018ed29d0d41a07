// What an experiment varies. That decides how its conditions are named, and which charts suit it.

import { basename, isAbsolute } from "node:path";
import type { Outcome } from "../../core/verdict.js";
import { type Axis, isChanceColumn } from "../../experiment/axes.js";
import { isRandom } from "../../experiment/chances.js";
import { OUTCOMES, type Value } from "../../experiment/columns.js";
import type { RunFields } from "../../experiment/measures.js";
import type { Condition } from "../../experiment/plan.js";
import { hasIds } from "../../experiment/runs.js";
import { isSingle } from "../../experiment/starts.js";
import { formatValue } from "../../store/tables/csv.js";
import { distinct, groupedBy, sumOf } from "../lists.js";
import { writable } from "../markup.js";
import { type RunRow, rowsOf, type SummaryRow } from "../rows.js";
import type { Folder, Results } from "./results.js";

/** The runs of one condition: their row of summary.csv, and what the plan adds to it. */
export interface Group extends SummaryRow {
  readonly folder: Folder;
  readonly planned: Condition;
  /** Whether the runs are a random sample. If not, their means are exact and have no interval. */
  readonly sampled: boolean;
  /** What the config called the rule, if that was a name or a file. */
  readonly ruleName: string | null;
  /** The shortest name that tells it from the other conditions. */
  label: string;
}

/** How one run went. */
export interface Run extends Pick<RunRow, "run" | keyof RunFields> {
  readonly group: Group;
}

/** An axis of the experiment whose values are numbers, so that lines can be drawn across it. */
export interface Scale {
  readonly axis: Axis;
  /** Its values, rising. */
  readonly numbers: readonly number[];
  /** The conditions that differ only on this axis, each list in rising order. */
  readonly lines: readonly (readonly Group[])[];
  numberOf(group: Group): number;
  /** The name of the line on which a condition lies. It is empty if nothing else varies. */
  lineOf(group: Group): string;
}

/** Conditions that are compared with each other. */
export interface Sweep {
  readonly groups: readonly Group[];
  /** The axes that vary. */
  readonly factors: readonly Axis[];
  /** The factors that are numeric, the one with the most values first. */
  readonly scales: readonly Scale[];
}

/** The conditions that are one run of a fixed pattern, and all the others. */
export async function readSweeps(results: Results): Promise<[singles: Sweep, samples: Sweep]> {
  // Copies of one object share its shape. A row that gained keys would become a hash table of five
  // times the size, and there may be a quarter of a million rows.
  const keys = [...results.columns("summary"), "folder", "planned", "sampled", "ruleName", "label"];
  const blank = Object.fromEntries(keys.map((key) => [key, null]));
  const groups: Group[] = [];
  for await (const row of rowsOf(results, "summary")) {
    const { folder, planned } = results.originOf(row.condition);
    // A soup of density 0 or 1 has an id, but is always the same.
    const sampled =
      isRandom(planned) || (hasIds(planned) && row.density !== 0 && row.density !== 1);
    const ruleName = folder.plan.ruleNames?.[planned.rule] ?? null;
    const more = { folder, planned, sampled, ruleName, label: "" };
    groups.push(Object.assign({ ...blank } as object, row, more));
  }
  // Under random updates a pattern has many runs, and its one ordinary run belongs beside them.
  const repeated = new Set(groups.filter((g) => !isSingle(g.planned)).map((g) => g.pattern));
  const singles = groups.filter(({ pattern }) => !repeated.has(pattern));
  const samples = groups.filter(({ pattern }) => repeated.has(pattern));
  return [sweepOf(singles, results.axes), sweepOf(samples, results.axes)];
}

/** Finds the factors and scales, and sets the label of each group. */
export function sweepOf(groups: readonly Group[], axes: readonly Axis[]): Sweep {
  const factors = factorsOf(groups, axes);
  // A pattern goes by its name even if it is the only one.
  const named = axes.filter((axis) => axis.column === "pattern" || factors.includes(axis));
  const seen = new Set<string>();
  for (const group of groups) {
    const name = labelOf(group, withoutUnusedChances(group, named)) || "all soups";
    group.label = seen.has(name) ? `${name} (condition ${group.condition})` : name;
    seen.add(name);
  }
  const scales = factors.flatMap((axis) => scaleOf(groups, factors, axis) ?? []);
  scales.sort((a, b) => b.numbers.length - a.numbers.length);
  return { groups, factors, scales: withoutLonePoints(scales) };
}

/** The axes that tell conditions apart which the axes before them do not. */
function factorsOf(groups: readonly Group[], axes: readonly Axis[]): Axis[] {
  const factors: Axis[] = [];
  let toldApart = 1;
  for (const axis of axes) {
    if (toldApart >= groups.length) break;
    const count = levelsOf(groups, [...factors, axis]).length;
    if (count <= toldApart) continue;
    factors.push(axis);
    toldApart = count;
  }
  return factors;
}

/** Shortens "synchrony 0.95, noise 0" to "synchrony 0.95". */
function withoutUnusedChances(group: Group, axes: readonly Axis[]): readonly Axis[] {
  const { chances } = group.planned;
  const isUnused = ({ column }: Axis): boolean =>
    isChanceColumn(column) && chances?.[column] === undefined;
  const usesAny = axes.some((axis) => isChanceColumn(axis.column) && !isUnused(axis));
  return usesAny ? axes.filter((axis) => !isUnused(axis)) : axes;
}

/** Two grids are better shown by their names than by a line between them. */
const FEWEST_SIZES = 3;

function scaleOf(groups: readonly Group[], factors: readonly Axis[], axis: Axis): Scale | null {
  if (!axis.numeric) return null;
  const values = distinct(groups, (group) => fieldOf(group, axis.column));
  const byValue = new Map(values.map((value) => [value, axis.numeric!(value)]));
  const numbers = [...new Set(byValue.values())];
  if (numbers.includes(null) || numbers.length < (axis.text ? FEWEST_SIZES : 2)) return null;
  const varieties = new Map(values.map((value) => [value, axis.variety?.(value) ?? ""]));
  const varied = new Set(varieties.values()).size > 1;
  const others = factors.filter((other) => other !== axis);
  const numberOf = (group: Group): number => byValue.get(fieldOf(group, axis.column))!;
  const lineOf = (group: Group): string =>
    [labelOf(group, others), varied && varieties.get(fieldOf(group, axis.column))]
      .filter(Boolean)
      .join(", ");
  // A line has one point at each number, but 16x64 and 32x32 would both need the same one.
  const points = distinct(groups, (group) => `${numberOf(group)} ${lineOf(group)}`);
  const lines = groupedBy(groups, lineOf);
  if (points.length < groups.length || lines.length === groups.length) return null;
  for (const line of lines) line.sort((a, b) => numberOf(a) - numberOf(b));
  return { axis, numbers: (numbers as number[]).sort((a, b) => a - b), lines, numberOf, lineOf };
}

/**
 * `cases` may sweep one axis and then another. Each condition of the second sweep would then be a
 * line of one point across the first axis, so it is left out there.
 */
function withoutLonePoints(scales: readonly Scale[]): Scale[] {
  const joined = new Set(
    scales.flatMap(({ lines }) => lines.filter(({ length }) => length > 1).flat()),
  );
  return scales.map((scale) => ({
    ...scale,
    lines: scale.lines.filter((line) => line.length > 1 || !joined.has(line[0]!)),
  }));
}

/** Any column of the summary. One that the experiment lacks is empty. */
export function fieldOf(row: SummaryRow, column: string): Value {
  return (row as Readonly<Record<string, Value>>)[column] ?? null;
}

/** A pattern or rule that the config named by an absolute path goes by its file's name. */
export function withoutFolders(name: string): string {
  return isAbsolute(name) ? basename(name) : name;
}

/** "highlife (B36/S23)", or only the rule if it has no name. */
export function ruleLabelOf({ rule, ruleName }: Group): string {
  return ruleName ? `${withoutFolders(ruleName)} (${rule})` : rule;
}

/** A condition's value on one axis, in words. It is empty if the condition has none. */
export function phraseOf(group: Group, axis: Axis): string {
  const value = fieldOf(group, axis.column);
  if (value === null) return "";
  if (axis.column === "rule") return ruleLabelOf(group);
  if (axis.phrase) return axis.phrase(value);
  return typeof value === "string" ? withoutFolders(value) : `${axis.label} ${formatValue(value)}`;
}

export function labelOf(group: Group, axes: readonly Axis[]): string {
  const phrases = axes.map((axis) => phraseOf(group, axis));
  return writable(phrases.filter(Boolean).join(", "));
}

/** The combinations of values on some axes, in the order in which they first occur. */
export function levelsOf(groups: readonly Group[], axes: readonly Axis[]): string[] {
  return distinct(groups, (group) => labelOf(group, axes));
}

export function countRules(groups: readonly Group[]): number {
  return distinct(groups, ({ rule }) => rule).length;
}

/** Longest lifespan first. Conditions without one come last. */
export function byLifespan(groups: readonly Group[]): Group[] {
  return groups.toSorted((a, b) => (b.lifespan_max ?? -1) - (a.lifespan_max ?? -1));
}

export type OutcomeCounts = Readonly<Record<"runs" | Outcome, number>>;

export function outcomesOf(groups: readonly Group[]): OutcomeCounts {
  const columns = ["runs", ...OUTCOMES] as const;
  const sums = columns.map((column) => [column, sumOf(groups, (group) => group[column])]);
  return Object.fromEntries(sums);
}

export function settledRuns({ runs, growing, unsettled }: OutcomeCounts): number {
  return runs - growing - unsettled;
}
