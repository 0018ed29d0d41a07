// Parses what `lifelab find` and the API's `find` are asked for.
import { InputError } from "../core/support/input-error.js";
import { at, quote } from "../core/support/messages.js";
import { roundFraction } from "../core/support/rounding.js";
import { isTextColumn } from "../experiment/columns.js";
import { parseNumber } from "../experiment/config/values.js";
import type { Plan } from "../experiment/plan.js";
import { checkRunColumn, rankingColumn, soughtIn } from "../experiment/planning/keep.js";
import { speller } from "../experiment/planning/spelling.js";
import { meets } from "../experiment/selection.js";
import type { Row } from "../store/index.js";
import type { Search } from "./search.js";

export interface Query {
  /** Tests of columns of runs.csv, such as `lifespan>=5000`. All must hold. */
  readonly where?: string | readonly string[] | undefined;
  /** An object that the run leaves, by name or apgcode. */
  readonly has?: string | undefined;
  /** A column of numbers, to sort by from the highest. */
  readonly by?: string | undefined;
  /** The most rows to give. */
  readonly top?: number | undefined;
}

/** Messages put `dashes` before the name of an option: `--` on a command line. */
export function parseQuery({ where = [], has, by, top }: Query, plan: Plan, dashes = ""): Search {
  return {
    tests: [where]
      .flat()
      .map((text) => at(`${dashes}where ${quote(text)}`, () => parseTest(text, plan))),
    has: has === undefined ? undefined : at(`${dashes}has`, () => soughtIn(plan, has)),
    by: by === undefined ? undefined : at(`${dashes}by`, () => rankingColumn(by, plan)),
    top,
  };
}

const ORDERS: Readonly<Record<string, (field: number, bound: number) => boolean>> = {
  "<": (field, bound) => field < bound,
  "<=": (field, bound) => field <= bound,
  ">": (field, bound) => field > bound,
  ">=": (field, bound) => field >= bound,
};

function parseTest(text: string, plan: Plan): (row: Row) => boolean {
  const [, column, operator, typed] = /^\s*([^<>=!]+?)\s*([<>=!]+)\s*(.*?)\s*$/s.exec(text) ?? [];
  if (column === undefined || operator === undefined || typed === undefined) {
    throw new InputError(
      "expected a column, one of = != < <= > >=, and a value, as in 'lifespan>=5000'. A shell needs the quotes.",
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
}

/** Nothing after the sign stands for an empty field. */
function valuesOf(column: string, typed: string, plan: Plan): Row {
  if (typed === "") return { [column]: null };
  if (isTextColumn(column)) return speller(plan, ".")(column, typed);
  return { [column]: roundFraction(parseNumber(typed)) };
}
