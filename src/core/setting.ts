import type { Grid } from "./grid.js";
import type { Rule } from "./rule.js";

/** Random updates, on a bounded grid. docs/guides/observing.md defines them. */
export interface Chances {
  /** The chance that a cell takes the rule's new state, rather than keeping its own. */
  readonly synchrony: number;
  /** The chance that it is then flipped. */
  readonly noise: number;
}

/** All that decides how a start evolves. On the plane, the rule must not have B0. */
export interface Setting {
  readonly rule: Rule;
  readonly grid: Grid;
  /** Left out where every cell follows the rule in every generation. */
  readonly chances?: Chances | undefined;
}

/** The chances of a setting; undefined if every cell follows the rule anyway. */
export function chancesOf({ chances }: Pick<Setting, "chances">): Chances | undefined {
  return chances && (chances.synchrony < 1 || chances.noise > 0) ? chances : undefined;
}
