// What --extend adds to a run: a check beforehand, and a preview for --dry-run.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/support/input-error.js";
import { describeDifference } from "../experiment/identity.js";
import type { Plan } from "../experiment/plan.js";
import { inspectFolder, readManifest, savedFolder, verifyFolder } from "../store/index.js";
import { planReuse, reuseText } from "./reuse.js";
import { RunSequence } from "./run-sequence.js";
import { SLURM_FOLDER } from "./slurm/jobs.js";

/** A cluster's jobs run from the folder's manifest, so it must not change before they are merged. */
export function checkNotOnCluster(dir: string, plan: Plan): void {
  const found = existsSync(join(dir, SLURM_FOLDER)) ? readManifest(dir, plan) : null;
  if (found?.status !== "running" || !describeDifference(found.experiment, plan)) return;
  throw new InputError(
    `${dir} was submitted to a cluster, and is unfinished. Let it finish first.`,
  );
}

/** Says what an extension would reuse, and changes nothing. Null if the folder holds no results. */
export async function previewExtension(
  dir: string,
  plan: Plan,
  signal?: AbortSignal,
): Promise<string | null> {
  const found = inspectFolder({ dir, plan, shard: null, force: false, extend: true });
  if (!found) return null;
  const saved = savedFolder(dir, found);
  if (saved) await verifyFolder(saved, signal);
  const sequence = new RunSequence(plan, null);
  return reuseText(dir, await planReuse(saved ? [saved] : [], sequence, signal), sequence.size);
}
