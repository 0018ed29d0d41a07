// Which charts and tables an experiment gets, and in what order. A chart that would say nothing
// about this experiment is null, and a section with nothing in it is dropped.
import type { ResultFolder } from "../../results/folder.js";
import type { Chart } from "../charts/chart.js";
import { censusChart, outcomeChart, patternChart, periodChart } from "../charts/counts.js";
import { histogramChart } from "../charts/histogram.js";
import { pairedChart } from "../charts/paired.js";
import { sweepCharts } from "../charts/sweep.js";
import { populationChart, survivalChart } from "../charts/time.js";
import { html, type Markup } from "../markup.js";
import { finalMeasures, LIFESPAN } from "../study/estimate.js";
import type { Study } from "../study/study.js";
import { counted, FLAG } from "../wording.js";
import { objectGallery } from "./objects.js";
import { runCards } from "./runs.js";
import { methodOf } from "./setup.js";
import { pairTable, patternTable, soupTable } from "./tables.js";

export type Block = Chart | Markup;

export interface Section {
  readonly id: string;
  readonly title: string;
  readonly blocks: readonly Block[];
}

const MOST_CENSUSES = 8;
const MOST_DRAWINGS = 2000;

function section(id: string, title: string, blocks: readonly (Block | null | false)[]): Section {
  return { id, title, blocks: blocks.filter((block) => block !== null && block !== false) };
}

export function sectionsOf(study: Study, { dir, manifest }: ResultFolder): Section[] {
  const { soups, patterns, totals, lifespans, pairs } = study;
  const soupy = soups.groups.length > 0 && totals.runs > 1;
  const measures = [LIFESPAN, ...finalMeasures(soups.groups)];
  return [
    section("conditions", soups.groups.length > 1 ? "Conditions compared" : "Summary", [
      ...measures.flatMap((quantity) => sweepCharts(soups, quantity)),
      soupy && soupTable(study),
    ]),
    section("paired", "Paired differences", [
      pairedChart(soups, pairs),
      pairs.length > 0 && pairTable(study),
    ]),
    section("patterns", "Patterns", [
      patternChart(patterns),
      patterns.groups.length > 0 && totals.runs > 1 && patternTable(study),
    ]),
    section("time", "Over time", [
      populationChart(patterns),
      populationChart(soups),
      survivalChart(soups, lifespans),
      histogramChart(soups, lifespans),
    ]),
    section("outcomes", "Outcomes and periods", [outcomeChart(study), periodChart(study)]),
    section("census", "Census", censusBlocks(study)),
    runsSection(study, dir),
    section("method", "Method", [methodOf(study, manifest)]),
  ].filter(({ blocks }) => blocks.length > 0);
}

function censusBlocks({ census }: Study): (Block | null | false)[] {
  const found = census.filter(({ objects }) => objects > 0);
  const shown = found.slice(0, MOST_CENSUSES);
  const more = `The first ${shown.length} of ${found.length} censuses are shown; all are in census.csv.`;
  return [
    ...shown.flatMap((ash, index) => [
      censusChart(ash, index === 0 ? "census" : `census-${index + 1}`),
      html`<h3>Each kind${census.length > 1 && ` left by ${ash.source}`}, with its count and share</h3>`,
      objectGallery(ash, Math.floor(MOST_DRAWINGS / shown.length)),
    ]),
    found.length > shown.length && html`<p class="note">${more}</p>`,
  ];
}

function runsSection(study: Study, dir: string): Section {
  const { totals, longest } = study;
  const ranked = longest.length > 0 && totals.runs > 1;
  const title = ranked ? "Longest-lived runs" : totals.runs > 1 ? "The first runs" : "The run";
  return section("longest", title, [
    ranked &&
      totals.unsettled > 0 &&
      html`<p class="caveat">${FLAG} Not ranked: ${counted(totals.unsettled, "unsettled run")}, which may outlive all of these.</p>`,
    runCards(study, dir),
  ]);
}
