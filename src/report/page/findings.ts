// The opening of the report: what the experiment found, in sentences that can be quoted.
import { OUTCOMES } from "../../experiment/columns.js";
import { commonGround } from "../charts/paired.js";
import { html, type Markup } from "../markup.js";
import type { RunRow } from "../rows.js";
import type { Group } from "../study/design.js";
import {
  type Estimate,
  finalMeasures,
  LIFESPAN,
  type Measure,
  type Measured,
  measure,
} from "../study/estimate.js";
import { bySize, excludesZero, isBiased, type Pair } from "../study/pairs.js";
import type { Study } from "../study/study.js";
import { capitalized, counted, estimateText, FLAG, figure, listed, percent } from "../wording.js";

export function findingsOf(study: Study): Markup[] {
  const { soups, totals } = study;
  const all =
    totals.runs === 1
      ? storyOf([...study.longest, ...study.endless][0]!, study)
      : [
          measureFinding(study, LIFESPAN),
          pairedFinding(study),
          measureFinding(study, finalMeasures(soups.groups)[0]!),
          patternFinding(study),
          outcomeFinding(study),
          recordFinding(study),
        ];
  return [...all, censusFinding(study)].filter((finding) => finding !== null);
}

export function flag(biased: boolean): Markup | false {
  return (
    biased &&
    html`<a class="flag" href="#limits" title="Biased by runs that did not settle">${FLAG}</a>`
  );
}

/** A run's fate, to follow its name. */
function fateOf(run: RunRow): Markup {
  const cells = html`<b>${counted(run.final_population, "cell")}</b>`;
  const at = html`<b>generation ${figure(run.lifespan ?? run.generations)}</b>`;
  switch (run.outcome) {
    case "extinct":
      return html`dies out at ${at}`;
    case "growing":
      return html`<b>grows without end</b>, with period ${run.period}, and was stopped at ${at} with ${cells}`;
    case "unsettled":
      return html`<b>had not settled</b> when it was stopped at ${at} with ${cells}`;
    default:
      return html`stabilizes at ${at} with ${cells}`;
  }
}

function storyOf(run: RunRow, { patterns }: Study): (Markup | null)[] {
  const name = patterns.groups[0]?.label ?? `The soup ${run.soup_id}`;
  const peak = html`<b>${counted(run.peak_population, "cell")}</b>`;
  return [
    html`${name} ${fateOf(run)}.`,
    remainsOf(run),
    html`It starts with ${counted(run.initial_population!, "cell")}, and peaks at ${peak} in generation ${figure(run.peak_generation)}.`,
  ];
}

function remainsOf({ outcome, period, ships, dx, dy }: RunRow): Markup | null {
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

function withInterval(estimate: Estimate, unit: string, biased: boolean, lead = ""): Markup {
  const { mean, range } = estimateText(estimate);
  return html`<b>${mean}${unit}</b>${flag(biased)}${range && ` (${lead}${range})`}`;
}

function measureFinding(study: Study, quantity: Measure): Markup | null {
  const ranked = measure(study.soups.groups, quantity).sort((a, b) => b.mean - a.mean);
  const [top, bottom] = [ranked[0], ranked.at(-1)];
  if (!top || !bottom) return null;
  const unit = quantity.unit.includes(" ") ? "" : ` ${quantity.unit}`;
  const high = withInterval(top, unit, top.group.unsettled > 0, "95% interval ");
  const name = capitalized(quantity.name);
  if (ranked.length === 1) {
    const where = study.soups.groups.length > 1 ? `for ${top.group.label}` : "of a soup";
    return html`The ${quantity.name} ${where} is ${high}.${quantity === LIFESPAN && spreadOf(top.group)}`;
  }
  if (top.mean === bottom.mean) return html`${name} is ${high} in every condition that has one.`;
  const low = withInterval(bottom, "", bottom.group.unsettled > 0);
  const settledByPairs = quantity === LIFESPAN && ranked.length === 2 && study.pairs.length > 0;
  return html`${name} is highest for <b>${top.group.label}</b>, at ${high}, and lowest for <b>${bottom.group.label}</b>, at ${low}.${!settledByPairs && separationOf(ranked)}`;
}

function spreadOf({ lifespan_median: median, lifespan_p90: p90 }: Group): string {
  if (median === null) return "";
  const tail = p90 === null ? "" : `, and nine in ten by ${figure(p90)}`;
  return ` Half of the soups have settled by generation ${figure(median)}${tail}.`;
}

/** Whether the runs bear the ranking out. Intervals that do not overlap are a cautious test. */
function separationOf(ranked: readonly Measured[]): string {
  const [top, ...others] = ranked as [Measured, ...Measured[]];
  if (top.low === null || others.at(-1)!.high === null) {
    return " A single value has no interval, so the difference may be chance.";
  }
  const rivals = others.filter(({ high }) => (high ?? Infinity) >= top.low!);
  if (rivals.includes(others.at(-1)!)) {
    return " Their intervals overlap, so the difference may be chance.";
  }
  if (rivals.length === 0) {
    return others.length === 1
      ? " The intervals do not overlap."
      : " The highest stands clear of all others.";
  }
  const who =
    rivals.length === 1 ? `${rivals[0]!.group.label} is` : `${figure(rivals.length)} others are`;
  return ` That gap is clear, but ${who} too close to the highest to call.`;
}

function pairedFinding({ pairs, soups }: Study): Markup | null {
  const ranked = bySize(pairs);
  const clear = ranked.filter(excludesZero);
  const sentence = (pair: Pair): Markup => {
    const { factor, group, baseline, difference } = pair;
    const { mean, low, high } = difference!;
    const size = mean >= 0 ? difference! : { mean: -mean, low: high && -high, high: low && -low };
    const amount = withInterval(
      size,
      ` generations ${mean >= 0 ? "longer" : "less"}`,
      isBiased(pair),
      "95% interval ",
    );
    const [on, ground] = [factor === "rule" ? "under" : "on", commonGround(soups, pair)];
    return html`the same soups live ${amount} ${on} ${group[factor]} than ${on} ${baseline[factor]}${ground && ` (${ground})`}`;
  };
  if (ranked.length === 0) return null;
  if (ranked.length === 1) {
    const verdict = clear.length > 0 ? "That is more than chance explains." : "That may be chance.";
    return html`Compared in pairs, ${sentence(ranked[0]!)}. ${verdict}`;
  }
  const tally = `Of ${figure(ranked.length)} comparisons on shared soups`;
  if (clear.length === 0)
    return html`${tally}, <b>none shows a difference</b> in lifespan beyond chance.`;
  const all = clear.length === ranked.length;
  const luck = !all && ", where chance alone gives 1 in 20";
  return html`${tally}, <b>${all ? "all" : figure(clear.length)} show${clear.length === 1 && "s"} a difference</b> in lifespan${luck}. In the largest, ${sentence(clear[0]!)}.`;
}

function patternFinding({ patterns, patternRuns }: Study): Markup | null {
  const [first, second] = patterns.featured;
  if (!first) return null;
  const run = patternRuns.get(first.condition)!;
  if (!second) return html`${first.label} ${fateOf(run)}.`;
  const count = figure(patterns.groups.length);
  if (run.lifespan === null) return html`None of the ${count} pattern runs settled.`;
  if (run.lifespan === 0)
    return html`Of ${count} pattern runs, all that settle are stable from the start.`;
  const next =
    second.lifespan_max !== null && ` Next is ${second.label}, at ${figure(second.lifespan_max)}.`;
  const biased = patterns.groups.some(({ unsettled }) => unsettled > 0);
  return html`Of ${count} pattern runs, <b>${first.label}</b> lives longest${flag(biased)}: it ${fateOf(run)}.${next}`;
}

function outcomeFinding({ totals, periods }: Study): Markup {
  const present = OUTCOMES.filter((outcome) => totals[outcome] > 0).sort(
    (a, b) => totals[b] - totals[a],
  );
  const shares = present.map((outcome) => `${percent(totals[outcome], totals.runs)} ${outcome}`);
  const ends =
    present.length === 1
      ? html`All ${figure(totals.runs)} runs end <b>${present[0]!}</b>.`
      : html`The ${figure(totals.runs)} runs end <b>${shares[0]!}</b>${shares.length > 2 ? "," : " and"} ${listed(shares.slice(1))}.`;
  if (periods.size === 0) return ends;
  const [commonest] = [...periods].sort((a, b) => b[1] - a[1] || a[0] - b[0])[0]!;
  const longest = [...periods.keys()].reduce((a, b) => Math.max(a, b));
  if (periods.size === 1) return html`${ends} The only period is ${figure(longest)}.`;
  return html`${ends} The commonest period is ${figure(commonest)}, and the longest ${figure(longest)}.`;
}

function recordFinding({ longest: [run], groups, soups, totals }: Study): Markup | null {
  if (!run?.soup_id) return null;
  const where = soups.groups.length > 1 && `, ${groups[run.condition - 1]!.label}`;
  return html`The longest-lived is <a href="#longest">run ${run.run}</a> (soup ${run.soup_id}${where})${flag(totals.unsettled > 0)}, which ${fateOf(run)}.`;
}

function censusFinding({ census }: Study): Markup | null {
  const ash = census.find(({ objects }) => objects > 0);
  if (!ash) return null;
  const { objects, kinds, settledRuns } = ash;
  const amount =
    settledRuns === 1
      ? html`holds <b>${counted(objects, "object")}</b>${flag(ash.unsettledRuns > 0)}`
      : html`holds <b>${figure(objects / settledRuns)} objects a run</b>${flag(ash.unsettledRuns > 0)}`;
  const commonest = kinds.slice(0, 4).map(({ name, apgcode, count }) => {
    return `${name ?? apgcode} (${settledRuns === 1 ? figure(count) : percent(count, objects)})`;
  });
  const lead = kinds.length > commonest.length ? ", led by" : ":";
  return html`The ash${census.length > 1 && ` of ${ash.source}`} ${amount}, of ${counted(kinds.length, "kind")}${lead} ${listed(commonest)}.`;
}
