import type { Condition, Plan } from "../experiment/plan.js";

export const MOST_SHARDS = 100_000;

/** Part `index` of `count`, from 1. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

/**
 * How many of a condition's runs go to a shard, or to the whole.
 *
 * The counts are those of a round-robin over all runs. So each shard gets an equal part of every
 * condition, and single patterns go to one shard after another. Each round starts at another shard,
 * or with two rules and two shards one shard would get all patterns of the slower rule.
 * Existing shard folders depend on these counts, so they must never change.
 */
export function runsOfShard({ firstRun, runs }: Condition, shard: Shard | null): number {
  return shard
    ? shareOfFirst(firstRun - 1 + runs, shard) - shareOfFirst(firstRun - 1, shard)
    : runs;
}

export function runsInFolder(
  { conditions }: Pick<Plan, "conditions">,
  shard: Shard | null,
): number {
  return conditions.reduce((sum, condition) => sum + runsOfShard(condition, shard), 0);
}

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** How many of the first `runs` runs the round-robin gives to a shard. */
function shareOfFirst(runs: number, { index, count }: Shard): number {
  const round = Math.floor(runs / count);
  const firstShard = Math.floor(((round * GOLDEN_RATIO) % 1) * count);
  const turn = (index - 1 - firstShard + count) % count;
  return round + Number(turn < runs % count);
}
