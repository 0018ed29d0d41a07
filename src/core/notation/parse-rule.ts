import type { Grid } from "../grid.js";
import { CENTRE, type Rule, ruleOf } from "../rule.js";
import { InputError } from "../support/input-error.js";
import { at, quote } from "../support/messages.js";
import { didYouMean } from "../support/nearest.js";
import { parseBirthSurvival } from "./birth-survival.js";
import { looksLargerThanLife, parseLargerThanLife } from "./larger-than-life.js";
import { parseMap } from "./map.js";
import { notationNamed, RULE_NAMES, TABLE_NAMES } from "./names.js";
import { parseGridSuffix } from "./parse-grid.js";

export interface ParsedRule {
  readonly rule: Rule;
  /** From a Golly suffix such as `:T30,20`. */
  readonly grid: Grid | null;
}

/** Families of rules that lifelab does not run, recognized by their notation or a well-known name. */
const OTHER_FAMILIES: readonly (readonly [pattern: RegExp, family: string])[] = [
  [/^m\d+(,\d+){15}$|^ms,d/, "a Margolus rule"],
  [/^b[\dxyz]*\/?s[\dxyz]*l[a-z]?$/, "a triangular rule"],
  [/^b.*\|b/, "an alternating rule"],
  [/.investigator$/, "an Investigator rule"],
  [/\.(table|tree)$/, "a file in the format that .rule files have replaced"],
];

/** Longer than any rule. It keeps the regular expressions from running on huge text. */
const MAX_LENGTH = 2000;

/** Parses a rule from any notation or from its name, with or without a grid suffix. */
export function parseRule(text: string): ParsedRule {
  const colon = text.indexOf(":");
  const rule = parseBareRule((colon < 0 ? text : text.slice(0, colon)).trim());
  if (rule.kind !== "two-state" && statesOf(text) > 2) {
    const kind = rule.kind === "generations" ? "Generations" : "Larger than Life";
    throw new InputError(`rule ${quote(text)}: a ${kind} rule has no History or Super form.`);
  }
  return { rule, grid: colon < 0 ? null : parseGridSuffix(text.slice(colon + 1)) };
}

/**
 * How many cell states a pattern file in this rule may use. LifeHistory, LifeSuper and their forms
 * for other rules add marked states, of which the odd ones are alive.
 */
export function statesOf(text: string): number {
  if (/history\s*(:|$)/i.test(text)) return 7;
  return /super\s*(:|$)/i.test(text) ? 26 : 2;
}

function parseBareRule(typed: string): Rule {
  const label = `rule ${quote(typed)}`;
  if (typed === "") throw new InputError("the rule is empty. Write one such as B3/S23.");
  if (typed.length > MAX_LENGTH) throw new InputError(`${label} is too long to be a rule.`);
  const text = typed.replace(/\s/g, "").replace(/(?<=.)(history|super)$/i, "");
  if (/^map/i.test(text)) return at(label, () => parseMap(text.slice(3)));

  // Word processors turn a minus into a dash.
  const notation = (notationNamed(text) ?? text).toLowerCase().replace(/[‐-―−]/g, "-");
  if (/^w\d+$/.test(notation)) return at(label, () => wolframRule(Number(notation.slice(1))));
  if (looksLargerThanLife(notation)) return at(label, () => parseLargerThanLife(notation));
  const family = OTHER_FAMILIES.find(([pattern]) => pattern.test(notation))?.[1];
  if (family) {
    throw new InputError(
      `${label} is ${family}, which is not supported. Use a rule such as B3/S23.`,
    );
  }
  if (/^[bs]{0,2}([\d/_]|[hv]?$)|^[cg]\d/.test(notation)) {
    return at(label, () => parseBirthSurvival(notation));
  }
  const hint = didYouMean(text, [...Object.keys(RULE_NAMES), ...TABLE_NAMES]);
  throw new InputError(
    `unknown ${label}.${hint} Write notation such as B3/S23, a name such as highlife, or the path of a .rule file.`,
  );
}

/**
 * A one-dimensional rule as Golly runs it, with time going down: no cell dies, and one is born if
 * bit n of the rule's number is set, where n is the three cells above it read in binary.
 */
function wolframRule(number: number): Rule {
  if (number > 254 || number % 2 === 1) {
    throw new InputError("a Wolfram rule takes an even number from 0 to 254, as in W110.");
  }
  const table = Uint8Array.from({ length: 512 }, (_, index) =>
    index & CENTRE ? 1 : (number >> (index >> 6)) & 1,
  );
  return ruleOf(`W${number}`, table);
}
