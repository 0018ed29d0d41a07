// Writing the new tables of an extension or a migration. swap.ts puts them in place.
import { join } from "node:path";
import { InputError } from "../../core/support/input-error.js";
import { typedPath } from "../../core/support/paths.js";
import { describeDifference } from "../../experiment/identity.js";
import { changedFileError, DamagedFileError, MANIFEST_FILE } from "../files/checksums.js";
import { makeFolders } from "../files/folders.js";
import type { FolderLock } from "../files/lock.js";
import { saving, WORK_FOLDER } from "../files/output-file.js";
import {
  type CompleteManifest,
  type Manifest,
  newManifest,
  readManifest,
  withLabelsOf,
} from "../manifest.js";
import { isOldFormat } from "../migrations/index.js";
import { filesOfManifest } from "../migrations/manifests.js";
import { checkNamesAreFree } from "../own-files.js";
import { type SavedFolder, savedFolder } from "../saved.js";
import { verifyFolder } from "../summaries.js";
import type { FolderRequest } from "./inspect.js";
import { resetFolder } from "./reset.js";
import { commitExtension, EXTENSION_FOLDER } from "./swap.js";
import { type Fill, ResultWriter } from "./writer.js";

/** `base` is the folder's manifest. The folder must be finished, or have a checkpoint. */
export async function writeExtension(
  request: FolderRequest,
  base: Manifest,
  lock: FolderLock,
  fill: Fill,
): Promise<CompleteManifest> {
  const { plan, shard, signal, onWarning } = request;
  const manifest = { ...newManifest(plan, shard), timings: { started: base.timings.started } };
  checkNamesAreFree(request.dir, filesOfManifest(manifest));
  const earlier = [savedFolder(request.dir, base)!];
  let begun = await readExtension(request.dir, request);
  // An extension that an older release began gets an extension of its own, which migrates it.
  if (begun && isOldFormat(begun.saved.format)) {
    earlier.unshift(begun.saved);
    begun = await readExtension(begun.saved.dir, request);
  }
  let finished = begun?.manifest;
  if (finished?.status !== "complete") {
    for (const folder of earlier) await verifyFolder(folder, signal);
    const dir = join(earlier[0]!.dir, EXTENSION_FOLDER);
    if (!begun) {
      saving(dir, () => makeFolders(join(dir, WORK_FOLDER)));
      await resetFolder(dir, manifest, onWarning);
    }
    const options = { dir, manifest, lock, saved: begun?.saved, signal };
    finished = await ResultWriter.write(options, (writer) => {
      if (!begun) writer.addSeconds(earlier[0]!.seconds);
      return fill(writer, earlier);
    });
  }
  for (const { dir } of earlier) await commitExtension(dir, onWarning, signal);
  return withLabelsOf(finished, plan);
}

/** The extension that was begun in `parent`, verified. Null if there is none that has saved runs. */
async function readExtension(
  parent: string,
  request: FolderRequest,
): Promise<{ manifest: Manifest; saved: SavedFolder } | null> {
  const dir = join(parent, EXTENSION_FOLDER);
  try {
    const manifest = readManifest(dir, request.plan);
    const difference = manifest && describeDifference(manifest.experiment, request.plan);
    if (difference) {
      throw new InputError(
        `${request.dir} is partway through another extension: ${difference}. Finish that one first, with ` +
          `lifelab run ${typedPath(join(dir, MANIFEST_FILE))} --out ${typedPath(request.dir)} --extend, ` +
          `or give it up by deleting ${dir}.`,
      );
    }
    const saved = manifest && savedFolder(dir, manifest);
    if (!saved) return null;
    const [changed] = await verifyFolder(saved, request.signal);
    // An older extension is only copied from, so its summaries do not matter.
    if (changed && !isOldFormat(saved.format)) throw changedFileError(join(dir, `${changed}.csv`));
    return { manifest, saved };
  } catch (error) {
    if (!(error instanceof DamagedFileError)) throw error;
    // The usual advice, --force, would also remove the old results, which are sound.
    throw new InputError(
      `${error.path} is damaged: ${error.damage}. The earlier results are not affected: delete ` +
        `${dir}, and run the same command again.`,
    );
  }
}
