import type { Check } from "../store/expectations.js";
import { expectedOf, explainCheck, measuredOf, subjectOf } from "../store/expectations-text.js";

/**
 * An experiment's checks as a JUnit report, a test case for each. The cases have equal shares
 * of the experiment's `seconds`, since some CI systems show their sum and others the suite's time.
 */
export function junitXml(name: string, checks: readonly Check[], seconds: number): string {
  const count = (status: Check["status"]): number =>
    checks.filter((check) => check.status === status).length;
  const totals = `tests="${checks.length}" failures="${count("failed")}" errors="${count("unmatched")}" time="${seconds.toFixed(3)}"`;
  const share = seconds / checks.length;
  const names = uniqueNames(checks);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="lifelab" ${totals}>`,
    `  <testsuite name="${escapeXml(name)}" ${totals} skipped="0">`,
    ...checks.flatMap((check, index) => testCase(name, names[index]!, check, share)),
    "  </testsuite>",
    "</testsuites>",
    "",
  ].join("\n");
}

/** CI systems follow a test by its name, and fold those that share one. */
function uniqueNames(checks: readonly Check[]): string[] {
  const uses = new Map<string, number>();
  return checks.map(subjectOf).map((subject) => {
    const use = (uses.get(subject) ?? 0) + 1;
    uses.set(subject, use);
    return use === 1 ? subject : `${subject} (${use})`;
  });
}

function testCase(suite: string, name: string, check: Check, seconds: number): string[] {
  const summary = escapeXml(`expected ${expectedOf(check)}, measured ${measuredOf(check)}`);
  const tag = check.status === "failed" ? "failure" : "error";
  const body =
    check.status === "passed"
      ? `<system-out>${summary}</system-out>`
      : `<${tag} message="${summary}" type="${check.status}">${escapeXml(explainCheck(check))}</${tag}>`;
  return [
    `    <testcase classname="${escapeXml(suite)}" name="${escapeXml(name)}" time="${seconds.toFixed(3)}">`,
    `      ${body}`,
    "    </testcase>",
  ];
}

const ENTITIES: Readonly<Record<string, string>> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  // In an attribute a parser would turn these into spaces.
  "\t": "&#9;",
  "\n": "&#10;",
  "\r": "&#13;",
};

/** XML 1.0 has no way to hold most control characters or half a surrogate pair, so they are spelled. */
function escapeXml(text: string): string {
  return text.replace(
    /[&<>"\p{Cc}\p{Cs}\ufffe\uffff]/gu,
    (character) =>
      ENTITIES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
