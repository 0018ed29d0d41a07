// Puts a typed apgcode into the form that the census uses. Another orientation or phase of the same
// object would never be found, and so would always count 0.
import { traitsOf } from "../../analysis/identification/traits.js";
import { InputError } from "../../core/support/input-error.js";
import { parseApgcode } from "../../formats/apgcode.js";
import type { Plan } from "../plan.js";
import { settingOf } from "../runs.js";

/** These cover any object that is met by chance, and keep planning quick. */
const LONGEST_PERIOD = 256;
const MOST_RULES = 8;

/** Returns the code as it was typed if it cannot be checked, and throws if it is never found. */
export function censusCode(typed: string, { conditions }: Plan): string {
  const byRule = new Map(conditions.map((condition) => [condition.rule, condition]));
  if (byRule.size > MOST_RULES || !typed.startsWith("x")) return typed;
  const rules = [...byRule.values()].map((condition) => settingOf(condition).rule);
  if (rules.some((rule) => rule.states > 2)) return typed;
  const cells = parseApgcode(typed);
  const codes = new Set(rules.flatMap((it) => traitsOf(it, cells, LONGEST_PERIOD)?.apgcode ?? []));
  if (codes.size === 0 || codes.has(typed)) return typed;
  const prefix = typed.slice(0, typed.indexOf("_") + 1);
  const alike = [...codes].filter((code) => code.startsWith(prefix));
  if (alike.length === 1) return alike[0]!;
  throw new InputError(
    `${typed} would always count 0, since the census calls these cells ${[...codes].join(" or ")}. ` +
      "Write that code.",
  );
}
