import type { Axis } from "../../experiment/axes.js";
import type { Condition, Plan } from "../../experiment/plan.js";
import { hasIds } from "../../experiment/runs.js";
import { isSingle, kindOf } from "../../experiment/starts.js";
import type { ResultFolder } from "../../store/folder.js";
import type { Unsettled } from "../../store/manifest.js";
import { type RunRow, rowsOf } from "../rows.js";
import { type Avalanches, readAvalanches } from "./avalanches.js";
import { type Censuses, readCensus } from "./census.js";
import { type Group, levelsOf, type Summary, type Sweep, sweepOf } from "./design.js";
import { type FeaturedSweep, feature } from "./featured.js";
import { recordFinder, scanOfAll } from "./kept.js";
import { type Observations, readObservations } from "./observations.js";
import { Pairing } from "./pairs.js";
import { type Curves, readCurves } from "./population.js";
import { lifespanFeat, RecordBook, type Records, recordHolders } from "./records.js";
import { Tails } from "./relaxation.js";
import { Replayer } from "./replayer.js";
import { type Scaling, scalingsOf } from "./scaling.js";
import { type RunScan, scanRuns } from "./scan-runs.js";
import { readSources, type Source } from "./sources.js";
import { countRules, isSpace, MOST_RULES, type Space, spaceOf } from "./space.js";
import { type Totals, totalsOf } from "./totals.js";

/** The most rows of a table, and so of single runs that are worth holding. */
export const MOST_TABLE_ROWS = 1000;

/** A sweep, with the population over time of its featured conditions. */
export interface ChartedSweep extends FeaturedSweep {
  readonly curves: Curves;
  /** Whether it has too many rules to compare, so that the map of their space tells it all. */
  readonly mapped: boolean;
}

/** A result folder reduced to what a report says of it. */
export interface Study extends RunScan {
  readonly plan: Plan;
  /** Condition number n is at index n - 1. An unfinished folder lacks the last ones. */
  readonly groups: readonly Group[];
  /** The conditions that are one fixed start each, and those that are many. */
  readonly singles: ChartedSweep;
  readonly samples: ChartedSweep;
  readonly totals: Totals;
  readonly stoppedBy: Readonly<Unsettled>;
  /** Whether it is about how runs end. It is not if it observes runs of which most never do. */
  readonly settling: boolean;
  readonly finished: boolean;
  /** The rows of runs.csv, if it has fewer than there are runs. */
  readonly kept: number | null;
  readonly census: Censuses;
  readonly sources: readonly Source[];
  readonly observations: Observations | null;
  readonly avalanches: Avalanches | null;
  readonly scalings: readonly Scaling[];
  readonly space: Space | null;
  readonly records: readonly Records[];
  readonly replayer: Replayer;
}

export async function studyResults(folder: ResultFolder): Promise<Study> {
  const { plan } = folder;
  const [single, many] = await readSweeps(folder);
  const groups = [...single.groups, ...many.groups].sort((a, b) => a.condition - b.condition);
  const samples = await charted(folder, feature(many));
  const singles = await charted(
    folder,
    feature(single, samples.hues.length > 1 ? samples.hues.length : 0),
  );
  const featured = [...singles.featured, ...samples.featured];
  const totals = totalsOf(groups);
  const observations = await readObservations(folder, groups, featured);
  const settling = !observations || 2 * totals.unsettled < totals.runs;
  const replayer = new Replayer(plan);
  const kept = folder.count("runs") < totals.runs ? folder.count("runs") : null;
  const spanned = [samples, singles].find(isSpace);
  return {
    ...(await studyRuns(folder, { groups, singles, samples, settling, kept, replayer })),
    plan,
    groups,
    singles,
    samples,
    totals,
    stoppedBy: folder.manifest.unsettled,
    settling,
    finished: folder.finished,
    kept,
    census: await readCensus(folder, groups),
    sources: await readSources(folder, groups),
    observations,
    avalanches: await readAvalanches(folder, featured),
    space: spanned ? spaceOf(plan, spanned, observations) : null,
    replayer,
  };
}

/** The conditions that are one fixed start, and the others, each with its label. */
export async function readSweeps(folder: ResultFolder): Promise<[singles: Sweep, samples: Sweep]> {
  const { conditions, ruleNames } = folder.plan;
  const [singles, samples]: [Summary[], Summary[]] = [[], []];
  // Copies of one object share its shape. A row that gained keys would become a hash table, of five
  // times the size.
  const keys = [...folder.columns("summary"), "firstRun", "sampled", "ruleLabel", "label"];
  const blank = Object.fromEntries(keys.map((key) => [key, null]));
  for await (const row of rowsOf(folder, "summary")) {
    const condition = conditions[row.condition - 1]!;
    const name = ruleNames?.[row.rule];
    const ruleLabel = name ? `${name} (${row.rule})` : row.rule;
    const known = {
      firstRun: condition.firstRun,
      sampled: isSampled(condition, row.density),
      ruleLabel,
    };
    (isSingle(condition) ? singles : samples).push(
      Object.assign({ ...blank } as object, row, known),
    );
  }
  // Under random updates a pattern has many runs, and its one ordinary run belongs beside them.
  const repeated = new Set(samples.map(({ pattern }) => pattern));
  const joining = singles.filter(({ pattern }) => repeated.has(pattern));
  return [
    sweepOf(singles.filter(({ pattern }) => !repeated.has(pattern))),
    sweepOf(samples.concat(joining).sort((a, b) => a.condition - b.condition)),
  ];
}

/** A soup of density 0 or 1 has an id, but is always the same. */
function isSampled(condition: Condition, density: number | null): boolean {
  return condition.chances !== undefined || (hasIds(condition) && density !== 0 && density !== 1);
}

async function charted(folder: ResultFolder, sweep: FeaturedSweep): Promise<ChartedSweep> {
  const mapped = countRules(sweep) > MOST_RULES;
  return { ...sweep, mapped, curves: await readCurves(folder, sweep.featured) };
}

async function studyRuns(
  folder: ResultFolder,
  study: Pick<Study, "groups" | "singles" | "samples" | "settling" | "kept" | "replayer">,
): Promise<RunScan & Pick<Study, "records" | "scalings">> {
  const { groups, singles, samples, settling, kept, replayer } = study;
  const holders = samples.mapped ? [] : recordHolders(samples.groups);
  const books = holders.map((group) => new RecordBook(group));
  const told = [
    ...singles.featured,
    ...samples.featured,
    ...singles.groups.slice(0, MOST_TABLE_ROWS),
  ];
  const scaled = settling && !samples.mapped && samples.scales.some(({ axis }) => axis.length);
  const tails = new Tails(scaled ? samples.groups : []);
  const scalings = (): Scaling[] => (scaled ? scalingsOf(samples, tails) : []);
  const scan = await scanRuns(folder, {
    groups,
    featured: samples.featured,
    runs: new Set(told.map(({ firstRun }) => firstRun)),
    pairing: new Pairing(
      samples.groups,
      settling && kept === null ? pairedAxes(folder.plan, samples) : [],
    ),
    books,
    tails: kept === null ? tails : null,
  });
  if (kept === null)
    return { ...scan, scalings: scalings(), records: books.map((book) => book.records()) };
  const recordOf = recordFinder(scan, replayer);
  const all = await scanOfAll(folder, scan, groups, tails, recordOf);
  const recovered = singles.featured.flatMap((group) => recordOf(group) ?? []);
  return {
    ...all,
    scalings: scalings(),
    rows: new Map<number, RunRow>([
      ...scan.rows,
      ...recovered.map((row) => [row.run, row] as const),
    ]),
    records: holders.map((group) => {
      const run = recordOf(group);
      return { group, feats: run ? [lifespanFeat(run)] : [] };
    }),
  };
}

/** Those that leave the start as it is, and have few enough values for the first to be a baseline. */
export function pairedAxes(plan: Plan, sweep: Sweep): Axis[] {
  const ofStarts = new Set(
    sweep.groups.flatMap(({ condition }) => {
      const planned = plan.conditions[condition - 1]!;
      return Object.keys(kindOf(planned).fields(planned.start, plan.patterns));
    }),
  );
  return sweep.factors.filter(
    (axis) =>
      !ofStarts.has(axis.column) &&
      !(axis.column === "rule" && isSpace(sweep)) &&
      levelsOf(sweep.groups, [axis]).length <= MOST_RULES,
  );
}
