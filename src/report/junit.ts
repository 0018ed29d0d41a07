import type { Check } from "../store/expectations.js";
import { expectedOf, explainCheck, measuredOf, subjectOf } from "../store/expectations-text.js";
import type { Markup } from "./markup.js";
import { XML_HEAD, xml } from "./sheets/xml.js";

/**
 * An experiment's checks as a JUnit report, a test case for each. The cases have equal shares
 * of the experiment's `seconds`, since some CI systems show their sum and others the suite's time.
 */
export function junitXml(name: string, checks: readonly Check[], seconds: number): string {
  const count = (status: Check["status"]): number =>
    checks.filter((check) => check.status === status).length;
  const totals = xml`tests="${checks.length}" failures="${count("failed")}" errors="${count("unmatched")}" time="${seconds.toFixed(3)}"`;
  const share = (seconds / checks.length).toFixed(3);
  const cases = uniqueNames(checks).map(
    (subject, index) => xml`
    <testcase classname="${name}" name="${subject}" time="${share}">
      ${resultOf(checks[index]!)}
    </testcase>`,
  );
  return xml`${XML_HEAD}<testsuites name="lifelab" ${totals}>
  <testsuite name="${name}" ${totals} skipped="0">${cases}
  </testsuite>
</testsuites>
`.text;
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

function resultOf(check: Check): Markup {
  const summary = `expected ${expectedOf(check)}, measured ${measuredOf(check)}`;
  if (check.status === "passed") return xml`<system-out>${summary}</system-out>`;
  const tag = check.status === "failed" ? "failure" : "error";
  return xml`<${tag} message="${summary}" type="${check.status}">${explainCheck(check)}</${tag}>`;
}
