// An absent object counts 0, so an expectation on a code that no census would ever use passes or
// fails for the wrong reason. Telling needs the engine, so this file is loaded only when needed.
import { traitsOf } from "../../analysis/traits.js";
import type { Rule } from "../../core/rule.js";
import { InputError } from "../../core/support/input-error.js";
import { parseApgcode } from "../../formats/apgcode.js";
import type { Plan } from "../plan.js";
import { settingOf } from "../runs.js";

/** Enough for any object met by chance, and little enough that planning stays quick. */
const LONGEST_PERIOD = 256;
const MOST_RULES = 8;

export function objectNotices(plan: Plan): string[] {
  const sources = new Map(plan.expect.map(({ where, source }) => [where.apgcode, source]));
  for (const { has } of plan.keep ?? []) if (has && !has.named) sources.set(has.apgcode, "keep");
  return [...sources].flatMap(([apgcode, source]) => {
    const doubt = typeof apgcode === "string" && objectDoubt(apgcode, plan);
    return doubt ? [`${source}: ${doubt}`] : [];
  });
}

export function objectDoubt(apgcode: string, { conditions }: Plan): string | null {
  const byRule = new Map(conditions.map((condition) => [condition.rule, condition]));
  if (byRule.size > MOST_RULES || !apgcode.startsWith("x")) return null;
  const rules = [...byRule.values()].map((condition) => settingOf(condition).rule);
  const doubt = !rules.some((rule) => rule.states > 2) && doubtAbout(apgcode, rules);
  return doubt ? `${doubt} As written, it always counts 0.` : null;
}

function doubtAbout(apgcode: string, rules: readonly Rule[]): string | null {
  try {
    const cells = parseApgcode(apgcode);
    const codes = rules.flatMap((rule) => traitsOf(rule, cells, LONGEST_PERIOD)?.apgcode ?? []);
    if (codes.length === 0 || codes.includes(apgcode)) return null;
    return `the census spells ${apgcode} as ${codes[0]}.`;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
