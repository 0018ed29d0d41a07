import { resolve } from "node:path";
import { doubtsAbout } from "../../core/notation/doubts.js";
import { type ParsedRule, parseRule } from "../../core/notation/parse-rule.js";
import { parseRuleFile } from "../sentences/rule-file.js";
import { readText } from "./file.js";

/** Editors on Windows add `.txt` to any name. */
export function isRuleFile(reference: string): boolean {
  return /\.(rules|txt)$/i.test(reference);
}

/** A rule in notation, by name, or as the path of a file of sentences, relative to `baseFolder`. */
export function readRule(
  reference: string,
  baseFolder: string,
): ParsedRule & { warnings: string[] } {
  const name = reference.trim();
  if (!isRuleFile(name)) return { ...parseRule(name), warnings: doubtsAbout(name) };
  const text = readText(resolve(baseFolder, name.replaceAll("\\", "/")), name);
  return { ...parseRuleFile(text, name), grid: null };
}
