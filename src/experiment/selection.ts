// Which rows a `where` selects. Planning asks this of conditions and checking asks it of result
// rows, so that the two cannot disagree.
import { ruleInTables } from "./axes.js";
import { CONDITION_COLUMNS, OPTIONAL_AXES } from "./columns.js";
import type { Expectation, Wanted } from "./plan.js";

export type Where = Expectation["where"];
type Value = Where[string];
type Fields = Readonly<Record<string, Value>>;

const OF_CONDITIONS: ReadonlySet<string> = new Set([...CONDITION_COLUMNS, ...OPTIONAL_AXES]);

export function isConditionColumn(column: string): boolean {
  return OF_CONDITIONS.has(column);
}

/** The part of a `where` that selects conditions. */
export function conditionPart(where: Where): Where {
  return Object.fromEntries(Object.entries(where).filter(([key]) => isConditionColumn(key)));
}

/** Whether a field has a wanted value, which is in its canonical spelling. */
export function agrees(column: string, wanted: Value, field: Value): boolean {
  if (wanted === field) return true;
  if (column === "rule") return inTables(column, wanted) === field;
  // A bare torus or box stands for that kind in any size.
  return column === "grid" && String(field).startsWith(`${wanted}:`);
}

/** A plan keeps Golly's spelling of a rule, and the tables have their own. */
function inTables(column: string, wanted: Value): Value {
  return column === "rule" && typeof wanted === "string" ? ruleInTables(wanted) : wanted;
}

export function meets(column: string, wanted: Wanted, field: Value): boolean {
  // Only a number past 2^53 is text in a column of numbers.
  if (typeof wanted === "number") return field !== null && Number(field) === wanted;
  if (wanted === null || typeof wanted === "string") return agrees(column, wanted, field);
  const { min = -Infinity, max = Infinity } = wanted;
  return field !== null && Number(field) >= min && Number(field) <= max;
}

/** Columns whose values agree only when equal, those that tell rows apart best coming first. */
const INDEXED = [
  "run",
  "soup_id",
  "generation",
  "condition",
  "pattern",
  "apgcode",
  "density",
  "rule",
];

/**
 * Finds the items that select a row. Each is filed under one of its values, so that a thousand
 * expectations of one run each cost a row no more than one does.
 */
export function selector<T extends { readonly where: Where }>(
  items: readonly T[],
): (row: Fields) => T[] {
  type Filed = { item: T; tests: [string, Value][] };
  const unindexed: Filed[] = [];
  const indexes = new Map<string, Map<Value, Filed[]>>();
  for (const item of items) {
    const filed = { item, tests: Object.entries(item.where) };
    const column = INDEXED.find((each) => each in item.where);
    if (column === undefined) {
      unindexed.push(filed);
      continue;
    }
    const index = indexes.get(column) ?? new Map<Value, Filed[]>();
    const key = inTables(column, item.where[column]!);
    const peers = index.get(key) ?? [];
    peers.push(filed);
    indexes.set(column, index.set(key, peers));
  }

  return (row) => {
    const found: T[] = [];
    const sift = (candidates: readonly Filed[] = []): void => {
      for (const { item, tests } of candidates) {
        if (tests.every(([key, wanted]) => agrees(key, wanted, row[key] ?? null))) found.push(item);
      }
    };
    sift(unindexed);
    for (const [column, index] of indexes) sift(index.get(row[column] ?? null));
    return found;
  };
}

/** `pattern acorn, density 0.4`. */
export function describeWhere(where: Where): string {
  return Object.entries(where)
    .map(([column, value]) => `${column} ${value ?? "empty"}`)
    .join(", ");
}
