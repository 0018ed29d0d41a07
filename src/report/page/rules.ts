// Cards for rules: each of a few that are compared, or those that stand out in a space.

import type { Rule } from "../../core/rule.js";
import { settingOf } from "../../experiment/runs.js";
import { type Content, html, type Markup } from "../markup.js";
import type { RunRow } from "../rows.js";
import { type Group, groupedBy } from "../study/design.js";
import { spread } from "../study/featured.js";
import { MOST_RULES, type Space, type Standout } from "../study/space.js";
import type { Study } from "../study/study.js";
import { capitalized, counted, figure, listed } from "../wording.js";
import { endPicture, TOO_LARGE } from "./pictures.js";
import { differenceInWords, ruleInWords } from "./rule-words.js";
import { endingOf } from "./runs.js";
import type { Takeaways } from "./takeaways.js";

function ruleOf({ plan }: Study, { condition }: Group): Rule {
  return settingOf(plan.conditions[condition - 1]!).rule;
}

/** A condition for each rule, from the middle of the sweep; none unless a few rules are compared. */
function comparedRules({ samples, singles }: Study): Group[] {
  const { groups, mapped } = samples.groups.length > 0 ? samples : singles;
  const byRule = mapped ? [] : groupedBy(groups, ({ rule }) => rule);
  return byRule.length > 1 && byRule.length <= MOST_RULES
    ? byRule.flatMap((same) => spread(same, 1))
    : [];
}

/** "Unlike life (B3/S23), a dead cell is born with 6 live neighbours." */
function contrast(study: Study, group: Group, first: Group): string | null {
  const difference = differenceInWords(ruleOf(study, group), ruleOf(study, first));
  return difference && `Unlike under ${first.ruleLabel}, ${difference}.`;
}

export function ruleFinding(study: Study): Markup | null {
  const [first, second, third] = comparedRules(study);
  const difference =
    second && !third && differenceInWords(ruleOf(study, second), ruleOf(study, first!));
  return difference
    ? html`<b>${second.ruleLabel}</b> differs from <b>${first!.ruleLabel}</b> in that ${difference}.`
    : null;
}

export function ruleCards(study: Study, takeaways: Takeaways): Markup | null {
  const groups = comparedRules(study);
  if (groups.length === 0) return null;
  const cards = groups.map((group) => {
    const words = `${capitalized(ruleInWords(ruleOf(study, group)))}.`;
    const unlike = contrast(study, group, groups[0]!);
    return card(
      study,
      group,
      group.ruleLabel,
      html`<p>${words}</p>${unlike && html`<p><b>${unlike}</b></p>`}`,
      takeaways,
    );
  });
  return html`<ul class="rules">${cards}</ul>`;
}

export function standoutCards(study: Study, space: Space, takeaways: Takeaways): Markup {
  const cards = space.standouts.map((standout) => {
    const { title, leaders, tied } = standout;
    const [leader, ...next] = leaders as [Group, ...Group[]];
    const tie = tied > 1 && ` It ties with ${counted(tied - 1, "other")}.`;
    const others = next.map((group) => `${group.label} (${standing(standout, group)})`);
    const text = html`<p><b>${leader.label}: ${standing(standout, leader)}</b>, at lambda ${figure(space.lambdaOf(leader))}.${tie}</p>
${next.length > 0 && html`<p>Next: ${listed(others)}.</p>`}`;
    return card(study, leader, title, text, takeaways);
  });
  return html`<ul class="rules">${cards}</ul>`;
}

export function standing({ quantity }: Standout, group: Group): string {
  return figure(quantity.of(group)!.mean);
}

const MOST_TRIES = 12;

/** An empty grid says little of a rule, so runs that die out are passed over while there are others. */
function firstSurvivor({ replayer }: Study, group: Group): RunRow | null {
  const tries = group.extinct < group.runs ? Math.min(group.runs, MOST_TRIES) : 1;
  for (let index = 0; ; index++) {
    const run = replayer.glimpse(group, group.firstRun + index);
    if (run?.outcome !== "extinct" || index === tries - 1) return run;
  }
}

/** With a picture of what one of the condition's first runs leaves. */
function card(
  study: Study,
  group: Group,
  title: string,
  text: Content,
  takeaways: Takeaways,
): Markup {
  const { replayer, groups } = study;
  const run = firstSurvivor(study, group);
  const number = run?.run ?? group.firstRun;
  const named =
    groups.length > 1 && group.label !== group.ruleLabel && !title.includes(group.label);
  const facts = [`Run ${number}`, ...(named ? [group.label] : []), ...(run ? [endingOf(run)] : [])];
  return html`<li>${run ? endPicture(replayer, run) : TOO_LARGE}<div><h3>${title}</h3>${text}
<small>${facts.join(" · ")}</small>${takeaways.command(number)}${takeaways.rle(number)}</div></li>\n`;
}
