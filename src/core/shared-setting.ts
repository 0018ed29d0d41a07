// The rule and the grid of a start that is made of several patterns. Their own grids do not count.
import { gridName } from "./grid.js";
import type { Pattern } from "./pattern.js";
import { chooseSetting, type TypedSetting } from "./placement.js";
import { hasB0, type Rule, ruleKey } from "./rule.js";
import { InputError } from "./support/input-error.js";

/** Without a typed rule, the patterns that name a rule must agree on it. */
export function chooseSharedSetting(
  patterns: readonly Pattern[],
  typed: TypedSetting,
): ReturnType<typeof chooseSetting> {
  const odd = patterns.find(({ isOddGeneration }) => isOddGeneration);
  if (odd) {
    throw new InputError(
      `${odd.name} is an odd generation of a B0 rule, which cannot be combined with other patterns. Save an even one.`,
    );
  }
  const first = patterns.find(({ rule }) => rule);
  const other = patterns.find(({ rule }) => rule && ruleKey(rule) !== ruleKey(first!.rule!));
  if (other && !typed.rule) {
    throw new InputError(
      `${first!.name} has rule ${first!.rule!.name}, and ${other.name} has ${other.rule!.name}. Say which rule to use.`,
    );
  }
  const rule = first?.rule ?? null;
  return patterns.map((pattern) => chooseSetting({ ...pattern, rule, grid: null }, typed))[0]!;
}

export function collisionRule(colliders: readonly Pattern[], typed: TypedSetting): Rule {
  const { rule, grid } = chooseSharedSetting(colliders, typed);
  if (hasB0(rule)) {
    throw new InputError(
      `collisions are not supported in rule ${rule.name}, which has B0. Place the objects with parts.`,
    );
  }
  if (grid.kind === "plane") return rule;
  throw new InputError(
    `objects collide on the plane, and not on ${"fit" in grid ? `a ${grid.kind}` : gridName(grid)}. ` +
      "Drop the grid, or place them with parts.",
  );
}
