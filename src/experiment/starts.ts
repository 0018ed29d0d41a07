// The kinds of start. Each has a file in starts/, and starts/kind.ts says what it must provide.
import type { Condition, Method, Plan } from "./plan.js";
import { type CollisionsStart, collisions } from "./starts/collisions.js";
import { type FamilyStart, family } from "./starts/family.js";
import type { FixedStartColumn, Patterns, StartColumn, StartKind } from "./starts/kind.js";
import { type PartsStart, parts } from "./starts/parts.js";
import { type PatternStart, pattern } from "./starts/pattern.js";
import { type SoupStart, soup } from "./starts/soup.js";

export type { Draw, Patterns } from "./starts/kind.js";

export type PlannedStart = PatternStart | SoupStart | FamilyStart | CollisionsStart | PartsStart;

const KINDS = { pattern, soup, family, collisions, parts };

export const FIXED_START_COLUMNS: readonly FixedStartColumn[] = [
  ...new Set(Object.values(KINDS).flatMap(({ fixedColumns = [] }) => fixedColumns)),
];

export function kindOf({ start }: Pick<Condition, "start">): StartKind<PlannedStart> {
  return KINDS[start.kind];
}

/** Whether a condition is one pattern that runs once, and so is shown as a run and not summarized. */
export function isSingle(condition: Condition): boolean {
  return condition.runs === 1 && condition.start.kind === "pattern";
}

/** Whether a condition has one run for each member of a set of starts. */
export function isFamily(condition: Pick<Condition, "start">): boolean {
  return !kindOf(condition).isSample;
}

/** The indices in the plan of the patterns that a start is made of. */
export function patternIndices(start: PlannedStart): readonly number[] {
  if ("pattern" in start) return [start.pattern];
  return "patterns" in start ? start.patterns : [];
}

/** As many of a plan's patterns as a condition needs. */
export function patternsOf({ patterns }: Plan, { start }: Condition): Patterns {
  return Object.fromEntries(patternIndices(start).map((index) => [index, patterns[index]!]));
}

export function columnsOfStart(condition: Condition, method: Method): readonly StartColumn[] {
  return kindOf(condition).columns?.(condition.start, method) ?? [];
}
