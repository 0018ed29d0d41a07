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
  readonly status: "passed" | "failed" | "unmatched";
  /** How many rows were selected, and how many of them disagree. */
  readonly rows: number;
  readonly failures: number;
  /** The first few that disagree. */
  readonly misses: readonly Miss[];
  /** The extremes of the selected rows. They are equal if the column holds text. */
  readonly lowest: Value;
  readonly highest: Value;
  /** Whether a row disagrees because unsettled runs leave its figure empty or only a lower bound. */
  readonly isHiddenByUnsettled: boolean;
}

const MISSES_KEPT = 5;

/** Columns whose values an unsettled run could raise, if it were followed further. */
const LOWER_BOUNDS = ["lifespan_max", "count"];

function hasUpperBound(wanted: Wanted): boolean {
  return typeof wanted === "object" ? wanted?.max !== undefined : true;
}

class Checker {
  readonly expectation: Expectation;
  readonly where: Where;
  #rows = 0;
  #failures = 0;
  readonly #misses: Miss[] = [];
  #lowest: Value = null;
  #highest: Value = null;
  #isHiddenByUnsettled = false;

  constructor(expectation: Expectation) {
    this.expectation = expectation;
    this.where = expectation.where;
  }

  /** `hasUnsettled` is whether the row summarizes runs of which some are unsettled. */
  add(row: Row, hasUnsettled: boolean): void {
    const { column, expected } = this.expectation;
    const measured = row[column] ?? null;
    this.#rows += 1;
    this.#lowest ??= measured;
    this.#highest ??= measured;
    if (typeof measured === "number") {
      this.#lowest = Math.min(Number(this.#lowest), measured);
      this.#highest = Math.max(Number(this.#highest), measured);
    }
    const isUnproven = hasUnsettled && LOWER_BOUNDS.includes(column) && hasUpperBound(expected);
    if (!isUnproven && meets(column, expected, measured)) return;
    const isEmptied =
      hasUnsettled && measured === null && /^(lifespan_|per_run|share|count)/.test(column);
    this.#isHiddenByUnsettled ||= isUnproven || isEmptied;
    this.#failures += 1;
    if (this.#misses.length < MISSES_KEPT) {
      this.#misses.push({ row: nameOfRow(row), measured });
    }
  }

  check(): Check {
    const verdict = this.#failures > 0 ? "failed" : "passed";
    return {
      expectation: this.expectation,
      status: this.#rows === 0 ? "unmatched" : verdict,
      rows: this.#rows,
      failures: this.#failures,
      misses: this.#misses,
      lowest: this.#lowest,
      highest: this.#highest,
      isHiddenByUnsettled: this.#isHiddenByUnsettled,
    };
  }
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
  const checkers = expectations.map((expectation) => new Checker(expectation));
  for (const table of CHECKED_TABLES) {
    const ofTable = checkers.filter(({ expectation }) => expectation.table === table);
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
  return checkers.map((checker) => checker.check());
}

async function checkRows(
  folder: ResultFolder,
  table: Table,
  checkers: readonly Checker[],
): Promise<void> {
  const select = selector(checkers);
  const columns = folder.columns(table);
  const hasConditionColumns = describingColumnsOf(folder.plan).every((it) => columns.includes(it));
  let fields: Row = {};
  for await (const row of folder.rows(table)) {
    if (hasConditionColumns) {
      for (const checker of select(row)) checker.add(row, Boolean(row.unsettled));
      continue;
    }
    if (fields.condition !== row.condition) {
      fields = conditionFields(folder.plan, (row.condition as number) - 1);
    }
    // In `where`, density means the soup's. As an expected value, it means the observed one.
    for (const checker of select({ ...row, ...fields })) checker.add({ ...fields, ...row }, false);
  }
}

/**
 * census.csv and growth.csv have no row for an object that never appeared. It counts 0, unless no
 * run of the condition came far enough to be counted.
 */
async function checkObjects(
  folder: ResultFolder,
  table: Table,
  checkers: readonly Checker[],
): Promise<void> {
  const select = selector(checkers);
  const ofOneObject = checkers.filter(({ where }) => "apgcode" in where || "name" in where);
  const selectByCondition = selector(
    ofOneObject.map((checker) => ({ where: conditionPart(checker.where), checker })),
  );
  for await (const { fields, objects, isCounted, hasUnsettled } of objectsByCondition(
    folder,
    table,
  )) {
    for (const row of objects) for (const checker of select(row)) checker.add(row, hasUnsettled);
    const none = isCounted ? 0 : null;
    for (const { checker } of selectByCondition(fields)) {
      const { apgcode = null, name = null } = checker.where;
      const present = objects.some((row) =>
        apgcode === null ? row.name === name : row.apgcode === apgcode,
      );
      const ratio = hasUnsettled ? null : none;
      const absent = { ...fields, apgcode, name, count: none, share: ratio, per_run: ratio };
      if (!present && select(absent).includes(checker)) checker.add(absent, hasUnsettled);
    }
  }
}

interface ConditionObjects {
  readonly fields: Row;
  readonly objects: readonly Row[];
  /** Whether any run has an outcome that the table counts. */
  readonly isCounted: boolean;
  readonly hasUnsettled: boolean;
}

/** Every condition in turn, including those that left nothing. */
async function* objectsByCondition(
  folder: ResultFolder,
  table: Table,
): AsyncGenerator<ConditionObjects> {
  const rows = folder.rows(table)[Symbol.asyncIterator]();
  let next = await rows.next();
  for await (const { condition, runs, growing, unsettled } of folder.rows("summary")) {
    const fields = conditionFields(folder.plan, (condition as number) - 1);
    const objects: Row[] = [];
    for (; !next.done && next.value.condition === condition; next = await rows.next()) {
      objects.push(next.value);
    }
    const uncounted = (unsettled as number) + (table === "census" ? (growing as number) : 0);
    yield {
      fields,
      objects,
      isCounted: uncounted < (runs as number),
      hasUnsettled: unsettled !== 0,
    };
  }
}
