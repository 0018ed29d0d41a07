import type { Grid } from "./grid.js";
import type { Rule } from "./rule.js";

/** Random updates, on a bounded grid. docs/guides/observing.md defines them. */
export interface Chances {
  /** The chance that a cell takes the rule's new state, rather than keeping its own. */
  readonly synchrony: number;
  /** The chance that it is then flipped. */
  readonly noise: number;
  /** These replace the rule's new state. No cell is in two of them, and their order is that of the draws. */
  readonly byCounts?: readonly CountChance[];
}

export interface CountChance {
  /** The name of the rule that makes just these cells alive, such as B/S23. */
  readonly cells: string;
  /** The chance that such a cell is alive in the next generation. It is above 0 and below 1. */
  readonly chance: number;
}

/** All that decides how a start evolves. For B0 on the plane, see rule-background.ts. */
export interface Setting {
  readonly rule: Rule;
  readonly grid: Grid;
  /** Left out where every cell follows the rule in every generation. */
  readonly chances?: Chances | undefined;
}

/** The chances of a setting; undefined if every cell follows the rule anyway. */
export function chancesOf({ chances }: Pick<Setting, "chances">): Chances | undefined {
  const isRandom =
    chances && (chances.synchrony < 1 || chances.noise > 0 || chances.byCounts?.length);
  return isRandom ? chances : undefined;
}
