// Reads the rules and patterns that a config names.

import { parse } from "node:path";
import type { Family } from "../../core/families/family.js";
import { parseFamilies } from "../../core/families/parse-families.js";
import { notationNamed } from "../../core/notation/names.js";
import type { ParsedRule } from "../../core/notation/parse-rule.js";
import type { Pattern } from "../../core/pattern.js";
import { RuleRange } from "../../core/rule-range.js";
import { InputError } from "../../core/support/input-error.js";
import { shareableNames } from "../../core/support/paths.js";
import type { ParseOptions } from "../../formats/pattern-text.js";
import { parsePattern } from "../../formats/read.js";
import { readColliders } from "../../formats/sources/collisions.js";
import { COLLISIONS, readOnePattern, readPatterns } from "../../formats/sources/patterns.js";
import { isRuleFile, readRule } from "../../formats/sources/rules.js";
import type { PartConfig } from "../config/parts-schema.js";
import type { InlinePattern, RuleRangeConfig } from "../config/sweep-schema.js";
import type { Path } from "../config/tree.js";
import type { Stride } from "../strides.js";
import type { ListedCollisions, ListedParts } from "./combined-starts.js";
import { type Context, itemsOf } from "./context.js";
import type { Sweep } from "./sweeps.js";

/** One item of `rule`. */
export interface ListedRules {
  /**
   * The rule, or null if the config gives none. For a range it is `max`, which has every transition
   * of the others, so a check for B0 on it covers them all.
   */
  readonly typed: ParsedRule | null;
  /** The canonical spellings of a range's rules. */
  readonly range?: readonly string[];
  /** What the config called the rule, if it used a name or a file. */
  readonly label?: string | undefined;
  readonly place: string | null;
}

/** A pattern or a family, with the place of the item of `patterns` that names it. */
export type ListedStart = { readonly place: string } & (
  | { readonly pattern: Pattern }
  | { readonly family: Family }
  | ListedCollisions
  | ListedParts
);

export function readRules({ rule, context }: Sweep, seed: string): ListedRules[] {
  if (!rule) return [{ typed: null, place: null }];
  return rule.flatMap((item, index) => {
    const place = context.place("rule", index);
    const read = (): ListedRules => {
      if (typeof item !== "string") return { ...readRange(item, seed, context), place };
      const typed = readRuleOf(item, context);
      return { typed, label: typed.rule.source ? undefined : labelOf(item), place };
    };
    return context.problems.attempt(place, read) ?? [];
  });
}

function readRuleOf(reference: string, { folder, warnings }: Context): ParsedRule {
  const read = readRule(reference, folder);
  for (const warning of read.warnings) warnings.add(warning);
  return read;
}

function labelOf(reference: string): string | undefined {
  if (isRuleFile(reference)) return parse(reference.replaceAll("\\", "/")).name;
  const [name = ""] = reference.split(":");
  return notationNamed(name) && name.trim();
}

function readRange(
  { min, max, sample }: RuleRangeConfig,
  seed: string,
  context: Context,
): Omit<ListedRules, "place"> {
  const [least, most] = [readRuleOf(min, context), readRuleOf(max, context)];
  if (least.grid || most.grid) {
    throw new InputError("the ends of a range take no grid suffix. Use the key grid.");
  }
  const range = new RuleRange(least.rule, most.rule);
  return { typed: most, range: sample === undefined ? range.names() : range.sample(sample, seed) };
}

export async function readListedStarts(
  { patterns, context }: Sweep,
  options: ParseOptions,
): Promise<ListedStart[]> {
  const listed: ListedStart[] = [];
  const fromFiles = new Set<Pattern>();
  for (const [item, path] of itemsOf("patterns", patterns)) {
    try {
      for (const start of await readItem(item, path, context, options)) {
        listed.push(start);
        if (!("pattern" in start)) continue;
        if (typeof item === "string") fromFiles.add(start.pattern);
        addWarningsOf(start.pattern, context);
      }
    } catch (error) {
      context.problems.addError(context.place(...path), error);
    }
  }
  const rename = renamer([...fromFiles], context);
  return listed.map((item) =>
    "pattern" in item && fromFiles.has(item.pattern)
      ? { ...item, pattern: rename(item.pattern) }
      : item,
  );
}

async function readItem(
  item: string | InlinePattern,
  path: Path,
  context: Context,
  options: ParseOptions,
): Promise<ListedStart[]> {
  const place = context.place(...path);
  if (typeof item !== "string") {
    const { name, parts, rle, cells } = item;
    if ([parts, rle, cells].filter((each) => each !== undefined).length !== 1) {
      throw new InputError(
        `the pattern ${name} needs either rle or cells, or else parts. Give exactly one.`,
      );
    }
    if (parts) return [{ name, place, ...(await readParts(parts, path, context, options)) }];
    const text = rle === undefined ? rowsOf(cells!) : withEnding(rle);
    return [{ pattern: parsePattern(text, name, { ...options, folder: context.folder }), place }];
  }
  if (COLLISIONS.test(item)) {
    const colliders = await readColliders(item, context.folder, options);
    return [{ colliders: asComponents(colliders, context), place }];
  }
  const families = parseFamilies(item);
  if (families) return families.map((family) => ({ family, place }));
  return (await readPatterns([item], context.folder, options)).map((pattern) => ({
    pattern,
    place,
  }));
}

async function readParts(
  typed: readonly PartConfig[],
  path: Path,
  context: Context,
  options: ParseOptions,
): Promise<Pick<ListedParts, "parts" | "patterns">> {
  const patterns: Pattern[] = [];
  for (const [index, { pattern }] of typed.entries()) {
    try {
      patterns.push(await readOnePattern(pattern, context.folder, options));
    } catch (error) {
      context.problems.addError(context.place(...path, "parts", index, "pattern"), error);
    }
  }
  const zero: Stride[] = [[0, 1, 1]];
  const parts = typed.map(
    ({ at: [x = zero, y = zero] = [], turn = zero, flip = zero, advance = zero }) => ({
      x,
      y,
      turn,
      flip,
      advance,
    }),
  );
  return { parts, patterns: asComponents(patterns, context) };
}

/** Prepares the patterns of a collision or an arrangement for the plan. */
function asComponents(patterns: readonly Pattern[], context: Context): Pattern[] {
  for (const pattern of patterns) addWarningsOf(pattern, context);
  return patterns.map(renamer(patterns, context));
}

function addWarningsOf({ warnings }: Pattern, context: Context): void {
  for (const warning of warnings) context.warnings.add(warning);
}

/** A plan may be shared, so it holds no absolute path. */
function renamer(patterns: readonly Pattern[], { folder }: Context): (pattern: Pattern) => Pattern {
  const rename = shareableNames(
    patterns.map(({ name }) => name),
    folder,
  );
  return (pattern) => ({ ...pattern, name: rename(pattern.name) });
}

/** RLE without a header is typed, and so is not cut off. Its "!" tells it from other text. */
function withEnding(rle: string): string {
  return /[!=]/.test(rle) ? rle : `${rle}\n!`;
}

function rowsOf(cells: string | string[]): string {
  if (Array.isArray(cells)) return cells.join("\n");
  if (cells.trim().includes("\n") || !cells.trim().includes(" ")) return cells;
  throw new InputError(
    "the rows of cells have spaces in them, as when YAML joins lines. Write cells: | with one " +
      "row on each line below it, or a list of rows.",
  );
}
