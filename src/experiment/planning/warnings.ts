// Warnings about a config that is valid, but probably does not say what was meant.

import { familyName } from "../../core/families/family.js";
import { peerWarnings } from "../../core/peers.js";
import { isIsotropic } from "../../core/rule-range.js";
import { DEFAULT_LIMITS } from "../../core/verdict.js";
import { joined, type Swept } from "../config/range.js";
import { type Config, DEFAULTS } from "../config/schema.js";
import type { Path } from "../config/tree.js";
import type { Condition, Plan } from "../plan.js";
import { settingOf } from "../runs.js";
import { kindOf } from "../starts.js";
import type { Context } from "./context.js";
import { hasRuleRange, type Sweep } from "./sweeps.js";

/** Of a larger experiment, this many conditions are looked at, evenly spread. */
const MOST_INSPECTED = 4099;

export function addNotices(
  config: Config,
  sweeps: readonly Sweep[],
  plan: Plan,
  { warnings, place }: Context,
): void {
  const { conditions, limits } = plan;
  const note = (path: Path, cause: string): unknown => warnings.add(`${place(...path)}: ${cause}`);
  for (const sweep of sweeps) noteRanges(sweep);
  const repeats = (each: Condition): boolean =>
    kindOf(each).count(each.start, each.chances !== undefined) === null;
  const runs = sweeps.find((sweep) => sweep.runs !== DEFAULTS.runs && sweep.runs !== 1);
  if (runs && !conditions.some(repeats)) {
    const cause = conditions.some(({ start }) => start.kind === "family")
      ? "runs has no effect without soup, because a family has one run for each member."
      : "runs has no effect without soup, because a pattern runs once.";
    warnings.add(`${runs.context.place("runs")}: ${cause}`);
  }
  const margins = sweeps.filter(({ margin }) => margin > 0);
  if (margins.length > 0 && !margins.some(hasBareGrid)) {
    const cause = "margin has no effect unless grid is a bare torus or box.";
    warnings.add(`${margins[0]!.context.place("margin")}: ${cause}`);
  }
  const onThePlane = conditions.some(({ grid }) => grid === "plane");
  if (limits.maxPopulation !== null && !onThePlane) {
    note(["max_population"], "max_population has no effect on a bounded grid.");
  }
  const isUnlimited = config.max_population === undefined || limits.maxGenerations >= 100_000;
  if (onThePlane && sweeps.some(hasRuleRange) && isUnlimited) {
    note(
      ["rule"],
      "most rules explode on the plane, and each such run goes on until a limit stops it. " +
        "Lower both, as in max_population: 2000 and max_generations: 2000.",
    );
  }
  if (!plan.observe && conditions.some(({ chances }) => chances?.noise)) {
    note(["noise"], "no run settles under noise. To measure such runs, add observe.");
  }
  const isShortened = limits.maxGenerations < DEFAULT_LIMITS.maxGenerations;
  if (plan.perturb && isShortened && config.max_generations === undefined) {
    note(
      ["perturb"],
      `max_generations defaults to the last observed generation, ${limits.maxGenerations}, and a ` +
        "run or avalanche that takes longer ends its chain. Set max_generations.",
    );
  }
  const stride = Math.ceil(conditions.length / MOST_INSPECTED) | 1;
  for (const [index, condition] of conditions.entries()) {
    if (index % stride !== 0 && index < conditions.length - 1) continue;
    for (const warning of settingWarnings(condition)) warnings.add(warning);
  }
  const repeat = firstRepeat(plan);
  if (repeat) note([], `conditions ${repeat.join(" and ")} are the same. Is a value listed twice?`);
}

function hasBareGrid({ grid = [] }: Sweep): boolean {
  return joined(grid)
    .all()
    .some((each) => "fit" in each);
}

function noteRanges({ grid, soup, chances, context }: Sweep): void {
  const swept: [Path, Swept<unknown> | undefined][] = [
    [["grid"], grid],
    [["soup", "size"], (soup || undefined)?.size],
    [["soup", "density"], (soup || undefined)?.density],
    ...chances.map(([key, values]): [Path, Swept<number>] => [[key], values]),
  ];
  for (const [path, items = []] of swept) {
    for (const [index, { notice }] of items.entries()) {
      if (notice) context.warnings.add(`${context.place(...path, index)}: ${notice}`);
    }
  }
}

function settingWarnings(condition: Condition): string[] {
  const { start } = condition;
  const { rule, grid } = settingOf(condition);
  const warnings = peerWarnings(rule, grid, start.kind === "soup" ? start : undefined);
  if (start.kind !== "family" || start.family.kind === "fillings" || isIsotropic(rule)) {
    return warnings;
  }
  return [
    ...warnings,
    `${familyName(start.family)} holds each shape in one orientation, which does not stand for ` +
      "the others under a rule that is not isotropic.",
  ];
}

function firstRepeat({ conditions, patterns }: Plan): [number, number] | null {
  const seen = new Map<string, number>();
  for (const [index, condition] of conditions.entries()) {
    const { rule, grid, start, chances } = condition;
    const fields = kindOf(condition).fields(start, patterns);
    const key = [rule, grid, ...Object.values(fields), JSON.stringify(chances)].join();
    const earlier = seen.get(key);
    if (earlier !== undefined) return [earlier, index + 1];
    seen.set(key, index + 1);
  }
  return null;
}
