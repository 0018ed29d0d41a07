// Writing an experiment's runs into a folder: a new one, one to resume, or one to extend.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { describeDifference, labelsOf } from "../../experiment/identity.js";
import type { Plan } from "../../experiment/plan.js";
import { MANIFEST_FILE } from "../files/checksums.js";
import { clearWorkFolder, type FolderLock, withLock } from "../files/lock.js";
import { WORK_FOLDER } from "../files/output-file.js";
import {
  type CompleteManifest,
  type Manifest,
  newManifest,
  versionWarning,
  withLabelsOf,
  writeManifest,
} from "../manifest.js";
import { isOldFormat } from "../migrations/index.js";
import { filesOfManifest, lacksImports } from "../migrations/manifests.js";
import { checkNamesAreFree } from "../own-files.js";
import { savedFolder } from "../saved.js";
import { restoreTable, verifyFolder } from "../summaries.js";
import { writeExtension } from "./extension.js";
import { type FolderRequest, inspectFolder } from "./inspect.js";
import { resetFolder } from "./reset.js";
import { type Fill, ResultWriter } from "./writer.js";

export interface FinishedRun {
  readonly dir: string;
  readonly manifest: CompleteManifest;
  /** Whether the folder was complete already, so that nothing was computed. */
  readonly reused: boolean;
}

/**
 * Locks the folder, has `fill` append the runs that it lacks, and marks it complete. With `restart`,
 * the runs of an unfinished folder are dropped. A folder that is refused stays as it was.
 */
export function writeResults(
  request: FolderRequest,
  fill: Fill,
  { restart = false } = {},
): Promise<FinishedRun> {
  return unlessComplete(request, async (found, lock) => {
    const manifest = await write(request, restart ? null : found, lock, fill);
    return { dir: request.dir, manifest, reused: false };
  });
}

/**
 * Makes the folder this experiment's without writing any table, for shards that are merged into it
 * later. `beforeReset` is called before any results are replaced, and may refuse by throwing.
 */
export function reserveFolder(
  request: FolderRequest,
  beforeReset: () => Promise<void>,
): Promise<FinishedRun | null> {
  return unlessComplete(request, async (found) => {
    if (found) return null;
    await beforeReset();
    await resetFolder(request.dir, newManifest(request.plan, request.shard), request.onWarning);
    return null;
  });
}

async function write(
  request: FolderRequest,
  found: Manifest | null,
  lock: FolderLock,
  fill: Fill,
): Promise<CompleteManifest> {
  const { dir, plan, shard, signal, onWarning } = request;
  const saved = found && savedFolder(dir, found);
  if (!saved) {
    const manifest = newManifest(plan, shard);
    if (found) checkNamesAreFree(dir, filesOfManifest(manifest));
    await resetFolder(dir, manifest, onWarning, signal);
    return ResultWriter.write({ dir, manifest, lock, signal }, (writer) => fill(writer, []));
  }
  if (needsNewTables(found, request)) return writeExtension(request, found, lock, fill);
  for (const table of await verifyFolder(saved, signal))
    await restoreTable(saved, table, onWarning);
  const manifest = withLabelsOf(found, plan);
  return ResultWriter.write({ dir, manifest, lock, saved, signal }, (writer) => fill(writer, []));
}

/** A folder that was merged from shards of format 2 lacks the record of imports too. */
function isOutdated(found: Manifest, plan: Plan): boolean {
  return isOldFormat(found.format_version) || lacksImports(found.experiment, plan);
}

/** Rows are never added to outdated tables. A finished folder is migrated only on request. */
function needsNewTables(found: Manifest, { plan, extend }: FolderRequest): boolean {
  if (isOutdated(found, plan)) return found.status === "running" || extend === true;
  return extend === true && describeDifference(found.experiment, plan) !== null;
}

/**
 * Does `work` under the folder's lock, unless the folder holds the finished experiment. That needs no
 * lock, so that many processes can check its expectations at once.
 */
async function unlessComplete<T>(
  request: FolderRequest,
  work: (found: Manifest | null, lock: FolderLock) => Promise<T>,
): Promise<T | FinishedRun> {
  const { dir, signal } = request;
  const stamp = manifestStamp(dir);
  const found = inspectFolder(request);
  if (found?.status === "complete" && !needsNewTables(found, request)) {
    warnOfVersion(request, found, true);
    return { dir, manifest: await reuseComplete(request, found, stamp), reused: true };
  }
  const done = await withLock(dir, signal, async (lock) => {
    // Another process may have written the folder between the inspection and the lock.
    if (manifestStamp(dir) !== stamp) return null;
    if (found) warnOfVersion(request, found, false);
    return { result: await work(found, lock) };
  });
  return done ? done.result : unlessComplete(request, work);
}

function warnOfVersion({ dir, onWarning }: FolderRequest, found: Manifest, stays: boolean): void {
  const warning = versionWarning(dir, found);
  const advice =
    stays && isOldFormat(found.format_version) && !found.shard
      ? " Its tables stay as they are, and lifelab computes the current figures from them. " +
        "To write those into the tables, run it with --extend."
      : "";
  if (warning) onWarning?.(warning + advice);
}

/** Changes whenever the manifest is replaced. */
function manifestStamp(dir: string): string {
  const path = join(dir, MANIFEST_FILE);
  const stats = existsSync(path) ? statSync(path) : null;
  return `${stats?.ino} ${stats?.mtimeMs}`;
}

/** Verifies a finished folder. Restores its changed summaries and records new labels, if it can. */
async function reuseComplete(
  request: FolderRequest,
  found: CompleteManifest,
  stamp: string,
): Promise<CompleteManifest> {
  const { dir, plan, signal } = request;
  const saved = savedFolder(dir, found)!;
  const changed = await verifyFolder(saved, signal);
  const manifest = withLabelsOf(found, plan);
  const hasNewLabels = !isDeepStrictEqual(labelsOf(found.experiment), labelsOf(plan));
  // A process that was killed just after it finished leaves its work folder behind.
  const needsWrite = changed.length > 0 || hasNewLabels || existsSync(join(dir, WORK_FOLDER));
  if (!needsWrite || isOutdated(found, plan)) return manifest;
  try {
    await withLock(dir, signal, async () => {
      if (manifestStamp(dir) !== stamp) return;
      for (const table of changed) await restoreTable(saved, table, request.onWarning);
      await writeManifest(dir, manifest);
      clearWorkFolder(dir);
    });
  } catch (error) {
    // Results on a read-only disk can still be printed, and checked against new expectations.
    const { code } = ((error as Error).cause ?? {}) as NodeJS.ErrnoException;
    if (code !== "EACCES" && code !== "EROFS") throw error;
  }
  return manifest;
}
