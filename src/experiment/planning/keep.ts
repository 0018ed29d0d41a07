// Turns `keep` into the plan's items, and refuses those that no run could meet. To "spell" a value
// is to write it as the result tables do.

import { checkCensus } from "../../analysis/evaluate.js";
import { isLife } from "../../core/rule.js";
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { didYouMean } from "../../core/support/nearest.js";
import { COUNTS_COLUMN } from "../axes.js";
import { columnsOf, everyColumn, isTextColumn } from "../columns.js";
import type { KeepConfig } from "../config/expectation-schema.js";
import type { Config } from "../config/schema.js";
import type { KeepItem, Plan, Sought, Wanted } from "../plan.js";
import { settingOf } from "../runs.js";
import type { Where } from "../selection.js";
import { type Context, itemsOf } from "./context.js";
import { refuseUnmatched, spellWhere, whyNoColumn } from "./expectations.js";
import { censusCode } from "./object-codes.js";
import { type Speller, speller, spellSought, spellWanted } from "./spelling.js";

export function planKeep(config: Config, plan: Plan, context: Context): Pick<Plan, "keep"> {
  if (config.keep === undefined) return {};
  const spell = speller(plan, context.folder);
  const planned = itemsOf("keep", config.keep).flatMap(([typed, path]) => {
    const where = spellWhere(typed.where, [...path, "where"], spell, context);
    const item =
      where &&
      context.problems.attempt(context.place(...path), () => keepItem(typed, where, plan, spell));
    return item ? [{ item, path, where: singleValuesOf(item) }] : [];
  });
  refuseUnmatched(planned, plan, context);
  context.problems.throwIfAny();
  return { keep: planned.map(({ item }) => item) };
}

function keepItem(typed: KeepConfig, where: Where, plan: Plan, spell: Speller): KeepItem {
  const { wanted, has, top, by } = typed;
  const tests = [
    ...Object.entries(where),
    ...Object.entries(wanted).map(([column, value]): [string, Wanted] => [
      column,
      spellWanted(column, value, spell),
    ]),
  ];
  for (const [column] of tests) checkRunColumn(column, plan);
  if (by !== undefined && top === undefined) {
    throw new InputError("by ranks runs for top, which is missing. Add top: 100.");
  }
  if (tests.length === 0 && has === undefined && top === undefined) {
    throw new InputError("this item says nothing. Write one such as {lifespan: {min: 10000}}.");
  }
  return {
    tests,
    ...(has !== undefined && { has: soughtIn(plan, has) }),
    ...(top !== undefined && { top: { count: top, by: rankingColumn(by ?? "lifespan", plan) } }),
  };
}

function singleValuesOf({ tests }: KeepItem): Where {
  const single = tests.filter(([, wanted]) => wanted === null || typeof wanted !== "object");
  return Object.fromEntries(single) as Where;
}

/** Refuses a name that is neither a column of runs.csv nor a condition column. */
export function checkRunColumn(column: string, plan: Plan): void {
  const columns = [...columnsOf(plan, "runs"), ...(plan.extraAxes ?? [])];
  if (columns.includes(column)) return;
  if (column === "lambda" || COUNTS_COLUMN.test(column) || everyColumn(["runs"]).includes(column)) {
    throw new InputError(whyNoColumn(column));
  }
  const hint = didYouMean(column, columns) || ` Its columns are ${columns.join(", ")}.`;
  throw new InputError(`runs.csv has no column ${quote(column)}.${hint}`);
}

export function rankingColumn(column: string, plan: Plan): string {
  checkRunColumn(column, plan);
  if (!isTextColumn(column)) return column;
  throw new InputError(
    `${column} holds text, so runs cannot be ranked by it. Name a column of numbers.`,
  );
}

/** The object that `has` names. It is refused if no condition of the plan could find it. */
export function soughtIn(plan: Plan, text: string): Sought {
  const sought = spellSought(text);
  if (!sought.named) {
    for (const each of plan.conditions) checkCensus(settingOf(each));
    return { ...sought, apgcode: censusCode(sought.apgcode, plan) };
  }
  if (plan.conditions.some((condition) => isLife(settingOf(condition).rule))) return sought;
  throw new InputError(
    `objects have names only in Life, and no condition runs it. Write the apgcode: ${sought.apgcode}.`,
  );
}
