// Reads results once, and reduces them to what a page or a workbook shows.
import { type AvalancheMeasure, readAvalanches } from "./avalanches.js";
import { type Censuses, type GrowthSource, readCensuses, readGrowthSources } from "./census.js";
import { type Curves, readPopulations } from "./curves.js";
import { type Group, type OutcomeCounts, outcomesOf, readSweeps } from "./design.js";
import { type FeaturedSweep, feature, MOST_LINES } from "./featured.js";
import { type Observations, readObservations } from "./observations.js";
import { Replayer } from "./replayer.js";
import type { Results } from "./results.js";
import { type RunFacts, readRuns } from "./runs.js";
import { isRuleSpace, type RuleSpace, ruleSpaceOf } from "./space.js";

export interface Study
  extends RunFacts,
    Pick<Results, "name" | "description" | "axes" | "folders"> {
  /** Condition number n is at index n - 1. An unfinished folder lacks the last ones. */
  readonly groups: readonly Group[];
  /** The conditions that are one run of a fixed pattern. */
  readonly singles: FeaturedSweep;
  /** All other conditions: soups, families, and patterns under random updates. */
  readonly samples: FeaturedSweep;
  /** Those of `samples` and `singles` that have conditions, and few enough rules to name them. */
  readonly namedSweeps: readonly FeaturedSweep[];
  readonly outcomes: OutcomeCounts;
  /** Whether lifespans and final states are charted. They are not if most observed runs go on. */
  readonly comparesEndings: boolean;
  /** The number of rows in runs.csv, if `keep` left some runs out. */
  readonly keptRuns: number | null;
  /** The population over time of the featured conditions. */
  readonly populations: Curves;
  readonly censuses: Censuses;
  readonly growthSources: readonly GrowthSource[];
  readonly observations: Observations | null;
  readonly avalanches: readonly AvalancheMeasure[] | null;
  readonly space: RuleSpace | null;
  readonly replayer: Replayer;
}

export async function studyResults(results: Results): Promise<Study> {
  const [single, many] = await readSweeps(results);
  const groups = [...single.groups, ...many.groups].sort((a, b) => a.condition - b.condition);
  // Where there are both, the single patterns need some of the page's colours.
  const samples = feature(many, 0, single.groups.length > 0 ? MOST_LINES : Infinity);
  const singles = feature(single, samples.byColour.length > 1 ? samples.byColour.length : 0);
  const featured = [...singles.featured, ...samples.featured];
  const outcomes = outcomesOf(groups);
  const observations = await readObservations(results, groups, featured);
  const context = {
    groups,
    singles,
    samples,
    comparesEndings: !observations || 2 * outcomes.unsettled < outcomes.runs,
    keptRuns: results.count("runs") < outcomes.runs ? results.count("runs") : null,
    replayer: new Replayer(),
  };
  const spaceSweep = [samples, singles].find(isRuleSpace);
  const { name, description, axes, folders } = results;
  return {
    name,
    description,
    axes,
    folders,
    ...context,
    ...(await readRuns(results, context)),
    namedSweeps: [samples, singles].filter((each) => each.groups.length > 0 && !each.hasManyRules),
    outcomes,
    populations: new Map([
      ...(await readPopulations(results, singles.featured)),
      ...(await readPopulations(results, samples.featured)),
    ]),
    censuses: await readCensuses(results, groups),
    growthSources: await readGrowthSources(results, groups),
    observations,
    avalanches: await readAvalanches(results, groups, featured),
    space: spaceSweep ? ruleSpaceOf(spaceSweep, observations) : null,
  };
}
