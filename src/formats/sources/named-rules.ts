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
import { hasTransitions, isTableName, parseRuleTable } from "../rule-tables/rule-file.js";
import { SourceText } from "../source-text.js";
import { readText } from "./file.js";

export interface FoundRule {
  readonly rule: Rule;
  readonly warnings: string[];
}

/** Parsing a rule takes longer than parsing a small pattern, and a batch names the same few. */
const parsedRule = remembering(8, (name) => parseRule(name).rule);

/**
 * `name` has no grid suffix. `folder` is that of the file that names the rule, and `pattern` is that
 * file, unless it is a config or the name was a flag.
 */
export function findRule(name: string, folder: string, pattern?: SourceText): FoundRule {
  const asNotation = (): FoundRule => ({
    rule: parsedRule(name),
    warnings: checkAmbiguity(name, pattern ? "pattern file" : "config"),
  });
  const isBuiltIn = notationNamed(name) !== undefined;
  const mayBeTable = isBuiltIn ? plainName(name) !== "life" : !orElse(null, () => parsedRule(name));
  if (!mayBeTable || !isTableName(name)) return asNotation();

  // A config that has a built-in name means the same wherever it is run.
  const shared = isBuiltIn && !pattern ? "" : (process.env.LIFELAB_RULES ?? "");
  const folders = [folder, ...shared.split(delimiter).filter(Boolean)].map((each) => resolve(each));
  const table = embeddedTable(name, pattern) ?? tableIn(folders, name) ?? builtInTable(name);
  if (table || isBuiltIn) return table ?? asNotation();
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
  const heading = pattern && /^@RULE[^\S\n]+(\S+)/m.exec(pattern.text);
  if (!heading || heading[1] !== name) return undefined;
  const input = new SourceText(pattern.name, pattern.text);
  return { rule: parseRuleTable(input, name, heading.index), warnings: input.warnings };
}

/** As in Golly, a file that gives only colours or icons does not hide a later one. */
function tableIn(folders: readonly string[], name: string): FoundRule | undefined {
  for (const folder of folders) {
    const path = join(folder, `${name}.rule`);
    if (!orElse(false, () => statSync(path).isFile())) continue;
    const text = readText(path);
    if (hasTransitions(text)) return tableOf(new SourceText(path, text), name);
  }
  return undefined;
}

function builtInTable(typed: string): FoundRule | undefined {
  const name = TABLE_NAMES.find((each) => plainName(each) === plainName(typed));
  return name ? tableIn([fileURLToPath(new URL("rules", PACKAGE_ROOT))], name) : undefined;
}

/** Many patterns in a row often name one rule, so the latest is kept. */
let latest: (FoundRule & { readonly input: SourceText }) | undefined;

export function tableOf(input: SourceText, name: string): FoundRule {
  const { input: old, rule } = latest ?? {};
  if (rule?.name !== name || old?.name !== input.name || old.text !== input.text) {
    latest = { input, rule: parseRuleTable(input, name), warnings: input.warnings };
  }
  return { rule: latest!.rule, warnings: [...latest!.warnings] };
}
