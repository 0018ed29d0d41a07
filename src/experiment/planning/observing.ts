// Turns `observe` and `perturb` into their part of the plan, and refuses what makes no sense.

import { resolve } from "node:path";
import {
  ALL_STATES,
  isDefinedOn,
  isScriptPath,
  MEASURES,
  measureNamed,
  STATE_MEASURES,
  scriptName,
} from "../../analysis/observation/measures/index.js";
import type { Grid } from "../../core/grid.js";
import { LIMITS } from "../../core/limits.js";
import { parseGrid } from "../../core/notation/parse-grid.js";
import { InputError } from "../../core/support/input-error.js";
import { at, grouped, quote } from "../../core/support/messages.js";
import { didYouMean } from "../../core/support/nearest.js";
import { goesFar } from "../../engines/create-engine.js";
import { isRandom } from "../chances.js";
import { COLUMNS, isTextColumn } from "../columns.js";
import type { Config } from "../config/schema.js";
import { CONFIG_LIMITS } from "../limits.js";
import type { Condition, Method, Script } from "../plan.js";
import { settingOf } from "../runs.js";
import { readScript } from "../scripts.js";
import { isConditionColumn } from "../selection.js";
import { lastOf, stridesOf } from "../strides.js";
import { type Context, itemsOf } from "./context.js";

export function planObserving(
  { observe }: Config,
  conditions: readonly Condition[],
  context: Context,
): Pick<Method, "observe"> {
  if (!observe) return {};
  const { problems, place, warnings } = context;
  const grids = [...new Set(conditions.map(({ grid }) => grid))].map(parseGrid) as Grid[];
  const measures = new Set(["population"]);
  if (grids.some(({ kind }) => kind !== "plane")) measures.add("density");
  const scripts: Script[] = [];
  for (const [text, path] of itemsOf("measures", observe.measures)) {
    const where = place("observe", ...path);
    problems.attempt(where, () => {
      if (/^states$|^state[-_ ]\d+$/i.test(text)) {
        for (const name of stateMeasures(text, conditions)) measures.add(name);
        return;
      }
      if (isScriptPath(text)) scripts.push(scriptAt(text, context.folder, scripts));
      const name = isScriptPath(text) ? scriptName(text) : builtInMeasure(text, grids);
      const measure = measureNamed(name);
      if (measure && !grids.every((grid) => isDefinedOn(measure, grid))) {
        warnings.add(
          `${where}: ${name} is empty in some conditions: ${WHERE_DEFINED[measure.on]}.`,
        );
      }
      measures.add(name);
    });
  }
  problems.throwIfAny();

  const generations = observe.at;
  if (generations.notice) warnings.add(`${place("observe", "at")}: ${generations.notice}`);
  const strides = at(place("observe", "at"), () => {
    checkValueCount(generations.length, measures.size);
    const all = stridesOf(generations.all());
    checkLastGeneration(lastOf(all), conditions);
    return all;
  });
  return { observe: { at: strides, measures: [...measures], scripts, runs: observe.runs } };
}

const WHERE_DEFINED = {
  any: "",
  plane: "it is defined on the plane alone",
  bounded: "it is defined on bounded grids alone",
};

function builtInMeasure(text: string, grids: readonly Grid[]): string {
  const measure = measureNamed(text.toLowerCase().replace(/[- ]/g, "_"));
  if (!measure) {
    const names = [...MEASURES.map(({ name }) => name), ALL_STATES];
    const hint =
      didYouMean(text, names) || ` The measures are ${names.join(", ")}, and .js or .mjs files.`;
    throw new InputError(`unknown measure ${quote(text)}.${hint}`);
  }
  if (grids.some((grid) => isDefinedOn(measure, grid))) return measure.name;
  throw new InputError(
    `${measure.name} cannot be observed here: ${WHERE_DEFINED[measure.on]}. Change the grid, or drop it.`,
  );
}

/** `states` stands for every live state of the rule that has the most. */
function stateMeasures(text: string, conditions: readonly Condition[]): string[] {
  const most = conditions.reduce((max, each) => Math.max(max, settingOf(each).rule.states), 2);
  const names = STATE_MEASURES.slice(0, most - 1).map(({ name }) => name);
  if (most === 2) {
    throw new InputError(
      `${text} needs a rule of more than two states. Change the rule, or drop it.`,
    );
  }
  if (text.toLowerCase() === ALL_STATES) return names;
  const name = names[Number(/\d+/.exec(text)) - 1];
  if (name) return [name];
  throw new InputError(`there is no ${text}: the live states here are 1 to ${most - 1}.`);
}

function scriptAt(typed: string, folder: string, earlier: readonly Script[]): Script {
  const reference = typed.replaceAll("\\", "/");
  const name = scriptName(reference);
  const isTaken =
    measureNamed(name) ||
    // Only runs.csv has a column `objects`, so a measure may have that name too.
    (isTextColumn(name) && name !== "objects") ||
    isConditionColumn(name) ||
    [...COLUMNS.observations, "runs", "where"].includes(name) ||
    earlier.some((script) => script.name === name);
  if (isTaken) {
    throw new InputError(
      `a script's file names its measure, and ${name} is taken. Rename the file.`,
    );
  }
  if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_. -]*$/u.test(name)) {
    throw new InputError(
      `${quote(name)} cannot name a column. Give the file a name of letters, digits, - and _ ` +
        "that starts with a letter or a digit.",
    );
  }
  return readScript(name, resolve(folder, reference), typed);
}

function checkValueCount(generations: number, measures: number): void {
  if (generations * measures <= CONFIG_LIMITS.observedValues) return;
  throw new InputError(
    `${grouped(generations)} generations of ${measures} measures are past the limit of ` +
      `${grouped(CONFIG_LIMITS.observedValues)} values. Use a larger step, or a factor.`,
  );
}

function checkLastGeneration(last: number, conditions: readonly Condition[]): void {
  if (last <= LIMITS.generations) return;
  const limited = conditions.find((condition) => !goesFar(settingOf(condition)));
  if (!limited) return;
  throw new InputError(
    `generation ${grouped(last)} is past the limit of ${grouped(LIMITS.generations)} for ` +
      `${limited.rule} on ${limited.grid}. Only two-state rules on the plane go further, with the 3x3 neighbourhood.`,
  );
}

export function planPerturbing(
  { perturb }: Config,
  conditions: readonly Condition[],
  { keyPlace }: Context,
): Pick<Method, "perturb"> {
  if (!perturb) return {};
  const refuse = (cause: string): never => {
    throw new InputError(`${keyPlace("perturb")}: ${cause}`);
  };
  if (conditions.some(({ grid }) => grid === "plane")) {
    refuse("perturb draws cells from a bounded grid, not the plane. Add grid: torus:64x64.");
  }
  if (conditions.some(isRandom)) {
    refuse(
      "perturb needs settled ash, and random updates keep changing it. Drop synchrony, noise and chances.",
    );
  }
  return { perturb };
}
