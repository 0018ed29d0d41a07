// Checks a complete result folder against its expectations. Each table is read once, as a stream.
// A check keeps only counts and a few examples, so a million runs need no more memory than one.
import { InputError } from "../core/support/input-error.js";
import {
  CHECKED_TABLES,
  describingColumnsOf,
  type Table,
  type Value,
} from "../experiment/columns.js";
import type { Expectation, Wanted } from "../experiment/plan.js";
import { conditionFields } from "../experiment/runs.js";
import { conditionPart, meets, selector, type Where } from "../experiment/selection.js";
import type { ResultFolder, Row } from "./folder.js";

/** A row that disagrees. */
export interface Miss {
  /** `run 7`, `condition 2` or `xs4_33 in condition 2`. */
  readonly row: string;
  readonly measured: Value;
}

export interface Check {
  readonly expectation: Expectation;
  /** Unmatched is an error of the config, not a result: no row was there to check. */
  status: "passed" | "failed" | "unmatched";
  /** How many rows were selected, and how many of them disagree. */
  rows: number;
  failures: number;
  /** The first few that disagree. */
  readonly misses: Miss[];
  /** The extremes of the selected rows. They are equal if the column holds text. */
  lowest: Value;
  highest: Value;
  /** Whether a row disagrees because unsettled runs leave its figure empty or only a lower bound. */
  isHiddenByUnsettled: boolean;
}

const MISSES_KEPT = 5;

/** Columns whose values an unsettled run could raise, if it were followed further. */
const LOWER_BOUNDS = ["lifespan_max", "count"];

function hasUpperBound(wanted: Wanted): boolean {
  return typeof wanted === "object" ? wanted?.max !== undefined : true;
}

function newCheck(expectation: Expectation): Check {
  return {
    expectation,
    status: "unmatched",
    rows: 0,
    failures: 0,
    misses: [],
    lowest: null,
    highest: null,
    isHiddenByUnsettled: false,
  };
}

/** `hasUnsettled` is whether the row summarizes runs of which some are unsettled. */
function addRow(check: Check, row: Row, hasUnsettled: boolean): void {
  const { column, expected } = check.expectation;
  const measured = row[column] ?? null;
  if (++check.rows === 1) check.status = "passed";
  check.lowest ??= measured;
  check.highest ??= measured;
  if (typeof measured === "number") {
    check.lowest = Math.min(Number(check.lowest), measured);
    check.highest = Math.max(Number(check.highest), measured);
  }
  const isUnproven = hasUnsettled && LOWER_BOUNDS.includes(column) && hasUpperBound(expected);
  if (!isUnproven && meets(column, expected, measured)) return;
  const isEmptied =
    hasUnsettled && measured === null && /^(lifespan_|per_run|share|count)/.test(column);
  check.isHiddenByUnsettled ||= isUnproven || isEmptied;
  check.status = "failed";
  if (++check.failures <= MISSES_KEPT) check.misses.push({ row: nameOfRow(row), measured });
}

/** Returns a function that gives the checks whose `where`, or a part of it, selects a row. */
function selectorOf(
  checks: readonly Check[],
  partOf = (where: Where): Where => where,
): (row: Row) => readonly { readonly check: Check }[] {
  return selector(checks.map((check) => ({ where: partOf(check.expectation.where), check })));
}

function nameOfRow(row: Row): string {
  const within = ["generation", "flip"]
    .filter((key) => key in row)
    .map((key) => `${key} ${row[key]} of `);
  if ("run" in row) return `${within.join("")}run ${row.run}`;
  const object = "apgcode" in row ? `${row.apgcode ?? row.name} in ` : "";
  return `${object}${within.join("")}condition ${row.condition}`;
}

/** One check for each expectation, in their order. */
export async function checkExpectations(
  folder: ResultFolder,
  expectations: readonly Expectation[] = folder.plan.expect,
): Promise<Check[]> {
  const checks = expectations.map(newCheck);
  for (const table of CHECKED_TABLES) {
    const ofTable = checks.filter(({ expectation }) => expectation.table === table);
    if (ofTable.length === 0) continue;
    if (!folder.has(table)) {
      throw new InputError(
        `${ofTable[0]!.expectation.source}: ${folder.dir} has no ${table}.csv, which an earlier ` +
          "lifelab did not write. Run the config with --extend to add it.",
      );
    }
    const check = table === "census" || table === "growth" ? checkObjects : checkRows;
    await check(folder, table, ofTable);
  }
  return checks;
}

async function checkRows(
  folder: ResultFolder,
  table: Table,
  checks: readonly Check[],
): Promise<void> {
  const select = selectorOf(checks);
  const columns = folder.columns(table);
  const hasConditionColumns = describingColumnsOf(folder.plan).every((it) => columns.includes(it));
  let fields: Row = {};
  for await (const row of folder.rows(table)) {
    if (hasConditionColumns) {
      for (const { check } of select(row)) addRow(check, row, Boolean(row.unsettled));
      continue;
    }
    if (fields.condition !== row.condition) {
      fields = conditionFields(folder.plan, (row.condition as number) - 1);
    }
    // In `where`, density means the soup's. As an expected value, it means the observed one.
    for (const { check } of select({ ...row, ...fields })) {
      addRow(check, { ...fields, ...row }, false);
    }
  }
}

/**
 * census.csv and growth.csv have no row for an object that never appeared. It counts 0, unless no
 * run of the condition came far enough to be counted.
 */
async function checkObjects(
  folder: ResultFolder,
  table: Table,
  checks: readonly Check[],
): Promise<void> {
  const select = selectorOf(checks);
  const selectByCondition = selectorOf(
    checks.filter(({ expectation: { where } }) => "apgcode" in where || "name" in where),
    conditionPart,
  );
  const rows = folder.rows(table)[Symbol.asyncIterator]();
  let next = await rows.next();
  for await (const { condition, runs, growing, unsettled } of folder.rows("summary")) {
    const hasUnsettled = unsettled !== 0;
    const objects: Row[] = [];
    for (; !next.done && next.value.condition === condition; next = await rows.next()) {
      objects.push(next.value);
      for (const { check } of select(next.value)) addRow(check, next.value, hasUnsettled);
    }
    const fields = conditionFields(folder.plan, Number(condition) - 1);
    const uncounted = Number(unsettled) + (table === "census" ? Number(growing) : 0);
    const count = uncounted < Number(runs) ? 0 : null;
    const ratio = hasUnsettled ? null : count;
    for (const { check } of selectByCondition(fields)) {
      const { apgcode = null, name = null } = check.expectation.where;
      const isPresent = objects.some((row) =>
        apgcode === null ? row.name === name : row.apgcode === apgcode,
      );
      const absent = { ...fields, apgcode, name, count, share: ratio, per_run: ratio };
      if (!isPresent && select(absent).some((each) => each.check === check)) {
        addRow(check, absent, hasUnsettled);
      }
    }
  }
}
