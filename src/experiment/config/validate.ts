// Checks a config tree against the schema, and turns zod's issues into messages with file and line.

import type { z } from "zod";
import {
  isScriptPath,
  STATE_COLUMN,
  scriptName,
} from "../../analysis/observation/measures/index.js";
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { COUNTS_COLUMN } from "../axes.js";
import { PART_COLUMN } from "../starts/parts.js";
import { Problems } from "./problems.js";
import { type Config, configSchema } from "./schema.js";
import { type ConfigNode, dataOf, entryAt, type Path } from "./tree.js";
import { explainLine } from "./yaml-mistakes.js";

type Issue = z.core.$ZodIssue;

/** Refuses a file whose top level is not a map. */
export function checkRoot(root: ConfigNode): void {
  if (root.kind === "map") return;
  const text = root.kind === "scalar" ? root.text : "";
  if (text === null) {
    throw new InputError(`${root.place}: the config is empty. For a starter, run lifelab init.`);
  }
  const looksLikePattern = /^x\s*=\s*\d|^[\dbo$\s]+!|^[.O*\s]+$/.test(text.slice(0, 200));
  const cause = looksLikePattern
    ? "this is a pattern, not a config. List it under patterns, or give it to lifelab analyze."
    : (explainLine(text) ?? "expected keys and values, such as runs: 100. See lifelab init.");
  throw new InputError(`${root.place}: ${cause}`);
}

export function validate(root: ConfigNode): Config {
  const keys = [...new Set(keysIn(root))];
  // There are too many of these columns to list. Planning checks that the experiment has them.
  const states = keys.flatMap((key) => STATE_COLUMN.exec(key)?.[1] ?? []);
  const ownColumns = keys.filter((key) => PART_COLUMN.test(key) || COUNTS_COLUMN.test(key));
  const result = configSchema([...scriptsOf(root), ...states], ownColumns).safeParse(dataOf(root));
  if (result.success) return result.data;
  const problems = new Problems();
  for (const issue of result.error.issues) report(issue, [], root, problems);
  problems.throwIfAny();
  throw result.error;
}

function scriptsOf(root: ConfigNode): string[] {
  const { node } = entryAt(root, ["observe", "measures"]);
  return (node.kind === "list" ? node.items : [node])
    .map((item) => (item.kind === "scalar" && item.text?.trim()) || "")
    .filter(isScriptPath)
    .map(scriptName);
}

function keysIn(node: ConfigNode): string[] {
  if (node.kind === "scalar") return [];
  if (node.kind === "list") return node.items.flatMap(keysIn);
  return [...node.entries].flatMap(([key, entry]) => [key, ...keysIn(entry.node)]);
}

function report(issue: Issue, base: Path, root: ConfigNode, problems: Problems): void {
  const path = [...base, ...issue.path];
  const { node } = entryAt(root, path);
  const label = path.filter((step) => typeof step === "string").join(".");
  const types = expectedTypes(issue);
  if (types) {
    const parent = entryAt(root, path.slice(0, -1)).node;
    const cause =
      parent === node ? "this key is missing. Add it here." : explainWrongType(node, types);
    problems.add(node.place, `${label}: ${cause}`);
  } else if (issue.code === "invalid_union") {
    // Each alternative takes another type, so only the one of the value's type is reported.
    const fitting = issue.errors.find((issues) => !issues.some(isTypeMismatch))!;
    for (const inner of fitting) report(inner, path, root, problems);
  } else if (issue.code === "unrecognized_keys") {
    for (const [i, line] of issue.message.split("\n").entries()) {
      const key = issue.keys[i]!;
      problems.add(entryAt(root, [...path, key]).keyPlace, explainLine(key) ?? line);
    }
  } else {
    problems.add(node.place, `${label}: ${issue.message}`);
  }
}

function isTypeMismatch(issue: Issue): boolean {
  return issue.path.length === 0 && expectedTypes(issue) !== null;
}

/** Returns the types that are accepted if the value has the wrong type, and otherwise null. */
function expectedTypes(issue: Issue): string[] | null {
  if (issue.code === "invalid_type") return [issue.expected];
  if (issue.code !== "invalid_union") return null;
  const mismatches = issue.errors.map((issues) => issues.find(isTypeMismatch));
  return mismatches.includes(undefined)
    ? null
    : mismatches.flatMap((each) => expectedTypes(each!)!);
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  string: "one value",
  array: "a list",
  object: "keys and values",
  record: "keys and values",
};

function explainWrongType(node: ConfigNode, types: readonly string[]): string {
  const expected = [...new Set(types.flatMap((type) => TYPE_NAMES[type] ?? []))].join(" or ");
  if (node.kind === "list") return `expected ${expected}, not a list.`;
  if (node.kind === "scalar") {
    if (node.text === null) return "the value is missing. Write one, or delete the key.";
    return explainLine(node.text) ?? `expected ${expected}, not ${quote(node.text)}.`;
  }
  const [key = "", entry] = [...node.entries][0] ?? [];
  const mistake = entry?.node.kind === "scalar" && explainLine(`${key}: ${entry.node.text}`);
  return mistake || `expected ${expected}, not keys and values.`;
}
