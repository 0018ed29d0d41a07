// What a condition's chances mean: for its runs, and for its columns.
import {
  asTotalistic,
  type Counts,
  singleCounts,
  totalisticName,
} from "../core/notation/counts.js";
import type { Chances } from "../core/setting.js";
import { CHANCE_AXES, type ChanceColumn, countsOfColumn } from "./axes.js";
import type { Condition } from "./plan.js";

type WithChances = Pick<Condition, "rule" | "chances">;

/** Whether a condition has random updates. Chances of 0 and 1 for counts only make another rule. */
export function isRandom({ chances }: { readonly chances?: Condition["chances"] }): boolean {
  if (!chances) return false;
  return Object.entries(chances).some(
    ([column, chance]) => !countsOfColumn(column) || isUncertain(chance!),
  );
}

function isUncertain(chance: number): boolean {
  return chance > 0 && chance < 1;
}

/** The condition's chances for counts, which planning has sorted by their keys. */
function countChances({ chances = {} }: WithChances): [Counts, number][] {
  return Object.entries(chances).flatMap(([column, chance]): [Counts, number][] => {
    const counts = countsOfColumn(column);
    return counts ? [[counts, chance!]] : [];
  });
}

/**
 * The name of the rule that a condition runs, which has its chances of 0 and 1 built in, and its
 * random updates, if it has any.
 */
export function updatesOf(condition: WithChances): { rule: string; chances?: Chances } {
  const all = countChances(condition);
  const { counts, suffix } = asTotalistic({ name: condition.rule }) ?? { counts: [], suffix: "" };
  const countsWith = (chance: number): Counts[] =>
    all.flatMap(([key, its]) => (its === chance ? singleCounts(key) : []));
  const certain = [...new Set([...counts, ...countsWith(1)])].filter(
    (count) => !countsWith(0).includes(count),
  );
  const rule = all.length > 0 ? totalisticName(certain, suffix) : condition.rule;
  if (!isRandom(condition)) return { rule };
  const chances = {
    synchrony: chanceIn(condition, "synchrony")!,
    noise: chanceIn(condition, "noise")!,
    byCounts: all
      .filter(([, chance]) => isUncertain(chance))
      .map(([key, chance]) => ({ cells: totalisticName(singleCounts(key), suffix), chance })),
  };
  return { rule, chances };
}

/**
 * A condition's value in a column. For counts that the condition does not set, it is the rule's own 0
 * or 1. It is null if the rule treats them differently, or if another key sets one of them.
 */
export function chanceIn(condition: WithChances, column: ChanceColumn): number | null {
  const own = condition.chances?.[column];
  if (own !== undefined) return own;
  const key = countsOfColumn(column);
  if (!key) return CHANCE_AXES.find((axis) => axis.column === column)!.ordinary;
  const rule = asTotalistic({ name: condition.rule });
  const counts = singleCounts(key);
  const taken = countChances(condition).flatMap(([other]) => singleCounts(other));
  if (!rule || counts.some((count) => taken.includes(count))) return null;
  if (counts.every((count) => rule.counts.includes(count))) return 1;
  return counts.some((count) => rule.counts.includes(count)) ? null : 0;
}
