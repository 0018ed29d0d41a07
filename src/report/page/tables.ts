// The tables of the page. Each is null for an experiment that has no rows for it.
import { boundsOf } from "../../core/cells.js";
import { OUTCOMES } from "../../experiment/columns.js";
import { spread } from "../lists.js";
import { html, type Markup } from "../markup.js";
import { longerSide } from "../pictures/rectangle.js";
import { countRules, type Group, outcomesOf, type Run, ruleLabelOf } from "../study/design.js";
import type { Estimate } from "../study/estimate.js";
import { familiesIn, longestMember } from "../study/families.js";
import { finalMeasures, fullName, LIFESPAN, type Measure, whenStopped } from "../study/measures.js";
import { type Pair, pairLabel } from "../study/pairs.js";
import type { RuleSpace } from "../study/space.js";
import type { Study } from "../study/study.js";
import { capitalized, estimateText, exact, rounded, sentences } from "../wording.js";
import { shapeDrawing } from "./pictures.js";
import type { RleEmbedder } from "./starts.js";
import { bareTable, type Column, table } from "./table.js";

const CONDITION: Column<Group> = ["Condition", ({ label }) => label];
const RUNS: Column<Group> = ["Runs", ({ runs }) => exact(runs)];
const MOST_FAMILIES = 24;
/** The longest side, in cells, of a member that can be made out in a row of a table. */
const LARGEST_THUMBNAIL = 16;

function numberCell(value: number | null | undefined): string {
  return value === null || value === undefined ? "–" : rounded(value);
}

function estimateCell(value: Estimate | null): Markup | string {
  if (!value) return numberCell(null);
  const { mean, interval } = estimateText(value);
  return html`${mean}${interval && html`<small>${interval}</small>`}`;
}

function meanColumn(measure: Measure): Column<Group> {
  return [capitalized(fullName(measure)), (group) => estimateCell(measure.of(group))];
}

function intervalNote(groups: readonly Group[]): string | false {
  return (
    groups.some(({ sampled, runs }) => sampled && runs > 1) && "Under a mean is its 95% interval."
  );
}

export function summaryTable({ samples: { groups }, space, outcomes }: Study): Markup | null {
  if (outcomes.runs === 1 || space?.groups === groups) return null;
  const { unsettled, growing } = outcomesOf(groups);
  const note = sentences(
    "Lifespans are in generations.",
    intervalNote(groups),
    "A dash is a figure that runs without a lifespan leave unknown.",
  );
  return table<Group>(
    groups,
    [
      CONDITION,
      meanColumn(LIFESPAN),
      ["Median", (group) => numberCell(group.lifespan_median)],
      ["90th percentile", (group) => numberCell(group.lifespan_p90)],
      [
        unsettled > 0 ? "Longest that settled" : "Longest",
        (group) => numberCell(group.lifespan_max),
      ],
      ...finalMeasures(groups).map(meanColumn),
      RUNS,
      unsettled > 0 && ["Unsettled", (group) => exact(group.unsettled)],
      growing > 0 && ["Growing", (group) => exact(group.growing)],
    ],
    { noun: "conditions", note },
  );
}

export function meansTable(groups: readonly Group[], measures: readonly Measure[]): Markup | null {
  const note = sentences(intervalNote(groups));
  return table(groups, [CONDITION, ...measures.map(meanColumn), RUNS], {
    noun: "conditions",
    note,
  });
}

/** The rules that are marked on the maps or, if the rules are few, all of them. */
export function spaceTable(
  { groups, marks, lambda, measures, noun }: RuleSpace,
  all: boolean,
): Markup | null {
  const rows = all ? groups : [...marks.keys()];
  // A rule that is marked by its name has that in its label.
  const marked = (group: Group): string =>
    marks.has(group) && !group.ruleName ? `${marks.get(group)}: ${group.label}` : group.label;
  const note = sentences(
    intervalNote(rows),
    !all && `summary.csv has all ${exact(groups.length)} ${noun}s.`,
  );
  return table<Group>(
    rows,
    [
      [capitalized(noun), marked],
      ...[lambda, ...measures, LIFESPAN].map(meanColumn),
      ["Unsettled runs", ({ unsettled, runs }) => `${exact(unsettled)} of ${exact(runs)}`],
    ],
    { noun: "conditions", note },
  );
}

/** The longest-lived member of each family. */
export function familyTable({ samples }: Study): Markup | null {
  const families = samples.hasManyRules ? [] : spread(familiesIn(samples.groups), MOST_FAMILIES);
  if (families.length === 0) return null;
  const member = (group: Group): Markup => {
    const { cells, name } = longestMember(group);
    const label = name ?? `run ${group.longest_run}`;
    const isSmall = longerSide(boundsOf(cells)) <= LARGEST_THUMBNAIL;
    return html`${label} ${isSmall && shapeDrawing(cells, label, 0)}`;
  };
  const settledOnly = families.some(({ unsettled }) => unsettled > 0) ? " that settled" : "";
  return bareTable<Group>(families, [
    ["Family", ({ label }) => label],
    ["Members", ({ runs }) => exact(runs)],
    [`Longest-lived${settledOnly}`, member],
    ["Its lifespan", ({ lifespan_max }) => numberCell(lifespan_max)],
  ]);
}

/** What summary.csv knows of a single run is shown even if the run's row was not kept. */
export function patternTable({ singles: { groups }, onlyRuns, outcomes }: Study): Markup | null {
  if (outcomes.runs === 1) return null;
  const ofRun = (title: string, valueIn: (run: Run) => number | null): Column<Group> => [
    title,
    (group) => numberCell(onlyRuns.has(group) ? valueIn(onlyRuns.get(group)!) : null),
  ];
  return table<Group>(
    groups,
    [
      ["Pattern", ({ label }) => label],
      ["Outcome", (group) => OUTCOMES.find((outcome) => group[outcome] > 0)!],
      ["Lifespan", ({ lifespan_max }) => numberCell(lifespan_max)],
      ofRun("Period", ({ period }) => period),
      ofRun("Ships", ({ ships }) => ships),
      [
        sentences("Final population", whenStopped(groups)),
        (group) => numberCell(group.final_population_mean),
      ],
      // The highest population of a run that was stopped is not its peak.
      ofRun("Peak", (run) => (run.lifespan === null ? null : run.peak_population)),
      ofRun("Peak at", (run) => (run.lifespan === null ? null : run.peak_generation)),
      ["Run", ({ planned }) => planned.firstRun],
    ],
    { noun: "pattern runs" },
  );
}

export function pairTable({ samples, pairs }: Study): Markup | null {
  if (!pairs.some(({ difference }) => difference)) return null;
  const note = "No difference is given where a run is unsettled.";
  return table<Pair>(
    pairs,
    [
      ["Comparison", (pair) => pairLabel(samples, pair)],
      ["Difference in lifespan", ({ difference }) => estimateCell(difference)],
      ["Starts compared", ({ count, difference }) => numberCell(difference && count)],
    ],
    { noun: "comparisons", file: "the lifespans in runs.csv", note },
  );
}

/** The guns and puffers of growth.csv. */
export function growthTable({ growthSources, groups }: Study, rle: RleEmbedder): Markup | null {
  const note = "The code is apgsearch's. Open a run for the RLE of its start.";
  return table(
    growthSources,
    [
      ["Code", ({ apgcode }) => html`<code>${apgcode}</code>`],
      countRules(groups) > 1 && ["Rule", ({ group }) => ruleLabelOf(group)],
      ["Kind", ({ kind }) => kind],
      ["Period", ({ period }) => exact(period)],
      ["Velocity", ({ velocity }) => velocity ?? "–"],
      ["Count", ({ count }) => exact(count)],
      ["First in", (source) => rle.folded(source, `run ${source.run}`)],
    ],
    { noun: "sources", file: "growth.csv", note },
  );
}
