import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError } from "../../core/support/input-error.js";
import { describeKernels } from "../../engines/kernel-choice.js";
import { loadExperiment } from "../../experiment/load.js";
import { PACKAGE_ROOT } from "../../package.js";
import { runExperiment } from "../../run/run.js";
import { type Check, checkExpectations } from "../../store/expectations.js";
import { openResults } from "../../store/index.js";
import { reportChecks } from "../closing.js";
import { defineCommand } from "../command.js";
import { interruptibly } from "../interruption.js";
import { inform, print } from "../terminal.js";

/** In experiments/: the published figures, and the studies that are quick and exact. */
const CONFIGS = ["published", "studies/solid-squares", "studies/polyominoes", "studies/small-tori"];

export const command = defineCommand({
  options: (parser) => parser,
  run: () => interruptibly(verify, () => "Interrupted."),
});

async function verify(signal: AbortSignal): Promise<number> {
  const folder = temporaryFolder();
  inform("Checking lifelab against published results");
  const kernels = describeKernels();
  const checks: Check[] = [];
  for (const name of CONFIGS) {
    const config = fileURLToPath(new URL(`experiments/${name}.yaml`, PACKAGE_ROOT));
    const { plan } = await loadExperiment(config);
    const out = join(folder, plan.name);
    await runExperiment(plan, { out, signal });
    checks.push(...(await checkExpectations(openResults(out))));
  }
  const status = reportChecks(checks);
  print(kernels);
  return status;
}

/** A folder that is removed when the process exits, even after an interruption. */
function temporaryFolder(): string {
  try {
    const folder = mkdtempSync(join(tmpdir(), "lifelab-verify-"));
    process.once("exit", () => rmSync(folder, { recursive: true, force: true, maxRetries: 3 }));
    return folder;
  } catch (error) {
    const { message } = error as Error;
    throw new InputError(`no temporary folder can be made (${message}). Set TMPDIR to another.`);
  }
}
