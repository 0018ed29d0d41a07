// Decides whether an experiment contains a smaller one, which `--extend` requires, and matches their
// conditions.
import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { counted, grouped } from "../core/support/messages.js";
import { populationLimit } from "../core/verdict.js";
import {
  changeOfScripts,
  comparableConditions,
  comparableMethod,
  methodValues,
} from "./identity.js";
import type { KeepItem, Method, Observing, Plan, Wanted } from "./plan.js";
import { changeOfTables } from "./rule-tables.js";
import { conditionFields } from "./runs.js";
import { describeWhere, meets } from "./selection.js";
import { kindOf, patternIndices } from "./starts.js";
import { valuesIn } from "./strides.js";

export type Enlargement =
  /** What the new experiment lacks of the old one, as a clause for a message. */
  | { readonly loss: string }
  | {
      /** For each condition of the smaller experiment, its index in the larger. */
      readonly indices: readonly number[];
      /** Whether both record the same things about a run. If not, no run of the smaller can be reused. */
      readonly recordsAlike: boolean;
    };

export function enlargement(before: Plan, after: Plan): Enlargement {
  const lost = lostSetting(before, after);
  if (lost) {
    const [was, is] = [before, after].map((plan) => methodValues(plan)[lost] ?? "unset");
    return { loss: `${lost} was ${was} and is now ${is}` };
  }
  const change = changeOfScripts(before, after) ?? changeOfTables(before, after);
  if (change) return { loss: change };

  const candidates = new Map<string, number[]>();
  for (const [index, key] of keysOf(after, before)) {
    const known = candidates.get(key);
    if (known) known.push(index);
    else candidates.set(key, [index]);
  }
  const indices: number[] = [];
  for (const [old, key] of keysOf(before, before)) {
    const { runs } = before.conditions[old]!;
    const matches = candidates.get(key) ?? [];
    const at = matches.findIndex((index) => after.conditions[index]!.runs >= runs);
    if (at < 0) return { loss: lossOfCondition(before, old, after, matches[0]) };
    indices.push(matches.splice(at, 1)[0]!);
  }
  if (keepsByNumber(before) && indices.some((index, old) => isMoved(before, old, after, index))) {
    return { loss: "keep selects by the numbers of runs or conditions, which have changed" };
  }
  return { indices, recordsAlike: isDeepStrictEqual(recordOf(before), recordOf(after)) };
}

/** The first key of a config for which `after` asks for less than `before`. */
function lostSetting(before: Plan, after: Plan): string | undefined {
  const { series, observe, perturb, keep } = before;
  const isKept: Record<string, () => boolean> = {
    seed: () => after.seed === before.seed,
    max_generations: () => after.limits.maxGenerations >= before.limits.maxGenerations,
    max_population: () => !lowersPopulationLimit(before, after),
    series: () =>
      !series ||
      (after.series !== false &&
        series.every % after.series.every === 0 &&
        coversRuns(after.series.runs, series.runs)),
    census: () => after.census || !before.census,
    "observe.at": () => !observe || (!!after.observe && observesAll(after.observe, observe)),
    "observe.measures": () =>
      !observe || observe.measures.every((name) => after.observe!.measures.includes(name)),
    "observe.runs": () => !observe || coversRuns(after.observe!.runs, observe.runs),
    "perturb.flips": () => (after.perturb?.flips ?? 0) >= (perturb?.flips ?? 0),
    keep: () =>
      !after.keep ||
      (keep?.every((item) => after.keep!.some((each) => keepsAll(each, item))) ?? false),
  };
  return Object.keys(isKept).find((key) => !isKept[key]!());
}

function keepsAll(item: KeepItem, earlier: KeepItem): boolean {
  if (item.top) {
    // With other tests, the highest runs would be other runs.
    const { count = Infinity, by } = earlier.top ?? {};
    const asEarlier = { ...item, top: { count, by } };
    return item.top.by === by && item.top.count >= count && isDeepStrictEqual(asEarlier, earlier);
  }
  return (
    (!item.has || isDeepStrictEqual(item.has, earlier.has)) &&
    item.tests.every(([column, wanted]) =>
      earlier.tests.some(([key, was]) => key === column && admitsAll(column, wanted, was)),
    )
  );
}

function admitsAll(column: string, wanted: Wanted, earlier: Wanted): boolean {
  if (earlier === null || typeof earlier !== "object") return meets(column, wanted, earlier);
  const { min = -Infinity, max = Infinity } = earlier;
  return meets(column, wanted, min) && meets(column, wanted, max);
}

function coversRuns(runs: number | "all", earlier: number | "all"): boolean {
  return runs === "all" || (earlier !== "all" && runs >= earlier);
}

function observesAll(observing: Observing, earlier: Observing): boolean {
  const generations = new Set(valuesIn(observing.at));
  return [...valuesIn(earlier.at)].every((generation) => generations.has(generation));
}

/** The default limit rises with a start's population, so both extremes of that are checked. */
function lowersPopulationLimit(before: Plan, after: Plan): boolean {
  if (before.limits.maxPopulation === after.limits.maxPopulation) return false;
  return before.conditions.some((condition) => {
    if (condition.grid !== "plane") return false;
    const most = kindOf(condition).mostCells(condition.start, before.patterns);
    return [condition.start.kind === "pattern" ? most : 0, most].some(
      (cells) => populationLimit(after.limits, cells) < populationLimit(before.limits, cells),
    );
  });
}

/** What decides a run's rows and totals, apart from the limits. Density follows from population. */
function recordOf(plan: Plan): unknown {
  const { series, census, observe, perturb, keep }: Method = comparableMethod(plan);
  const measures = observe?.measures.filter((name) => name !== "density");
  return { series, census, observe: observe && { ...observe, measures }, perturb, keep };
}

/**
 * A key for each condition that leaves out its number and how many runs it has. Frames count only if
 * the smaller experiment, `before`, depended on them.
 */
function* keysOf(plan: Plan, before: Plan): Generator<[number, string]> {
  const digests = plan.patterns.map((pattern) => hash("sha1", JSON.stringify(pattern)));
  for (const [index, condition] of comparableConditions(plan, before).entries()) {
    const { rule, grid, start, chances } = condition;
    const patterns = patternIndices(start).map((each) => digests[each]);
    const byContent = { ...start, pattern: undefined, patterns };
    yield [index, JSON.stringify([rule, grid, byContent, chances])];
  }
}

function lossOfCondition(before: Plan, old: number, after: Plan, index?: number): string {
  const { condition, lambda, ...fields } = conditionFields(before, old);
  const filled = Object.entries(fields).filter(([, value]) => value !== null);
  const name = `condition ${condition} (${describeWhere(Object.fromEntries(filled))})`;
  if (index !== undefined) {
    const [had, has] = [before.conditions[old]!.runs, after.conditions[index]!.runs];
    return `${name} had ${counted(had, "run", grouped)} and now has ${grouped(has)}`;
  }
  const earlier = before.patterns.find((pattern) => pattern.name === fields.pattern);
  const later = after.patterns.find((pattern) => pattern.name === fields.pattern);
  if (later && !isDeepStrictEqual(earlier, later)) {
    return `the cells of the pattern ${later.name} have changed`;
  }
  const { rule, grid } = before.conditions[old]!;
  const isReframed = comparableConditions(after, before).some(
    (each, i) =>
      "frame" in each.start &&
      each.rule === rule &&
      each.grid === grid &&
      conditionFields(after, i).pattern === fields.pattern,
  );
  return isReframed ? `the frame of ${name} has changed` : `${name} is no longer there`;
}

function keepsByNumber({ keep = [] }: Plan): boolean {
  return keep
    .flatMap(({ tests, top }) => [...tests.map(([column]) => column), top?.by])
    .some((column) => column === "run" || column === "condition");
}

function isMoved(before: Plan, old: number, after: Plan, index: number): boolean {
  return index !== old || before.conditions[old]!.firstRun !== after.conditions[index]!.firstRun;
}
