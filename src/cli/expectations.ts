import type { Check } from "../store/expectations.js";
import { expectedOf, explainCheck, measuredOf, subjectOf } from "../store/expectations-text.js";
import { EXIT } from "./command.js";
import { formatTable } from "./table.js";
import { print, printError } from "./terminal.js";

const MARKS = { passed: "ok", failed: "FAILED", unmatched: "ERROR" } as const;

/** Prints expected beside measured, and gives the exit status. Failures show even when quiet. */
export function reportChecks(checks: readonly Check[], { quiet }: { quiet: boolean }): number {
  const faults = checks.filter(({ status }) => status !== "passed");
  if (!quiet && checks.length > 0) {
    const rows = checks.map((check) => [
      subjectOf(check),
      expectedOf(check),
      measuredOf(check),
      MARKS[check.status],
    ]);
    print(formatTable(["expectation", "expected", "measured", "result"], rows));
    const noun = checks.length === 1 ? "expectation" : "expectations";
    print(`${checks.length - faults.length} of ${checks.length} ${noun} met.`);
  }
  for (const fault of faults) printError(explainCheck(fault));
  if (faults.some(({ status }) => status === "unmatched")) return EXIT.error;
  return faults.length > 0 ? EXIT.expectationFailed : EXIT.ok;
}
