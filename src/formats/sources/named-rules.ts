// Finds the rule that a text stands for: its notation, a built-in name, or the name of a .rule file.
import { statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { checkAmbiguity } from "../../core/notation/ambiguity.js";
import { notationNamed, TABLE_NAMES } from "../../core/notation/names.js";
import { parseRule } from "../../core/notation/parse-rule.js";
import type { Rule } from "../../core/rule.js";
import { InputError } from "../../core/support/input-error.js";
import { plainName } from "../../core/support/nearest.js";
import { orElse } from "../../core/support/or-else.js";
import { remembering } from "../../core/support/remembering.js";
import { PACKAGE_ROOT } from "../../package.js";
import {
  hasTransitions,
  isTableName,
  parseRuleTable,
  RULE_HEADING,
} from "../rule-tables/rule-file.js";
import type { SourceText } from "../source-text.js";
import { readText } from "./file.js";

export interface FoundRule {
  readonly rule: Rule;
  readonly warnings: readonly string[];
}

/** Parsing a rule takes longer than parsing a small pattern, and a batch names the same few. */
const parsedRule = remembering(8, (name) => parseRule(name).rule);
const ambiguityInFile = remembering(8, (name) => checkAmbiguity(name, "pattern file"));

/**
 * `name` has no grid suffix. `folder` is that of the file that names the rule, and `pattern` is that
 * file, unless it is a config or the name was a flag.
 */
export function findRule(name: string, folder: string, pattern?: SourceText): FoundRule {
  const asNotation = (): FoundRule => ({
    rule: parsedRule(name),
    warnings: pattern ? [...ambiguityInFile(name)] : checkAmbiguity(name, "config"),
  });
  const builtInTable = TABLE_NAMES.find((each) => plainName(each) === plainName(name));
  const isBuiltIn = builtInTable !== undefined || notationNamed(name) !== undefined;
  const mayBeTable = isBuiltIn ? plainName(name) !== "life" : !orElse(null, () => parsedRule(name));
  if (!mayBeTable || !isTableName(name)) return asNotation();

  // A config that has a built-in name means the same on every machine.
  const shared = isBuiltIn && !pattern ? "" : (process.env.LIFELAB_RULES ?? "");
  const folders = [folder, ...shared.split(delimiter).filter(Boolean)].map((each) => resolve(each));
  const table = embeddedTable(name, pattern) ?? tableIn(folders, name);
  if (table) return table;
  if (builtInTable) return tableIn([fileURLToPath(new URL("rules", PACKAGE_ROOT))], builtInTable)!;
  try {
    return asNotation();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const more = shared ? "" : " To search more folders, list them in LIFELAB_RULES.";
    throw new InputError(
      `${error.message} There is no ${name}.rule with a table or tree in ${folders.join(" or ")}.${more}`,
    );
  }
}

/** Golly lets an RLE file end with the text of its rule. */
function embeddedTable(name: string, pattern: SourceText | undefined): FoundRule | undefined {
  const heading = pattern && RULE_HEADING.exec(pattern.text);
  if (!heading || heading[1] !== name) return undefined;
  // Blank lines stand in for the pattern, so that messages have the file's line numbers.
  const above = pattern.text.slice(0, heading.index).replace(/[^\n]+/g, "");
  return parseRuleTable(pattern.name, above + pattern.text.slice(heading.index), name);
}

/** As in Golly, a file that gives only colours or icons does not hide a later one. */
function tableIn(folders: readonly string[], name: string): FoundRule | undefined {
  for (const folder of folders) {
    const path = join(folder, `${name}.rule`);
    if (!orElse(false, () => statSync(path).isFile())) continue;
    const text = readText(path);
    if (hasTransitions(text)) return parseRuleTable(path, text, name);
  }
  return undefined;
}
