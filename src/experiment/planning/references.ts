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
import { readPatterns } from "../../formats/sources/patterns.js";
import { isRuleFile, readRule } from "../../formats/sources/rules.js";
import type { InlinePattern, RuleRangeConfig } from "../config/sweep-schema.js";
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
);

export function readRules({ rule, context }: Sweep, seed: string): ListedRules[] {
  if (!rule) return [{ typed: null, place: null }];
  return rule.flatMap((item, index) => {
    const place = context.place("rule", index);
    const read = (): ListedRules =>
      typeof item === "string"
        ? { typed: readRuleOf(item, context), label: labelOf(item), place }
        : { ...readRange(item, seed, context), place };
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
    const place = context.place(...path);
    try {
      const families = typeof item === "string" && parseFamilies(item);
      if (families) {
        for (const family of families) listed.push({ family, place });
        continue;
      }
      const read =
        typeof item === "string"
          ? await readPatterns([item], context.folder, options)
          : [parseInline(item, options)];
      for (const pattern of read) {
        listed.push({ pattern, place });
        if (typeof item === "string") fromFiles.add(pattern);
        for (const warning of pattern.warnings) context.warnings.add(warning);
      }
    } catch (error) {
      context.problems.addError(place, error);
    }
  }
  const rename = shareableNames(
    [...fromFiles].map(({ name }) => name),
    context.folder,
  );
  return listed.map((item) =>
    "pattern" in item && fromFiles.has(item.pattern)
      ? { ...item, pattern: { ...item.pattern, name: rename(item.pattern.name) } }
      : item,
  );
}

function parseInline({ name, rle, cells }: InlinePattern, options: ParseOptions): Pattern {
  if (rle !== undefined && cells === undefined) {
    // Without a header, it is the "!" that tells RLE from other text. With one, a missing "!" may
    // mean that the text was cut off, which the parser checks.
    return parsePattern(/[!=]/.test(rle) ? rle : `${rle}\n!`, name, options);
  }
  if (cells !== undefined && rle === undefined) return parsePattern(rowsOf(cells), name, options);
  throw new InputError(`the pattern ${name} needs either rle or cells. Give exactly one.`);
}

function rowsOf(cells: string | string[]): string {
  if (Array.isArray(cells)) return cells.join("\n");
  if (cells.trim().includes("\n") || !cells.trim().includes(" ")) return cells;
  throw new InputError(
    "the rows of cells have spaces in them, as when YAML joins lines. Write cells: | with one " +
      "row on each line below it, or a list of rows.",
  );
}
