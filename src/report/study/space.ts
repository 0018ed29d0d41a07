// An experiment on many rules is shown as a map of them, with the few rules that stand out.
import { hasB0, LIFE, staysFull } from "../../core/rule.js";
import { lambda } from "../../core/rule-range.js";
import { areaOf } from "../../experiment/measures.js";
import { gridOfCondition, settingOf } from "../../experiment/runs.js";
import { groupedBy, sumOf } from "../lists.js";
import { writable } from "../markup.js";
import { sentences } from "../wording.js";
import { countRules, type Group, type Sweep, withoutFolders } from "./design.js";
import { estimateOf, halfWidthOf, SHARE } from "./estimate.js";
import { MOST_RULES } from "./featured.js";
import { finalMeasures, LIFESPAN, type Measure, measured } from "./measures.js";
import type { Observations } from "./observations.js";

/** The places in each ranking, and the most rules that are marked because they have a name. */
const PLACES = 4;
const MOST_NAMED = 6;
/** Rules are of like lambda if they fall into the same one of this many bands. */
const LAMBDA_BANDS = 32;

export interface RuleSpace {
  readonly groups: readonly Group[];
  /** "rule", or "condition" if something else varies too. */
  readonly noun: string;
  readonly lambda: Measure;
  /** What the rules are mapped by, with density first where there is one. */
  readonly measures: readonly Measure[];
  readonly activity: Measure | null;
  readonly rankings: readonly Ranking[];
  /** The short text that marks a rule on the maps: its name, or the letter of a ranking that it leads. */
  readonly marks: ReadonlyMap<Group, string>;
  /** How many conditions have a rule that flashes, and so are not ranked. */
  readonly flashing: number;
}

export interface Ranking {
  /** "Highest mean density". */
  readonly title: string;
  /** The quantity by which the rules are ranked. */
  readonly measure: Measure;
  /** The best first. Of equals, the first condition comes first. */
  readonly leaders: readonly Group[];
  /** How many share the first place. */
  readonly tied: number;
}

/** True for a range of rules, which has a column for lambda, and for a long list of rules. */
export function isRuleSpace({ groups }: Sweep): boolean {
  const rules = countRules(groups);
  return rules > MOST_RULES || (rules > 2 && groups[0]!.lambda != null);
}

const LAMBDA: Measure = {
  id: "lambda",
  name: "lambda",
  unit: "share of neighbourhoods that give life",
  of: (group) => {
    const share = group.lambda ?? lambda(settingOf(group.planned).rule);
    return share === null ? null : estimateOf(share);
  },
  missing: "without a lambda",
};

export function ruleSpaceOf({ groups }: Sweep, observations: Observations | null): RuleSpace {
  const observed = new Map(observations?.measures.map(({ name, mean }) => [name, mean]));
  const bounded = groups.every(({ grid }) => grid !== "plane");
  const first = observed.get(bounded ? "density" : "population") ?? finalMeasures(groups)[0]!;
  const changes = observed.get("activity") ?? null;
  const activity = changes && bounded ? perCell(changes) : changes;
  for (const name of ["density", "population", "activity"]) observed.delete(name);
  const measures = [first, ...(activity ? [activity] : []), ...observed.values()];
  const steady = groups.filter((group) => !flashes(group));
  const rankings = rankingsOf(steady, measures.slice(0, 3), observations !== null);
  return {
    groups,
    noun: groups.length > countRules(groups) ? "condition" : "rule",
    lambda: LAMBDA,
    measures,
    activity,
    rankings,
    marks: marksOf(groups, rankings),
    flashing: groups.length - steady.length,
  };
}

/** Empty space fills and full space empties, so what is seen depends on when one looks. */
function flashes({ rule: name, planned }: Group): boolean {
  // On the plane the background is not counted. Most names show that a rule lacks B0, which saves
  // making its table.
  if (planned.grid === "plane" || /^B[^0]/.test(name)) return false;
  const { rule } = settingOf(planned);
  return hasB0(rule) && !staysFull(rule);
}

function perCell(activity: Measure): Measure {
  return {
    ...activity,
    name: "mean activity per cell",
    unit: "share of cells changed",
    of: (group) => {
      const [count, area] = [activity.of(group), areaOf(gridOfCondition(group.planned))!];
      const margin = count?.low == null ? null : halfWidthOf(count) / area;
      return count && estimateOf(count.mean / area, margin, SHARE);
    },
  };
}

function rankingsOf(
  groups: readonly Group[],
  measures: readonly Measure[],
  observed: boolean,
): Ranking[] {
  const rank = (
    title: string,
    measure: Measure,
    direction: 1 | -1,
    counts: (mean: number, group: Group) => boolean,
  ): Ranking[] => {
    const best: { group: Group; score: number }[] = [];
    let tied = 0;
    for (const group of groups) {
      const mean = measure.of(group)?.mean;
      if (mean === undefined || !counts(mean, group)) continue;
      const [score, top] = [direction * mean, best[0]?.score ?? -Infinity];
      if (score >= top) tied = score > top ? 1 : tied + 1;
      if (best.length === PLACES && score <= best.at(-1)!.score) continue;
      best.push({ group, score });
      best.sort((a, b) => b.score - a.score).splice(PLACES);
    }
    const leaders = best.map(({ group }) => group);
    return tied > 0 ? [{ title, measure, leaders, tied }] : [];
  };
  const positive = (mean: number): boolean => mean > 0;
  const [{ name }, excess] = [measures[0]!, excessOverLikeLambda(groups, measures[0]!)];
  return [
    ...rank(
      "Longest mean lifespan, of the rules in which every run settled",
      LIFESPAN,
      1,
      (mean, { unsettled, growing }) => mean > 0 && unsettled + growing === 0,
    ),
    ...measures.flatMap((measure) => [
      ...rank(`Highest ${measure.name}`, measure, 1, positive),
      ...(observed
        ? rank(
            `Lowest ${measure.name}, of the rules in which no run settled`,
            measure,
            -1,
            (_, { runs, unsettled }) => unsettled === runs,
          )
        : rank(`Lowest ${measure.name} above zero`, measure, -1, positive)),
    ]),
    ...rank(`Highest ${name} for its lambda`, excess, 1, positive),
    ...rank(`Lowest ${name} for its lambda`, excess, -1, (mean) => mean < 0),
  ];
}

/** A measure, less its mean over the rules of about the same lambda. */
function excessOverLikeLambda(groups: readonly Group[], measure: Measure): Measure {
  const bandOf = (group: Group): number =>
    Math.floor(LAMBDA_BANDS * (LAMBDA.of(group)?.mean ?? -1));
  const bands = groupedBy(measured(groups, measure), ({ group }) => bandOf(group));
  const usual = new Map(
    bands.map((band) => [bandOf(band[0]!.group), sumOf(band, ({ mean }) => mean) / band.length]),
  );
  return {
    ...measure,
    when: sentences(measure.when, "minus that of rules of like lambda"),
    of: (group) => {
      const own = LAMBDA.of(group) && measure.of(group);
      return own && estimateOf(own.mean - usual.get(bandOf(group))!);
    },
  };
}

function marksOf(groups: readonly Group[], rankings: readonly Ranking[]): Map<Group, string> {
  const isLife = ({ rule }: Group): boolean => rule === LIFE.name;
  const named = [...groups.filter(isLife), ...groups.filter(({ ruleName }) => ruleName)];
  const marks = new Map<Group, string>();
  for (const [group] of groupedBy(named, ({ rule }) => rule).slice(0, MOST_NAMED)) {
    marks.set(group!, isLife(group!) ? "Life" : writable(withoutFolders(group!.ruleName!)));
  }
  const letters = [..."ABCDEFGHIJKL"];
  for (const { leaders } of rankings) {
    if (!marks.has(leaders[0]!)) marks.set(leaders[0]!, letters.shift()!);
  }
  return marks;
}
