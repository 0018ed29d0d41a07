// What the report needs of single runs, from one pass over runs.csv that keeps totals, not rows.
import { addCount, type Counts, distinct } from "../lists.js";
import { rowsOf } from "../rows.js";
import { CatalogueBuilder, type FamilyCatalogue } from "./catalogues.js";
import { byLifespan, type Group, type Run } from "./design.js";
import { type FamilyRecord, FamilyRecords, familiesIn, lifespanRecord } from "./families.js";
import { MOST_LINES } from "./featured.js";
import { type Pair, Pairing, pairedAxes } from "./pairs.js";
import type { Results } from "./results.js";
import { RelaxationTimes, type Scaling, scalingsOf } from "./scaling.js";
import type { Study } from "./study.js";

export const MOST_RANKED = 10;
/** The most rows of a table on the page, and so of single runs that are worth holding. */
export const MOST_TABLE_ROWS = 1000;
const MOST_FAMILIES = 8;

export interface RunFacts {
  /** Longest first, and of equals the lowest run. It is empty unless endings are compared. */
  readonly longest: readonly Run[];
  /** How many runs share the longest lifespan. */
  readonly tied: number;
  /** The run of each condition that has only one, as far as the page shows them. */
  readonly onlyRuns: ReadonlyMap<Group, Run>;
  /** The lifespans of the featured conditions. */
  readonly lifespans: ReadonlyMap<Group, Counts>;
  /** The periods of the settled runs, by rule. It is empty if there are too many rules to show. */
  readonly periods: ReadonlyMap<string, Counts>;
  readonly pairs: readonly Pair[];
  readonly scalings: readonly Scaling[];
  readonly records: readonly FamilyRecord[];
  /** Of the families that have a census. Under `keep`, they cover the kept runs. */
  readonly catalogues: readonly FamilyCatalogue[];
}

type Context = Pick<
  Study,
  "groups" | "singles" | "samples" | "comparesEndings" | "keptRuns" | "replayer"
>;

/**
 * Under `keep`, runs.csv holds a chosen few, which must never be shown as if they were all. So the
 * lifespans come from the totals, and whatever needs a row for each run is then left empty.
 */
export async function readRuns(results: Results, context: Context): Promise<RunFacts> {
  const { groups, singles, samples, comparesEndings, keptRuns, replayer } = context;
  const hasAllRows = keptRuns === null;
  const compared = comparesEndings && !samples.hasManyRules;
  const scaled = compared && samples.scales.some(({ axis }) => axis.length);

  const allLifespans: Counts = new Map();
  const lifespans = new Map<Group, Counts>();
  const relaxation = new RelaxationTimes(scaled ? samples.groups : []);
  for await (const totals of comparesEndings ? results.totals() : []) {
    const group = groups[totals.condition - 1]!;
    if (samples.featured.includes(group)) lifespans.set(group, new Map(totals.lifespans));
    for (const [lifespan, runs] of totals.lifespans) {
      addCount(allLifespans, lifespan, runs);
      relaxation.add(group, lifespan, runs);
    }
  }

  const rules = distinct(groups, ({ rule }) => rule);
  const periodRules = comparesEndings && hasAllRows && rules.length <= MOST_LINES ? rules : [];
  const periods = new Map(periodRules.map((rule): [string, Counts] => [rule, new Map()]));
  const factors = comparesEndings && hasAllRows ? pairedAxes(samples) : [];
  const pairing = new Pairing(samples.groups, results.axes, factors);
  const families = byLifespan(samples.hasManyRules ? [] : familiesIn(samples.groups))
    .slice(0, MOST_FAMILIES)
    .sort((a, b) => a.condition - b.condition);
  const records = new Map(families.map((group) => [group, new FamilyRecords()]));
  const catalogued = families.filter(({ folder }) => folder.plan.census);
  const catalogues = new Map(catalogued.map((group) => [group, new CatalogueBuilder(group)]));
  const shown = [
    ...singles.featured,
    ...samples.featured,
    ...singles.groups.slice(0, MOST_TABLE_ROWS),
  ];
  const wanted = new Set(shown.filter(({ runs }) => runs === 1));
  const onlyRuns = new Map<Group, Run>();
  const longest: Run[] = [];

  for await (const row of rowsOf(results, "runs")) {
    const [group, { lifespan, period }] = [groups[row.condition - 1]!, row];
    if (wanted.has(group)) onlyRuns.set(group, { ...row, group });
    catalogues.get(group)?.add({ ...row, group }, row.objects ?? null);
    if (lifespan === null) continue;
    if (longest.length < MOST_RANKED || lifespan > longest.at(-1)!.lifespan!) {
      longest.push({ ...row, group });
      longest.sort(longestFirst).splice(MOST_RANKED);
    }
    if (!hasAllRows) continue;
    records.get(group)?.add({ ...row, group });
    pairing.add(group, row.run - group.planned.firstRun, lifespan);
    const ofRule = periods.get(group.rule);
    if (ofRule && period !== null) addCount(ofRule, period);
  }

  let recordList = [...records.values()].flatMap((each) => each.list());
  if (!hasAllRows) {
    // The longest run of each condition is known by its number, so it can be run again.
    const isKept = (group: Group): boolean =>
      onlyRuns.has(group) ||
      longest.some((run) => run.group === group && run.run === group.longest_run);
    const ranked = comparesEndings ? byLifespan(groups).slice(0, MOST_RANKED) : [];
    const needed = [...ranked, ...families, ...singles.featured];
    const replayed = await replayer.longestRuns([...new Set(needed)].filter((g) => !isKept(g)));
    for (const run of replayed) if (run.group.runs === 1) onlyRuns.set(run.group, run);
    longest.push(...replayed);
    longest.sort(longestFirst);
    recordList = longest
      .filter(({ run, group }) => records.has(group) && run === group.longest_run)
      .sort((a, b) => a.group.condition - b.group.condition)
      .map(lifespanRecord);
  }

  const highest = highestOf(allLifespans);
  // The ranking is true only down to the first place whose run is not known.
  const gap = highest.findIndex((lifespan, place) => longest[place]?.lifespan !== lifespan);
  return {
    longest: longest.slice(0, gap < 0 ? highest.length : gap),
    tied: allLifespans.get(highest[0]!) ?? 0,
    onlyRuns,
    lifespans,
    periods,
    pairs: pairing.pairs(),
    scalings: scaled ? scalingsOf(samples, relaxation.measure) : [],
    records: recordList,
    catalogues: [...catalogues.values()]
      .map((each) => each.catalogue())
      .filter(({ members }) => members > 0),
  };
}

function longestFirst(a: Run, b: Run): number {
  return b.lifespan! - a.lifespan! || a.group.condition - b.group.condition || a.run - b.run;
}

/** The highest values, falling, each as often as it occurs. */
function highestOf(counts: Counts): number[] {
  return [...counts]
    .sort(([a], [b]) => b - a)
    .slice(0, MOST_RANKED)
    .flatMap(([value, count]) => new Array<number>(Math.min(count, MOST_RANKED)).fill(value))
    .slice(0, MOST_RANKED);
}
