// Warnings about a config that is valid, but probably does not say what was meant.

import { familyName } from "../../core/families/family.js";
import { peerWarnings } from "../../core/peers.js";
import { LIFE } from "../../core/rule.js";
import { isIsotropic } from "../../core/rule-range.js";
import { grouped } from "../../core/support/messages.js";
import { isRandom } from "../chances.js";
import { type Config, DEFAULTS } from "../config/schema.js";
import type { Path } from "../config/tree.js";
import { typicalGenerations } from "../cost.js";
import { SPREADSHEET_ROWS } from "../limits.js";
import type { Condition, Plan } from "../plan.js";
import { settingOf } from "../runs.js";
import { kindOf } from "../starts.js";
import { countOf } from "../strides.js";
import type { Context } from "./context.js";
import { hasRuleRange, type Sweep } from "./sweeps.js";

/** In a larger experiment, only this many conditions, evenly spread, have their rule checked. */
const MOST_INSPECTED = 4099;

export function addWarnings(
  config: Config,
  sweeps: readonly Sweep[],
  plan: Plan,
  context: Context,
): void {
  for (const sweep of sweeps) warnOfRanges(sweep);
  warnOfUnusedKeys(sweeps, plan, context);
  warnOfEndlessRuns(config, sweeps, plan, context);
  const { conditions } = plan;
  const stride = Math.ceil(conditions.length / MOST_INSPECTED) | 1;
  for (const [index, condition] of conditions.entries()) {
    if (index % stride !== 0 && index < conditions.length - 1) continue;
    for (const warning of settingWarnings(condition)) context.warnings.add(warning);
  }
  const repeat = firstRepeat(plan);
  if (repeat) {
    warn(context, [], `conditions ${repeat.join(" and ")} are the same. Is a value listed twice?`);
  }
  warnOfHugeTables(plan, context);
}

function warn({ warnings, place }: Context, path: Path, cause: string): void {
  warnings.add(`${place(...path)}: ${cause}`);
}

function warnOfUnusedKeys(
  sweeps: readonly Sweep[],
  { conditions, limits }: Plan,
  context: Context,
): void {
  const usesRuns = (each: Condition): boolean =>
    kindOf(each).count(each.start, isRandom(each)) === null;
  const withRuns = sweeps.find((sweep) => sweep.runs !== DEFAULTS.runs && sweep.runs !== 1);
  if (withRuns && !conditions.some(usesRuns)) {
    const cause = conditions.some((each) => !kindOf(each).isSample)
      ? "a family has one run for each member"
      : "a pattern runs once";
    warn(withRuns.context, ["runs"], `runs has no effect without soup, because ${cause}.`);
  }
  const withMargin = sweeps.filter(({ margin }) => margin > 0);
  if (withMargin.length > 0 && !withMargin.some(hasBareGrid)) {
    const cause = "margin has no effect unless grid is a bare torus or box.";
    warn(withMargin[0]!.context, ["margin"], cause);
  }
  if (limits.maxPopulation !== null && !conditions.some(({ grid }) => grid === "plane")) {
    warn(context, ["max_population"], "max_population has no effect on a bounded grid.");
  }
}

function warnOfEndlessRuns(
  config: Config,
  sweeps: readonly Sweep[],
  { conditions, limits, observe }: Plan,
  context: Context,
): void {
  const hasHighLimit = config.max_population === undefined || limits.maxGenerations >= 100_000;
  if (
    hasHighLimit &&
    sweeps.some(hasRuleRange) &&
    conditions.some(({ grid }) => grid === "plane")
  ) {
    warn(
      context,
      ["rule"],
      "most rules explode on the plane, and each such run goes on until a limit stops it. " +
        "Lower both, as in max_population: 2000 and max_generations: 2000.",
    );
  }
  if (!observe && conditions.some(({ chances }) => chances?.noise)) {
    warn(context, ["noise"], "no run settles under noise. To measure such runs, add observe.");
  }
}

function hasBareGrid({ grid }: Sweep): boolean {
  return grid?.all().some((each) => "fit" in each) ?? false;
}

function warnOfRanges({ grid, soup, chances, context }: Sweep): void {
  const swept = [
    { path: ["grid"], values: grid },
    { path: ["soup", "size"], values: soup?.size },
    { path: ["soup", "density"], values: soup?.density },
    ...chances,
  ];
  for (const { path, values } of swept) if (values?.notice) warn(context, path, values.notice);
}

function warnOfHugeTables(plan: Plan, { warnings }: Context): void {
  const { conditions, limits, series, observe, perturb } = plan;
  /** The first `runs` runs of each condition get `rowsOf` rows each. */
  const check = (
    file: string,
    runs: number | "all",
    rowsOf: (condition: Condition) => number,
    remedy: string,
  ): void => {
    const most = runs === "all" ? Infinity : runs;
    const rows = conditions.reduce(
      (sum, each) => sum + Math.min(each.runs, most) * rowsOf(each),
      0,
    );
    if (rows < SPREADSHEET_ROWS) return;
    warnings.add(
      `${file} will be huge, by a rough estimate: ${grouped(Number(rows.toPrecision(2)))} rows, and a spreadsheet ` +
        `opens ${grouped(SPREADSHEET_ROWS)}. ${remedy}`,
    );
  };
  if (series) {
    // In another rule than Life, a tenth of the runs on a bounded grid are assumed never to settle.
    const generations = (each: Condition): number =>
      Math.max(
        typicalGenerations(each, plan),
        each.rule !== LIFE.name && each.grid !== "plane" ? limits.maxGenerations / 10 : 0,
      );
    const remedy = "Lower series.runs, raise series.every, or set series: false.";
    check("series.csv", series.runs, (each) => 1 + generations(each) / series.every, remedy);
  }
  if (observe) {
    const rows = countOf(observe.at);
    check("observations.csv", observe.runs, () => rows, "Lower observe.runs.");
  }
  if (perturb) check("avalanches.csv", "all", () => perturb.flips, "Lower runs or flips.");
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

/** The numbers of the first two conditions that are equal. */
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
