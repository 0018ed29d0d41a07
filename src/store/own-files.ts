// Users keep their own files beside the results, and edit lifelab's. So a file is removed or
// replaced only if it is known to be as lifelab wrote it. Any other is kept under a new name.
//
// A name is always looked up on disk, never compared with a listing of the folder. Where the file
// system ignores case, that finds a user's Summary.csv as well.
import { existsSync, lstatSync, readdirSync, rmdirSync, rmSync } from "node:fs";
import { extname, join } from "node:path";
import { InputError } from "../core/support/input-error.js";
import { orElse } from "../core/support/or-else.js";
import { COLUMNS, type Table } from "../experiment/columns.js";
import { MANIFEST_FILE } from "./files/checksums.js";
import { headerOf, saving } from "./files/output-file.js";
import { renameSync } from "./files/replace-file.js";
import { startOfFile } from "./files/slices.js";
import { type Manifest, readManifest } from "./manifest.js";
import { filesOfManifest } from "./migrations/manifests.js";
import { isUnchanged, savedFolder } from "./saved.js";
import { FILE_NAMES, type FileName, TOTALS_FILE, tableOf } from "./tables/file-names.js";
import { CHECKPOINT_FILE } from "./writing/checkpoint.js";

export type Warn = ((message: string) => void) | undefined;

/**
 * Whether lifelab wrote results here, even if the manifest is now damaged or gone. A runs.csv alone
 * does not show that, since it may be a copy or the output of `find`.
 */
export function isResultFolder(dir: string): boolean {
  const start = (name: string): string => startOfFile(join(dir, name));
  if (/"lifelab_version"|^\{\s*"format_version": \d+,\s*"status"/.test(start(MANIFEST_FILE))) {
    return true;
  }
  const hasHeader = (table: Table): boolean =>
    start(`${table}.csv`).startsWith(COLUMNS[table].join());
  return (
    hasHeader("runs") &&
    (hasHeader("summary") ||
      start(TOTALS_FILE).startsWith('{"condition":') ||
      existsSync(join(dir, CHECKPOINT_FILE)))
  );
}

/** The names that lifelab's results have in a folder. Without a readable manifest, any may be. */
export function ownFilesIn(dir: string): readonly FileName[] {
  if (!isResultFolder(dir)) return [];
  const manifest = orElse(null, () => readManifest(dir));
  return manifest ? filesOfManifest(manifest) : FILE_NAMES;
}

/** Refuses to go on if a file of the user's has one of the names that lifelab is about to write. */
export function checkNamesAreFree(dir: string, names: readonly string[]): void {
  const own: string[] = isResultFolder(dir) ? [MANIFEST_FILE, ...ownFilesIn(dir)] : [];
  const taken = names.find((name) => !own.includes(name) && exists(join(dir, name)));
  if (taken === undefined) return;
  throw new InputError(
    `${join(dir, taken)} is not lifelab's, and lifelab replaces only its own files. ` +
      "Move it, or choose another --out.",
  );
}

/** Before these tables are replaced, renames each that is not known to be as lifelab wrote it. */
export async function keepChangedTables(
  dir: string,
  names: readonly FileName[],
  warn: Warn,
  signal?: AbortSignal,
): Promise<void> {
  const manifest = orElse(null, () => readManifest(dir));
  for (const name of names) {
    const [path, table] = [join(dir, name), tableOf(name)];
    if (!table || !exists(path)) continue;
    if (manifest && (await isAsWritten(dir, manifest, table, signal).catch(() => false))) continue;
    signal?.throwIfAborted();
    saving(path, () => keepUserFile(path, warn));
  }
}

async function isAsWritten(
  dir: string,
  manifest: Manifest,
  table: Table,
  signal?: AbortSignal,
): Promise<boolean> {
  const name = `${table}.csv` as const;
  const saved = savedFolder(dir, manifest);
  if (saved) return name in saved.files && isUnchanged(saved, name, signal);
  // No checksum is recorded before the first checkpoint, so only the header can be compared.
  const header = headerOf(manifest.experiment, table).toString();
  return header.startsWith(startOfFile(join(dir, name)).slice(0, header.length));
}

export const KEPT_FILE_NAME = /\.kept-\d+\.\w+$/;

/** Renames NAME.EXT, if it exists, to the first free name of NAME.kept-1.EXT, NAME.kept-2.EXT... */
export function keepUserFile(path: string, warn: Warn): void {
  if (!exists(path)) return;
  const extension = extname(path);
  for (let number = 1; ; number++) {
    const kept = `${path.slice(0, -extension.length)}.kept-${number}${extension}`;
    if (exists(kept)) continue;
    renameSync(path, kept);
    warn?.(`${path} may hold changes of yours, so it was kept as ${kept}.`);
    return;
  }
}

/** Unlike `existsSync`, this is true of a broken link too. */
function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

export function namesIn(folder: string): string[] {
  return existsSync(`${folder}/.`) ? readdirSync(folder) : [];
}

export function removeFolderIfEmpty(path: string): void {
  orElse(undefined, () => rmdirSync(path));
}

export function remove(path: string, recursive = false): void {
  saving(path, () => rmSync(path, { force: true, recursive }));
}
