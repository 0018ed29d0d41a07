// The sections of the page, in their order. A section with nothing in it is dropped.
import type { Chart } from "../charts/chart.js";
import { type chartsOf, numbered } from "../charts/charts.js";
import { html, type Markup } from "../markup.js";
import { settledRuns } from "../study/design.js";
import { MOST_RANKED } from "../study/runs.js";
import type { RuleSpace } from "../study/space.js";
import type { Study } from "../study/study.js";
import { counted, exact, sentences } from "../wording.js";
import {
  type Card,
  cardList,
  exampleCards,
  growthCards,
  rankingCards,
  recordCards,
  ruleCards,
  runCard,
} from "./cards.js";
import { catalogueBlocks } from "./catalogue.js";
import { avalancheLaws, growthLaws, lawTable, scalingLaws } from "./laws.js";
import { methodOf } from "./method.js";
import { objectGallery } from "./objects.js";
import { RleEmbedder } from "./starts.js";
import {
  growthTable,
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
  const { groups, samples, space, avalanches, outcomes, longest } = study;
  const rle = new RleEmbedder(RLE_ROOM.runs);
  const list = (cards: readonly Card[]): Promise<Markup | null> => cardList(study, cards, rle);
  const isRanked = longest.length > 0 && outcomes.runs > 1;
  const shownRuns = outcomes.runs === 1 ? [...study.onlyRuns.values()] : isRanked ? longest : null;
  // These runs are the first to use the budgets for pictures and RLE.
  const runs = await list(shownRuns?.map(runCard) ?? (await exampleCards(study)));
  const rankings = space
    ? [...spaceBlocks(study, space), await list(await rankingCards(study))]
    : [];
  const avalancheMeans =
    avalanches &&
    meansTable(
      groups,
      avalanches.map(({ mean }) => mean),
    );
  const compared = samples.groups.length > 1 ? "Conditions compared" : "Summary";
  const sections: [id: string, title: string, ...blocks: Blocks][] = [
    ["space", "The space of rules", ...charts.space, ...rankings],
    [
      "observed",
      "Observed",
      ...charts.observed,
      lawTable(growthLaws(study)),
      ...observedTables(study),
    ],
    [
      "avalanches",
      "Avalanches",
      ...charts.avalanches,
      ...avalancheLaws(study).map(lawTable),
      avalancheMeans,
    ],
    ["catalogue", "What the members leave", ...(await catalogueBlocks(study, rle))],
    ["conditions", compared, ...charts.conditions, summaryTable(study)],
    ["scaling", "Scaling", ...charts.scaling, ...scalingLaws(study).map(lawTable)],
    ["paired", "Paired differences", ...charts.paired, pairTable(study)],
    ["rules", "The rules, and what they leave", await list(await ruleCards(study))],
    ["records", "Records", await list(recordCards(study))],
    ["patterns", "Patterns", ...charts.patterns, patternTable(study)],
    ["time", "Over time", ...charts.time],
    ["outcomes", "Outcomes", ...charts.outcomes],
    ["census", "Census", ...censusBlocks(study, charts.census)],
    ["growth", "Guns and puffers", growthTable(study, rle), await list(await growthCards(study))],
    ["longest", isRanked ? "Longest-lived runs" : "Pictures", isRanked && rankingNote(study), runs],
    ["method", "Method", methodOf(study)],
  ];
  return sections
    .map(([id, title, ...blocks]) => ({
      id,
      title,
      blocks: blocks.flatMap((block) => block || []),
    }))
    .filter(({ blocks }) => blocks.length > 0);
}

function rankingNote({ outcomes, longest }: Study): Markup | null {
  const note = sentences(
    outcomes.unsettled > 0 &&
      `Not ranked: ${counted(outcomes.unsettled, "unsettled run")}, which may outlive all of these.`,
    longest.length < Math.min(MOST_RANKED, settledRuns(outcomes)) &&
      "The ranking ends early, since the next run was not kept.",
  );
  return note ? html`<p class="note">${note}</p>` : null;
}

function spaceBlocks({ namedSweeps }: Study, space: RuleSpace): Blocks {
  const note = sentences(
    "Each is shown by one of its first runs.",
    space.groups[0]!.sampled && "With few runs to a rule, a place among these is partly luck.",
    space.flashing > 0 &&
      `Not ranked: ${counted(space.flashing, space.noun)} with B0 and without S8, which tend to flash between empty and full. Their density on the maps depends on whether even or odd generations were measured.`,
  );
  const hasFewRules = namedSweeps.some(({ groups }) => groups === space.groups);
  return [
    spaceTable(space, hasFewRules),
    html`<h3>Rules that stand out</h3><p class="note">${note}</p>`,
  ];
}

/** Several generations of one measure stand side by side, so each measure then has its own table. */
function observedTables({ observations, namedSweeps }: Study): Blocks {
  const means = observations?.measures.map((measure) => measure.means) ?? [];
  const groups = namedSweeps.flatMap((sweep) => sweep.groups);
  return (means[0]?.length === 1 ? [means.flat()] : means).map((each) => meansTable(groups, each));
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
