// Converts the text values in `expect`, `keep` and `--where` to the spelling of the result tables, so
// that they may be typed in any of the ways that the rest of a config allows.

import { posix } from "node:path";
import { LIFE_NAMES } from "../../analysis/census/names.js";
import { traitsOf } from "../../analysis/identification/traits.js";
import { cellsOf } from "../../core/cells.js";
import { familyName } from "../../core/families/family.js";
import { parseFamilies } from "../../core/families/parse-families.js";
import { gridName } from "../../core/grid.js";
import { notationNamed } from "../../core/notation/names.js";
import { parseGrid, parseSize } from "../../core/notation/parse-grid.js";
import { LIFE } from "../../core/rule.js";
import { parseSymmetry } from "../../core/soup.js";
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { didYouMean, plainName } from "../../core/support/nearest.js";
import { nameOfPath } from "../../core/support/paths.js";
import { builtInNames, findBuiltIn } from "../../formats/sources/built-ins.js";
import { readRule, tableNameOf } from "../../formats/sources/rules.js";
import { OUTCOMES } from "../columns.js";
import type { Wanted as TypedWanted } from "../config/expectation-schema.js";
import { parseSwitch } from "../config/values.js";
import type { Plan, Sought, Wanted } from "../plan.js";
import { tablesOf } from "../rule-tables.js";
import { objectsText } from "../starts/family.js";
import { PART_COLUMN } from "../starts/parts.js";
import { kindOf } from "../starts.js";
import { censusCode } from "./object-codes.js";

/** Returns the canonical value by column. A rule with a grid suffix gives values for two columns. */
export type Speller = (column: string, text: string) => Record<string, string>;

export function speller(plan: Plan, folder: string): Speller {
  const { conditions, patterns } = plan;
  const names = new Set(
    conditions.flatMap((it) => kindOf(it).fields(it.start, patterns).pattern ?? []),
  );
  const tables = [...tablesOf(conditions).keys()];
  const spellings: Readonly<Record<string, (text: string) => string>> = {
    pattern: (text) => (names.has(text) ? text : spellPattern(text, [...names])),
    grid: spellGrid,
    soup_size: spellSize,
    symmetry: parseSymmetry,
    soup_states: spellStates,
    outcome: spellOutcome,
    apgcode: (text) => censusCode(spellApgcode(text), plan),
    name: spellObjectName,
    kind: spellKind,
    objects: (text) => spellObjects(text, plan),
  };
  return (column, text) => {
    if (PART_COLUMN.test(column)) return { [column]: String(parseSwitch(text)) };
    if (column !== "rule") return { [column]: spellings[column]?.(text) ?? text };
    const table = spellTable(text, tables);
    if (table) return { rule: table };
    const { rule, grid } = readRule(text, folder);
    return grid ? { rule: rule.name, grid: gridName(grid) } : { rule: rule.name };
  };
}

export function spellWanted(column: string, wanted: TypedWanted, spell: Speller): Wanted {
  if (typeof wanted === "string") return spell(column, wanted)[column]!;
  if (wanted === null || typeof wanted === "number") return wanted;
  const { min, max } = wanted;
  if (min === undefined && max === undefined) {
    throw new InputError(`the range of ${column} is empty. Give min, max or both.`);
  }
  if (min !== undefined && max !== undefined && min > max) {
    throw new InputError(`nothing is at least ${min} and at most ${max}. Swap min and max.`);
  }
  return { ...(min === undefined ? {} : { min }), ...(max === undefined ? {} : { max }) };
}

const LONGEST_BUILT_IN_PERIOD = 256;

/** An object by its apgcode, by its name in Life's census, or as a built-in pattern. */
export function spellSought(text: string): Sought {
  const builtIn = !objectNamed(text) && findBuiltIn(text);
  if (builtIn) {
    const { pattern, kind } = builtIn;
    const apgcode = traitsOf(LIFE, cellsOf(pattern.cells), LONGEST_BUILT_IN_PERIOD)?.apgcode;
    if (apgcode) return { apgcode, named: true };
    throw new InputError(
      `${pattern.name} is no object of the census: its kind is ${kind}. ` +
        "Name a still life, an oscillator or a spaceship, or write the code that lifelab analyze gives.",
    );
  }
  if (/^(other$|[a-z]+\d*_)/i.test(text) && !objectNamed(text)) {
    return { apgcode: spellApgcode(text), named: false };
  }
  const name = spellObjectName(text, builtInNames());
  return {
    apgcode: Object.keys(LIFE_NAMES).find((code) => LIFE_NAMES[code] === name)!,
    named: true,
  };
}

/** An unknown name is returned unchanged. The caller reports that it matches no row. */
function spellPattern(text: string, names: readonly string[]): string {
  const families = parseFamilies(text);
  if (families?.length === 1) return familyName(families[0]!);
  const plain = (name: string): string => plainName(posix.normalize(name.replaceAll("\\", "/")));
  const wanted = plain(text);
  const alike = names.filter((name) => plain(name) === wanted);
  return alike.length === 1 ? alike[0]! : (nameOfPath(text, new Set(names)) ?? text);
}

/** The plan's rule tables are known by their names, even where their files are gone. */
function spellTable(text: string, tables: readonly string[]): string | undefined {
  const name = tableNameOf(text) ?? text;
  const alike = tables.filter((table) => plainName(table) === plainName(name));
  if (alike.includes(name)) return name;
  return alike.length === 1 && !notationNamed(name) ? alike[0] : undefined;
}

function spellStates(text: string): string {
  const states = text.match(/\d+/g) ?? [];
  return states.sort((a, b) => Number(a) - Number(b)).join(" ");
}

function spellGrid(text: string): string {
  const grid = parseGrid(text);
  return "fit" in grid ? grid.kind : gridName(grid);
}

function spellSize(text: string): string {
  const { width, height } = parseSize(text);
  return `${width}x${height}`;
}

function spellOutcome(text: string): string {
  const outcome = OUTCOMES.find((each) => each === text.toLowerCase());
  if (outcome) return outcome;
  const hint = didYouMean(text, OUTCOMES) || ` The outcomes are ${OUTCOMES.join(", ")}.`;
  throw new InputError(`unknown outcome ${quote(text)}.${hint}`);
}

/** Refuses an invalid code, which would otherwise pass as an object with a count of 0. */
function spellApgcode(text: string): string {
  const code = text.toLowerCase();
  if (/^(x[spq]\d+(_[0-9a-z]+)+|ov_[spq]\d+|yl\d+_\d+_\d+_[0-9a-f]+|other)$/.test(code)) {
    return code;
  }
  throw new InputError(
    `${quote(text)} is not an apgcode. Write one such as xs4_33, which lifelab analyze gives for ` +
      "any object, or select by name.",
  );
}

/** The counts may be typed in any order. */
function spellObjects(text: string, plan: Plan): string {
  const census = new Map<string, number>();
  for (const word of text.trim().split(/\s+/)) {
    const [, code, count = "1"] = /^([^:]*)(?::([1-9]\d*))?$/.exec(word) ?? [];
    const apgcode = censusCode(spellApgcode(code ?? word), plan);
    census.set(apgcode, (census.get(apgcode) ?? 0) + Number(count));
  }
  return objectsText(census)!;
}

function spellKind(text: string): string {
  if (/^(gun|puffer)$/i.test(text)) return text.toLowerCase();
  throw new InputError(`unknown kind ${quote(text)}. The kinds are gun and puffer.`);
}

function objectNamed(text: string): string | undefined {
  return Object.values(LIFE_NAMES).find((each) => plainName(each) === plainName(text));
}

/** `others` are further names that a misspelling may have meant. */
function spellObjectName(text: string, others: readonly string[] = []): string {
  const name = objectNamed(text);
  if (name) return name;
  const names = [...Object.values(LIFE_NAMES), ...others];
  const hint = didYouMean(text, names) || " Select it by apgcode, which lifelab analyze gives.";
  throw new InputError(`the census has no object named ${quote(text)}.${hint}`);
}
