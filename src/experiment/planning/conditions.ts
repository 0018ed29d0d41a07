// Expands a config's sweeps into conditions: case by case, patterns as listed and then soups, and
// within each by rule, grid, size, symmetry, density and the chances, the last varying fastest.

import { LIMITS } from "../../core/limits.js";
import { parseRule } from "../../core/notation/parse-rule.js";
import type { Pattern } from "../../core/pattern.js";
import { InputError } from "../../core/support/input-error.js";
import { grouped } from "../../core/support/messages.js";
import { optionsForTyped } from "../../formats/pattern-text.js";
import { type ExtraAxis, inColumnOrder } from "../axes.js";
import { isRandom } from "../chances.js";
import { CONFIG_LIMITS } from "../limits.js";
import type { Condition, Plan } from "../plan.js";
import { withOneTablePerName } from "../rule-tables.js";
import { plannedPattern } from "../starts/pattern.js";
import { kindOf } from "../starts.js";
import { chanceCombiner } from "./chances.js";
import { collisionsPlacer, partsPlacer } from "./combined-starts.js";
import type { Context } from "./context.js";
import {
  familyPlacer,
  type PlacedStart,
  patternPlacer,
  type StartPlacer,
  soupPlacer,
} from "./placed-starts.js";
import { type ListedRules, type ListedStart, readListedStarts, readRules } from "./references.js";
import { hasRuleRange, type Sweep } from "./sweeps.js";

export type Expansion = Pick<Plan, "patterns" | "conditions" | "extraAxes" | "ruleNames">;

/** A sweep with the rules and patterns that it names. */
interface ReadSweep {
  readonly sweep: Sweep;
  readonly rules: readonly ListedRules[];
  readonly listed: readonly ListedStart[];
}

export async function expandConditions(
  sweeps: readonly Sweep[],
  seed: string,
  context: Context,
): Promise<Expansion> {
  const read = await readSweeps(sweeps, seed, context);
  checkCount(read);
  const patterns = new Map<Pattern, number>();
  const indexOf = (pattern: Pattern): number => {
    if (!patterns.has(pattern)) patterns.set(pattern, patterns.size);
    return patterns.get(pattern)!;
  };
  const conditions: Condition[] = [];
  let firstRun = 1;
  for (const each of read) {
    const { sweep } = each;
    const placers = each.listed.map((item): StartPlacer => {
      if ("family" in item) return familyPlacer(item.family, item.place, sweep);
      if ("colliders" in item) return collisionsPlacer(item, indexOf, sweep);
      if ("parts" in item) return partsPlacer(item, indexOf, sweep);
      return patternPlacer(item, indexOf, sweep);
    });
    if (sweep.soup) placers.push(soupPlacer(sweep.soup, sweep));
    const chancesFor = chanceCombiner(sweep);
    for (const placed of placedStartsOf(each, placers)) {
      const { start } = placed;
      for (const chances of chancesFor(placed)) {
        const runs = kindOf({ start }).count(start, isRandom({ chances })) ?? sweep.runs;
        conditions.push(
          chances ? { ...placed, chances, firstRun, runs } : { ...placed, firstRun, runs },
        );
        firstRun += runs;
      }
    }
    if (firstRun - 1 > CONFIG_LIMITS.runs) {
      throw new InputError(
        `${sweep.context.place("runs")}: ${grouped(firstRun - 1)} runs are past the limit of ` +
          `${grouped(CONFIG_LIMITS.runs)} runs in all. Lower runs, draw some of a range's rules ` +
          "with sample: 1000, or sample a family with soup and runs.",
      );
    }
  }
  context.problems.throwIfAny();
  return {
    ...extraAxesOf(sweeps),
    ...ruleNamesOf(read),
    patterns: [...patterns.keys()].map(plannedPattern),
    conditions: withOneTablePerName(conditions),
  };
}

async function readSweeps(
  sweeps: readonly Sweep[],
  seed: string,
  { problems }: Context,
): Promise<ReadSweep[]> {
  // Cases that leave a key to the top level share what was read for it.
  const rulesOf = new Map<Sweep["rule"], ListedRules[]>();
  const startsOf = new Map<string, Map<Sweep["patterns"], ListedStart[]>>();
  const read: ReadSweep[] = [];
  for (const sweep of sweeps) {
    const rules = rulesOf.get(sweep.rule) ?? readRules(sweep, seed);
    rulesOf.set(sweep.rule, rules);
    // A typed grid overrides a file's suffix, even one for a grid that lifelab does not have.
    const ignoreGrid = sweep.grid !== undefined || rules.every(({ typed }) => typed?.grid);
    const options = {
      ignoreGrid,
      ...optionsForTyped(rules.flatMap(({ typed }) => typed?.rule ?? [])),
    };
    const known = startsOf.get(JSON.stringify(options)) ?? new Map();
    startsOf.set(JSON.stringify(options), known);
    const listed = known.get(sweep.patterns) ?? (await readListedStarts(sweep, options));
    known.set(sweep.patterns, listed);
    read.push({ sweep, rules, listed });
  }
  problems.throwIfAny();
  return read;
}

/** Refuses an experiment with no conditions or too many, without listing them. */
function checkCount(read: readonly ReadSweep[]): void {
  const limit = read.some(({ sweep }) => hasRuleRange(sweep)) ? LIMITS.rules : LIMITS.conditions;
  let conditions = 0;
  for (const { sweep, rules, listed } of read) {
    const { soup, grid, chances, context } = sweep;
    const soups = soup ? (soup.size?.length ?? 1) * soup.symmetry.length * soup.density.length : 0;
    if (listed.length + soups === 0) {
      throw new InputError(
        `${context.place()}: there is nothing to run. Add patterns: [r-pentomino], or soup: {} for random starts.`,
      );
    }
    const factors: (readonly [key: string, count: number])[] = [
      ["rule", rules.reduce((sum, { range }) => sum + (range?.length ?? 1), 0)],
      ["grid", grid?.length ?? 1],
      [soups > listed.length ? "soup" : "patterns", listed.length + soups],
      ...chances.map(({ path, values }) => [path[0]!, values.length] as const),
    ];
    conditions += factors.reduce((product, [, count]) => product * count, 1);
    if (conditions <= limit) continue;
    const [largest] = factors.sort((a, b) => b[1] - a[1])[0]!;
    const remedy =
      largest === "rule" && hasRuleRange(sweep)
        ? "To draw some of the rules by the seed, add sample: 1000."
        : "Sweep fewer values, or split the experiment.";
    throw new InputError(
      `${context.keyPlace(largest)}: ${grouped(conditions)} conditions are past the limit of ` +
        `${grouped(limit)}. ${remedy}`,
    );
  }
}

function* placedStartsOf(
  { sweep, rules }: ReadSweep,
  placers: readonly StartPlacer[],
): Generator<PlacedStart> {
  const grids = sweep.grid?.all() ?? [null];
  for (const placer of placers) {
    for (const { typed, range, place } of rules) {
      const startsIn = (rule: ListedRules["typed"]): PlacedStart[] =>
        grids.flatMap((grid) => placer({ rule, grid, place }));
      if (!range) yield* startsIn(typed);
      else if (placer.dependsOnRule) for (const rule of range) yield* startsIn(parseRule(rule));
      else {
        const starts = startsIn(typed);
        for (const rule of range) for (const start of starts) yield { ...start, rule };
      }
    }
  }
}

function extraAxesOf(sweeps: readonly Sweep[]): Pick<Plan, "extraAxes"> {
  const used = new Set<ExtraAxis>(
    sweeps.flatMap(({ chances }) => chances.map(({ column }) => column)),
  );
  if (sweeps.some(hasRuleRange)) used.add("lambda");
  if (sweeps.some(({ soup }) => soup?.states)) used.add("soup_states");
  return used.size > 0 ? { extraAxes: inColumnOrder(used) } : {};
}

function ruleNamesOf(read: readonly ReadSweep[]): Pick<Plan, "ruleNames"> {
  const names = [...new Set(read.map(({ rules }) => rules))]
    .flat()
    .flatMap(({ typed, label }) => (typed && label ? [[typed.rule.name, label]] : []));
  return names.length > 0 ? { ruleNames: Object.fromEntries(names) } : {};
}
