// Which files in a folder are lifelab's. Users keep notes and charts of their own beside the
// results, so a file is removed only if lifelab is known to have written it.
import { closeSync, existsSync, openSync, readdirSync, readSync, rmdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/support/input-error.js";
import { orElse } from "../core/support/or-else.js";
import { writing } from "../core/support/write-error.js";
import { COLUMNS } from "../experiment/columns.js";
import { CHECKPOINT_FILE } from "./checkpoint.js";
import { WORK_FOLDER } from "./disk.js";
import { LOCK_NAME } from "./lock.js";
import { MANIFEST_FILE, namesOf, readManifest } from "./manifest.js";
import { EXTENSION_FOLDER } from "./swap.js";
import { FILE_NAMES, type FileName, TOTALS_FILE, tableOf } from "./tables/file-names.js";

function opening(path: string): string {
  try {
    const descriptor = openSync(path, "r");
    try {
      const bytes = Buffer.alloc(4096);
      return bytes.toString("utf8", 0, readSync(descriptor, bytes));
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return "";
  }
}

/**
 * Whether lifelab wrote here, even if the manifest is now damaged or gone. A runs.csv alone shows
 * nothing: it may be a copy, or the output of `find`.
 */
export function bearsOurMark(dir: string): boolean {
  const head = opening(join(dir, MANIFEST_FILE));
  if (/"lifelab_version"|^\{\s*"format_version": \d+,\s*"status"/.test(head)) return true;
  const hasCompany =
    isOurFile(dir, "summary.csv") ||
    isOurFile(dir, TOTALS_FILE) ||
    existsSync(join(dir, CHECKPOINT_FILE));
  return hasCompany && isOurFile(dir, "runs.csv");
}

/** Removes the checkpoint, the spool and drafts, and leaves the locks. */
export function clearWork(dir: string): void {
  const folder = join(dir, WORK_FOLDER);
  for (const name of namesIn(folder)) {
    if (!LOCK_NAME.test(name)) remove(join(folder, name));
  }
}

/** Whether lifelab wrote the table or totals of this name, in a folder that bears its mark. */
function isOurFile(dir: string, name: FileName): boolean {
  const table = tableOf(name);
  return opening(join(dir, name)).startsWith(table ? COLUMNS[table].join(",") : '{"condition":');
}

/** The tables and totals that lifelab is known to have written here, changed since or not. */
export function ownFilesIn(dir: string): FileName[] {
  if (!bearsOurMark(dir)) return [];
  const manifest = orElse(null, () => readManifest(dir));
  const listed = manifest ? namesOf(manifest) : [];
  // A manifest that can no longer be read may still name them.
  const head = opening(join(dir, MANIFEST_FILE));
  return FILE_NAMES.filter(
    (name) => listed.includes(name) || head.includes(`"${name}": `) || isOurFile(dir, name),
  );
}

/** Refuses to write over a file of the user's that has the name of one of lifelab's. */
export function checkNoClash(dir: string, names: readonly string[]): void {
  const ours: string[] = bearsOurMark(dir) ? [MANIFEST_FILE, ...ownFilesIn(dir)] : [];
  const present = namesIn(dir);
  const clash = names.find((name) => present.includes(name) && !ours.includes(name));
  if (clash === undefined) return;
  throw new InputError(
    `${join(dir, clash)} is not lifelab's, and lifelab replaces only its own files. ` +
      "Move it, or choose another --out.",
  );
}

/** Empties a shard's folder of all that lifelab wrote there. */
export function removeShard(dir: string): void {
  const ours = ownFilesIn(dir);
  clearWork(dir);
  for (const name of ours) remove(join(dir, name));
  for (const name of [MANIFEST_FILE, WORK_FOLDER, EXTENSION_FOLDER]) remove(join(dir, name), true);
  if (namesIn(dir).length === 0) writing(dir, () => rmdirSync(dir));
}

export function namesIn(folder: string): string[] {
  return existsSync(`${folder}/.`) ? readdirSync(folder) : [];
}

export function remove(path: string, recursive = false): void {
  writing(path, () => rmSync(path, { force: true, recursive }));
}
