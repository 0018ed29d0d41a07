// The opening of the report: what the experiment found, in sentences that can be quoted.

import { percent } from "../../core/support/messages.js";
import { verdictText } from "../../core/verdict-text.js";
import { OUTCOMES } from "../../experiment/columns.js";
import type { Plan } from "../../experiment/plan.js";
import { verdictOfRow } from "../../store/tables/run-row.js";
import { html, type Markup } from "../markup.js";
import type { RunRow } from "../rows.js";
import { byLifespan } from "../study/design.js";
import { finalMeasures, LIFESPAN } from "../study/measures.js";
import type { Counts } from "../study/scan-runs.js";
import type { Study } from "../study/study.js";
import { counted, figure, listed } from "../wording.js";
import { measureFinding, pairedFinding } from "./comparisons.js";
import { flag } from "./flag.js";
import { lawFindings } from "./laws.js";
import { observedFindings } from "./observed.js";
import { ruleFinding, standing } from "./rules.js";
import { sourceFinding } from "./sources.js";
import { startName } from "./takeaways.js";

type Finding = Markup | null;

export function findingsOf(study: Study): Markup[] {
  const { totals, longest, endless, samples, singles } = study;
  const only = totals.runs === 1 ? (longest[0] ?? endless[0]) : undefined;
  return [
    spaceFinding(study),
    ruleFinding(study),
    ...[samples, singles].flatMap((sweep) => observedFindings(study, sweep)),
    ...lawFindings(study),
    ...(only ? storyOf(only, study) : endingFindings(study)),
    censusFinding(study),
    sourceFinding(study),
  ].filter((finding) => finding !== null);
}

function endingFindings(study: Study): Finding[] {
  if (!study.settling) return [];
  const groups = study.samples.mapped ? [] : study.samples.groups;
  return [
    measureFinding(groups, LIFESPAN, study),
    pairedFinding(study),
    measureFinding(groups, finalMeasures(groups)[0]!, study),
    patternFinding(study),
    outcomeFinding(study),
    recordFinding(study),
  ];
}

function spaceFinding({ space, totals, settling }: Study): Finding {
  if (!space) return null;
  const { groups, rules, standouts } = space;
  const share = (test: (runs: number, unsettled: number) => boolean): string =>
    percent(
      groups.filter(({ runs, unsettled, growing }) => test(runs, unsettled + growing)).length,
      groups.length,
    );
  const noun = groups.length > rules ? `conditions of ${figure(rules)} rules` : "rules";
  const dying = percent(
    groups.filter(({ runs, extinct }) => extinct === runs).length,
    groups.length,
  );
  const fates =
    (!settling || totals.runs > groups.length) &&
    ` In ${share((_, left) => left === 0)} of them every run settles within the limit, in ${share((runs, left) => left === runs)} none does, and in ${dying} every run dies out.`;
  const leaders = standouts
    .filter(({ tied }) => tied === 1)
    .slice(0, 3)
    .map(
      (each, i) =>
        html`${i > 0 ? "; " : " "}${i > 0 ? each.title.replace(/^./, (first) => first.toLowerCase()) : each.title}: <b>${each.leaders[0]!.label}</b> (${standing(each, each.leaders[0]!)})`,
    );
  return html`The <a href="#space">map</a> holds <b>${figure(groups.length)} ${noun}</b>.${fates}${leaders}${leaders.length > 0 && "."}`;
}

const KEY_FACTS = /(generation [\d,]*\d|[\d,]+ cells?|grows without end|has not settled)/;

/** A run's fate, to follow its name. */
function fateOf(run: RunRow, { limits }: Plan): Markup[] {
  return verdictText(verdictOfRow(run, limits), run.final_population, figure)
    .split(KEY_FACTS)
    .map((part, i) => (i % 2 === 1 ? html`<b>${part}</b>` : html`${part}`));
}

function storyOf(run: RunRow, { singles, plan }: Study): Finding[] {
  const name = singles.groups[0]?.label ?? startName(plan, run.run);
  const peak = html`<b>${counted(run.peak_population, "cell")}</b>`;
  return [
    html`${name} ${fateOf(run, plan)}.`,
    remainsOf(run),
    html`It starts with ${counted(run.initial_population!, "cell")}, and ${run.lifespan === null ? "until it was stopped had at most" : "peaks at"} ${peak} in generation ${figure(run.peak_generation)}.`,
  ];
}

function remainsOf({ outcome, period, ships, dx, dy }: RunRow): Finding {
  const leaving = ships
    ? html`, and <b>${counted(ships, "spaceship")}</b> escape${ships === 1 && "s"}`
    : null;
  if (outcome === "still") return html`What stays in place is <b>still</b>${leaving}.`;
  if (outcome === "oscillating") {
    return html`What stays in place oscillates with <b>period ${period}</b>${leaving}.`;
  }
  if (outcome !== "moving") return null;
  const shift = dx !== null && `, shifting by (${figure(dx)}, ${figure(dy!)})`;
  return html`Nothing is left but <b>${counted(ships!, "spaceship")}</b>, with period ${period}${shift}.`;
}

function patternFinding({ singles, rows, plan }: Study): Finding {
  const ranked = byLifespan(singles.groups);
  const [first] = ranked;
  if (!first || singles.mapped) return null;
  const run = rows.get(first.firstRun);
  if (ranked.length === 1) return run ? html`${first.label} ${fateOf(run, plan)}.` : null;
  const [count, most] = [figure(ranked.length), first.lifespan_max];
  if (most === null) return html`None of the ${count} pattern runs settled.`;
  if (most === 0) return html`Of ${count} pattern runs, all that settle are stable from the start.`;
  const leaders = ranked
    .filter(({ lifespan_max }) => lifespan_max === most)
    .map(({ label }) => label);
  const second = ranked[leaders.length];
  const next =
    second?.lifespan_max != null &&
    ` Next comes ${figure(second.lifespan_max)}, for ${second.label}.`;
  const unsettled = ranked.filter((group) => group.unsettled > 0).length;
  const among =
    unsettled > 0
      ? html`the pattern runs that settled${flag(true)}`
      : ranked.at(-1)!.lifespan_max === null
        ? "the pattern runs that settled"
        : `${count} pattern runs`;
  const feat =
    leaders.length === 1 && run
      ? html`lives longest: it ${fateOf(run, plan)}`
      : `${leaders.length > 1 ? "tie for" : "has"} the longest lifespan, ${figure(most)}`;
  return html`Of ${among}, <b>${listed(leaders, 4)}</b> ${feat}.${next}`;
}

function outcomeFinding({ totals, periods }: Study): Markup {
  const present = OUTCOMES.filter((outcome) => totals[outcome] > 0).sort(
    (a, b) => totals[b] - totals[a],
  );
  const shares = present.map((outcome) => `${percent(totals[outcome], totals.runs)} ${outcome}`);
  const ends =
    present.length === 1
      ? html`${totals.runs === 1 ? "The run ends" : `All ${figure(totals.runs)} runs end`} <b>${present[0]!}</b>.`
      : html`The ${figure(totals.runs)} runs end <b>${shares[0]!}</b>${shares.length > 2 ? "," : " and"} ${listed(shares.slice(1))}.`;
  return html`${ends}${periods.size > 0 && html` ${periodsText(periods)}${flag(totals.unsettled > 0)}.`}`;
}

/** Without its full stop. */
export function periodsText(periods: Counts): string {
  const most = [...periods.values()].reduce((a, b) => Math.max(a, b));
  const rising = [...periods.keys()].sort((a, b) => a - b);
  const commonest = rising.filter((period) => periods.get(period) === most).map(figure);
  const longest = figure(rising.at(-1)!);
  if (periods.size === 1) return `Those that settle have no period but ${longest}`;
  if (commonest.length > 1) {
    return `Periods ${listed(commonest, 6)} are equally common, with ${counted(most, "run")} each; the longest is ${longest}`;
  }
  const rest = commonest[0] === longest ? "none is longer" : `the longest ${longest}`;
  return `The commonest period is ${commonest[0]}, and ${rest}`;
}

function recordFinding({ longest, tied, groups, samples, totals, plan }: Study): Finding {
  const [run] = longest;
  const group = run && groups[run.condition - 1]!;
  if (!run || !samples.groups.includes(group!)) return null;
  const name = startName(plan, run.run);
  const where = samples.groups.length > 1 && !name.includes(group!.label) && `, ${group!.label}`;
  const among = totals.unsettled > 0 && html` of those that settled${flag(true)}`;
  const tie = tied > 1 && ` It ties with ${counted(tied - 1, "other run")}.`;
  return html`The longest-lived${among} is <a href="#longest">run ${run.run}</a> (${name}${where}), which ${fateOf(run, plan)}.${tie}`;
}

function censusFinding({ census }: Study): Finding {
  const [ash] = census.shown;
  if (!ash) return null;
  const { objects, kinds, settledRuns } = ash;
  const amount =
    settledRuns === 1
      ? html`holds <b>${counted(objects, "object")}</b>${flag(ash.unsettledRuns > 0)}`
      : html`holds <b>${figure(objects / settledRuns)} objects a run</b>${flag(ash.unsettledRuns > 0)}`;
  const commonest = kinds.slice(0, 4).map(({ name, apgcode, count }) => {
    const called = apgcode === "other" ? "those that need the edge or the wrap" : (name ?? apgcode);
    return `${called} (${settledRuns === 1 ? figure(count) : percent(count, objects)})`;
  });
  const lead = kinds.length > commonest.length ? ", led by" : ":";
  return html`The ash${census.count > 1 && ` of ${ash.source}`} ${amount}, of ${counted(kinds.length, "kind")}${lead} ${listed(commonest)}.`;
}
