// Under `keep`, runs.csv holds a chosen few, which must never be drawn as if they were all. What the
// totals know of all runs takes their place, and the rest of a scan is left empty.
import type { ResultFolder } from "../../store/folder.js";
import type { RunRow } from "../rows.js";
import { byLifespan, type Group } from "./design.js";
import type { Tails } from "./relaxation.js";
import type { Replayer } from "./replayer.js";
import { type Counts, LONGEST_KEPT, type RunScan } from "./scan-runs.js";

export async function scanOfAll(
  folder: ResultFolder,
  kept: RunScan,
  groups: readonly Group[],
  tails: Tails,
  recordOf: (group: Group) => RunRow | null,
): Promise<RunScan> {
  const lifespans = new Map<number, Counts>();
  const highest: number[] = [];
  let tied = 0;
  for await (const totals of folder.totals()) {
    if (kept.lifespans.has(totals.condition))
      lifespans.set(totals.condition, new Map(totals.lifespans));
    for (const [lifespan, runs] of totals.lifespans) tails.add(totals.condition, lifespan, runs);
    const [most, holders] = totals.lifespans.at(-1) ?? [-1, 0];
    const record = highest[0] ?? -1;
    if (most >= record) tied = holders + (most > record ? 0 : tied);
    for (const [lifespan, runs] of totals.lifespans.slice(-LONGEST_KEPT)) {
      highest.push(...new Array<number>(Math.min(runs, LONGEST_KEPT)).fill(lifespan));
    }
    highest.sort((a, b) => b - a).splice(LONGEST_KEPT);
  }
  const records = byLifespan(groups)
    .slice(0, LONGEST_KEPT)
    .filter(({ lifespan_max: most }) => most !== null && most >= highest.at(-1)!)
    .flatMap((group) => recordOf(group) ?? []);
  const known = [...new Map([...kept.longest, ...records].map((row) => [row.run, row])).values()];
  known.sort((a, b) => b.lifespan! - a.lifespan! || a.run - b.run);
  // The ranking is true down to the first place whose run is not known.
  const gap = highest.findIndex((lifespan, place) => known[place]?.lifespan !== lifespan);
  const longest = known.slice(0, gap < 0 ? highest.length : gap);
  return {
    ...kept,
    longest,
    tied,
    lifespans,
    periods: new Map(),
    grownCells: new Map(),
    pairs: [],
  };
}

/** Gives the row of a condition's longest-lived run, which it replays once if it was not kept. */
export function recordFinder(kept: RunScan, replayer: Replayer): (group: Group) => RunRow | null {
  const rows = new Map<number | null, RunRow | null>(kept.rows);
  for (const row of kept.longest) rows.set(row.run, row);
  return (group) => {
    if (!rows.has(group.longest_run)) rows.set(group.longest_run, replayer.longestOf(group));
    return rows.get(group.longest_run)!;
  };
}
