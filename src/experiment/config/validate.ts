// Runs the schema over a tree, and words what it finds for someone who is looking at the file.
import type { z } from "zod";
import { isScriptPath, scriptName } from "../../analysis/observation/measures/index.js";
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { Problems } from "./problems.js";
import { type Config, configSchema } from "./schema.js";
import { type ConfigNode, dataOf, entryAt, type Path } from "./tree.js";
import { explainLine } from "./yaml-syntax.js";

type Issue = z.core.$ZodIssue;

/** Refuses a file that is not keys and values at all. */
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
  const result = configSchema(scriptsOf(root)).safeParse(dataOf(root));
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

function report(issue: Issue, base: Path, root: ConfigNode, problems: Problems): void {
  const path = [...base, ...issue.path];
  const { node } = entryAt(root, path);
  const label = path.filter((step) => typeof step === "string").join(".");
  const forms = expectedForms(issue);
  if (forms) {
    const parent = entryAt(root, path.slice(0, -1)).node;
    const cause = parent === node ? "this key is missing. Add it here." : wrongForm(node, forms);
    problems.add(node.place, `${label}: ${cause}`);
  } else if (issue.code === "invalid_union") {
    // The alternatives differ in form, so only one has anything to say about the content.
    const fitting = issue.errors.find((issues) => !issues.some(isAboutForm))!;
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

function isAboutForm(issue: Issue): boolean {
  return issue.path.length === 0 && expectedForms(issue) !== null;
}

/** The forms that would have been taken, if the issue is that the value has another. */
function expectedForms(issue: Issue): string[] | null {
  if (issue.code === "invalid_type") return [issue.expected];
  if (issue.code !== "invalid_union") return null;
  const refusals = issue.errors.map((issues) => issues.find(isAboutForm));
  return refusals.includes(undefined) ? null : refusals.flatMap((each) => expectedForms(each!)!);
}

const FORM_NAMES: Readonly<Record<string, string>> = {
  string: "one value",
  array: "a list",
  object: "keys and values",
};

function wrongForm(node: ConfigNode, forms: readonly string[]): string {
  const expected = [...new Set(forms.flatMap((form) => FORM_NAMES[form] ?? []))].join(" or ");
  if (node.kind === "list") return `expected ${expected}, not a list.`;
  if (node.kind === "scalar") {
    if (node.text === null) return "the value is missing. Write one, or delete the key.";
    return explainLine(node.text) ?? `expected ${expected}, not ${quote(node.text)}.`;
  }
  const [key = "", entry] = [...node.entries][0] ?? [];
  const slip = entry?.node.kind === "scalar" && explainLine(`${key}: ${entry.node.text}`);
  return slip || `expected ${expected}, not keys and values.`;
}
