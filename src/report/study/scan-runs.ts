import type { ResultFolder } from "../../results/folder.js";
import { type RunRow, rowsOf } from "../rows.js";
import type { Group } from "./design.js";
import { type Pair, Pairing } from "./pairs.js";

const LONGEST_KEPT = 10;

/** How often each value occurs. */
export type Counts = Map<number, number>;

export interface RunScan {
  /** The longest-lived runs, longest first, and of equals the lowest run. */
  readonly longest: readonly RunRow[];
  /** The first runs that have no lifespan. */
  readonly endless: readonly RunRow[];
  /** The one run of each pattern condition, by condition. */
  readonly patternRuns: ReadonlyMap<number, RunRow>;
  /** The lifespans of each featured condition, by condition. */
  readonly lifespans: ReadonlyMap<number, Counts>;
  /** The periods of the runs that settled. */
  readonly periods: Counts;
  readonly pairs: readonly Pair[];
}

/** All that the report needs of runs.csv, in one pass that keeps totals rather than rows. */
export async function scanRuns(
  folder: ResultFolder,
  soups: readonly Group[],
  featured: readonly Group[],
): Promise<RunScan> {
  const { conditions } = folder.plan;
  const pairing = new Pairing(soups);
  const scan = {
    longest: [] as RunRow[],
    endless: [] as RunRow[],
    patternRuns: new Map<number, RunRow>(),
    lifespans: new Map(featured.map(({ condition }) => [condition, new Map() as Counts])),
    periods: new Map() as Counts,
  };
  for await (const row of rowsOf(folder, "runs")) {
    const { condition, lifespan } = row;
    if (row.soup_id === null) scan.patternRuns.set(condition, row);
    if (lifespan === null) {
      if (scan.endless.length < LONGEST_KEPT) scan.endless.push(row);
      continue;
    }
    keepIfLong(scan.longest, row);
    pairing.add(condition, row.run - conditions[condition - 1]!.firstRun, lifespan);
    if (row.period !== null) count(scan.periods, row.period);
    const lifespans = scan.lifespans.get(condition);
    if (lifespans) count(lifespans, lifespan);
  }
  return { ...scan, pairs: pairing.pairs() };
}

function count(counts: Counts, value: number): void {
  counts.set(value, (counts.get(value) ?? 0) + 1);
}

function keepIfLong(longest: RunRow[], row: RunRow): void {
  if (longest.length === LONGEST_KEPT && row.lifespan! <= longest.at(-1)!.lifespan!) return;
  longest.push(row);
  longest.sort((a, b) => b.lifespan! - a.lifespan!).splice(LONGEST_KEPT);
}
