// Cards for rules: each of a few that are compared, or those that stand out among many.
import type { Rule } from "../../core/rule.js";
import { settingOf } from "../../experiment/runs.js";
import { groupedBy, spread } from "../lists.js";
import { html, type Markup } from "../markup.js";
import { type Group, type Run, ruleLabelOf } from "../study/design.js";
import type { RuleSpace } from "../study/space.js";
import type { Study } from "../study/study.js";
import { capitalized, counted, listed, rounded } from "../wording.js";
import { picturesOf, TOO_LARGE } from "./pictures.js";
import { differenceInWords, ruleInWords } from "./rule-words.js";
import { endingOf } from "./run-cards.js";
import { type RleEmbedder, showCommand } from "./starts.js";

interface Card {
  readonly group: Group;
  readonly title: string;
  readonly text: Markup;
}

function ruleOf({ planned }: Group): Rule {
  return settingOf(planned).rule;
}

/** A card for each of a few rules, with a condition from the middle of the sweep. */
export async function ruleCards(study: Study, rle: RleEmbedder): Promise<Markup | null> {
  const { groups, hasManyRules } = study.samples.groups.length > 0 ? study.samples : study.singles;
  const chosen = hasManyRules
    ? []
    : groupedBy(groups, ({ rule }) => rule).flatMap((same) => spread(same, 1));
  if (chosen.length < 2) return null;
  const cards = chosen.map((group) => {
    const difference = differenceInWords(ruleOf(group), ruleOf(chosen[0]!));
    const unlike =
      difference && html`<p><b>Unlike under ${ruleLabelOf(chosen[0]!)}, ${difference}.</b></p>`;
    const text = html`<p>${capitalized(ruleInWords(ruleOf(group)))}.</p>${unlike}`;
    return { group, title: ruleLabelOf(group), text };
  });
  return cardList(study, cards, rle);
}

export function rankingCards(study: Study, space: RuleSpace, rle: RleEmbedder): Promise<Markup> {
  const cards = space.rankings.map(({ title, measure, leaders, tied }) => {
    const [leader, ...next] = leaders as [Group, ...Group[]];
    const valueIn = (group: Group): string => rounded(measure.of(group)!.mean);
    const others = next.map((group) => `${group.label} (${valueIn(group)})`);
    const text = html`<p><b>${leader.label}</b>. ${capitalized(measure.name)}: <b>${valueIn(leader)}</b>.${tied > 1 && ` It ties with ${counted(tied - 1, "other")}.`}</p>
${next.length > 0 && html`<p>Next: ${listed(others)}.</p>`}`;
    return { group: leader, title: `${space.marks.get(leader)}: ${title}`, text };
  });
  return cardList(study, cards, rle);
}

const MOST_TRIES = 12;

/** An empty grid says little about a rule, so runs that die out are skipped while there are others. */
async function firstSurvivors(
  { replayer }: Study,
  groups: readonly Group[],
): Promise<Map<Group, Run>> {
  const found = new Map<Group, Run>();
  let open = [...new Set(groups)];
  for (let index = 0; open.length > 0 && index < MOST_TRIES; index++) {
    const runs = await replayer.examples(
      open.map((group) => ({ group, run: group.planned.firstRun + index })),
    );
    for (const run of runs) if (run) found.set(run.group, run);
    open = open.filter(
      ({ runs: count, extinct }, i) =>
        runs[i]?.outcome === "extinct" && extinct < count && index + 1 < count,
    );
  }
  return found;
}

/** Each card has a picture of what one of its condition's first runs leaves. */
async function cardList(study: Study, cards: readonly Card[], rle: RleEmbedder): Promise<Markup> {
  const runs = await firstSurvivors(
    study,
    cards.map(({ group }) => group),
  );
  const ends = await picturesOf(
    study.replayer,
    [...runs.values()].map((run) => ({ run, at: "end" })),
  );
  const pictures = new Map([...runs.keys()].map((group, index) => [group, ends[index]!]));
  const items = cards.map(({ group, title, text }) => {
    const found = runs.get(group);
    const run = found ?? { group, run: group.planned.firstRun };
    const facts = [
      `Run ${run.run}`,
      group.label !== ruleLabelOf(group) && group.label,
      found && endingOf(found),
    ];
    return html`<li>${pictures.get(group) ?? TOO_LARGE}<div><h3>${title}</h3>${text}
<small>${facts.filter(Boolean).join(" · ")}</small>${showCommand(run)}${rle.folded(run)}</div></li>\n`;
  });
  return html`<ul class="rules">${items}</ul>`;
}
