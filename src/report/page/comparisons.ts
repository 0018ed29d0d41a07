// The findings that compare soup conditions, and say whether a difference is more than chance.
import { commonGround } from "../charts/paired.js";
import { html, type Markup } from "../markup.js";
import type { Group } from "../study/design.js";
import {
  type Estimate,
  LIFESPAN,
  type Measure,
  type Measured,
  measure,
} from "../study/estimate.js";
import { bySize, excludesZero, isBiased, type Pair } from "../study/pairs.js";
import type { Study } from "../study/study.js";
import { capitalized, estimateText, figure } from "../wording.js";
import { flag } from "./flag.js";

function withInterval(estimate: Estimate, unit: string, biased: boolean, lead = ""): Markup {
  const { mean, range } = estimateText(estimate);
  return html`<b>${mean}${mean === "1" ? unit.replace(/s\b/, "") : unit}</b>${flag(biased)}${range && ` (${lead}${range})`}`;
}

export function measureFinding(study: Study, quantity: Measure): Markup | null {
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
  if (!outlastsSelection(top, others.at(-1)!, ranked.length)) {
    return " Among this many conditions, a gap of that size may be chance.";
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

/**
 * The extremes of many equal conditions lie far apart by chance alone. This is Bonferroni's
 * correction over all pairs, with exp(-z²/2) as a bound on the normal tails.
 */
function outlastsSelection(top: Estimate, bottom: Estimate, conditions: number): boolean {
  const comparisons = (conditions * (conditions - 1)) / 2;
  const error = Math.hypot(top.high! - top.mean, bottom.high! - bottom.mean) / 1.96;
  return (
    comparisons === 1 ||
    top.mean - bottom.mean > Math.sqrt(2 * Math.log(comparisons / 0.05)) * error
  );
}

export function pairedFinding({ pairs, soups }: Study): Markup | null {
  const ranked = bySize(pairs).filter(({ count }) => count > 1);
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
  return html`${tally}, <b>${all ? (clear.length === 2 ? "both" : "all") : figure(clear.length)} show${clear.length === 1 && "s"} a difference</b> in lifespan${luck}. ${clear.length > 1 ? "In the largest of these" : "There"}, ${sentence(clear[0]!)}.`;
}
