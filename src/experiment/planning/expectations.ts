// Turns `expect` into the plan's expectations, and refuses those that could never be checked.

import { STATE_COLUMN } from "../../analysis/observation/measures/index.js";
import { InputError } from "../../core/support/input-error.js";
import { didYouMean } from "../../core/support/nearest.js";
import type { ConditionFields } from "../axes.js";
import { countsOfColumn } from "../axes.js";
import {
  CHECKED_TABLES,
  type CheckedTable,
  CONDITION_COLUMNS,
  columnsOf,
  describingColumnsOf,
  everyColumn,
  hasTable,
  ownColumnsOf,
  TABLE_KEYS,
} from "../columns.js";
import type { ExpectationConfig } from "../config/expectation-schema.js";
import type { Config } from "../config/schema.js";
import type { Path } from "../config/tree.js";
import type { Condition, Expectation, Plan } from "../plan.js";
import { conditionFields, hasIds } from "../runs.js";
import { agrees, conditionPart, describeWhere, selector, type Where } from "../selection.js";
import { PART_COLUMN } from "../starts/parts.js";
import { FIXED_START_COLUMNS } from "../starts.js";
import { type Context, itemsOf } from "./context.js";
import { type Speller, speller, spellWanted } from "./spelling.js";

interface Item {
  readonly where: Where;
  readonly path: Path;
  readonly wanted: ExpectationConfig["wanted"];
}

/** `sourceOf` turns a place in the config into the form that a plan stores. */
export function planExpectations(
  config: Config,
  plan: Plan,
  context: Context,
  sourceOf: (place: string) => string,
): Expectation[] {
  const spell = speller(plan, context.folder);
  const items = itemsOf("expect", config.expect).flatMap(([{ where, wanted }, path]): Item[] => {
    const spelled = spellWhere(where, [...path, "where"], spell, context);
    return spelled ? [{ where: spelled, wanted, path }] : [];
  });
  refuseUnmatched(items, plan, context);

  const expectations = items.flatMap(({ where, wanted, path }) => {
    if (Object.keys(wanted).length === 0) {
      const cause = "this expects nothing. Add a column and its value, such as lifespan: 1103.";
      context.problems.add(context.place(...path), cause);
    }
    return Object.entries(wanted).flatMap(([column, value]) => {
      const place = context.keyPlace(...path, column);
      const build = (): Expectation => ({
        table: chooseTable(column, where, wanted, plan),
        where,
        column,
        expected: spellWanted(column, value, spell),
        source: sourceOf(place),
      });
      return context.problems.attempt(place, build) ?? [];
    });
  });
  context.problems.throwIfAny();
  return expectations;
}

export function spellWhere(
  typed: Where,
  path: Path,
  spell: Speller,
  context: Context,
): Where | null {
  const parts = Object.entries(typed).map(([column, value]) =>
    context.problems.attempt(context.place(...path, column), (): Where => {
      return typeof value === "string" ? spell(column, value) : { [column]: value };
    }),
  );
  return parts.includes(undefined) ? null : Object.assign({}, ...parts);
}

/** Finds the table in which to check a column. Every table can be selected by the condition columns. */
function chooseTable(
  column: string,
  where: Where,
  wanted: Item["wanted"],
  plan: Plan,
): CheckedTable {
  const ofCondition = describingColumnsOf(plan);
  const missingFrom = (table: CheckedTable): string | undefined => {
    const available = [...ofCondition, ...columnsOf(plan, table)];
    return [column, ...Object.keys(where)].find((key) => !available.includes(key));
  };
  const fitting = CHECKED_TABLES.filter((table) => missingFrom(table) === undefined);
  // The code of a gun or puffer starts with yl, and is never in the census.
  const grows = String(where.apgcode ?? wanted.apgcode).startsWith("yl");
  const owners = fitting.filter((table) => ownColumnsOf(plan, table).includes(column));
  const table = grows && fitting.includes("growth") ? "growth" : (owners[0] ?? fitting[0]);
  if (table === undefined) throw new InputError(whyNoTable(column, where, plan, missingFrom));
  if (!hasTable(plan, table)) {
    const key = TABLE_KEYS[table] === "census" ? "census: true" : TABLE_KEYS[table];
    throw new InputError(`${column} is looked up in ${table}.csv, which needs ${key}.`);
  }
  if (table === "runs" && plan.keep) {
    throw new InputError(
      `${column} is looked up in runs.csv, which lacks the runs that keep leaves out. ` +
        "Expect a column of summary.csv, such as lifespan_max, or delete keep.",
    );
  }
  return table;
}

function whyNoTable(
  column: string,
  where: Where,
  plan: Plan,
  missingFrom: (table: CheckedTable) => string | undefined,
): string {
  const absent = [column, ...Object.keys(where)].find(
    (key) => !CHECKED_TABLES.some((table) => columnsOf(plan, table).includes(key)),
  );
  if (absent !== undefined) return whyNoColumn(absent);
  const owner = CHECKED_TABLES.find((table) => columnsOf(plan, table).includes(column))!;
  return (
    `${column} is a column of ${owner}.csv, whose rows cannot be selected by ${missingFrom(owner)}. ` +
    `Select by ${CONDITION_COLUMNS.join(", ")}, or another column of that table.`
  );
}

/** Why an experiment lacks a column that others have. */
export function whyNoColumn(column: string): string {
  return `this experiment has no column ${column}, which needs ${needOf(column)}.`;
}

function needOf(column: string): string {
  const measure = column.replace(/^observed_|_(mean|sd|ci_low|ci_high)$/g, "");
  if (STATE_COLUMN.test(column))
    return "observe, with states among its measures, and a rule that has that state";
  if (everyColumn(["observations"]).includes(measure)) {
    return `observe, with ${measure} among its measures`;
  }
  if (PART_COLUMN.test(column)) return "parts in which that value varies";
  if (countsOfColumn(column)) return `the key ${countsOfColumn(column)} under chances`;
  if (column === "lambda") return "a range of rules";
  if (column === "soup_states") return "the key states, under soup";
  if (/^(avalanche|chains_)/.test(column)) return "perturb";
  return FIXED_START_COLUMNS.find(({ name }) => name === column)?.needs ?? `the key ${column}`;
}

/** Refuses a `where` that selects no condition, run or soup id. These are known before any run. */
export function refuseUnmatched(
  items: readonly Pick<Item, "where" | "path">[],
  plan: Plan,
  context: Context,
): void {
  if (items.length === 0) return;
  const select = selector(items.map((item) => ({ where: conditionPart(item.where), item })));
  const unmatched = new Set(items);
  for (const [index, condition] of plan.conditions.entries()) {
    if (unmatched.size === 0) return;
    for (const { item } of select(conditionFields(plan, index))) {
      if (hasRun(plan, condition, item.where)) unmatched.delete(item);
    }
  }
  if (unmatched.size === 0) return;
  const fields = plan.conditions.map((_, index) => conditionFields(plan, index));
  for (const { where, path } of unmatched) {
    const noun = path[0] === "keep" ? "item" : "expectation";
    const cause = `this ${noun} matches nothing: the experiment has no ${describeWhere(where)}.`;
    context.problems.add(context.place(...path, "where"), cause + hintFor(where, fields, plan));
  }
}

function hasRun(plan: Plan, condition: Condition, where: Where): boolean {
  const { firstRun, runs } = condition;
  const { run, soup_id: id } = where;
  const offsets: number[] = run === undefined ? [] : [Number(run) - firstRun];
  if (id !== undefined && (id !== null) !== hasIds(condition)) return false;
  if (typeof id === "string") {
    const offset = Number(id.slice(plan.seed.length + 1));
    if (id !== `${plan.seed}_${offset}`) return false;
    offsets.push(offset);
  }
  return offsets.every((i) => i === offsets[0] && Number.isInteger(i) && i >= 0 && i < runs);
}

function hintFor(where: Where, fields: readonly ConditionFields[], plan: Plan): string {
  for (const [column, wanted] of Object.entries(conditionPart(where))) {
    if (!(column in fields[0]!)) return ` In fact ${whyNoColumn(column)}`;
    const values = fields.map((row) => row[column as keyof ConditionFields] ?? null);
    if (values.some((value) => agrees(column, wanted, value))) continue;
    const present = [...new Set(values.map((value) => String(value ?? "empty")))];
    const listing = `${present.slice(0, 8).join(", ")}${present.length > 8 ? ", ..." : ""}`;
    const nearest = column === "pattern" ? didYouMean(String(wanted), present) : "";
    return (
      nearest || ` Its ${column} column holds ${listing}. Change where, or drop the expectation.`
    );
  }
  if ("soup_id" in where) return ` Soup ids count from ${plan.seed}_0 in each condition.`;
  return " List its conditions with --dry-run --set expect=[].";
}
