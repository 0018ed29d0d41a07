// Turns a folder into that of a larger experiment, or of a later format. See results/swap.ts.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/support/input-error.js";
import { typedPath } from "../core/support/shell.js";
import { writing } from "../core/support/write-error.js";
import { describeDifference } from "../experiment/identity.js";
import { CHECKPOINT_FILE } from "../store/checkpoint.js";
import { WORK_FOLDER } from "../store/disk.js";
import { makeFolders } from "../store/files/folders.js";
import { DamagedFileError, verifyFiles } from "../store/files.js";
import {
  type CompleteManifest,
  MANIFEST_FILE,
  type Manifest,
  type RunningManifest,
  readManifest,
  relabelled,
} from "../store/manifest.js";
import { commitExtension, EXTENSION_FOLDER } from "../store/swap.js";
import { ResultWriter } from "../store/writer.js";
import { planReuse, type ReusedPiece, reuseText } from "./reuse.js";
import type { RunSequence } from "./run-sequence.js";
import { SLURM_FOLDER } from "./slurm/jobs.js";

export interface Extension {
  readonly dir: string;
  readonly base: Manifest;
  readonly manifest: RunningManifest;
  readonly sequence: RunSequence;
  readonly signal: AbortSignal | undefined;
  readonly onNotice: ((notice: string) => void) | undefined;
}

/** `fill` does the runs that are not reused, and completes the folder. The caller holds the lock. */
export async function extendFolder(
  { dir, base, manifest, sequence, signal, onNotice }: Extension,
  fill: (writer: ResultWriter, pieces: readonly ReusedPiece[]) => Promise<CompleteManifest>,
): Promise<CompleteManifest> {
  const plan = manifest.experiment;
  const staging = join(dir, EXTENSION_FOLDER);
  const begun = await sparingBase(staging, async () => begunExtension(dir, base, manifest));
  if (begun?.status === "complete") {
    await sparingBase(staging, () => verifyFiles(staging, begun.files, "whole", signal));
    commitExtension(dir);
    return { ...begun, experiment: plan };
  }
  const reuse = await planReuse(dir, base, sequence, signal);
  if (describeDifference(base.experiment, plan)) onNotice?.(reuseText(dir, reuse, sequence.size));
  writing(staging, () => makeFolders(join(staging, WORK_FOLDER)));
  const isCredited = begun !== null && existsSync(join(staging, CHECKPOINT_FILE));
  const writer = begun
    ? await sparingBase(staging, () =>
        ResultWriter.resume(staging, relabelled(begun, plan), signal),
      )
    : await ResultWriter.start(staging, manifest);
  if (!isCredited) writer.credit(reuse.seconds);
  const complete = await fill(writer, reuse.pieces);
  commitExtension(dir);
  return complete;
}

/** The usual advice for a damaged file, --force, would take the sound old results with it. */
async function sparingBase<T>(staging: string, read: () => Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof DamagedFileError)) throw error;
    throw new InputError(
      `${error.path} is damaged: ${error.damage}. The earlier results are not affected: delete ` +
        `${staging}, and run the same command again.`,
    );
  }
}

function begunExtension(dir: string, base: Manifest, { experiment }: Manifest): Manifest | null {
  if (base.status === "running" && existsSync(join(dir, SLURM_FOLDER))) {
    throw new InputError(
      `${dir} was submitted to a cluster, and is unfinished. Let it finish first.`,
    );
  }
  const staging = join(dir, EXTENSION_FOLDER);
  const begun = readManifest(staging);
  const difference = begun && describeDifference(begun.experiment, experiment);
  if (!difference) return begun;
  throw new InputError(
    `${dir} is partway through another extension: ${difference}. Finish that one first, with ` +
      `lifelab run ${typedPath(join(staging, MANIFEST_FILE))} --out ${typedPath(dir)} --extend, ` +
      `or give it up by deleting ${staging}.`,
  );
}
