// Getting a folder ready for an experiment's runs: a new folder, one to resume, or one to extend.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { describeDifference, labelsOf } from "../../experiment/identity.js";
import type { Plan } from "../../experiment/plan.js";
import { MANIFEST_FILE } from "../files/checksums.js";
import { clearWorkFolder, FolderLock, withLock } from "../files/lock.js";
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
import { checkNamesAreFree, type Warn } from "../own-files.js";
import { type SavedFolder, savedFolder } from "../saved.js";
import { restoreTable, verifyFolder } from "../summaries.js";
import { beginExtension } from "./extension.js";
import { type FolderRequest, inspectFolder } from "./inspect.js";
import { resetFolder } from "./reset.js";
import { ResultWriter } from "./writer.js";

export interface Complete {
  readonly manifest: CompleteManifest;
  /** Whether the folder was complete already, so that nothing was computed. */
  readonly reused: boolean;
}

export interface Begun {
  /** It holds the folder's lock until it is closed. */
  readonly writer: ResultWriter;
  /** Results whose conditions may be copied instead of run, with the most recent first. */
  readonly earlier: readonly SavedFolder[];
}

interface Locked {
  readonly found: Manifest | null;
  readonly lock: FolderLock;
}

/**
 * Opens a folder for writing, unless it holds the finished experiment. With `restart`, the runs of an
 * unfinished folder are dropped. A folder that is refused stays as it was.
 */
export async function beginResults(
  request: FolderRequest,
  { restart = false } = {},
): Promise<Complete | Begun> {
  const opened = await lockUnlessComplete(request);
  if (!("lock" in opened)) return opened;
  const { found, lock } = opened;
  try {
    const begun = await begin(request, restart ? null : found, lock);
    if (!("writer" in begun)) lock.release();
    return begun;
  } catch (error) {
    lock.release();
    throw error;
  }
}

/**
 * Makes the folder this experiment's without writing any table, for shards that are merged into it
 * later. `beforeReset` is called before any results are replaced, and may refuse by throwing.
 */
export async function reserveFolder(
  request: FolderRequest,
  beforeReset: () => Promise<void>,
): Promise<Complete | null> {
  const opened = await lockUnlessComplete(request);
  if (!("lock" in opened)) return opened;
  try {
    if (!opened.found) {
      await beforeReset();
      await resetFolder(request.dir, newManifest(request.plan, request.shard), warnerOf(request));
    }
    return null;
  } finally {
    opened.lock.release();
  }
}

async function begin(
  request: FolderRequest,
  found: Manifest | null,
  lock: FolderLock,
): Promise<Complete | Begun> {
  const { dir, plan, shard, signal } = request;
  const warn = warnerOf(request);
  const saved = found && savedFolder(dir, found);
  if (!saved) {
    const manifest = newManifest(plan, shard);
    if (found) checkNamesAreFree(dir, filesOfManifest(manifest));
    await resetFolder(dir, manifest, warn, signal);
    return { writer: await ResultWriter.open({ dir, manifest, lock, signal }), earlier: [] };
  }
  if (needsNewTables(found, request)) return beginExtension(request, found, lock, warn);
  for (const table of await verifyFolder(saved, signal)) await restoreTable(saved, table, warn);
  const manifest = withLabelsOf(found, plan);
  return { writer: await ResultWriter.open({ dir, manifest, lock, saved, signal }), earlier: [] };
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

/** A finished folder needs no lock, so that many processes can check its expectations at once. */
async function lockUnlessComplete(request: FolderRequest): Promise<Complete | Locked> {
  const { dir, signal } = request;
  const stamp = manifestStamp(dir);
  const found = inspectFolder(request);
  const isComplete = found?.status === "complete" && !needsNewTables(found, request);
  if (isComplete) {
    warnOfVersion(request, found, true);
    return { manifest: await reuseComplete(request, found, stamp), reused: true };
  }
  const lock = await FolderLock.take(dir, signal);
  if (manifestStamp(dir) === stamp) {
    if (found) warnOfVersion(request, found, false);
    return { found, lock };
  }
  // Another process wrote the folder between the inspection and the lock.
  lock.release();
  return lockUnlessComplete(request);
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
      for (const table of changed) await restoreTable(saved, table, warnerOf(request));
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

function warnerOf({ onWarning }: FolderRequest): Warn {
  return onWarning ?? (() => {});
}
