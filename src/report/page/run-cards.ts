// Cards for single runs, with their first and last generation and the ways to take them elsewhere.
import { groupedBy, spread } from "../lists.js";
import { html, type Markup } from "../markup.js";
import type { GrowthSource } from "../study/census.js";
import { countRules, type Run, ruleLabelOf, settledRuns } from "../study/design.js";
import type { FamilyRecord } from "../study/families.js";
import { MOST_RANKED } from "../study/runs.js";
import type { Study } from "../study/study.js";
import { capitalized, counted, exact } from "../wording.js";
import { picturesOf } from "./pictures.js";
import { type RleEmbedder, showCommand, startName } from "./starts.js";
import { type Column, table } from "./table.js";

const MOST_EXAMPLES = 4;

interface Card {
  readonly run: Run;
  /** The two ends of its heading. */
  readonly title: readonly [string, string];
  readonly facts: readonly string[];
}

async function cardList(
  { replayer }: Study,
  cards: readonly Card[],
  rle: RleEmbedder,
): Promise<Markup | null> {
  if (cards.length === 0) return null;
  const moments = cards.flatMap(({ run }) =>
    (["start", "end"] as const).map((at) => ({ run, at })),
  );
  const pictures = await picturesOf(replayer, moments);
  const items = cards.map(
    ({ run, title, facts }, index) => html`<li>
<h3><span>${title[0]}</span> <span>${title[1]}</span></h3>
<p>${[`Run ${run.run}`, ...facts, endingOf(run)].join(" · ")}</p>
<div class="pair">${pictures.slice(2 * index, 2 * index + 2)}</div>
${showCommand(run)}${rle.folded(run)}
</li>\n`,
  );
  return html`<ol class="runs">${items}</ol>`;
}

export function endingOf({ outcome, period, ships }: Run): string {
  if (outcome === "unsettled") return "still active";
  const cycle = period !== null && outcome !== "still" ? `, period ${exact(period)}` : "";
  return `${outcome}${cycle}${ships ? `, ${counted(ships, "ship")}` : ""}`;
}

/** The longest-lived runs or, where runs do not settle, a few examples. */
export async function runCards(
  study: Study,
  rle: RleEmbedder,
): Promise<{ title: string; blocks: (Markup | null | false)[] }> {
  const { outcomes, longest, keptRuns, samples, singles } = study;
  const cardOf = (run: Run): Card => {
    const name = singles.groups.includes(run.group) ? run.group.label : startName(run);
    const facts =
      samples.groups.length > 1 && !name.includes(run.group.label) ? [run.group.label] : [];
    return {
      run,
      title: [name, run.lifespan === null ? "" : counted(run.lifespan, "generation")],
      facts,
    };
  };
  if (outcomes.runs === 1) {
    return {
      title: "The run",
      blocks: [await cardList(study, [...study.onlyRuns.values()].map(cardOf), rle)],
    };
  }
  if (study.comparesEndings && longest.length > 0) {
    const blocks = [
      outcomes.unsettled > 0 &&
        html`<p class="note">Not ranked: ${counted(outcomes.unsettled, "unsettled run")}, which may outlive all of these.</p>`,
      keptRuns !== null &&
        longest.length < Math.min(MOST_RANKED, settledRuns(outcomes)) &&
        html`<p class="note">The ranking ends early, since the next run was not kept. <code>keep: [{top: ${MOST_RANKED}, by: lifespan}]</code> keeps it whole.</p>`,
      await cardList(study, longest.map(cardOf), rle),
    ];
    return { title: "Longest-lived runs", blocks };
  }
  const featured = [singles, samples].flatMap((sweep) =>
    sweep.hasManyRules ? [] : sweep.featured,
  );
  const firsts = spread(featured, MOST_EXAMPLES).map((group) => ({
    group,
    run: group.planned.firstRun,
  }));
  const examples = (await study.replayer.examples(firsts)).filter((run) => run !== null);
  return { title: "Some of the runs", blocks: [await cardList(study, examples.map(cardOf), rle)] };
}

/** A run that holds several of a family's records gets one card. */
export function recordCards(study: Study, rle: RleEmbedder): Promise<Markup | null> {
  const recordText = ({ name, value, holders }: FamilyRecord): string =>
    `${name} ${exact(value)}${holders !== null && holders > 1 ? ` (the first of ${exact(holders)} that tie)` : ""}`;
  const byRun = groupedBy(study.records, ({ run }) => `${run.group.condition} ${run.run}`);
  const cards = byRun.map((held): Card => {
    const { run, name } = held[0]!;
    const title = held.length > 1 ? `${held.length} records` : capitalized(name);
    return { run, title: [run.group.label, title], facts: held.map(recordText) };
  });
  return cardList(study, cards, rle);
}

/** The guns and puffers of growth.csv, with a picture of the commonest. */
export async function growthBlocks(study: Study, rle: RleEmbedder): Promise<(Markup | null)[]> {
  const { growthSources: sources, groups } = study;
  if (sources.length === 0) return [];
  const columns: (Column<GrowthSource> | false)[] = [
    ["Code", ({ apgcode }) => html`<code>${apgcode}</code>`],
    countRules(groups) > 1 && ["Rule", ({ group }) => ruleLabelOf(group)],
    ["Kind", ({ kind }) => kind],
    ["Period", ({ period }) => exact(period)],
    ["Velocity", ({ velocity }) => velocity ?? "–"],
    ["Count", ({ count }) => exact(count)],
    ["First in", ({ group, firstRun: run }) => rle.folded({ group, run }, `run ${run}`)],
  ];
  const note =
    "The code is apgsearch's, and the period the source's own. Open a run for the RLE of its start.";
  const pictured = sources.slice(0, MOST_EXAMPLES);
  const runs = await study.replayer.examples(
    pictured.map(({ group, firstRun: run }) => ({ group, run })),
  );
  const cards = pictured.flatMap(({ kind, period }, index): Card[] => {
    const run = runs[index];
    return run
      ? [{ run, title: [`${capitalized(kind)} of period ${exact(period)}`, ""], facts: [] }]
      : [];
  });
  return [
    table(sources, columns, { noun: "sources", file: "growth.csv", note }),
    await cardList(study, cards, rle),
  ];
}
