import { resolve } from "node:path";
import { checkAmbiguity } from "../../core/notation/ambiguity.js";
import { type ParsedRule, parseRule } from "../../core/notation/parse-rule.js";
import { parseRuleFile } from "../sentences/rule-file.js";
import { readText } from "./file.js";

/** `.txt` is accepted too, because editors on Windows add it to any name. */
export function isRuleFile(reference: string): boolean {
  return /\.(rules|txt)$/i.test(reference);
}

/** Reads a rule from its notation, its name, or a file of sentences relative to `baseFolder`. */
export function readRule(
  reference: string,
  baseFolder: string,
): ParsedRule & { warnings: string[] } {
  const name = reference.trim();
  if (!isRuleFile(name)) return { ...parseRule(name), warnings: checkAmbiguity(name, "config") };
  const text = readText(resolve(baseFolder, name.replaceAll("\\", "/")), name);
  return { ...parseRuleFile(text, name), grid: null };
}
