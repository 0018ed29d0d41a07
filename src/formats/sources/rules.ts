import { resolve } from "node:path";
import { parseGridSuffix } from "../../core/notation/parse-grid.js";
import type { ParsedRule } from "../../core/notation/parse-rule.js";
import { InputError } from "../../core/support/input-error.js";
import { isTableName, parseRuleTable, RULE_HEADING } from "../rule-tables/rule-file.js";
import { parseRuleFile } from "../sentences/rule-file.js";
import { readText } from "./file.js";
import { type FoundRule, findRule } from "./named-rules.js";

// `.txt` is accepted too, because editors on Windows add it to any name.
const SENTENCES_PATH = /(?<!\.rule)\.txt$|\.rules$/i;
const TABLE_PATH = /^(?<path>(?:.*[/\\])?(?<stem>.*)\.rule(?:\.txt)?)(?::(?<suffix>.*))?$/is;

/** Whether a reference is the path of a file of sentences. */
export function isRuleFile(reference: string): boolean {
  return SENTENCES_PATH.test(reference);
}

/** The name of the rule in a .rule file, if the reference is the path of one. */
export function tableNameOf(reference: string): string | undefined {
  return TABLE_PATH.exec(reference)?.groups?.stem;
}

/** Reads a rule from its notation, its name, or a file whose path is relative to `baseFolder`. */
export function readRule(
  reference: string,
  baseFolder: string,
): ParsedRule & { warnings: string[] } {
  const typed = reference.trim();
  const read = (path: string): string =>
    readText(resolve(baseFolder, path.replaceAll("\\", "/")), path);
  if (isRuleFile(typed)) return { ...parseRuleFile(read(typed), typed), grid: null };
  const { path, stem, suffix } = (TABLE_PATH.exec(typed) ??
    /^(?<stem>[^:]*)(?::(?<suffix>.*))?$/s.exec(typed))!.groups!;
  const { rule, warnings } =
    path === undefined ? findRule(stem!.trim(), baseFolder) : tableIn(path, stem!, read(path));
  const grid = suffix === undefined ? null : parseGridSuffix(suffix);
  return { rule, grid, warnings: [...warnings] };
}

/** As in Golly, the file names the rule. A download such as `Loops (1).rule` goes by its @RULE line. */
function tableIn(path: string, stem: string, text: string): FoundRule {
  const name = [stem, RULE_HEADING.exec(text)?.[1] ?? ""].find(isTableName);
  if (name) return parseRuleTable(path, text, name);
  throw new InputError(
    `${path}: the file's name cannot name a rule. Rename it with letters, digits, - and _.`,
  );
}
