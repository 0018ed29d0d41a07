// On a bounded grid, the runs that are still active die off at a steady rate, and the relaxation time
// is its inverse. An exponential tail has no memory, so the likeliest value of that time is the mean
// excess of the lifespans over any point within the tail. The median serves as that point.
import { deviationOf } from "../../store/tables/statistics.js";
import type { Group } from "./design.js";
import { COUNT, estimateOf } from "./estimate.js";
import { LIFESPAN, type Measure } from "./measures.js";

const FEWEST_RUNS = 10;

interface Tail {
  readonly from: number;
  count: number;
  sum: number;
  squares: bigint;
}

export class Tails {
  readonly #tails = new Map<number, Tail>();

  constructor(groups: readonly Group[]) {
    for (const { condition, grid, lifespan_median: median } of groups) {
      if (grid === "plane" || median === null) continue;
      this.#tails.set(condition, { from: Math.floor(median), count: 0, sum: 0, squares: 0n });
    }
  }

  add(condition: number, lifespan: number, runs = 1): void {
    const tail = this.#tails.get(condition);
    if (!tail || lifespan <= tail.from) return;
    const excess = lifespan - tail.from;
    tail.count += runs;
    tail.sum += runs * excess;
    tail.squares += BigInt(runs * excess) * BigInt(excess);
  }

  relaxationTime(): Measure {
    return {
      ...LIFESPAN,
      id: "relaxation-time",
      name: "relaxation time",
      of: ({ condition, sampled }) => {
        const tail = this.#tails.get(condition);
        if (!tail || tail.count < FEWEST_RUNS) return null;
        return estimateOf(
          tail.sum / tail.count,
          sampled ? deviationOf(tail) : null,
          tail.count,
          COUNT,
        );
      },
    };
  }
}
