// The short tables that `run` and `merge` print about a result folder.

import { measureNamed } from "../analysis/observation/measures/index.js";
import { LIMITS } from "../core/limits.js";
import { counted, grouped, percent } from "../core/support/messages.js";
import { outcomeText, verdictText } from "../core/verdict-text.js";
import { describingColumnsOf, type Table } from "../experiment/columns.js";
import { isLostToExplosion } from "../experiment/measures.js";
import type { Observing, Plan } from "../experiment/plan.js";
import { conditionFields } from "../experiment/runs.js";
import { isSingle, kindOf } from "../experiment/starts.js";
import { countOf, lastOf } from "../experiment/strides.js";
import { earlyChainsText, RESTRICTED_MEAN_NOTE, restrictedMeanText } from "../store/caveats.js";
import type { ResultFolder, Row } from "../store/index.js";
import { verdictOfRow } from "../store/tables/run-row.js";
import { marginOfError } from "../store/tables/statistics.js";
import {
  type ColumnText,
  plain,
  roundedText,
  splitSettings,
  tableOf,
  textOf,
} from "./row-table.js";

const MOST_ROWS = 60;
const MOST_OBJECTS = 10;
const MOST_GENERATIONS = 11;
/** Up to this many observed generations are each shown. A mean over so few would say little. */
const FEW_GENERATIONS = 5;
/** A single run further down in runs.csv takes too long to reach, so its summary is shown. */
const FURTHEST_RUN = 1_000_000;

/** Paragraphs: what each kind of start did, what was observed, and what was left. */
export async function resultTables(folder: ResultFolder): Promise<string[]> {
  const { plan } = folder;
  const paragraphs = await verdictTables(folder);
  const chains = plan.perturb && earlyChainsText(await readRows(folder, "summary"));
  if (chains) paragraphs.push(chains);
  if (plan.observe) paragraphs.push(await observedTable(folder, plan.observe));
  for (const table of plan.conditions.length === 1 ? (["census", "growth"] as const) : []) {
    if (folder.count(table) > 0) paragraphs.push(await objectTable(folder, table));
  }
  return paragraphs;
}

/**
 * Every condition, with the number of runs that `runsOf` gives for its index. A range of rules may
 * have so many that the layout would take seconds, and then only the first are shown.
 */
export function conditionTable(plan: Plan, runsOf: (index: number) => number): string {
  const { conditions } = plan;
  const listed =
    conditions.length > LIMITS.conditions ? conditions.slice(0, MOST_ROWS) : conditions;
  const rows = listed.map((_, i) => ({ ...conditionFields(plan, i), runs: runsOf(i) }));
  const table = tableOf(rows, ["condition", ...describingColumnsOf(plan), "runs"].map(plain));
  const more = conditions.length - rows.length;
  return more > 0 ? `${table}\n... and ${grouped(more)} more` : table;
}

/** The first `most` rows that are wanted. `index` counts the table's rows from 0. */
async function readRows(
  folder: ResultFolder,
  table: Table,
  most = Infinity,
  isWanted: (row: Row, index: number) => boolean = () => true,
): Promise<Row[]> {
  const rows: Row[] = [];
  let index = 0;
  for await (const row of folder.rows(table)) {
    if (isWanted(row, index++) && rows.push(row) === most) break;
  }
  return rows;
}

function remainder(rows: number, table: Table): string {
  return rows > 0 ? `\n... and ${grouped(rows)} more in ${table}.csv` : "";
}

/** One table of the patterns that ran once, and one for each other kind of start. */
async function verdictTables(folder: ResultFolder): Promise<string[]> {
  const { plan } = folder;
  const groups = new Map<string | null, number[]>();
  for (const [index, condition] of plan.conditions.entries()) {
    const isListed = isSingle(condition) && !plan.keep && condition.firstRun <= FURTHEST_RUN;
    const heading = isListed ? null : kindOf(condition).heading;
    if (!groups.has(heading)) groups.set(heading, []);
    groups.get(heading)!.push(index + 1);
  }
  const paragraphs: string[] = [];
  let hasRestrictedMean = false;
  for (const [heading, numbers] of groups) {
    const table = heading === null ? "runs" : "summary";
    const shown = new Set(numbers.slice(0, MOST_ROWS));
    const rows = await readRows(folder, table, shown.size, (row) =>
      shown.has(Number(row.condition)),
    );
    const text = heading === null ? singleRuns(rows, plan) : summaryTable(heading, rows, folder);
    paragraphs.push(text + remainder(numbers.length - rows.length, table));
    hasRestrictedMean ||= rows.some((row) => lowerBoundText(row));
  }
  return hasRestrictedMean ? [...paragraphs, RESTRICTED_MEAN_NOTE] : paragraphs;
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
  const { varying, shared } = splitSettings(rows, "pattern");
  const finalPopulation = ({ outcome, final_population }: Row): string =>
    textOf(final_population) + (outcome === "unsettled" ? " at the limit" : "");
  const table = tableOf(rows, [
    ...["run", ...varying, "outcome", "lifespan", "period", "ships"].map(plain),
    ["final population", finalPopulation],
    plain("peak_population"),
  ]);
  return `Patterns${shared}\n${table}`;
}

function summaryTable(heading: string, rows: readonly Row[], folder: ResultFolder): string {
  const { varying, shared } = splitSettings(rows);
  const occurring = ["growing", "unsettled"].filter((outcome) => rows.some((row) => row[outcome]));
  const isAtLimit = occurring.includes("unsettled");
  const isBounded = rows.every((row) => row.final_density_mean !== null);
  const final = isBounded ? "density" : "population";
  const [[, meanLifespan], margin] = meanColumns("lifespan", folder.plan);
  const table = tableOf(rows, [
    ...[...varying, "runs", ...occurring].map(plain),
    ["mean lifespan", (row) => lowerBoundText(row) ?? meanLifespan(row)],
    margin,
    ["median", (row) => textOf(row.lifespan_median)],
    [isAtLimit ? "max settled" : "max", (row) => textOf(row.lifespan_max)],
    ["in run", (row) => textOf(row.longest_run)],
    [finalHeading(final, isAtLimit, folder), (row) => roundedText(row[`final_${final}_mean`])],
    plain("avalanches"),
    ["mean duration", (row) => roundedText(row.avalanche_duration_mean)],
    ["mean size", (row) => roundedText(row.avalanche_size_mean)],
  ]);
  return `${heading}${shared}\n${table}`;
}

function lowerBoundText({ unsettled, lifespan_restricted_mean: mean }: Row): string | null {
  return unsettled && typeof mean === "number" ? restrictedMeanText(mean) : null;
}

/** An unsettled run has no final state. It counts as it was when a limit stopped it. */
function finalHeading(noun: string, isAtLimit: boolean, { plan, manifest }: ResultFolder): string {
  if (!isAtLimit) return `final ${noun}`;
  return manifest.unsettled.max_population > 0
    ? `${noun} at the limit`
    : `${noun} at the limit (generation ${plan.limits.maxGenerations})`;
}

/** The mean that is in the column `<name>_mean`, and half of its 95% interval. */
function meanColumns(name: string, plan: Plan): [mean: ColumnText, margin: ColumnText] {
  const marginOf = (row: Row): number | null => {
    const { [`${name}_mean`]: mean, [`${name}_sd`]: sd, [`${name}_ci_high`]: high } = row;
    // A family's runs are all of its members and not a sample, so their mean is exact.
    if (!kindOf(plan.conditions[Number(row.condition) - 1]!).isSample) return null;
    if (typeof sd !== "number") return null;
    return high == null ? marginOfError(sd, Number(row.runs)) : Number(high) - Number(mean);
  };
  const heading = name.replace(/^observed_/, "").replaceAll("_", " ");
  return [
    [heading, (row) => roundedText(row[`${name}_mean`], marginOf(row))],
    ["± 95%", (row) => roundedText(marginOf(row), marginOf(row))],
  ];
}

/** Shows the generations one by one where there is room, and otherwise their mean by condition. */
async function observedTable(folder: ResultFolder, observing: Observing): Promise<string> {
  const { at } = observing;
  const count = countOf(at);
  const span =
    count === 1
      ? `generation ${lastOf(at)}`
      : `${grouped(count)} generations from ${at[0]![0]} to ${lastOf(at)}`;
  const isByGeneration =
    count > 1 && (count <= FEW_GENERATIONS || folder.plan.conditions.length === 1);
  const table = await (isByGeneration ? meansByGeneration : meansByCondition)(folder, observing);
  return `Observed at ${span}: means\n${table}`;
}

async function meansByGeneration(folder: ResultFolder, observing: Observing): Promise<string> {
  const { at, measures } = observing;
  const table = "observations-summary";
  const count = countOf(at);
  const step = Math.ceil((count - 1) / (MOST_GENERATIONS - 1));
  const isShown = (_: Row, index: number): boolean => index % step === 0 || index === count - 1;
  const rows = await readRows(folder, table, MOST_ROWS, isShown);
  const isCompared = folder.plan.conditions.length > 1;
  const columns = measures.flatMap((name) => meanColumns(name, folder.plan));
  return (
    tableOf(rows, [...settingColumns(rows), plain("generation"), ...columns]) +
    (isCompared ? remainder(folder.count(table) - rows.length, table) : "") +
    explosionNote(rows, observing, "")
  );
}

async function meansByCondition(folder: ResultFolder, observing: Observing): Promise<string> {
  const { measures } = observing;
  const rows = await readRows(folder, "summary", MOST_ROWS);
  const columns = measures.flatMap((name) => meanColumns(`observed_${name}`, folder.plan));
  return (
    tableOf(rows, [...settingColumns(rows), ...columns]) +
    remainder(folder.plan.conditions.length - rows.length, "summary") +
    explosionNote(rows, observing, "observed_")
  );
}

/** The settings that vary. The soup's density must not be taken for the observed one. */
function settingColumns(rows: readonly Row[]): ColumnText[] {
  return splitSettings(rows).varying.map((column) =>
    column === "density" ? ["initial density", (row) => textOf(row.density)] : plain(column),
  );
}

/** Explains the empty means among `rows`. `prefix` is what the names of their columns start with. */
function explosionNote(rows: readonly Row[], { at, measures }: Observing, prefix: string): string {
  const builtIn = measures
    .flatMap((name) => measureNamed(name) ?? [])
    .filter(({ on }) => on !== "bounded");
  const hasExploded = (row: Row): boolean =>
    row.grid === "plane" &&
    builtIn.some(
      ({ name }) =>
        row[`${prefix}${name}_mean`] === null &&
        isLostToExplosion(name, Number(row.generation ?? lastOf(at)), true),
    );
  return rows.some(hasExploded)
    ? "\nA mean is empty where a run exploded, and so has no value. Raise max_population to get it."
    : "";
}

/** The commonest objects of an experiment that has one condition. */
async function objectTable(folder: ResultFolder, table: "census" | "growth"): Promise<string> {
  const rows = await readRows(folder, table, MOST_OBJECTS);
  const { max_generations, max_population } = folder.manifest.unsettled;
  const unsettled = max_generations + max_population;
  const text = tableOf(rows, [
    ...["apgcode", "name", "kind", "period", "velocity", "count"].map(plain),
    ["share", ({ share }) => (typeof share === "number" ? percent(share, 1) : "")],
  ]);
  const heading =
    unsettled > 0
      ? `Objects, without those of ${counted(unsettled, "unsettled run", grouped)}\n`
      : "";
  return heading + text + remainder(folder.count(table) - rows.length, table);
}
