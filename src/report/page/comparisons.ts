// The sentences that compare conditions. Each says no more than the intervals bear out.
import { formatValue } from "../../store/tables/csv.js";
import { distinct, extentOf, groupedBy } from "../lists.js";
import { type Content, html, listOf, type Markup } from "../markup.js";
import { extremesOf, overlap, steepestRange } from "../study/comparison.js";
import { isAveraged } from "../study/curves.js";
import {
  fieldOf,
  type Group,
  labelOf,
  phraseOf,
  ruleLabelOf,
  type Scale,
  type Sweep,
} from "../study/design.js";
import { type Estimate, halfWidthOf } from "../study/estimate.js";
import {
  FINAL_POPULATION,
  fullName,
  LIFESPAN,
  type Measure,
  type Measured,
  measured,
} from "../study/measures.js";
import { bySize, type Pair, sharedBy } from "../study/pairs.js";
import {
  capitalized,
  counted,
  estimateText,
  exact,
  listed,
  rangeText,
  sentences,
  toDigits,
} from "../wording.js";

/** One short sentence, and the remarks that qualify it. */
export interface Finding {
  readonly text: Markup;
  readonly remark?: string | false;
}

const MOST_NAMED = 5;

/** The unit to follow a number, if it reads well there. */
export function unitOf({ unit }: Measure): string {
  return unit && !unit.includes("share") && !unit.includes(" and ") ? ` ${unit}` : "";
}

function withInterval(estimate: Estimate, measure: Measure): Markup {
  const { mean, interval } = estimateText(estimate);
  return html`<b>${mean}${unitOf(measure)}</b>${interval && ` (95% interval ${interval})`}`;
}

/** Names conditions briefly. Neighbours on a numeric axis become a range: "density 0.3 to 0.5". */
export function namesOf({ scales }: Sweep, groups: readonly Group[]): string {
  const left = new Set(groups);
  const names: { name: string; first: Group }[] = [];
  for (const scale of scales) {
    for (const line of scale.lines) {
      let gaps = 0;
      const stretches = groupedBy(line, (group) => (left.has(group) ? gaps : -++gaps));
      for (const stretch of stretches.filter(({ length }) => length > 1)) {
        const where = scale.lines.length > 1 ? scale.lineOf(line[0]!) : "";
        const range = where && stretch.length === line.length ? "" : stretchName(scale, stretch);
        names.push({ name: [where, range].filter(Boolean).join(", "), first: stretch[0]! });
        for (const group of stretch) left.delete(group);
      }
    }
  }
  names.push(...[...left].map((group) => ({ name: group.label, first: group })));
  names.sort((a, b) => a.first.condition - b.first.condition);
  return listed(
    names.map(({ name }) => name),
    MOST_NAMED,
  );
}

function stretchName({ axis }: Scale, stretch: readonly Group[]): string {
  const last = stretch.at(-1)!;
  const end = axis.text ? phraseOf(last, axis) : formatValue(fieldOf(last, axis.column));
  return `${phraseOf(stretch[0]!, axis)} ${stretch.length > 2 ? "to" : "and"} ${end}`;
}

/** Gives one or two values in full, and of more the highest and the lowest. */
export function measureFinding(sweep: Sweep, measure: Measure): Finding | null {
  const { groups } = sweep;
  const values = measured(groups, measure);
  if (values.length === 0) return null;
  const name = isAveraged(groups) ? fullName(measure) : fullName(measure).replace(/^mean /, "");
  const subject = `The ${name}`;
  const known = values.filter(({ limit }) => limit !== "lower bound");
  const bounds = values.filter(({ limit }) => limit === "lower bound");
  const lacking = groups.length - values.length;
  const missing =
    lacking > 0 && `It is unknown for ${counted(lacking, "condition")} ${measure.missing}.`;
  const nameAll = (some: readonly Measured[]): string =>
    namesOf(
      sweep,
      some.map(({ group }) => group),
    );
  // A name such as a rule's keeps its letter case, even at the start of a sentence.
  const alike = (some: readonly Measured[]): string | false =>
    some.length > 1 &&
    some.some(({ group }) => group.sampled) &&
    `${nameAll(some).replace(/^[a-z ]+ [\d.]+\b(?!x)/, capitalized)} cannot be told apart.`;

  if (values.length <= 2 || known.length < 2) {
    const each = values.map(
      (value) =>
        html`${withInterval(value, measure)}${groups.length > 1 && ` for ${value.group.label}`}`,
    );
    const close = known.length === 2 && overlap(known[0]!, known[1]!);
    return {
      text: html`${subject} is ${listOf(each, MOST_NAMED)}.`,
      remark: sentences(close && alike(known), missing),
    };
  }
  const span = (some: readonly Measured[]): string => {
    // Both ends get the digits that the least certain mean bears out.
    const vaguest = some.reduce((a, b) => (halfWidthOf(b) > halfWidthOf(a) ? b : a));
    const [least, most] = extentOf(some.map(({ mean }) => mean)).map(
      (mean) => estimateText({ ...vaguest, mean }).mean,
    );
    return rangeText(least!, most!) + unitOf(measure);
  };
  const end = (some: readonly Measured[]): Markup => html`<b>${nameAll(some)}</b> (${span(some)})`;
  const extremes = extremesOf(known);
  const claim = extremes
    ? html`is highest for ${end(extremes.highest)}, and lowest for ${end(extremes.lowest)}`
    : html`is <b>${span(known)}</b>, with no clear difference between the conditions`;
  const unranked = bounds.map((value) => `${estimateText(value).mean} for ${value.group.label}`);
  return {
    text: html`${bounds.length > 0 ? `Where no run is unsettled, the ${name}` : subject} ${claim}.`,
    remark: sentences(
      ...(extremes ? [alike(extremes.highest), alike(extremes.lowest)] : []),
      bounds.length > 0 && `It is ${listed(unranked, MOST_NAMED)}.`,
      missing,
    ),
  };
}

/** Where to look for a transition, on the first line of the sweep's main scale. */
export function steepestFinding({ scales: [scale] }: Sweep, measure: Measure): Finding | null {
  const line = scale?.lines[0] ?? [];
  const range = scale && steepestRange(scale, line, measure);
  if (!range) return null;
  const where = scale.lines.length > 1 && ` (${scale.lineOf(line[0]!)})`;
  return {
    text: html`It changes most steeply somewhere between <b>${stretchName(scale, range)}</b>${where}.`,
  };
}

/** How the second of two rules differs from the first, if it does so in the same way throughout. */
export function twoRulesFinding({ groups, factors }: Sweep): Finding | null {
  const rules = groupedBy(groups, ({ rule }) => rule);
  const others = factors.filter(({ column }) => column !== "rule");
  const pairs = groupedBy(groups, (group) => labelOf(group, others));
  if (rules.length !== 2 || pairs.some(([a, b, c]) => !b || c || a!.rule === b.rule)) return null;
  /** In the wording for more and for less, # stands for the ratio. */
  const clause = (measure: Measure, more: string, less: string): Content => {
    const ratios = pairs.map((pair) => {
      const [a, b] = measured(pair, measure);
      const comparable = a && b && !a.limit && !b.limit && a.mean > 0 && b.mean > 0;
      return comparable && !overlap(a, b) ? b.mean / a.mean : null;
    });
    const [rises, mixed] = distinct(ratios, (ratio) => ratio && ratio > 1);
    if (rises === null || mixed !== undefined) return null;
    const [least, most] = extentOf(ratios.map((ratio) => (rises ? ratio : 1 / ratio!)));
    const digits = least < 1.2 ? 3 : 2;
    const [before, after] = (rises ? more : less).split("#");
    return html`${before!}<b>${rangeText(toDigits(least, digits), toDigits(most, digits))} times</b>${after!}`;
  };
  const clauses = [
    clause(LIFESPAN, "takes about # as long to settle", "settles about # sooner"),
    clause(FINAL_POPULATION, "leaves about # as many cells", "leaves about # fewer cells"),
  ].filter((each) => each !== null);
  if (clauses.length === 0) return null;
  const [first, second] = rules.map(([group]) => ruleLabelOf(group!));
  return { text: html`Compared with ${first!}, the rule ${second!} ${listOf(clauses)}.` };
}

/** The largest clear difference in lifespan between two conditions that share their starts. */
export function pairedFinding(sweep: Sweep, pairs: readonly Pair[]): Finding | null {
  const tested = bySize(pairs).filter(({ difference }) => difference!.low !== null);
  if (tested.length === 0) return null;
  const clear = tested.filter(({ difference }) => difference!.low! > 0 || difference!.high! < 0);
  const [pair] = clear;
  if (!pair)
    return { text: html`From the same starts, lifespans show <b>no clear difference</b>.` };
  const { factor, group, baseline, difference } = pair;
  const [longer, shorter] = difference!.mean > 0 ? [group, baseline] : [baseline, group];
  const { mean } = estimateText({ ...difference!, mean: Math.abs(difference!.mean) });
  const shared = sharedBy(sweep, pair);
  return {
    text: html`From the same starts, runs last on average <b>${mean} generations longer</b> with ${phraseOf(longer, factor)} than with ${phraseOf(shorter, factor)}${shared && ` (${shared})`}.`,
    remark:
      tested.length > 1 &&
      `That is the largest difference. Of ${exact(tested.length)} comparisons, ${exact(clear.length)} show one, where chance alone gives 1 in 20.`,
  };
}
