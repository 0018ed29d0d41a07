/**
 * B0 on the plane. As in Golly, a pattern is the cells that differ from the background, which is the
 * state of all the space far away. With S8 the background is always alive. Without S8 it flashes: it
 * is dead in even generations, and alive in odd ones.
 */
import { nameOfTable } from "./notation/conditions.js";
import { hasB0, type Rule, type Rule3x3, ruleOf, staysFull } from "./rule.js";
import type { Setting } from "./setting.js";

/** As in Golly, B0 needs two states and the 3x3 neighbourhood to run on the plane. */
export function runsOnPlane(rule: Rule): boolean {
  return rule.kind === "two-state" || !hasB0(rule);
}

/** Whether the rule's background flashes on the plane. */
export function flashes(rule: Rule): boolean {
  return rule.kind === "two-state" && hasB0(rule) && !staysFull(rule);
}

/** Whether a pattern file has to state its generation, for its cells to evolve as they should. */
export function needsGeneration({ rule, grid }: Setting, generation = 0): boolean {
  return grid.kind === "plane" && flashes(rule) && generation % 2 === 1;
}

/** What the rule does to the cells that differ from the background, given its states. */
function relativeRule({ table }: Rule3x3, before: 0 | 1, after: 0 | 1): Rule3x3 {
  const relative = table.map((_, index) => table[before ? 511 - index : index]! ^ after);
  return ruleOf(nameOfTable(relative), relative);
}

/**
 * The rule with live and dead swapped. If the background flashes, an odd generation evolves as the
 * same cells do from generation 0 in this rule.
 */
export function reversalOf(rule: Rule3x3): Rule3x3 {
  return relativeRule(rule, 1, 1);
}

const knownSteps = new WeakMap<Rule, readonly [Rule3x3, Rule3x3]>();

/**
 * The rules without B0 that step a pattern on the plane from an even generation, and from an odd one.
 * They are the same object unless the background flashes.
 */
export function stepRules(rule: Rule3x3): readonly [even: Rule3x3, odd: Rule3x3] {
  if (!hasB0(rule)) return [rule, rule];
  if (!knownSteps.has(rule)) {
    const even = relativeRule(rule, flashes(rule) ? 0 : 1, 1);
    knownSteps.set(rule, [even, flashes(rule) ? relativeRule(rule, 1, 0) : even]);
  }
  return knownSteps.get(rule)!;
}

/** For a rule whose background is always alive, the rule without B0 that patterns follow. */
export function withDeadBackground(rule: Rule): Rule {
  return rule.kind === "two-state" && !flashes(rule) ? stepRules(rule)[0] : rule;
}
