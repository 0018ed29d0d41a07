// `--where 'lifespan>=5000'`: a test of a row of runs.csv.
import { InputError } from "../core/support/input-error.js";
import { at, quote } from "../core/support/messages.js";
import { roundFraction } from "../core/support/rounding.js";
import { isTextColumn } from "../experiment/columns.js";
import { parseNumber } from "../experiment/config/values.js";
import type { Plan } from "../experiment/plan.js";
import { checkRunColumn } from "../experiment/planning/keep.js";
import { speller } from "../experiment/planning/spelling.js";
import { meets } from "../experiment/selection.js";
import type { Row } from "../store/index.js";

const ORDERS: Readonly<Record<string, (field: number, bound: number) => boolean>> = {
  "<": (field, bound) => field < bound,
  "<=": (field, bound) => field <= bound,
  ">": (field, bound) => field > bound,
  ">=": (field, bound) => field >= bound,
};

export function parseWhere(text: string, plan: Plan): (row: Row) => boolean {
  return at(`--where ${quote(text)}`, () => {
    const [, column, operator, typed] = /^\s*([^<>=!]+?)\s*([<>=!]+)\s*(.*?)\s*$/s.exec(text) ?? [];
    if (column === undefined || operator === undefined || typed === undefined) {
      throw new InputError(
        "expected a column, one of = != < <= > >=, and a value, in quotes for the shell: 'lifespan>=5000'.",
      );
    }
    checkRunColumn(column, plan);
    if (["=", "==", "!="].includes(operator)) {
      const wanted = Object.entries(valuesOf(column, typed, plan));
      const isEqual = (row: Row): boolean => wanted.every(([key, it]) => meets(key, it, row[key]!));
      return (row) => isEqual(row) !== (operator === "!=");
    }
    const order = Object.hasOwn(ORDERS, operator) && ORDERS[operator];
    if (!order) throw new InputError(`unknown comparison ${operator}. Use =, !=, <, <=, > or >=.`);
    if (isTextColumn(column)) throw new InputError(`${column} holds text. Use = or !=.`);
    const bound = roundFraction(parseNumber(typed));
    return (row) => row[column] !== null && order(Number(row[column]), bound);
  });
}

/** Nothing after the sign stands for an empty field. */
function valuesOf(column: string, typed: string, plan: Plan): Row {
  if (typed === "") return { [column]: null };
  if (isTextColumn(column)) return speller(plan, ".")(column, typed);
  return { [column]: roundFraction(parseNumber(typed)) };
}
