// Reads a plan's conditions and runs: their numbers, settings, ids, starts and columns.

import type { Start } from "../core/cells.js";
import type { Grid } from "../core/grid.js";
import { parseGrid } from "../core/notation/parse-grid.js";
import { parseRule } from "../core/notation/parse-rule.js";
import type { Rule } from "../core/rule.js";
import { lambda } from "../core/rule-range.js";
import type { Setting } from "../core/setting.js";
import { remembering } from "../core/support/remembering.js";
import { type ConditionFields, isChanceColumn, ruleInTables } from "./axes.js";
import { chanceIn, isRandom, updatesOf } from "./chances.js";
import type { Condition, Plan } from "./plan.js";
import { tableRuleOf } from "./rule-tables.js";
import { type Draw, kindOf, type Patterns } from "./starts.js";

/** What a condition needs of its plan to make its starts. */
export interface StartSource {
  readonly seed: string;
  readonly patterns: Patterns;
}

export function totalRuns(plan: Plan): number {
  const last = plan.conditions.at(-1);
  return last ? last.firstRun + last.runs - 1 : 0;
}

/** The index in `plan.conditions` of the condition that holds a run. */
export function conditionIndexOf(plan: Plan, run: number): number {
  if (!(run >= 1 && run <= totalRuns(plan))) {
    throw new RangeError(`got run ${run}, expected 1 to ${totalRuns(plan)}`);
  }
  let [low, high] = [0, plan.conditions.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (plan.conditions[middle]!.firstRun <= run) low = middle;
    else high = middle - 1;
  }
  return low;
}

const ruleNamed = remembering(1024, (name): Rule => parseRule(name).rule);
// A plan spells out every grid's size.
const gridNamed = remembering(1024, (name) => parseGrid(name) as Grid);

/** The rule as it is written. In `settingOf`, chances of 0 and 1 have changed it. */
export function ruleOfCondition({ rule, table }: Pick<Condition, "rule" | "table">): Rule {
  return table ? tableRuleOf(rule, table) : ruleNamed(rule);
}

export function gridOfCondition({ grid }: Condition): Grid {
  return gridNamed(grid);
}

export function settingOf(condition: Condition): Setting {
  const grid = gridNamed(condition.grid);
  if (!condition.chances) return { rule: ruleOfCondition(condition), grid };
  const { rule, ...random } = updatesOf(condition);
  return { rule: ruleNamed(rule), grid, ...random };
}

/** Whether a condition's runs are random, and so show their id in `soup_id`. */
export function hasIds(condition: Condition): boolean {
  return kindOf(condition).seeded || isRandom(condition);
}

export function drawOf({ seed }: StartSource, condition: Condition, run: number): Draw {
  const index = run - condition.firstRun;
  const id = hasIds(condition) ? idOf(seed, index) : null;
  return { index, id, rule: ruleOfCondition(condition), grid: gridNamed(condition.grid) };
}

/** A run's id, which seeds all its random choices. `index` counts from 0 within its condition. */
export function idOf(seed: string, index: number): string {
  return `${seed}_${index}`;
}

/** Generation 0 of a run of the given condition. */
export function startOf(source: StartSource, condition: Condition, run: number): Start {
  return kindOf(condition).make(condition.start, source.patterns, drawOf(source, condition, run));
}

const EMPTY_FIELDS = { pattern: null, soup_size: null, density: null, symmetry: null };

/** The condition columns of `plan.conditions[index]`. */
export function conditionFields(plan: Plan, index: number): ConditionFields {
  const condition = plan.conditions[index]!;
  const { rule, grid, start } = condition;
  const ofStart = kindOf(condition).fields(start, plan.patterns);
  const fields = {
    condition: index + 1,
    rule: ruleInTables(rule),
    grid,
    ...EMPTY_FIELDS,
    ...ofStart,
  };
  for (const column of plan.extraAxes ?? []) {
    if (isChanceColumn(column)) Object.assign(fields, { [column]: chanceIn(condition, column) });
    if (column === "lambda") fields.lambda = lambda(ruleOfCondition(condition));
    if (column === "soup_states") fields.soup_states ??= start.kind === "soup" ? "1" : null;
  }
  return fields;
}
