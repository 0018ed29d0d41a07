/**
 * B0 on the plane. As in Golly, a pattern is the cells that differ from the background, which is the
 * state of all the space far away. With S8 the background is always alive. Without S8 it flashes: it
 * is dead in even generations, and alive in odd ones.
 */
import { nameOfTable } from "./notation/conditions.js";
import { withCounts } from "./notation/larger-than-life.js";
import {
  hasB0,
  isWithin,
  type LargerThanLifeRule,
  type Rule,
  ruleOf,
  staysFull,
  type TwoStateRule,
} from "./rule.js";
import type { Setting } from "./setting.js";

type Reversible = TwoStateRule | LargerThanLifeRule;

/** Whether a notation can spell the rule with live and dead swapped. None has negative counts. */
function isReversible(rule: Rule): rule is Reversible {
  if (rule.kind !== "larger-than-life") return rule.kind === "two-state";
  const { states, weights, stateWeights } = rule;
  return states === 2 && stateWeights.join() === "0,1" && weights.every((weight) => weight >= 0);
}

/** As in Golly, B0 needs two states, and a rule that is no table, to run on the plane. */
export function runsOnPlane(rule: Rule): boolean {
  return !hasB0(rule) || isReversible(rule);
}

/** Whether the rule's background flashes on the plane. */
export function flashes(rule: Rule): boolean {
  return hasB0(rule) && isReversible(rule) && !staysFull(rule);
}

/** Whether a pattern file has to state its generation, for its cells to evolve as they should. */
export function needsGeneration({ rule, grid }: Setting, generation = 0): boolean {
  return grid.kind === "plane" && flashes(rule) && generation % 2 === 1;
}

/** What the rule does to the cells that differ from the background, given its states. */
function relativeRule<R extends Reversible>(rule: R, before: 0 | 1, after: 0 | 1): R {
  if (rule.kind === "larger-than-life") {
    const { birth, survival, weights } = rule;
    const full = weights.reduce((sum, weight) => sum + weight, 0);
    return withCounts(rule, (state, count) => {
      const lives = isWithin(before ? full - count : count, state ^ before ? survival : birth);
      return Number(lives) !== after;
    }) as R;
  }
  const { table } = rule;
  const relative = table.map((_, index) => table[before ? 511 - index : index]! ^ after);
  return ruleOf(nameOfTable(relative), relative) as R;
}

/**
 * The rule with live and dead swapped. If the background flashes, an odd generation evolves as the
 * same cells do from generation 0 in this rule.
 */
export function reversalOf(rule: Rule): Rule {
  return relativeRule(rule as Reversible, 1, 1);
}

const knownSteps = new WeakMap<Rule, readonly [Rule, Rule]>();

/**
 * The rules without B0 that step a pattern on the plane from an even generation, and from an odd one.
 * They are the same object unless the background flashes.
 */
export function stepRules<R extends Rule>(rule: R): readonly [even: R, odd: R] {
  if (!hasB0(rule) || !isReversible(rule)) return [rule, rule];
  if (!knownSteps.has(rule)) {
    const even = relativeRule(rule, flashes(rule) ? 0 : 1, 1);
    knownSteps.set(rule, [even, flashes(rule) ? relativeRule(rule, 1, 0) : even]);
  }
  return knownSteps.get(rule) as readonly [R, R];
}

/** For a rule whose background is always alive, the rule without B0 that patterns follow. */
export function withDeadBackground(rule: Rule): Rule {
  return flashes(rule) ? rule : stepRules(rule)[0];
}
