// Two plans are the same experiment when they are equal apart from their labels: the name, the
// description, the expectations, the names of rules and the paths of scripts. None of those changes
// a byte of the result tables.
import { isDeepStrictEqual } from "node:util";
import type {
  Condition,
  KeepItem,
  Method,
  MethodWithColumns,
  Observing,
  Plan,
  Script,
} from "./plan.js";
import { changeOfTables } from "./rule-tables.js";
import { conditionFields } from "./runs.js";
import { columnsOfStart } from "./starts.js";

const methodsByPlan = new WeakMap<Plan, MethodWithColumns>();

/** The same plan gives the same object, so that what is derived from a method can be cached. */
export function methodOf(plan: Plan): MethodWithColumns {
  if (!methodsByPlan.has(plan)) {
    const { name, description, ruleNames, expect, patterns, conditions, ...method } = plan;
    const columns = conditions.flatMap((condition) => columnsOfStart(condition, plan));
    const startColumns = [...new Set(columns.map((column) => column.name))];
    methodsByPlan.set(plan, { ...method, startColumns });
  }
  return methodsByPlan.get(plan)!;
}

/** What a config may change without making another experiment. The manifest is then updated. */
export function labelsOf({ name, description, ruleNames, expect }: Plan): unknown {
  const expectations = expect.map(({ source: _source, ...expectation }) => expectation);
  return { name, description, ruleNames, expect: expectations };
}

/** The method without the paths and imports of its scripts. `changeOfScripts` compares the imports. */
export function comparableMethod(plan: Plan): Method {
  const method = methodOf(plan);
  if (!method.observe) return method;
  const scripts = method.observe.scripts.map(({ name, digest }) => ({ name, digest, path: "" }));
  return { ...method, observe: { ...method.observe, scripts } };
}

/** A pattern's frame changes no result unless `damage` is observed, so it is otherwise left out. */
export function comparableConditions(plan: Plan, method: Method = plan): readonly Condition[] {
  if (method.observe?.measures.includes("damage")) return plan.conditions;
  return plan.conditions.map((condition) => {
    if (!("frame" in condition.start)) return condition;
    const { frame, ...start } = condition.start;
    return { ...condition, start };
  });
}

/**
 * The first thing that changed between two plans, as a clause for a message:
 * `seed was 1 and is now 2`. Null if they are the same experiment.
 */
export function describeDifference(before: Plan, after: Plan): string | null {
  // Describing is costly for a large plan, so equality is tried first.
  const parts = (plan: Plan): unknown[] => [
    comparableMethod(plan),
    plan.patterns,
    comparableConditions(plan),
  ];
  if (isDeepStrictEqual(parts(before), parts(after))) return changeOfScripts(before, after);
  return (
    changeOfScripts(before, after) ??
    changeOfTables(before, after) ??
    firstChange(settings(before), settings(after)) ??
    changeOfPatterns(before, after) ??
    changeOfConditions(before, after) ??
    "the resolved experiment differs"
  );
}

type Values = Readonly<Record<string, string | number | boolean | null | undefined>>;

function firstChange(before: Values, after: Values, suffix = ""): string | null {
  const key = Object.keys({ ...before, ...after }).find((each) => before[each] !== after[each]);
  if (key === undefined) return null;
  return `${key}${suffix} was ${before[key] ?? "empty"} and is now ${after[key] ?? "empty"}`;
}

/** The settings of a method, by their keys in a config. */
export function methodValues({
  seed,
  limits,
  series,
  census,
  observe,
  perturb,
  keep,
}: Method): Values {
  return {
    seed,
    max_generations: limits.maxGenerations,
    max_population: limits.maxPopulation ?? "the default",
    series: series && `{runs: ${series.runs}, every: ${series.every}}`,
    census,
    "observe.at": observe ? generationsText(observe) : "unset",
    "observe.measures": observe?.measures.join(", "),
    "observe.runs": observe?.runs,
    "perturb.flips": perturb?.flips ?? "unset",
    keep: keep ? `[${keep.map(keepText).join(", ")}]` : "unset",
  };
}

function generationsText({ at }: Observing): string {
  const texts = at.map(([from, step, count]) =>
    count === 1 ? from : `${from} to ${from + step * (count - 1)} by ${step}`,
  );
  return texts.length > 8
    ? `${texts.slice(0, 7).join(", ")}, ... ${texts.at(-1)}`
    : texts.join(", ");
}

function keepText({ tests, has, top }: KeepItem): string {
  const entries = [
    ...tests,
    ...(has ? [["has", has.apgcode]] : []),
    ...(top ? Object.entries({ top: top.count, by: top.by }) : []),
  ];
  return JSON.stringify(Object.fromEntries(entries)).replaceAll('"', "").replace(/[:,]/g, "$& ");
}

function settings(plan: Plan): Values {
  return {
    ...methodValues(plan),
    "the number of patterns": plan.patterns.length,
    "the number of conditions": plan.conditions.length,
  };
}

export function changeOfScripts(before: Method, after: Method): string | null {
  for (const script of after.observe?.scripts ?? []) {
    const old = before.observe?.scripts.find(({ name }) => name === script.name);
    const change = old && changeOfScript(old, script);
    if (change) return change;
  }
  return null;
}

export function changeOfScript(before: Script, after: Script): string | null {
  if (before.digest !== after.digest) return `the script ${after.path} has changed`;
  const [old, now] = [before.imports, after.imports];
  if (!old || !now || isDeepStrictEqual(old, now)) return null;
  const changed = old.find((file, i) => !isDeepStrictEqual(file, now[i])) ?? now[old.length]!;
  return `${changed.name}, which the script ${after.path} imports, has changed`;
}

function changeOfPatterns(before: Plan, after: Plan): string | null {
  for (const [index, old] of before.patterns.entries()) {
    const pattern = after.patterns[index]!;
    const { name } = pattern;
    if (name !== old.name) return `pattern ${index + 1} was ${old.name} and is now ${name}`;
    if (JSON.stringify(pattern) !== JSON.stringify(old))
      return `the cells of the pattern ${name} have changed`;
  }
  return null;
}

function changeOfConditions(before: Plan, after: Plan): string | null {
  const [old, now] = [comparableConditions(before), comparableConditions(after)];
  const values = (plan: Plan, { runs, start }: Condition, index: number): Values => {
    const position = "left" in start ? `(${start.left}, ${start.top})` : null;
    const frame = "frame" in start ? `${start.frame!.width}x${start.frame!.height}` : null;
    const placing = { "the pattern's position": position, "the pattern's frame": frame };
    return { ...conditionFields(plan, index), runs, ...placing };
  };
  for (const index of before.conditions.keys()) {
    const change = firstChange(
      values(before, old[index]!, index),
      values(after, now[index]!, index),
      ` in condition ${index + 1}`,
    );
    if (change) return change;
  }
  return null;
}
