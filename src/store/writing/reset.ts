// Removing a folder's results, for --force. The user's files stay, and so do tables that were changed.
import { join } from "node:path";
import { removeAllDerivedFiles } from "../derived-files.js";
import { MANIFEST_FILE } from "../files/checksums.js";
import { clearWorkFolder } from "../files/lock.js";
import { WORK_FOLDER } from "../files/output-file.js";
import { type RunningManifest, writeManifest } from "../manifest.js";
import { filesOfManifest } from "../migrations/manifests.js";
import {
  keepChangedTables,
  ownFilesIn,
  remove,
  removeFolderIfEmpty,
  type Warn,
} from "../own-files.js";
import { EXTENSION_FOLDER } from "./swap.js";

/**
 * Makes the folder an unfinished one without any runs. The steps are ordered for a crash between
 * any two. The old checkpoint goes before the new manifest is written, or it would be resumed. So
 * do the tables that the new manifest does not list, or they would later pass for the user's.
 */
export async function resetFolder(
  dir: string,
  manifest: RunningManifest,
  warn: Warn,
  signal?: AbortSignal,
): Promise<void> {
  const [old, listed] = [ownFilesIn(dir), filesOfManifest(manifest)];
  await keepChangedTables(dir, old, warn, signal);
  clearWorkFolder(dir);
  remove(join(dir, EXTENSION_FOLDER), true);
  removeAllDerivedFiles(dir);
  for (const name of old) if (!listed.includes(name)) remove(join(dir, name));
  await writeManifest(dir, manifest);
  for (const name of old) remove(join(dir, name));
}

/** Removes a shard's results, and its folder if nothing else is in it. */
export async function removeShard(dir: string, warn: Warn): Promise<void> {
  const old = ownFilesIn(dir);
  await keepChangedTables(dir, old, warn);
  for (const name of [WORK_FOLDER, EXTENSION_FOLDER, ...old, MANIFEST_FILE]) {
    remove(join(dir, name), true);
  }
  removeFolderIfEmpty(dir);
}
