// An extension or a migration is written into a subfolder, so the old results stay whole until the
// new ones are. One rename of that subfolder commits them, and then its files are moved into place.
// If that is interrupted, whoever opens the folder next moves the rest.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { removeAllDerivedFiles } from "../derived-files.js";
import { MANIFEST_FILE } from "../files/checksums.js";
import { clearWorkFolder } from "../files/lock.js";
import { saving } from "../files/output-file.js";
import { renameSync } from "../files/replace-file.js";
import { keepChangedTables, remove, type Warn } from "../own-files.js";
import { FILE_NAMES } from "../tables/file-names.js";

/** An ordinary result folder, inside the one that it will replace. */
export const EXTENSION_FOLDER = ".lifelab-extension";
const COMMITTED_FOLDER = ".lifelab-extended";

/** Replaces the folder's results by those of its finished extension. The caller holds the lock. */
export async function commitExtension(
  dir: string,
  warn: Warn,
  signal?: AbortSignal,
): Promise<void> {
  const extension = join(dir, EXTENSION_FOLDER);
  const incoming = FILE_NAMES.filter((name) => existsSync(join(extension, name)));
  await keepChangedTables(dir, incoming, warn, signal);
  saving(extension, () => renameSync(extension, join(dir, COMMITTED_FOLDER)));
  finishSwap(dir);
}

/** Each step is safe to repeat, also by two processes at once. */
export function finishSwap(dir: string): void {
  const committed = join(dir, COMMITTED_FOLDER);
  if (!existsSync(committed)) return;
  if (existsSync(join(committed, MANIFEST_FILE))) {
    removeAllDerivedFiles(dir);
    clearWorkFolder(dir);
  }
  for (const name of [...FILE_NAMES, MANIFEST_FILE]) {
    saving(join(dir, name), () => {
      try {
        renameSync(join(committed, name), join(dir, name));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      }
    });
  }
  remove(committed, true);
}
