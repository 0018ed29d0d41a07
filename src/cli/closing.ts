// What a command prints once its results are complete.
import { counted } from "../core/support/messages.js";
import { typedPath } from "../core/support/paths.js";
import { junitXml } from "../report/junit.js";
import type { FinishedRun } from "../run/run.js";
import { caveatsOf } from "../store/caveats.js";
import { type Check, checkExpectations } from "../store/expectations.js";
import { expectedOf, explainCheck, measuredOf, subjectOf } from "../store/expectations-text.js";
import { MANIFEST_FILE, resultFolder } from "../store/index.js";
import { EXIT } from "./command.js";
import { writeJunitFile } from "./junit-file.js";
import { resultTables } from "./result-tables.js";
import { formatTable } from "./table.js";
import { inform, print, printError, warn } from "./terminal.js";

interface ClosingOptions {
  readonly quiet: boolean;
  readonly junit?: string | undefined;
}

/** Prints a complete folder's results, checks its expectations and returns the exit status. */
export async function closeRun(run: FinishedRun, options: ClosingOptions): Promise<number> {
  const { dir, manifest } = run;
  const { quiet, junit } = options;
  if (run.reused && !quiet) {
    inform(`${dir} is already complete: nothing was recomputed. Add --force to start over.`);
  }
  if (manifest.shard) {
    for (const caveat of caveatsOf(manifest)) warn(caveat);
    const { index, count } = manifest.shard;
    if (!quiet) {
      print(`Shard ${index}/${count} is complete in ${dir}.`);
      print("Once all are, join them: lifelab merge SHARD_DIR... --out DIR");
    }
    return EXIT.ok;
  }

  const folder = resultFolder(dir, manifest);
  if (!quiet) print(`${(await resultTables(folder)).join("\n\n")}\n`);
  for (const caveat of caveatsOf(manifest)) warn(caveat);
  const checks = await checkExpectations(folder);
  const status = reportChecks(checks, quiet);
  if (junit !== undefined) {
    await writeJunitFile(junit, junitXml(folder.plan.name, checks, manifest.timings.seconds));
    if (checks.length === 0) warn(`${junit} has no test cases. Add expect to the config.`);
  }
  if (!quiet) {
    const files = [...folder.tables.map((table) => `${table}.csv`), MANIFEST_FILE];
    print(`${checks.length > 0 ? "\n" : ""}Results are in ${dir}: ${files.join(", ")}`);
    print(`For charts: lifelab report ${typedPath(dir)}`);
  }
  return status;
}

const MARKS = { passed: "ok", failed: "FAILED", unmatched: "ERROR" } as const;

/** Prints expected beside measured, and gives the exit status. Failures show even when quiet. */
export function reportChecks(checks: readonly Check[], quiet = false): number {
  const faults = checks.filter(({ status }) => status !== "passed");
  if (!quiet && checks.length > 0) {
    const rows = checks.map((check) => [
      subjectOf(check),
      expectedOf(check),
      measuredOf(check),
      MARKS[check.status],
    ]);
    print(formatTable(["expectation", "expected", "measured", "result"], rows));
    print(`${checks.length - faults.length} of ${counted(checks.length, "expectation")} met.`);
  }
  for (const fault of faults) printError(explainCheck(fault));
  if (faults.some(({ status }) => status === "unmatched")) return EXIT.error;
  return faults.length > 0 ? EXIT.expectationFailed : EXIT.ok;
}
