// Whether one experiment holds all of another, and which of its conditions are the other's.
import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { counted, grouped } from "../core/support/messages.js";
import { populationLimit } from "../core/verdict.js";
import { changeOfScripts, essenceOf, methodFacts } from "./identity.js";
import type { KeepItem, Method, Observing, Plan, Wanted } from "./plan.js";
import { conditionFields } from "./runs.js";
import { describeWhere, meets } from "./selection.js";
import { kindOf } from "./starts.js";
import { generationsIn } from "./strides.js";

export type Enlargement =
  /** What the larger lacks, as a clause for a message. */
  | { readonly loss: string }
  | {
      /** For each condition of the smaller experiment, its index in the larger. */
      readonly indices: readonly number[];
      /** Whether both record the same of a run. If not, no run of the smaller can be reused. */
      readonly recordsAlike: boolean;
    };

export function enlargement(before: Plan, after: Plan): Enlargement {
  const key = lostSetting(before, after);
  if (key) {
    const [was, is] = [before, after].map((plan) => methodFacts(plan)[key] ?? "unset");
    return { loss: `${key} was ${was} and is now ${is}` };
  }
  const script = changeOfScripts(before, after);
  if (script) return { loss: script };

  // Only `damage` gives a plan frames, and it may be new.
  const framed = before.conditions.some(({ start }) => "frame" in start);
  const candidates = new Map<string, number[]>();
  for (const [index, identity] of identitiesOf(after, framed)) {
    const known = candidates.get(identity);
    if (known) known.push(index);
    else candidates.set(identity, [index]);
  }
  const indices: number[] = [];
  for (const [old, identity] of identitiesOf(before, framed)) {
    const { runs } = before.conditions[old]!;
    const peers = candidates.get(identity) ?? [];
    const at = peers.findIndex((index) => after.conditions[index]!.runs >= runs);
    if (at < 0) return { loss: lossOfCondition(before, old, after, peers[0]) };
    indices.push(peers.splice(at, 1)[0]!);
  }
  if (keepsByNumber(before) && indices.some((index, old) => isMoved(before, old, after, index))) {
    return { loss: "keep selects by the numbers of runs or conditions, which have changed" };
  }
  return { indices, recordsAlike: isDeepStrictEqual(recordOf(before), recordOf(after)) };
}

/** The first key of a config under which `after` holds less. */
function lostSetting(before: Plan, after: Plan): string | undefined {
  const { series, observe, perturb, keep } = before;
  const holds: Record<string, () => boolean> = {
    seed: () => after.seed === before.seed,
    max_generations: () => after.limits.maxGenerations >= before.limits.maxGenerations,
    max_population: () => !lowersPopulationLimit(before, after),
    series: () =>
      !series ||
      (after.series !== false &&
        series.every % after.series.every === 0 &&
        tracesAll(after.series.runs, series.runs)),
    census: () => after.census || !before.census,
    "observe.at": () => !observe || (!!after.observe && observesAll(after.observe, observe)),
    "observe.measures": () =>
      !observe || observe.measures.every((name) => after.observe!.measures.includes(name)),
    "observe.runs": () => !observe || tracesAll(after.observe!.runs, observe.runs),
    "perturb.flips": () => (after.perturb?.flips ?? 0) >= (perturb?.flips ?? 0),
    keep: () =>
      !after.keep ||
      (keep?.every((item) => after.keep!.some((each) => keepsAll(each, item))) ?? false),
  };
  return Object.keys(holds).find((key) => !holds[key]!());
}

function keepsAll(item: KeepItem, earlier: KeepItem): boolean {
  if (item.top) {
    // Among other candidates, the highest would be other runs.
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

function tracesAll(runs: number | "all", earlier: number | "all"): boolean {
  return runs === "all" || (earlier !== "all" && runs >= earlier);
}

function observesAll(observing: Observing, earlier: Observing): boolean {
  const generations = new Set(generationsIn(observing.at));
  return [...generationsIn(earlier.at)].every((generation) => generations.has(generation));
}

/** The default limit rises with a start's population, so the smallest and largest start tell. */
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

/** What decides a run's rows and totals, the limits apart. Density follows from population. */
function recordOf(plan: Plan): unknown {
  const { series, census, observe, perturb, keep }: Method = essenceOf(plan);
  const measures = observe?.measures.filter((name) => name !== "density");
  return { series, census, observe: observe && { ...observe, measures }, perturb, keep };
}

/** What each condition is, whatever its number and however many runs it has. */
function* identitiesOf(
  { conditions, patterns }: Plan,
  framed: boolean,
): Generator<[number, string]> {
  const digests = patterns.map((pattern) => hash("sha1", JSON.stringify(pattern)));
  for (const [index, { rule, grid, start, chances }] of conditions.entries()) {
    const what =
      "pattern" in start
        ? [digests[start.pattern], start.left, start.top, framed && start.frame]
        : start;
    yield [index, JSON.stringify([rule, grid, what, chances])];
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
  const { rule, grid } = fields;
  const isReframed = after.conditions.some(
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
