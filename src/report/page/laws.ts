// The power laws that a study fitted. Each kind gets one finding and one table.
import { percent } from "../../core/support/messages.js";
import type { DistributionLaw } from "../fits/distribution.js";
import type { PowerLaw } from "../fits/power-law.js";
import { distinct } from "../lists.js";
import { html, listOf, type Markup, remark } from "../markup.js";
import type { Study } from "../study/study.js";
import { capitalized, exponentText, listed, rounded } from "../wording.js";
import { table } from "./table.js";

/** A law, after the name of its condition or line. The name is empty if there is only one. */
type NamedLaw = readonly [name: string, law: PowerLaw | DistributionLaw];

/** The laws of `y` against `x`. */
export interface Laws {
  readonly y: string;
  readonly x: string;
  readonly laws: readonly NamedLaw[];
  readonly method: string;
}

const MOST_NAMED = 4;

export function growthLaws({ observations }: Study): Laws {
  const laws = [...(observations?.growth ?? [])].flatMap(([{ label }, law]): NamedLaw[] =>
    law ? [[label, law]] : [],
  );
  const method =
    "Fitted by least squares to the logarithms, over the later half of their range. A fit is bad if it misses a point by more than a tenth.";
  return { y: "population", x: "generation", laws, method };
}

export function avalancheLaws({ avalanches, groups }: Study): Laws[] {
  return (avalanches ?? []).map(({ name, distributions }) => ({
    y: "share of avalanches",
    x: name,
    laws: distributions.flatMap(({ group, law }) =>
      law ? [[groups.length > 1 ? group.label : "", law]] : [],
    ),
    method:
      "Fitted by maximum likelihood, over the widest range that passes a χ² test at 5%. The interval takes the flips as independent, so the true doubt is larger.",
  }));
}

export function scalingLaws({ scalings }: Study): Laws[] {
  return scalings.map(({ measure, scale, laws }) => ({
    y: measure.name,
    x: scale.axis.length!,
    laws: [...laws],
    method:
      "Fitted by weighted least squares to the logarithms. The smallest sizes are dropped until a χ² test at 5% passes.",
  }));
}

/** "10 to 5000", and for a distribution also the share of the flips in that range. */
function fittedRange([, law]: NamedLaw): string {
  const share = "share" in law ? ` (${percent(law.share, 1)} of the flips)` : "";
  return `${rounded(law.from)} to ${rounded(law.to)}${share}`;
}

export function lawFinding({ y, x, laws }: Laws): Markup | null {
  if (laws.length === 0) return null;
  const good = laws.filter(([, { holds }]) => holds);
  if (good.length === 0) return html`The ${y} <b>does not follow a power law</b> of the ${x}.`;
  const bad = laws.flatMap(([name, { holds }]) => (holds ? [] : name));
  const exponents = good.map(
    ([name, law]) => html`<b>${exponentText(law)}</b>${name && ` for ${name}`}`,
  );
  const doubts = remark(
    `That is fitted from ${x} ${listed(distinct(good, fittedRange), MOST_NAMED)}.`,
    good.every(([, { from, to }]) => to < 10 * from) &&
      "Over less than a tenfold range, other curves would fit as well.",
    bad.length > 0 && `It does not hold for ${listed(bad, MOST_NAMED)}.`,
  );
  return html`The ${y} follows a power law of the ${x}, with exponent ${listOf(exponents, MOST_NAMED)}.${doubts}`;
}

export function lawTable({ y, x, laws, method }: Laws): Markup | null {
  return table(
    laws,
    [
      [`${capitalized(y)} against the ${x}`, ([name]) => name || "all runs"],
      ["Exponent, with 95% interval", ([, law]) => exponentText(law)],
      ["Range fitted", fittedRange],
      ["Fit", ([, { holds }]) => (holds ? "good" : html`<b>bad</b>, so only an average slope`)],
    ],
    { noun: "fits", note: method },
  );
}
