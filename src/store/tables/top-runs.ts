import type { Value } from "./csv.js";

/** A run that ranks among the highest, with what it takes to write its row later. */
export interface RankedRun {
  readonly run: number;
  readonly score: number;
  /** By column, those that have one. Null if the row is written already, for another item of `keep`. */
  readonly values: Readonly<Record<string, Value>> | null;
}

/** The highest runs so far. They must come in order, since a tie goes to the earliest. */
export class TopRuns {
  private runs: RankedRun[] = [];
  private bar = -Infinity;

  constructor(private readonly count: number) {}

  wouldTake(score: number): boolean {
    return score > this.bar;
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

  /** The highest first. */
  list(): RankedRun[] {
    this.prune();
    return [...this.runs];
  }

  clear(): void {
    this.runs = [];
    this.bar = -Infinity;
  }

  private prune(): void {
    this.runs = this.runs.sort((a, b) => b.score - a.score || a.run - b.run).slice(0, this.count);
    this.bar = this.runs[this.count - 1]?.score ?? -Infinity;
  }
}

/** The runs of any of the lists whose rows are still to be written, each once and in order. */
export function unwrittenRuns(lists: readonly (readonly RankedRun[])[] = []): RankedRun[] {
  const byRun = new Map(lists.flat().map((each) => [each.run, each]));
  return [...byRun.values()].filter(({ values }) => values).sort((a, b) => a.run - b.run);
}
