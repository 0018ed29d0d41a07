// Decides which rows a `where` selects. Planning uses it on conditions and checking on result rows,
// so the two cannot disagree.
import { COUNTS_COLUMN, EXTRA_AXES, ruleInTables } from "./axes.js";
import { CONDITION_COLUMNS } from "./columns.js";
import type { Expectation, Wanted } from "./plan.js";

export type Where = Expectation["where"];
type Value = Where[string];
type Fields = Readonly<Record<string, Value>>;

const ALL_CONDITION_COLUMNS: ReadonlySet<string> = new Set([...CONDITION_COLUMNS, ...EXTRA_AXES]);

export function isConditionColumn(column: string): boolean {
  return ALL_CONDITION_COLUMNS.has(column) || COUNTS_COLUMN.test(column);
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

/** Whether a field has a wanted value, or lies in a wanted range. */
export function meets(column: string, wanted: Wanted, field: Value): boolean {
  // Only a number past 2^53 is text in a column of numbers.
  if (typeof wanted === "number") return field !== null && Number(field) === wanted;
  if (wanted === null || typeof wanted === "string") return agrees(column, wanted, field);
  const { min = -Infinity, max = Infinity } = wanted;
  return field !== null && Number(field) >= min && Number(field) <= max;
}

/** The columns by which items are indexed. Those that best tell rows apart come first. */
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
 * Returns a function that finds the items that select a row. Each item is indexed by one of its
 * values, so a row is not compared with every one of a thousand expectations.
 */
export function selector<T extends { readonly where: Where }>(
  items: readonly T[],
): (row: Fields) => T[] {
  type Entry = { item: T; tests: [string, Value][] };
  const unindexed: Entry[] = [];
  const indexes = new Map<string, Map<Value, Entry[]>>();
  for (const item of items) {
    const entry = { item, tests: Object.entries(item.where) };
    const column = INDEXED.find((each) => each in item.where);
    if (column === undefined) {
      unindexed.push(entry);
      continue;
    }
    const index = indexes.get(column) ?? new Map<Value, Entry[]>();
    const key = inTables(column, item.where[column]!);
    const entries = index.get(key) ?? [];
    entries.push(entry);
    indexes.set(column, index.set(key, entries));
  }

  return (row) => {
    const found: T[] = [];
    const addMatches = (candidates: readonly Entry[] = []): void => {
      for (const { item, tests } of candidates) {
        if (tests.every(([key, wanted]) => agrees(key, wanted, row[key] ?? null))) found.push(item);
      }
    };
    addMatches(unindexed);
    for (const [column, index] of indexes) addMatches(index.get(row[column] ?? null));
    return found;
  };
}

/** For a message: `pattern acorn, density 0.4`. */
export function describeWhere(where: Where): string {
  return Object.entries(where)
    .map(([column, value]) => `${column} ${value ?? "empty"}`)
    .join(", ");
}
