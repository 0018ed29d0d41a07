// The kinds of start. Each has a file in starts/, and starts/kind.ts says what it must provide.
import type { Condition, Method, Plan } from "./plan.js";
import { type FamilyStart, family } from "./starts/family.js";
import type { FixedStartColumn, StartColumn, StartKind } from "./starts/kind.js";
import { type PatternStart, pattern } from "./starts/pattern.js";
import { type SoupStart, soup } from "./starts/soup.js";

export type { Draw, Patterns } from "./starts/kind.js";

export type PlannedStart = PatternStart | SoupStart | FamilyStart;

const KINDS = { pattern, soup, family };

export const FIXED_START_COLUMNS: readonly FixedStartColumn[] = Object.values(KINDS).flatMap(
  ({ fixedColumns = [] }) => fixedColumns,
);

export function kindOf({ start }: Pick<Condition, "start">): StartKind<PlannedStart> {
  return KINDS[start.kind];
}

/** Whether a condition is one pattern that runs once, and so is shown as a run and not summarized. */
export function isSingle(condition: Condition): boolean {
  return condition.runs === 1 && condition.start.kind === "pattern";
}

export function columnsOfStart(condition: Condition, method: Method): readonly StartColumn[] {
  return kindOf(condition).columns?.(condition.start, method) ?? [];
}

/** A plan may have 262,144 conditions, so they are searched only once. */
const startColumnsByPlan = new WeakMap<Plan, readonly string[]>();

/** The names of the columns that a plan's starts add to runs.csv, in order of first appearance. */
export function startColumnsOf(plan: Plan): readonly string[] {
  if (!startColumnsByPlan.has(plan)) {
    const columns = plan.conditions.flatMap((condition) => columnsOfStart(condition, plan));
    startColumnsByPlan.set(plan, [...new Set(columns.map(({ name }) => name))]);
  }
  return startColumnsByPlan.get(plan)!;
}
