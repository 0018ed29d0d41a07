// The sections of the page, in their order. A section with nothing in it is dropped.
import type { Chart } from "../charts/chart.js";
import { type chartsOf, numbered } from "../charts/charts.js";
import { html, type Markup } from "../markup.js";
import type { Study } from "../study/study.js";
import { counted, exact, sentences } from "../wording.js";
import { growthLaws, type NamedLaw } from "./findings.js";
import { methodOf } from "./method.js";
import { objectGallery } from "./objects.js";
import { rankingCards, ruleCards } from "./rule-cards.js";
import { growthBlocks, recordCards, runCards } from "./run-cards.js";
import { RleEmbedder } from "./starts.js";
import {
  lawTable,
  meansTable,
  pairTable,
  patternTable,
  spaceTable,
  summaryTable,
} from "./tables.js";

export type Block = Chart | Markup;
type Blocks = readonly (Block | null | false)[];

export interface Section {
  readonly id: string;
  readonly title: string;
  readonly blocks: readonly Block[];
}

const MOST_DRAWINGS = 2000;
/** The characters of the page that RLE may take. */
const RLE_ROOM = { runs: 700_000, objects: 900_000 };

export async function sectionsOf(
  study: Study,
  charts: ReturnType<typeof chartsOf>,
): Promise<Section[]> {
  const rle = new RleEmbedder(RLE_ROOM.runs);
  // The longest runs are the first to use the budgets for pictures and RLE.
  const runs = await runCards(study, rle);
  const compared = study.samples.groups.length > 1;
  const sections: [id: string, title: string, blocks: Blocks][] = [
    ["space", "The space of rules", [...charts.space, ...(await spaceBlocks(study, rle))]],
    ["observed", "Observed", [...charts.observed, ...observedTables(study)]],
    ["avalanches", "Avalanches", [...charts.avalanches, ...avalancheTables(study)]],
    [
      "conditions",
      compared ? "Conditions compared" : "Summary",
      [...charts.conditions, summaryTable(study)],
    ],
    ["scaling", "Scaling", [...charts.scaling, scalingTable(study)]],
    ["paired", "Paired differences", [...charts.paired, pairTable(study)]],
    ["rules", "The rules, and what they leave", [await ruleCards(study, rle)]],
    ["records", "Records", [await recordCards(study, rle)]],
    ["patterns", "Patterns", [...charts.patterns, patternTable(study)]],
    ["time", "Over time", charts.time],
    ["outcomes", "Outcomes", charts.outcomes],
    ["census", "Census", censusBlocks(study, charts.census)],
    ["growth", "Guns and puffers", await growthBlocks(study, rle)],
    ["longest", runs.title, runs.blocks],
    ["method", "Method", [methodOf(study)]],
  ];
  return sections
    .map(([id, title, blocks]) => ({ id, title, blocks: blocks.flatMap((block) => block || []) }))
    .filter(({ blocks }) => blocks.length > 0);
}

async function spaceBlocks(study: Study, rle: RleEmbedder): Promise<Blocks> {
  const { space, samples, singles } = study;
  if (!space) return [];
  const note = sentences(
    "Each picture is of one of the rule's first runs.",
    space.groups[0]!.sampled && "With few runs to a rule, a place among these is partly luck.",
    space.flashing > 0 &&
      `Not ranked: ${counted(space.flashing, space.noun)} with B0 and without S8, which tend to flash between empty and full. Their density on the maps depends on whether even or odd generations were measured.`,
  );
  return [
    spaceTable(space, !samples.hasManyRules && !singles.hasManyRules),
    html`<h3>Rules that stand out</h3><p class="note">${note}</p>`,
    await rankingCards(study, space, rle),
  ];
}

function observedTables(study: Study): Blocks {
  const { observations, samples, singles } = study;
  const groups = [singles, samples].flatMap((sweep) => (sweep.hasManyRules ? [] : sweep.groups));
  if (!observations || groups.length === 0) return [];
  const { measures } = observations;
  // Several generations of one measure stand side by side, so each measure then has its own table.
  const columns =
    measures[0]!.means.length > 1
      ? measures.map(({ means }) => means)
      : [measures.map(({ mean }) => mean)];
  return [
    lawTable(
      growthLaws(study),
      "Fitted by least squares to the logarithms, over the later half of their range. A fit is bad if it misses a point by more than a tenth.",
    ),
    ...columns.map((means) => meansTable(groups, means)),
  ];
}

function avalancheTables({ avalanches, groups }: Study): Blocks {
  if (!avalanches) return [];
  const laws = avalanches.flatMap(({ name, distributions }) =>
    distributions.flatMap(({ group, law }): NamedLaw[] =>
      law ? [[groups.length > 1 ? `${name}, ${group.label}` : name, law]] : [],
    ),
  );
  return [
    lawTable(
      laws,
      "Fitted by maximum likelihood, over the widest range that passes a χ² test at 5%. If none does, the fit is bad. The interval takes the range as given and the flips as independent, so the true doubt is larger.",
    ),
    meansTable(
      groups,
      avalanches.map(({ mean }) => mean),
    ),
  ];
}

function scalingTable({ scalings }: Study): Markup | null {
  const laws = scalings.flatMap(({ measure, scale, laws }) =>
    [...laws].map(
      ([line, law]): NamedLaw => [
        `${measure.name} against the ${scale.axis.length}${line && `, ${line}`}`,
        law,
      ],
    ),
  );
  return lawTable(
    laws,
    "Fitted by weighted least squares to the logarithms. The smallest sizes are dropped until a χ² test at 5% passes. If it never does, all are fitted and the fit is bad.",
  );
}

function censusBlocks({ censuses: { shown, count } }: Study, charts: readonly Chart[]): Blocks {
  const rle = new RleEmbedder(RLE_ROOM.objects);
  return [
    ...shown.flatMap((census, index) => [
      charts.find(({ id }) => id === numbered("census", index)) ?? null,
      html`<h3>Each kind${count > 1 && ` left by ${census.source}`}, with its count and share</h3>
<p class="note">Open "first in run" for the RLE of the start that left it.</p>`,
      objectGallery(census, Math.floor(MOST_DRAWINGS / shown.length), rle),
    ]),
    count > shown.length &&
      shown.length > 0 &&
      html`<p class="note">The first ${shown.length} of ${exact(count)} censuses are shown. All are in census.csv.</p>`,
  ];
}
