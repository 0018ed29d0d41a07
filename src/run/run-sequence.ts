import { costOfRun } from "../experiment/cost.js";
import type { Plan } from "../experiment/plan.js";
import { runsOfShard, type Shard } from "../store/shards.js";

/** The runs of one folder (a whole experiment or a shard), numbered by position from 0. */
export class RunSequence {
  readonly size: number;
  /** For each condition, the position of its first run. The last entry is `size`. */
  private readonly starts: Float64Array;
  /** For each condition, the estimated work of all the runs before it. */
  private readonly costs: Float64Array;

  constructor(
    readonly plan: Plan,
    readonly shard: Shard | null,
  ) {
    this.starts = new Float64Array(plan.conditions.length + 1);
    this.costs = new Float64Array(plan.conditions.length + 1);
    for (const [index, condition] of plan.conditions.entries()) {
      const runs = runsOfShard(condition, shard);
      this.costs[index + 1] = this.costs[index]! + runs * costOfRun(condition, plan);
      this.starts[index + 1] = this.starts[index]! + runs;
    }
    this.size = this.starts.at(-1)!;
  }

  startOf(conditionIndex: number): number {
    return this.starts[conditionIndex]!;
  }

  costBefore(position: number): number {
    const { starts, costs } = this;
    const index = this.conditionAt(position);
    const share = (position - starts[index]!) / (starts[index + 1]! - starts[index]! || 1);
    return costs[index]! + share * (costs[index + 1]! - costs[index]!);
  }

  /** The index of the condition that holds a position. */
  conditionAt(position: number): number {
    let [low, high] = [0, this.plan.conditions.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if (this.starts[middle]! <= position) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The run at `startOf(conditionIndex)`. Shards take consecutive slices, in their order. */
  firstRunOf(conditionIndex: number): number {
    const condition = this.plan.conditions[conditionIndex]!;
    let run = condition.firstRun;
    for (let index = 1; this.shard && index < this.shard.index; index++) {
      run += runsOfShard(condition, { index, count: this.shard.count });
    }
    return run;
  }
}
