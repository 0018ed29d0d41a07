// Which charts and tables an experiment gets, and in what order. A chart that would say nothing
// about this experiment is null, and a section with nothing in it is dropped.
import type { ResultFolder } from "../../store/folder.js";
import { avalancheChart } from "../charts/avalanches.js";
import type { Chart } from "../charts/chart.js";
import { censusChart, outcomeChart, patternChart, periodChart } from "../charts/counts.js";
import { histogramChart } from "../charts/histogram.js";
import { growthChart, observedChart } from "../charts/observed.js";
import { pairedChart } from "../charts/paired.js";
import { scalingChart } from "../charts/scaling.js";
import { spaceCharts } from "../charts/space.js";
import { sweepCharts } from "../charts/sweep.js";
import { populationChart, survivalChart } from "../charts/time.js";
import { html, type Markup } from "../markup.js";
import { spread } from "../study/featured.js";
import { finalMeasures, LIFESPAN } from "../study/measures.js";
import { repeatsDensity, worthCharting } from "../study/observations.js";
import { LONGEST_KEPT } from "../study/scan-runs.js";
import type { ChartedSweep, Study } from "../study/study.js";
import { counted, FLAG, figure } from "../wording.js";
import { avalancheLaws, growthLaws, scalingName } from "./laws.js";
import { objectGallery } from "./objects.js";
import { ruleCards, standoutCards } from "./rules.js";
import { recordCards, runCards } from "./runs.js";
import { methodOf } from "./setup.js";
import { sourceBlocks } from "./sources.js";
import { lawTable, meansTable, pairTable, patternTable, summaryTable } from "./tables.js";
import { Takeaways } from "./takeaways.js";

export type Block = Chart | Markup;
type Blocks = readonly (Block | null | false)[];

export interface Section {
  readonly id: string;
  readonly title: string;
  readonly blocks: readonly Block[];
}

const MOST_DRAWINGS = 2000;
const MOST_GLIMPSES = 4;
/** The characters of the page that RLE may take. */
const ROOM = { runs: 700_000, objects: 900_000 };

function section(id: string, title: string, blocks: Blocks): Section {
  return { id, title, blocks: blocks.filter((block) => block !== null && block !== false) };
}

export function sectionsOf(study: Study, { dir, manifest }: ResultFolder): Section[] {
  const { samples, singles, totals, pairs, settling } = study;
  const takeaways = new Takeaways(study.plan, dir, ROOM.runs);
  // The records are first to draw on the budgets for pictures and RLE.
  const runs = runsSection(study, takeaways);
  const compared = settling && !samples.mapped;
  const measures = compared ? [LIFESPAN, ...finalMeasures(samples.groups)] : [];
  const records = study.records.filter(({ feats }) => feats.length > 0);
  return [
    section("space", "The space of rules", spaceBlocks(study, takeaways)),
    section("observed", "Observed", observedBlocks(study)),
    section("avalanches", "Avalanches", avalancheBlocks(study)),
    section("conditions", samples.groups.length > 1 ? "Conditions compared" : "Summary", [
      ...measures.flatMap((quantity) => sweepCharts(samples, quantity)),
      settling && samples.groups.length > 0 && totals.runs > 1 && summaryTable(study),
    ]),
    section("scaling", "Scaling", scalingBlocks(study)),
    section("paired", "Paired differences", [
      pairedChart(samples, pairs),
      pairs.some(({ count }) => count > 0) && pairTable(study),
    ]),
    section("rules", "The rules, and what they leave", [ruleCards(study, takeaways)]),
    section("records", "Records", [records.length > 0 && recordCards(study, records, takeaways)]),
    section("patterns", "Patterns", [
      patternChart(singles),
      singles.groups.length > 0 && totals.runs > 1 && patternTable(study),
    ]),
    section("time", "Over time", [
      !singles.mapped && populationChart(study, singles, "pattern-population"),
      !samples.mapped && populationChart(study, samples, "population"),
      compared && survivalChart(study),
      compared && histogramChart(study),
    ]),
    section("outcomes", settling && study.periods.size > 1 ? "Outcomes and periods" : "Outcomes", [
      outcomeChart(study),
      settling && periodChart(study),
    ]),
    section("census", "Census", censusBlocks(study, new Takeaways(study.plan, dir, ROOM.objects))),
    section("growth", "Guns and puffers", sourceBlocks(study, takeaways)),
    runs,
    section("method", "Method", [methodOf(study, manifest)]),
  ].filter(({ blocks }) => blocks.length > 0);
}

function spaceBlocks(study: Study, takeaways: Takeaways): Blocks {
  const { space } = study;
  if (!space) return [];
  const luck =
    space.groups[0]!.sampled && " With few runs to a rule, a place among them is partly luck.";
  const flashing =
    space.flashing > 0 &&
    html`<p class="plain">Not ranked: ${counted(space.flashing, space.groups.length > space.rules ? "condition" : "rule")} with B0 and without S8, which tend to flash between empty and full. Their density on the maps depends on whether even or odd generations were measured.</p>`;
  return [
    ...spaceCharts(space),
    flashing,
    space.standouts.length > 0 &&
      html`<h3>Rules that stand out</h3><p class="note">Each picture is of one of the rule's first runs. "For its lambda" is the furthest from the mean of the rules of about the same lambda.${luck}</p>${standoutCards(study, space, takeaways)}`,
  ];
}

function observedBlocks(study: Study): Blocks {
  const { observations: all, samples, singles, groups } = study;
  if (!all) return [];
  const chartsOf = (sweep: ChartedSweep, prefix: string): Blocks => {
    if (sweep.mapped || sweep.groups.length === 0) return [];
    const far = sweep.featured.some(({ condition }) => all.growth.has(condition));
    return worthCharting(all, sweep.groups).flatMap((observed) => {
      const id = prefix + observed.mean.id;
      if (far && observed.name === "population")
        return [growthChart(sweep, all, `${id}-over-time`)];
      return [
        ...(far
          ? []
          : sweepCharts(sweep, observed.mean, id).slice(
              0,
              repeatsDensity(observed, sweep.groups) ? 1 : undefined,
            )),
        observedChart(sweep, observed, all, `${id}-over-time`),
      ];
    });
  };
  return [
    ...chartsOf(samples, ""),
    ...chartsOf(singles, samples.groups.length > 0 ? "pattern-" : ""),
    lawTable(
      growthLaws(study),
      "Fitted by least squares to the logarithms, over the later half of their range. A fit is bad if it misses a point by more than a tenth.",
    ),
    all.growth.size === 0 &&
      meansTable(
        groups,
        all.measures.map(({ mean }) => mean),
      ),
  ];
}

function avalancheBlocks(study: Study): Blocks {
  const { avalanches, samples, groups } = study;
  if (!avalanches) return [];
  if (avalanches.count === 0)
    return [html`<p class="note">No run settled, so no cell was flipped.</p>`];
  const { measures } = avalanches;
  return [
    ...measures.map((each) => avalancheChart(study, each)),
    lawTable(
      measures.flatMap((each) =>
        avalancheLaws(each).map(
          ([name, law]) => [groups.length > 1 ? `${each.name}, ${name}` : each.name, law] as const,
        ),
      ),
      "Fitted by maximum likelihood, over the widest range that passes a χ² test at 5%. If none does, the fit is bad, and given where it comes closest. " +
        "The interval takes the range as given and the flips as independent, so the true doubt is larger.",
    ),
    ...(samples.mapped ? [] : measures.flatMap(({ mean }) => sweepCharts(samples, mean))),
    meansTable(
      groups,
      measures.map(({ mean }) => mean),
    ),
  ];
}

function scalingBlocks({ scalings, samples }: Study): Blocks {
  const laws = scalings.flatMap((scaling) =>
    [...scaling.laws].map(
      ([line, law]) => [[scalingName(scaling), line].filter(Boolean).join(", "), law] as const,
    ),
  );
  return [
    ...scalings.map((scaling) => scalingChart(samples, scaling)),
    lawTable(
      laws,
      "Fitted by weighted least squares to the logarithms. The smallest sizes are dropped until a χ² test at 5% passes; if it never does, all are fitted and the fit is bad.",
    ),
  ];
}

function censusBlocks({ census: { shown, count } }: Study, takeaways: Takeaways): Blocks {
  const more = `The first ${shown.length} of ${figure(count)} censuses are shown; all are in census.csv.`;
  return [
    ...shown.flatMap((ash, index) => [
      censusChart(ash, index === 0 ? "census" : `census-${index + 1}`),
      html`<h3>Each kind${count > 1 && ` left by ${ash.source}`}, with its count and share</h3>
<p class="note">Open "first in run" for the RLE of the start that left it.</p>`,
      objectGallery(ash, Math.floor(MOST_DRAWINGS / shown.length), takeaways),
    ]),
    count > shown.length && shown.length > 0 && html`<p class="note">${more}</p>`,
  ];
}

function runsSection(study: Study, takeaways: Takeaways): Section {
  const { totals, longest, kept, replayer, samples, singles } = study;
  if (study.settling && longest.length > 0 && totals.runs > 1) {
    const settled = totals.runs - totals.unsettled - totals.growing;
    return section("longest", "Longest-lived runs", [
      totals.unsettled > 0 &&
        html`<p class="caveat">${FLAG} Not ranked: ${counted(totals.unsettled, "unsettled run")}, which may outlive all of these.</p>`,
      kept !== null &&
        longest.length < Math.min(LONGEST_KEPT, settled) &&
        html`<p class="plain">The ranking ends here, since the next run was not kept. <code>keep: [{top: ${LONGEST_KEPT}, by: lifespan}]</code> keeps it whole.</p>`,
      runCards(study, longest, takeaways),
    ]);
  }
  if (samples.mapped || singles.mapped) return section("longest", "", []);
  const only = totals.runs === 1 ? [...longest, ...study.endless] : [];
  const firsts =
    only.length > 0
      ? only
      : spread([...singles.featured, ...samples.featured], MOST_GLIMPSES).flatMap(
          (group) => replayer.glimpse(group) ?? [],
        );
  return section("longest", totals.runs > 1 ? "Some of the runs" : "The run", [
    firsts.length > 0 && runCards(study, firsts, takeaways),
  ]);
}
