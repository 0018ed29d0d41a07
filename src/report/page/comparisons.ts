// The sentences that compare conditions. Each says no more than the intervals bear out.
import { formatValue } from "../../store/tables/csv.js";
import { distinct, extentOf, groupedBy } from "../lists.js";
import { type Content, html, listOf, type Markup, remark } from "../markup.js";
import { extremesOf, isClear, overlap, steepestRange } from "../study/comparison.js";
import { fieldOf, type Group, labelOf, phraseOf, type Scale, type Sweep } from "../study/design.js";
import { halfWidthOf } from "../study/estimate.js";
import {
  FINAL_POPULATION,
  fullName,
  LIFESPAN,
  type Measure,
  type Measured,
  measured,
} from "../study/measures.js";
import { bySize, type Pair, sharedBy } from "../study/pairs.js";
import { EXPERIMENT } from "../study/results.js";
import {
  capitalized,
  counted,
  estimateText,
  listed,
  rangeText,
  sentences,
  toDigits,
} from "../wording.js";

const MOST_NAMED = 5;

/** A figure with its unit, if that reads well after a number. */
export function withUnit(figure: string, { unit }: Measure): string {
  if (!unit || unit.includes("share") || unit.includes(" and ")) return figure;
  return `${figure} ${figure === "1" ? unit.replace(/s$/, "") : unit}`;
}

/** Names conditions briefly. Those on one line share its name: "synchrony 0.9 and 0.95 to 1". */
function namesOf({ scales }: Sweep, values: readonly Measured[]): string {
  const unnamed = new Set(values.map(({ group }) => group));
  const names: string[] = [];
  for (const scale of scales) {
    for (const line of scale.lines) {
      if (line.filter((group) => unnamed.has(group)).length < 2) continue;
      const stretches: Group[][] = [[]];
      for (const group of line) {
        if (unnamed.delete(group)) stretches.at(-1)!.push(group);
        else stretches.push([]);
      }
      const texts = stretches.flatMap((stretch) => {
        const each = stretch.map((group) => valueOn(scale, group));
        return each.length > 2 ? rangeText(each[0]!, each.at(-1)!) : each;
      });
      const where = scale.lines.length > 1 && `${scale.lineOf(line[0]!)},`;
      names.push(sentences(where, nameOf(scale), listed(texts, MOST_NAMED)));
    }
  }
  return listed([...names, ...[...unnamed].map(({ label }) => label)], MOST_NAMED);
}

/** "synchrony". A size needs no such word before it. */
function nameOf({ axis }: Scale): string | false {
  return !axis.text && axis.label;
}

function valueOn({ axis }: Scale, group: Group): string {
  return axis.text ? phraseOf(group, axis) : formatValue(fieldOf(group, axis.column));
}

/** "Synchrony 0.95 to 1 cannot be told apart." A long list of names is not repeated. */
function alike(sweep: Sweep, ...sets: readonly (readonly Measured[])[]): string {
  const names = sets
    .filter((values) => values.length > 1 && values.some(({ group }) => group.sampled))
    .map((values) => namesOf(sweep, values));
  if (names.some((each) => each.includes(", "))) {
    return "Within each of these groups, the conditions cannot be told apart.";
  }
  // The name of a rule or a grid keeps its letter case.
  const heads = names.map((each) => each.replace(/^[a-z ]+ [\d.]+\b(?!x)/, capitalized));
  return sentences(...heads.map((head) => `${head} cannot be told apart.`));
}

/** The least to the greatest of some means, with the digits that the least certain one bears out. */
function spanOf(values: readonly Measured[], measure: Measure): string {
  const vaguest = values.reduce((a, b) => (halfWidthOf(b) > halfWidthOf(a) ? b : a));
  const [least, most] = extentOf(values.map(({ mean }) => mean));
  const text = (mean: number): string => estimateText({ ...vaguest, mean }).mean;
  return withUnit(rangeText(text(least), text(most)), measure);
}

/** Gives one or two values in full, and of more the highest and the lowest. */
export function measureFinding(sweep: Sweep, measure: Measure): Markup | null {
  const { groups } = sweep;
  const values = measured(groups, measure);
  if (groups.length === 0) return null;
  const name = fullName(measure);
  const known = values.filter(({ limit }) => limit !== "lower bound");
  const lacking = groups.length - values.length;
  const unknown = `is unknown for ${counted(lacking, "condition")} ${measure.missing}.`;
  if (values.length === 0) return html`The ${name} ${unknown}`;
  const missing = lacking > 0 && `It ${unknown}`;
  if (values.length <= 2 || known.length < 2) {
    const each = values.map((value) => {
      const { mean, interval } = estimateText(value);
      return html`<b>${withUnit(mean, measure)}</b>${interval && ` (95% interval ${interval})`}${groups.length > 1 && ` for ${value.group.label}`}`;
    });
    const close = known.length === 2 && overlap(known[0]!, known[1]!) && alike(sweep, known);
    return html`The ${name} is ${listOf(each, MOST_NAMED)}.${remark(close, missing)}`;
  }
  const ends = extremesOf(known);
  const end = (some: readonly Measured[]): Markup =>
    html`<b>${namesOf(sweep, some)}</b> (${spanOf(some, measure)})`;
  const claim = ends
    ? html`is highest for ${end(ends.highest)}, and lowest for ${end(ends.lowest)}`
    : html`is <b>${spanOf(known, measure)}</b>, with no clear difference between the conditions`;
  const bounds = values
    .filter(({ limit }) => limit === "lower bound")
    .map((value) => `${estimateText(value).mean} for ${value.group.label}`);
  const doubts = remark(
    ends && alike(sweep, ends.highest, ends.lowest),
    bounds.length > 0 && `It is ${listed(bounds, MOST_NAMED)}.`,
    missing,
  );
  return html`${bounds.length > 0 ? "Where no run is unsettled, the" : "The"} ${name} ${claim}.${doubts}`;
}

/** Where to look for a transition, on the first line of the sweep's main scale. */
export function steepestFinding({ scales: [scale] }: Sweep, measure: Measure): Markup | null {
  const line = scale?.lines[0] ?? [];
  const range = scale && steepestRange(scale, line, measure);
  if (!range) return null;
  const where = scale.lines.length > 1 && ` (${scale.lineOf(line[0]!)})`;
  const ends = sentences(nameOf(scale), listed(range.map((group) => valueOn(scale, group))));
  return html`It changes most steeply somewhere between <b>${ends}</b>${where}.`;
}

/**
 * How the second of two folders, or else of two rules, differs from the first, if it does so in the
 * same way throughout.
 */
export function ratioFinding({ groups, factors }: Sweep): Markup | null {
  const axis = factors.find(({ column }) => column === EXPERIMENT.column || column === "rule");
  if (!axis) return null;
  const sides = groupedBy(groups, (group) => fieldOf(group, axis.column));
  const others = factors.filter((other) => other !== axis);
  const pairs = groupedBy(groups, (group) => labelOf(group, others));
  if (sides.length !== 2 || pairs.some(({ length }) => length !== 2)) return null;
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
  const [first, second] = sides.map(([group]) => phraseOf(group!, axis));
  return html`Compared with ${first!}, the ${axis.label} ${second!} ${listOf(clauses)}.`;
}

/** The largest clear difference in lifespan between two conditions that share their starts. */
export function pairedFinding(sweep: Sweep, pairs: readonly Pair[]): Markup | null {
  const tested = bySize(pairs).filter(({ difference }) => difference!.low !== null);
  if (tested.length === 0) return null;
  const pair = tested.find(({ difference }) =>
    isClear(difference!.mean, halfWidthOf(difference!), tested.length),
  );
  if (!pair) return html`From the same starts, lifespans show <b>no clear difference</b>.`;
  const { factor, group, baseline, difference } = pair;
  const [longer, shorter] = difference!.mean > 0 ? [group, baseline] : [baseline, group];
  const { mean } = estimateText({ ...difference!, mean: Math.abs(difference!.mean) });
  const shared = sharedBy(sweep, pair);
  const others = remark(
    tested.length > 1 && `That is the largest clear difference in ${tested.length} comparisons.`,
  );
  return html`From the same starts, runs last on average <b>${mean} generations longer</b> with ${phraseOf(longer, factor)} than with ${phraseOf(shorter, factor)}${shared && ` (${shared})`}.${others}`;
}
