// An extension is written beside the old results, which stay whole until it is. One rename then
// commits it, and its files move into place. Whoever opens the folder finishes an interrupted move.
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { orElse } from "../core/support/or-else.js";
import { writing } from "../core/support/write-error.js";
import { removeDerivedFiles } from "./derived-files.js";
import { WORK_FOLDER } from "./disk.js";
import { renamePatientlySync } from "./files/rename.js";
import { MANIFEST_FILE } from "./files.js";
import { LOCK_NAME } from "./lock.js";
import { FILE_NAMES } from "./tables/file-names.js";

/** An ordinary result folder, inside the one that it will replace. */
export const EXTENSION_FOLDER = ".lifelab-extension";
const COMMITTED_FOLDER = ".lifelab-extended";

export function commitExtension(dir: string): void {
  const committed = join(dir, COMMITTED_FOLDER);
  writing(committed, () => renamePatientlySync(join(dir, EXTENSION_FOLDER), committed));
  finishSwap(dir);
}

/** Any step can be done twice, and by two processes at once. */
export function finishSwap(dir: string): void {
  const committed = join(dir, COMMITTED_FOLDER);
  if (!existsSync(committed)) return;
  writing(dir, () => {
    if (existsSync(join(committed, MANIFEST_FILE))) {
      removeDerivedFiles(dir);
      const work = join(dir, WORK_FOLDER);
      for (const name of orElse([], () => readdirSync(work))) {
        if (!LOCK_NAME.test(name)) rmSync(join(work, name), { force: true });
      }
    }
    for (const name of [...FILE_NAMES, MANIFEST_FILE]) {
      try {
        renamePatientlySync(join(committed, name), join(dir, name));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      }
    }
    rmSync(committed, { recursive: true, force: true });
  });
}
