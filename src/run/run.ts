import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/support/input-error.js";
import { checkKernelChoice } from "../engines/kernel-choice.js";
import { describeDifference } from "../experiment/identity.js";
import type { Plan } from "../experiment/plan.js";
import { withRelativeScripts } from "../experiment/scripts.js";
import {
  type FinishedRun,
  inspectFolder,
  MOST_SHARDS,
  readManifest,
  type Shard,
  savedFolder,
  verifyFolder,
  writeResults,
} from "../store/index.js";
import { defaultWorkers, workersThatFit } from "./pool/worker-count.js";
import { planReuse, reuseText } from "./reuse.js";
import { RunSequence } from "./run-sequence.js";
import { type Progress, Session } from "./session.js";
import { SLURM_FOLDER } from "./slurm/jobs.js";

export type { FinishedRun, Progress };

export interface FolderOptions {
  /** The result folder. */
  readonly out: string;
  /** Start over, replacing lifelab's own files. */
  readonly force?: boolean | undefined;
  /** Stops the work. What is finished is saved, and the promise rejects with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
  /** Called once before any work, and then several times a second. */
  readonly onProgress?: ((progress: Progress) => void) | undefined;
  readonly onWarning?: ((warning: string) => void) | undefined;
}

export interface RunOptions extends FolderOptions {
  /** Threads; by default one for each core. */
  readonly workers?: number | undefined;
  readonly shard?: Shard | null | undefined;
  /** Turn the folder of a smaller experiment into this one's. */
  readonly extend?: boolean | undefined;
  /** Called before the work, with a sentence on what an extension reuses. */
  readonly onNotice?: ((notice: string) => void) | undefined;
}

/** Runs an experiment into a folder, or resumes it there. */
export async function runExperiment(plan: Plan, options: RunOptions): Promise<FinishedRun> {
  const { out: dir, workers = defaultWorkers(), force = false, shard = null, extend } = options;
  const { signal, onProgress, onWarning, onNotice } = options;
  checkOptions(workers, options);
  checkKernelChoice();
  signal?.throwIfAborted();
  if (extend) checkNotOnCluster(dir, plan);
  const request = { dir, plan: withRelativeScripts(plan, dir), shard, force, extend };
  return writeResults({ ...request, signal, onWarning }, async (writer, earlier) => {
    const sequence = new RunSequence(plan, shard);
    const reuse = await planReuse(earlier, sequence, signal);
    if (earlier.length > 0 && (extend || reuse.redone.size > 0)) {
      onNotice?.(reuseText(dir, reuse, sequence.size));
    }
    const session = new Session(sequence, writer, reuse.reused);
    await session.run({ workers: workersThatFit(workers), signal, onProgress });
  });
}

/** A cluster's jobs run from the folder's manifest, so it must not change before they are merged. */
function checkNotOnCluster(dir: string, plan: Plan): void {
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

export function checkOptions(workers: number, { shard, force, extend }: RunOptions): void {
  if (extend && force) {
    throw new InputError("--extend keeps a folder's work, and --force starts over. Give only one.");
  }
  if (extend && shard) {
    throw new InputError("--extend needs a whole folder, not a shard. Merge first, then extend.");
  }
  const isCount = (value: number, most: number): boolean =>
    Number.isInteger(value) && value >= 1 && value <= most;
  if (!isCount(workers, Number.POSITIVE_INFINITY)) {
    throw new InputError(`workers must be a whole number from 1, not ${workers}.`);
  }
  if (shard && !(isCount(shard.count, MOST_SHARDS) && isCount(shard.index, shard.count))) {
    throw new InputError(
      `there is no shard ${shard.index}/${shard.count}: I/N needs 1 <= I <= N <= ${MOST_SHARDS}.`,
    );
  }
}
