// Cards that show a run's first and last generation, with the ways to take it elsewhere. Records,
// rules and sources of growth are each shown by one of their runs.
import { ruleOfCondition } from "../../experiment/runs.js";
import { groupedBy, spread } from "../lists.js";
import { type Content, html, type Markup } from "../markup.js";
import { type Group, type Run, ruleLabelOf } from "../study/design.js";
import { fullName } from "../study/measures.js";
import type { RunNumber } from "../study/replayer.js";
import type { Study } from "../study/study.js";
import { capitalized, counted, exact, listed, rounded } from "../wording.js";
import { picturesOf, TOO_LARGE } from "./pictures.js";
import { differenceInWords, ruleInWords } from "./rule-words.js";
import { type RleEmbedder, showCommand, startName } from "./starts.js";

export interface Card {
  /** Only its number is known if the run was too large to follow. */
  readonly run: Run | RunNumber;
  readonly title: string;
  readonly text?: Content;
}

const MOST_EXAMPLES = 4;
const MOST_TRIES = 12;

export async function cardList(
  { replayer, groups }: Study,
  cards: readonly Card[],
  rle: RleEmbedder,
): Promise<Markup | null> {
  if (cards.length === 0) return null;
  const runs = [...new Set(cards.flatMap(({ run }) => ("outcome" in run ? run : [])))];
  const moments = runs.flatMap((run) => (["start", "end"] as const).map((at) => ({ run, at })));
  const pictures = await picturesOf(replayer, moments);
  const items = cards.map(({ run, title, text = null }) => {
    const { label } = run.group;
    const facts = [
      `Run ${run.run}`,
      groups.length > 1 && !title.includes(label) && label,
      "outcome" in run && endingOf(run),
    ];
    const pair = pictures.filter((_, index) => moments[index]!.run === run);
    return html`<li><h3>${title}</h3><p>${text}</p>
<small>${facts.filter(Boolean).join(" · ")}</small>
<div class="pair">${pair.length > 0 ? pair : TOO_LARGE}</div>${showCommand(run)}${rle.folded(run)}</li>\n`;
  });
  return html`<ol class="cards">${items}</ol>`;
}

function endingOf({ outcome, period, ships }: Run): string {
  const cycle = period !== null && outcome !== "still" ? `, period ${exact(period)}` : "";
  return `${outcome === "unsettled" ? "not yet settled" : outcome}${cycle}${ships ? `, ${counted(ships, "ship")}` : ""}`;
}

export function runCard(run: Run | RunNumber): Card {
  const lifespan =
    "outcome" in run &&
    run.lifespan !== null &&
    `Lifespan: ${counted(run.lifespan, "generation")}.`;
  return { run, title: startName(run), text: lifespan };
}

/** One of each condition's first runs. Those that die out say little, and are skipped if possible. */
async function examplesOf(
  { replayer }: Study,
  groups: readonly Group[],
): Promise<(Run | RunNumber)[]> {
  const found = new Map<Group, Run>();
  let open = [...new Set(groups)];
  for (let index = 0; open.length > 0 && index < MOST_TRIES; index++) {
    const numbers = open.map((group) => ({ group, run: group.planned.firstRun + index }));
    const runs = (await replayer.examples(numbers)).filter((run) => run !== null);
    for (const run of runs) found.set(run.group, run);
    open = runs.flatMap(({ outcome, group }) =>
      outcome === "extinct" && group.extinct < group.runs ? group : [],
    );
  }
  return groups.map((group) => found.get(group) ?? { group, run: group.planned.firstRun });
}

export async function exampleCards(study: Study): Promise<Card[]> {
  const featured = study.namedSweeps.flatMap((sweep) => sweep.featured);
  return (await examplesOf(study, spread(featured, MOST_EXAMPLES))).map(runCard);
}

/** A run that holds several of a family's records gets one card. */
export function recordCards({ records }: Study): Card[] {
  return groupedBy(records, ({ run }) => `${run.group.condition} ${run.run}`).map((held) => {
    const texts = held.map(({ name, value, holders }) => {
      const tie =
        holders !== null && holders > 1 ? ` (the first of ${exact(holders)} that tie)` : "";
      return `${name} ${exact(value)}${tie}`;
    });
    return { run: held[0]!.run, title: startName(held[0]!.run), text: texts.join(" · ") };
  });
}

/** The commonest guns and puffers. */
export async function growthCards({ growthSources, replayer }: Study): Promise<Card[]> {
  const sources = growthSources.slice(0, MOST_EXAMPLES);
  const runs = await replayer.examples(sources);
  return sources.map((source, index) => ({
    run: runs[index] ?? source,
    title: `${capitalized(source.kind)} of period ${exact(source.period)}`,
  }));
}

/** Each of a few rules in words, with a condition from the middle of the sweep. */
export async function ruleCards(study: Study): Promise<Card[]> {
  const byRule = groupedBy(study.namedSweeps[0]?.groups ?? [], ({ rule }) => rule);
  const groups = byRule.length > 1 ? byRule.flatMap((same) => spread(same, 1)) : [];
  return (await examplesOf(study, groups)).map((run) => {
    const [rule, first] = [ruleOfCondition(run.group.planned), groups[0]!];
    const difference = differenceInWords(rule, ruleOfCondition(first.planned));
    const unlike = difference && html` <b>Unlike under ${ruleLabelOf(first)}, ${difference}.</b>`;
    return {
      run,
      title: ruleLabelOf(run.group),
      text: html`${capitalized(ruleInWords(rule))}.${unlike}`,
    };
  });
}

/** The rules that stand out among many, each with the value by which it is ranked. */
export async function rankingCards(study: Study): Promise<Card[]> {
  const { rankings, marks } = study.space!;
  const runs = await examplesOf(
    study,
    rankings.map(({ leaders }) => leaders[0]!),
  );
  return rankings.map(({ title, measure, leaders, tied }, index) => {
    const [first, ...next] = leaders.map(
      (group) => `${rounded(measure.of(group)!.mean)} for ${group.label}`,
    );
    const tie = tied > 1 && ` It ties with ${counted(tied - 1, "other")}.`;
    const text = html`${capitalized(fullName(measure))}: <b>${first!}</b>.${tie}${next.length > 0 && ` Next: ${listed(next)}.`}`;
    return { run: runs[index]!, title: `${marks.get(leaders[0]!)}: ${title}`, text };
  });
}
