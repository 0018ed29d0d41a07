import type { Value } from "./csv.js";

/** A run that ranks among the highest, with the values to write its row later. */
export interface RankedRun {
  readonly run: number;
  readonly score: number;
  /** Its fields that are not empty. Null if another item of `keep` has had its row written. */
  readonly values: Readonly<Record<string, Value>> | null;
}

/** The `count` runs with the highest scores so far. They must come in order, since a tie goes to the earliest. */
export class TopRuns {
  private runs: RankedRun[] = [];
  /** The score that a run must exceed to get in. */
  private threshold = -Infinity;

  constructor(private readonly count: number) {}

  wouldTake(score: number): boolean {
    return score > this.threshold;
  }

  add(run: RankedRun): void {
    if (this.runs.push(run) >= 2 * this.count) this.prune();
  }

  merge(runs: readonly RankedRun[], shift: number): void {
    for (const each of runs) {
      if (this.wouldTake(each.score)) this.runs.push({ ...each, run: each.run + shift });
    }
    this.prune();
  }

  /** Sorted from the highest score. */
  list(): RankedRun[] {
    this.prune();
    return [...this.runs];
  }

  clear(): void {
    this.runs = [];
    this.threshold = -Infinity;
  }

  private prune(): void {
    this.runs = this.runs.sort((a, b) => b.score - a.score || a.run - b.run).slice(0, this.count);
    this.threshold = this.runs[this.count - 1]?.score ?? -Infinity;
  }
}

/** The runs of any of the lists whose rows are still to be written, each once and in order. */
export function unwrittenRuns(lists: readonly (readonly RankedRun[])[] = []): RankedRun[] {
  const byRun = new Map(lists.flat().map((each) => [each.run, each]));
  return [...byRun.values()].filter(({ values }) => values).sort((a, b) => a.run - b.run);
}
