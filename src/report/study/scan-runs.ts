import type { ResultFolder } from "../../store/folder.js";
import { type RunRow, rowsOf } from "../rows.js";
import type { Group } from "./design.js";
import type { Pair, Pairing } from "./pairs.js";
import type { RecordBook } from "./records.js";
import type { Tails } from "./relaxation.js";

export const LONGEST_KEPT = 10;

/** How often each value occurs. */
export type Counts = Map<number, number>;

export interface RunScan {
  /** The longest-lived runs, longest first, and of equals the lowest run. */
  readonly longest: readonly RunRow[];
  /** How many runs have the longest lifespan. */
  readonly tied: number;
  /** The first runs that have no lifespan. */
  readonly endless: readonly RunRow[];
  /** The rows that were asked for, by run. */
  readonly rows: ReadonlyMap<number, RunRow>;
  /** The lifespans of each featured condition, by condition. */
  readonly lifespans: ReadonlyMap<number, Counts>;
  /** The periods of the runs that settled. */
  readonly periods: Counts;
  /** The cells of each condition's growing runs where they were stopped, by condition. */
  readonly grownCells: Counts;
  readonly pairs: readonly Pair[];
}

export interface Questions {
  readonly groups: readonly Group[];
  readonly featured: readonly Group[];
  readonly runs: ReadonlySet<number>;
  readonly pairing: Pairing;
  readonly books: readonly RecordBook[];
  readonly tails: Tails | null;
}

/** All that the report needs of runs.csv, in one pass that keeps totals rather than rows. */
export async function scanRuns(
  folder: ResultFolder,
  { groups, featured, runs, pairing, books, tails }: Questions,
): Promise<RunScan> {
  const bookOf = new Map(books.map((book) => [book.group.condition, book]));
  const scan = {
    longest: [] as RunRow[],
    tied: 0,
    endless: [] as RunRow[],
    rows: new Map<number, RunRow>(),
    lifespans: new Map(featured.map(({ condition }) => [condition, new Map() as Counts])),
    periods: new Map() as Counts,
    grownCells: new Map() as Counts,
  };
  for await (const row of rowsOf(folder, "runs")) {
    const { condition, lifespan } = row;
    if (runs.has(row.run)) scan.rows.set(row.run, row);
    if (lifespan === null) {
      if (scan.endless.length < LONGEST_KEPT) scan.endless.push(row);
      if (row.outcome === "growing") count(scan.grownCells, condition, row.final_population);
      continue;
    }
    const record = scan.longest[0]?.lifespan ?? -1;
    if (lifespan >= record) scan.tied = lifespan > record ? 1 : scan.tied + 1;
    keepIfLong(scan.longest, row);
    bookOf.get(condition)?.add(row);
    tails?.add(condition, lifespan);
    pairing.add(condition, row.run - groups[condition - 1]!.firstRun, lifespan);
    if (row.period !== null) count(scan.periods, row.period);
    const lifespans = scan.lifespans.get(condition);
    if (lifespans) count(lifespans, lifespan);
  }
  return { ...scan, pairs: pairing.pairs() };
}

function count(counts: Counts, value: number, times = 1): void {
  counts.set(value, (counts.get(value) ?? 0) + times);
}

function keepIfLong(longest: RunRow[], row: RunRow): void {
  if (longest.length === LONGEST_KEPT && row.lifespan! <= longest.at(-1)!.lifespan!) return;
  longest.push(row);
  longest.sort((a, b) => b.lifespan! - a.lifespan!).splice(LONGEST_KEPT);
}
