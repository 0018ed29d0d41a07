// An experiment on many rules is about the space that they span, not about any two of them.

import { hasB0, type Rule } from "../../core/rule.js";
import { lambda } from "../../core/rule-range.js";
import { areaOf } from "../../experiment/measures.js";
import type { Plan } from "../../experiment/plan.js";
import { settingOf } from "../../experiment/runs.js";
import type { Group, Sweep } from "./design.js";
import { exactly } from "./estimate.js";
import { finalMeasures, isDistorted, LIFESPAN, type Measure } from "./measures.js";
import type { Observations } from "./observations.js";

/** Past this, rules are too many to name and compare one by one. */
export const MOST_RULES = 16;
const PLACES = 4;
const LAMBDA_BANDS = 32;

export interface Space {
  readonly groups: readonly Group[];
  readonly rules: number;
  /** What the rules are mapped by: density first, where there is one. */
  readonly measures: readonly Measure[];
  readonly activity: Measure | null;
  readonly standouts: readonly Standout[];
  /** How many of the conditions have a rule that flashes, and so are not ranked. */
  readonly flashing: number;
  lambdaOf(group: Group): number;
}

export interface Standout {
  /** "Highest mean density". */
  readonly title: string;
  readonly quantity: Measure;
  /** The best first, and of equals the first. */
  readonly leaders: readonly Group[];
  /** How many share the first place. */
  readonly tied: number;
}

export function countRules({ groups }: Sweep): number {
  return new Set(groups.map(({ rule }) => rule)).size;
}

/** A range of rules, which has a column for lambda, or a long list of them. */
export function isSpace(sweep: Sweep): boolean {
  const rules = countRules(sweep);
  return rules > MOST_RULES || (rules > 2 && sweep.groups[0]!.lambda != null);
}

export function spaceOf(plan: Plan, sweep: Sweep, observations: Observations | null): Space {
  const { groups } = sweep;
  const byCondition = new Float64Array(groups.at(-1)!.condition + 1);
  const steady = groups.filter((group) => {
    const ruleOf = (): Rule => settingOf(plan.conditions[group.condition - 1]!).rule;
    byCondition[group.condition] = group.lambda ?? lambda(ruleOf());
    // Most names tell that a rule lacks B0, which spares making its table.
    return /^B[^0]/.test(group.rule) || !flashes(ruleOf());
  });
  const lambdaOf = (group: Group): number => byCondition[group.condition]!;

  const observed = new Map(observations?.measures.map(({ name, mean }) => [name, mean]));
  const bounded = groups.every(({ grid }) => grid !== "plane");
  const first = observed.get(bounded ? "density" : "population") ?? finalMeasures(groups)[0]!;
  const changes = observed.get("activity");
  const activity = changes && bounded ? perCell(plan, changes) : (changes ?? null);
  const others = [...observed].filter(
    ([name]) => !["density", "population", "activity"].includes(name),
  );
  const measures = [first, ...(activity ? [activity] : []), ...others.map(([, mean]) => mean)];
  return {
    groups,
    rules: countRules(sweep),
    measures,
    activity,
    standouts: standoutsOf(steady, measures.slice(0, 3), lambdaOf),
    flashing: groups.length - steady.length,
    lambdaOf,
  };
}

/** Empty space fills and full space empties, so what is seen depends on when one looks. */
function flashes(rule: Rule): boolean {
  return hasB0(rule) && rule.table.at(-1) === 0;
}

function perCell(plan: Plan, changes: Measure): Measure {
  const areas = new Map<string, number>();
  return {
    ...changes,
    name: "mean activity",
    unit: "share of cells changed",
    of: (group) => {
      const { grid, condition } = group;
      if (!areas.has(grid))
        areas.set(grid, areaOf(settingOf(plan.conditions[condition - 1]!).grid)!);
      const estimate = changes.of(group);
      return estimate && exactly(estimate.mean / areas.get(grid)!);
    },
  };
}

function standoutsOf(
  groups: readonly Group[],
  measures: readonly Measure[],
  lambdaOf: (group: Group) => number,
): Standout[] {
  const rank = (
    title: string,
    quantity: Measure,
    score: (mean: number, group: Group) => number | null,
  ): Standout[] => {
    const found = leadersOf(groups, (group) => {
      const estimate = isDistorted(group, quantity) ? null : quantity.of(group);
      return estimate && score(estimate.mean, group);
    });
    return found.leaders.length > 0 ? [{ title, quantity, ...found }] : [];
  };
  const first = measures[0]!;
  const usual = usualFor(groups, first, lambdaOf);
  const surplus = (mean: number, group: Group, sign: number): number | null =>
    sign * (mean - usual(group)) > 0 ? sign * (mean - usual(group)) : null;
  return [
    ...rank("Longest mean lifespan within the limit", LIFESPAN, (mean) => mean || null),
    ...measures.flatMap((quantity) => [
      ...rank(`Highest ${quantity.name}`, quantity, (mean) => mean || null),
      ...(quantity.when === undefined
        ? rank(`Lowest ${quantity.name} above zero`, quantity, (mean) => (mean > 0 ? -mean : null))
        : rank(`Lowest ${quantity.name} without settling`, quantity, (mean, { runs, unsettled }) =>
            unsettled === runs ? -mean : null,
          )),
    ]),
    ...rank(`Highest ${first.name} for its lambda`, first, (mean, group) =>
      surplus(mean, group, 1),
    ),
    ...rank(`Lowest ${first.name} for its lambda`, first, (mean, group) =>
      surplus(mean, group, -1),
    ),
  ];
}

/** The mean of a measure over the rules of about the same lambda. */
function usualFor(
  groups: readonly Group[],
  quantity: Measure,
  lambdaOf: (group: Group) => number,
): (group: Group) => number {
  const bands = Array.from({ length: LAMBDA_BANDS + 1 }, () => ({ sum: 0, count: 0 }));
  const bandOf = (group: Group): (typeof bands)[number] =>
    bands[Math.floor(LAMBDA_BANDS * lambdaOf(group))]!;
  for (const group of groups) {
    const estimate = quantity.of(group);
    if (!estimate) continue;
    bandOf(group).sum += estimate.mean;
    bandOf(group).count++;
  }
  return (group) => bandOf(group).sum / bandOf(group).count;
}

function leadersOf(
  groups: readonly Group[],
  scoreOf: (group: Group) => number | null,
): Pick<Standout, "leaders" | "tied"> {
  const best: { group: Group; score: number }[] = [];
  let tied = 0;
  for (const group of groups) {
    const score = scoreOf(group);
    if (score === null) continue;
    if (score === best[0]?.score) tied++;
    else if (!best[0] || score > best[0].score) tied = 1;
    if (best.length === PLACES && score <= best.at(-1)!.score) continue;
    best.push({ group, score });
    best.sort((a, b) => b.score - a.score).splice(PLACES);
  }
  return { leaders: best.map(({ group }) => group), tied };
}
