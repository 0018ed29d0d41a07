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
 * Runs are counted out like cards, a round at a time, so each shard gets its part of every
 * condition, whatever that costs, and single patterns go to one shard after another. Each round
 * starts at another shard: with two rules and two shards, one would else get all of the slow rule.
 * Shard folders rest on this deal, so it belongs to the format.
 */
export function runsOfShard({ firstRun, runs }: Condition, shard: Shard | null): number {
  return shard ? dealtBefore(firstRun - 1 + runs, shard) - dealtBefore(firstRun - 1, shard) : runs;
}

export function runsInFolder({ conditions }: Plan, shard: Shard | null): number {
  return conditions.reduce((sum, condition) => sum + runsOfShard(condition, shard), 0);
}

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

function dealtBefore(runs: number, { index, count }: Shard): number {
  const round = Math.floor(runs / count);
  const opener = Math.floor(((round * GOLDEN_RATIO) % 1) * count);
  const seat = (index - 1 - opener + count) % count;
  return round + Number(seat < runs % count);
}
