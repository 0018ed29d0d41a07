// A result folder in brief, for the terminal.

import { LIMITS } from "../core/limits.js";
import { grouped } from "../core/support/messages.js";
import { outcomeText, verdictText } from "../core/verdict-text.js";
import { CONDITION_COLUMNS, optionalAxesOf, type Table } from "../experiment/columns.js";
import type { Observing, Plan } from "../experiment/plan.js";
import { conditionFields } from "../experiment/runs.js";
import { isSingle, kindOf } from "../experiment/starts.js";
import { countOf, lastOf } from "../experiment/strides.js";
import type { ResultFolder, Row } from "../store/folder.js";
import { verdictOfRow } from "../store/tables/run-row.js";
import {
  brief,
  type ColumnText,
  fixed,
  plain,
  splitSettings,
  tableOf,
  textOf,
} from "./row-table.js";

const MOST_ROWS = 60;
const MOST_OBJECTS = 10;

/** A single run far down in runs.csv is not worth the reading. */
const FURTHEST_RUN = 1_000_000;
const MOST_GENERATIONS = 11;

/** Paragraphs: what each kind of start did, what was observed, and what was left. */
export async function resultTables(folder: ResultFolder): Promise<string[]> {
  const { plan } = folder;
  const groups = new Map<string | null, number[]>();
  for (const [index, condition] of plan.conditions.entries()) {
    const isListed = isSingle(condition) && !plan.keep && condition.firstRun <= FURTHEST_RUN;
    const heading = isListed ? null : kindOf(condition).heading;
    if (!groups.has(heading)) groups.set(heading, []);
    groups.get(heading)!.push(index + 1);
  }
  const paragraphs: string[] = [];
  for (const [heading, numbers] of groups) {
    const table = heading === null ? "runs" : "summary";
    const rows = await rowsOfConditions(folder, table, numbers.slice(0, MOST_ROWS));
    const text = heading === null ? singleRuns(rows, plan) : summaryTable(heading, rows);
    paragraphs.push(text + remainder(numbers.length - rows.length, table));
  }
  if (plan.observe) paragraphs.push(await observedTable(folder, plan.observe));
  for (const table of plan.conditions.length === 1 ? (["census", "growth"] as const) : []) {
    if (folder.count(table) === 0) continue;
    const rows = await someRows(folder, table, (row) => row < MOST_OBJECTS);
    paragraphs.push(findsTable(rows) + remainder(folder.count(table) - rows.length, table));
  }
  return paragraphs;
}

/**
 * Every condition, with the number of runs that `runsOf` gives for its index. A range of rules may
 * have more than any other sweep, which would take seconds to lay out, so only its first are shown.
 */
export function conditionTable(plan: Plan, runsOf: (index: number) => number): string {
  const { conditions } = plan;
  const listed =
    conditions.length > LIMITS.conditions ? conditions.slice(0, MOST_ROWS) : conditions;
  const rows = listed.map((_, i) => ({ ...conditionFields(plan, i), runs: runsOf(i) }));
  const table = tableOf(rows, [...CONDITION_COLUMNS, ...optionalAxesOf(plan), "runs"].map(plain));
  const more = conditions.length - rows.length;
  return more > 0 ? `${table}\n... and ${grouped(more)} more` : table;
}

/** The table must have one row for each of these conditions, which are in order. */
async function rowsOfConditions(
  folder: ResultFolder,
  table: Table,
  numbers: readonly number[],
): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const row of folder.rows(table)) {
    if (row.condition === numbers[rows.length] && rows.push(row) === numbers.length) break;
  }
  return rows;
}

/** Those whose place, from 0, is wanted. */
async function someRows(
  folder: ResultFolder,
  table: Table,
  isWanted: (place: number) => boolean,
): Promise<Row[]> {
  const rows: Row[] = [];
  let place = 0;
  for await (const row of folder.rows(table)) if (isWanted(place++)) rows.push(row);
  return rows;
}

/** One condition is shown over time, and several by their means over all observed generations. */
async function observedTable(folder: ResultFolder, { at, measures }: Observing): Promise<string> {
  const { plan } = folder;
  const count = countOf(at);
  const span =
    count === 1
      ? `generation ${lastOf(at)}`
      : `${grouped(count)} generations from ${at[0]![0]} to ${lastOf(at)}`;
  if (plan.conditions.length === 1 && count > 1) {
    const stride = Math.ceil((count - 1) / (MOST_GENERATIONS - 1));
    const isShown = (place: number): boolean => place % stride === 0 || place === count - 1;
    const rows = await someRows(folder, "observations-summary", isShown);
    const means = measures.map(
      (name): ColumnText => [name.replaceAll("_", " "), (row) => brief(row[`${name}_mean`])],
    );
    return `Observed at ${span}: means\n${tableOf(rows, [plain("generation"), ...means])}`;
  }
  const numbers = plan.conditions.slice(0, MOST_ROWS).map((_, index) => index + 1);
  const rows = await rowsOfConditions(folder, "summary", numbers);
  const columns = measures.flatMap((name): ColumnText[] => [
    [name.replaceAll("_", " "), (row) => brief(row[`observed_${name}_mean`])],
    ["± 95%", (row) => brief(marginOf(row, `observed_${name}`), 2)],
  ]);
  const { varying } = splitSettings(rows);
  const initially = (column: string): ColumnText =>
    column === "density" ? ["initial density", plain(column)[1]] : plain(column);
  return (
    `Observed at ${span}: means\n${tableOf(rows, [...varying.map(initially), ...columns])}` +
    remainder(plan.conditions.length - rows.length, "summary")
  );
}

function remainder(rows: number, table: Table): string {
  return rows > 0 ? `\n... and ${grouped(rows)} more in ${table}.csv` : "";
}

function patternSentence(row: Row, plan: Plan): string {
  const verdict = verdictOfRow(row, plan.limits);
  return (
    `${row.pattern} ${verdictText(verdict, row.final_population as number)}.\n` +
    `${row.rule}, ${row.grid}: ${outcomeText(verdict)}; ` +
    `peak population ${row.peak_population} at generation ${row.peak_generation}.`
  );
}

function singleRuns(rows: readonly Row[], plan: Plan): string {
  if (rows.length === 1) return patternSentence(rows[0]!, plan);
  const measures = [
    "outcome",
    "lifespan",
    "period",
    "ships",
    "final_population",
    "peak_population",
  ];
  const { varying, shared } = splitSettings(rows, "pattern");
  return `Patterns${shared}\n${tableOf(rows, ["run", ...varying, ...measures].map(plain))}`;
}

function summaryTable(heading: string, rows: readonly Row[]): string {
  const { varying, shared } = splitSettings(rows);
  const occurring = ["growing", "unsettled"].filter((outcome) => rows.some((row) => row[outcome]));
  const bounded = rows.every((row) => row.final_density_mean !== null);
  const table = tableOf(rows, [
    ...varying.map(plain),
    ...["runs", ...occurring].map(plain),
    ["mean lifespan", (row) => fixed(row.lifespan_mean, 1)],
    // A family is all there is, and no sample.
    ["± 95%", (row) => (heading === "Families" ? "" : fixed(marginOf(row, "lifespan"), 1))],
    ["median", (row) => fixed(row.lifespan_median, 1)],
    ["max", (row) => textOf(row.lifespan_max)],
    ["in run", (row) => textOf(row.longest_run)],
    bounded
      ? ["final density", (row) => fixed(row.final_density_mean, 4)]
      : ["final population", (row) => fixed(row.final_population_mean, 1)],
    plain("avalanches"),
    ["mean duration", (row) => fixed(row.avalanche_duration_mean, 1)],
    ["mean size", (row) => fixed(row.avalanche_size_mean, 1)],
  ]);
  return `${heading}${shared}\n${table}`;
}

function marginOf(row: Row, measure: string): number | null {
  const high = row[`${measure}_ci_high`] ?? null;
  return high === null ? null : Number(high) - Number(row[`${measure}_mean`]);
}

function findsTable(rows: readonly Row[]): string {
  return tableOf(rows, [
    ...["apgcode", "name", "kind", "period", "velocity", "count"].map(plain),
    ["share", ({ share }) => (typeof share === "number" ? `${fixed(100 * share, 2)}%` : "")],
  ]);
}
