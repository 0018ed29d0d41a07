// Whether an experiment may write to a folder, and what it finds there.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../core/support/input-error.js";
import { writing } from "../core/support/write-error.js";
import { enlargement } from "../experiment/enlargement.js";
import { describeDifference, labelsOf } from "../experiment/identity.js";
import type { Plan } from "../experiment/plan.js";
import { saveFile, WORK_FOLDER } from "./disk.js";
import { verifyFiles } from "./files.js";
import { checkAgainstTables } from "./format-1/check.js";
import { FolderLock } from "./lock.js";
import {
  type CompleteManifest,
  isFirstFormat,
  MANIFEST_FILE,
  type Manifest,
  manifestText,
  newManifest,
  type RunningManifest,
  readManifest,
  relabelled,
  versionWarning,
} from "./manifest.js";
import { bearsOurMark, checkNoClash, clearWork, namesIn } from "./own-files.js";
import type { Shard } from "./shards.js";
import { filesOf } from "./tables/file-names.js";

export interface Request {
  readonly dir: string;
  readonly plan: Plan;
  readonly shard: Shard | null;
  readonly force: boolean;
  readonly extend?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onWarning?: ((warning: string) => void) | undefined;
}

export type Claim =
  | { readonly state: "complete"; readonly manifest: CompleteManifest }
  | {
      readonly state: "new" | "unfinished";
      readonly manifest: RunningManifest;
      readonly lock: FolderLock;
    }
  | {
      /** It holds a smaller experiment, or this one in an earlier format. */
      readonly state: "outgrown";
      readonly base: Manifest;
      readonly manifest: RunningManifest;
      readonly lock: FolderLock;
    };

/** What systems leave in a folder that its user takes for empty. */
const LITTER = new Set([WORK_FOLDER, ".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"]);

/** Refuses a folder that is not the experiment's own, and locks one that has work to do. */
export async function claimFolder(request: Request): Promise<Claim> {
  const { dir, plan, shard, signal } = request;
  const stamp = stampOf(dir);
  let found = inspectFolder(request);
  const warning = found && versionWarning(dir, found);
  if (warning) request.onWarning?.(warning);
  if (found?.status === "complete" && !isOutgrown(found, request)) return reuse(request, found);

  const lock = await FolderLock.take(dir, signal);
  try {
    // Another process may have come and gone in between.
    if (stampOf(dir) !== stamp) found = inspectFolder(request);
    if (!found) return { state: "new", manifest: newManifest(plan, shard), lock };
    if (isOutgrown(found, request)) {
      checkNoClash(dir, filesOf(plan, shard !== null));
      const manifest = { ...newManifest(plan, shard), timings: { started: found.timings.started } };
      return { state: "outgrown", base: found, manifest, lock };
    }
    if (found.status === "running") {
      return { state: "unfinished", manifest: relabelled(found, plan), lock };
    }
  } catch (error) {
    lock.release();
    throw error;
  }
  lock.release();
  return reuse(request, found);
}

/** A finished folder of format 1 stays as it is, unless an extension would add growth.csv. */
function isOutgrown(found: Manifest, { plan, extend }: Request): boolean {
  if (extend && describeDifference(found.experiment, plan)) return true;
  return isFirstFormat(found) && (found.status === "running" || (extend === true && plan.census));
}

function stampOf(dir: string): string {
  const path = join(dir, MANIFEST_FILE);
  const stats = existsSync(path) ? statSync(path) : null;
  return `${stats?.ino} ${stats?.mtimeMs}`;
}

/** The manifest of the experiment, or of one that it extends; null if it is to start afresh. */
export function inspectFolder({ dir, plan, shard, force, extend }: Request): Manifest | null {
  if (!existsSync(dir)) return null;
  if (!statSync(dir).isDirectory()) {
    throw new InputError(`${dir} is a file, not a folder. Choose another --out.`);
  }
  const names = writing(dir, () => namesIn(dir)).filter((name) => !LITTER.has(name));
  if (force) {
    checkNoClash(dir, [MANIFEST_FILE, ...filesOf(plan, shard !== null)]);
    return null;
  }
  const found = readManifest(dir);
  if (!found) {
    if (names.length === 0) return null;
    const effect = bearsOurMark(dir) ? "replace the tables there" : "write beside what is there";
    throw new InputError(
      `${dir} is not empty and not a result folder: it holds ${names[0]} and no ${MANIFEST_FILE}. ` +
        `Choose another --out, or add --force to ${effect}.`,
    );
  }
  checkAgainstTables(dir, found);
  const difference = describeDifference(found.experiment, plan);
  if (difference) {
    const larger = shard || found.shard ? null : enlargement(found.experiment, plan);
    const loss = larger && "loss" in larger ? larger.loss : null;
    if (extend && loss) throw heldByAnother(dir, `results that --extend would lose: ${loss}`);
    const advice = larger && !loss ? "Add --extend to keep its work, choose" : "Choose";
    if (!extend || !larger) {
      throw heldByAnother(dir, `a different experiment: ${difference}`, advice);
    }
  }
  if (shardName(found.shard) !== shardName(shard)) {
    throw heldByAnother(
      dir,
      `${shardName(found.shard)} of this experiment, not ${shardName(shard)}`,
    );
  }
  return found;
}

function shardName(shard: Shard | null): string {
  return shard ? `shard ${shard.index}/${shard.count}` : "the whole";
}

function heldByAnother(dir: string, what: string, advice = "Choose"): InputError {
  return new InputError(
    `${dir} holds ${what}. ${advice} another --out, or add --force to start over.`,
  );
}

async function reuse({ dir, plan, signal }: Request, found: CompleteManifest): Promise<Claim> {
  await verifyFiles(dir, found.files, "whole", signal);
  const manifest = relabelled(found, plan);
  const isRenamed = !isDeepStrictEqual(labelsOf(found.experiment), labelsOf(manifest.experiment));
  // A process killed in its last moment leaves its checkpoint beside a complete manifest.
  if (isRenamed || existsSync(join(dir, WORK_FOLDER))) {
    await tidy(dir, manifest, signal).catch((error: NodeJS.ErrnoException) => {
      // Results on a read-only disk can still be checked against new expectations.
      const { code } = (error.cause ?? {}) as NodeJS.ErrnoException;
      if (code !== "EACCES" && code !== "EROFS") throw error;
    });
  }
  return { state: "complete", manifest };
}

async function tidy(dir: string, manifest: CompleteManifest, signal?: AbortSignal): Promise<void> {
  const lock = await FolderLock.take(dir, signal);
  try {
    await saveFile(dir, MANIFEST_FILE, manifestText(manifest));
    lock.removeDeadLocks();
    clearWork(dir);
  } finally {
    lock.release();
  }
}
