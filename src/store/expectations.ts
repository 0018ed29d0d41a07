// Holds a complete result folder to its expectations. Each table is read once, as a stream, and a
// check keeps only counts and a few examples, so a million runs need no more memory than one.
import { InputError } from "../core/support/input-error.js";
import { CHECKED_TABLES, type Table } from "../experiment/columns.js";
import type { Expectation } from "../experiment/plan.js";
import { conditionFields } from "../experiment/runs.js";
import { conditionPart, meets, selector, type Where } from "../experiment/selection.js";
import type { ResultFolder, Row } from "./folder.js";
import type { Value } from "./tables/csv.js";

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
}

const MISSES_KEPT = 5;

class Checker {
  readonly expectation: Expectation;
  readonly where: Where;
  #rows = 0;
  #failures = 0;
  readonly #misses: Miss[] = [];
  #lowest: Value = null;
  #highest: Value = null;

  constructor(expectation: Expectation) {
    this.expectation = expectation;
    this.where = expectation.where;
  }

  add(row: Row): void {
    const measured = row[this.expectation.column] ?? null;
    this.#rows += 1;
    this.#lowest ??= measured;
    this.#highest ??= measured;
    if (typeof measured === "number") {
      this.#lowest = Math.min(Number(this.#lowest), measured);
      this.#highest = Math.max(Number(this.#highest), measured);
    }
    if (meets(this.expectation.column, this.expectation.expected, measured)) return;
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
    const check = table === "census" || table === "growth" ? checkFinds : checkRows;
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
  const isSelfContained = table === "summary" || (table === "runs" && !folder.plan.optionalColumns);
  let fields: Row = {};
  for await (const row of folder.rows(table)) {
    if (isSelfContained) {
      for (const checker of select(row)) checker.add(row);
      continue;
    }
    if (fields.condition !== row.condition) {
      fields = conditionFields(folder.plan, (row.condition as number) - 1);
    }
    // In `where`, density is the condition's; as a value, an observed one comes first.
    for (const checker of select({ ...row, ...fields })) checker.add({ ...fields, ...row });
  }
}

/**
 * These tables have no row for what never appeared. It counts 0, unless no run of the condition
 * came far enough to tell.
 */
async function checkFinds(
  folder: ResultFolder,
  table: Table,
  checkers: readonly Checker[],
): Promise<void> {
  const select = selector(checkers);
  const ofOneObject = checkers.filter(({ where }) => "apgcode" in where || "name" in where);
  const awaiting = selector(
    ofOneObject.map((checker) => ({ where: conditionPart(checker.where), checker })),
  );
  for await (const { fields, finds, isTelling } of findsByCondition(folder, table)) {
    for (const row of finds) for (const checker of select(row)) checker.add(row);
    const none = isTelling ? 0 : null;
    for (const { checker } of awaiting(fields)) {
      const { apgcode = null, name = null } = checker.where;
      const present = finds.some((row) =>
        apgcode === null ? row.name === name : row.apgcode === apgcode,
      );
      const absent = { ...fields, apgcode, name, count: none, share: none, per_run: none };
      if (!present && select(absent).includes(checker)) checker.add(absent);
    }
  }
}

interface ConditionFinds {
  readonly fields: Row;
  /** Rows of the table, with the condition's columns added. */
  readonly finds: readonly Row[];
  /** Whether any run came to an end at which the table looks. */
  readonly isTelling: boolean;
}

/** Every condition in turn, including those that left nothing. */
async function* findsByCondition(
  folder: ResultFolder,
  table: Table,
): AsyncGenerator<ConditionFinds> {
  const rows = folder.rows(table)[Symbol.asyncIterator]();
  let next = await rows.next();
  for await (const { condition, runs, growing, unsettled } of folder.rows("summary")) {
    const fields = conditionFields(folder.plan, (condition as number) - 1);
    const finds: Row[] = [];
    for (; !next.done && next.value.condition === condition; next = await rows.next()) {
      finds.push({ ...fields, ...next.value });
    }
    const untold = (unsettled as number) + (table === "census" ? (growing as number) : 0);
    yield { fields, finds, isTelling: untold < (runs as number) };
  }
}
