// Turns a config into a plan. The steps are: parse, apply `--set`, validate, list the conditions, and
// plan the expectations. Each step reports all its errors, and the next starts only if there are none.
import { basename, dirname, parse } from "node:path";
import { checkCensus } from "../analysis/evaluate.js";
import { at } from "../core/support/messages.js";
import { DEFAULT_LIMITS, populationLimit } from "../core/verdict.js";
import { readText } from "../formats/sources/file.js";
import { applyOverride } from "./config/overrides.js";
import { Problems } from "./config/problems.js";
import { DEFAULTS } from "./config/schema.js";
import { type ConfigNode, entryAt, treeOfObject } from "./config/tree.js";
import { checkRoot, validate } from "./config/validate.js";
import { parseName } from "./config/values.js";
import { treeOfFile } from "./config/yaml-tree.js";
import type { Condition, Plan } from "./plan.js";
import { type Expansion, expandConditions } from "./planning/conditions.js";
import type { Context } from "./planning/context.js";
import { planExpectations } from "./planning/expectations.js";
import { planKeep } from "./planning/keep.js";
import { checkLargePatterns } from "./planning/large-patterns.js";
import { planObserving, planPerturbing } from "./planning/observing.js";
import { hasRuleRange, sweepsOf } from "./planning/sweeps.js";
import { addWarnings } from "./planning/warnings.js";
import { settingOf } from "./runs.js";
import { kindOf } from "./starts.js";
import { lastOf } from "./strides.js";

export interface LoadedExperiment {
  readonly plan: Plan;
  readonly warnings: string[];
}

/** Reads a YAML or JSON config. Each override is the `KEY=VALUE` of a `--set`. */
export async function loadExperiment(
  path: string,
  overrides: readonly string[] = [],
): Promise<LoadedExperiment> {
  const tree = treeOfFile(readText(path), path);
  checkRoot(tree);
  return planTree(overrides.reduce(applyOverride, tree), dirname(path), path);
}

/** Plans an experiment from an object with a config's keys. Its paths start from `baseFolder`. */
export async function planExperiment(config: object, baseFolder = "."): Promise<LoadedExperiment> {
  const tree = treeOfObject(config);
  checkRoot(tree);
  return planTree(tree, baseFolder, "experiment");
}

async function planTree(tree: ConfigNode, folder: string, file: string): Promise<LoadedExperiment> {
  const config = validate(tree);
  const context: Context = {
    folder,
    problems: new Problems(),
    warnings: new Set(),
    place: (...path) => entryAt(tree, path).node.place,
    keyPlace: (...path) => entryAt(tree, path).keyPlace,
  };
  const sweeps = sweepsOf(config, context);
  const { seed, census } = config;
  const expansion = await expandConditions(sweeps, seed, context);
  if (census) {
    at(context.place("census"), () => {
      for (const condition of expansion.conditions) checkCensus(settingOf(condition));
    });
  }
  const observing = planObserving(config, expansion.conditions, context);
  // Observed runs need go no further than their last observation, unless they must settle for perturb.
  const observed = observing.observe && !config.perturb ? lastOf(observing.observe.at) : Infinity;
  const unselected: Plan = {
    name: config.name ?? at(`${file}: name`, () => parseName(parse(file).name)),
    ...(config.description ? { description: config.description } : {}),
    seed,
    limits: {
      maxGenerations: config.max_generations ?? Math.min(DEFAULT_LIMITS.maxGenerations, observed),
      maxPopulation: unlessDefault(config.max_population, expansion),
    },
    series: config.series ?? (!sweeps.some(hasRuleRange) && DEFAULTS.series),
    census,
    ...observing,
    ...planPerturbing(config, expansion.conditions, context),
    ...expansion,
    expect: [],
  };
  checkLargePatterns(unselected, context);
  const experiment = { ...unselected, ...planKeep(config, unselected, context) };
  // A plan must not depend on where its config is, or on the folder that lifelab is run from.
  const sourceOf = (place: string): string =>
    place.startsWith(`${file}:`) ? basename(file) + place.slice(file.length) : place;
  const plan = { ...experiment, expect: planExpectations(config, experiment, context, sourceOf) };
  addWarnings(config, sweeps, plan, context);
  return { plan, warnings: [...context.warnings] };
}

/** Returns null if the limit equals every run's default, so that both configs give one plan. */
function unlessDefault(maxPopulation: number | undefined, plan: Expansion): number | null {
  if (maxPopulation === undefined) return null;
  const isDefault = (cells: number): boolean =>
    populationLimit(DEFAULT_LIMITS, cells) === maxPopulation;
  const isDefaultFor = (each: Condition): boolean =>
    each.grid !== "plane" || isDefault(kindOf(each).mostCells(each.start, plan.patterns));
  return isDefault(0) && plan.conditions.every(isDefaultFor) ? null : maxPopulation;
}
