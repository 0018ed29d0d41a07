import { closeSync, existsSync, openSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { InputError } from "../core/support/input-error.js";
import { writing } from "../core/support/write-error.js";
import { makeFolders } from "../store/files/folders.js";
import { writeNamedFile } from "../store/files/replace-file.js";
import { MANIFEST_FILE } from "../store/manifest.js";
import { FILE_NAMES } from "../store/tables/file-names.js";

/**
 * Finds out now, not after a night's work, whether the file can be written. It leaves nothing
 * behind, because the path may lie in the result folder, which must start empty.
 */
export function checkJunitPath(path: string, out: string, inputs: readonly string[]): void {
  const results = [MANIFEST_FILE, ...FILE_NAMES].map((name) => join(out, name));
  if ([out, ...results, ...inputs].some((taken) => resolve(taken) === resolve(path))) {
    throw new InputError(
      `--junit ${path} would overwrite the experiment's own files. Choose another name.`,
    );
  }
  writing(path, () => {
    const existed = existsSync(path);
    const madeFolder = makeFolders(dirname(path));
    try {
      closeSync(openSync(path, "a"));
      if (!existed) rmSync(path);
    } finally {
      if (madeFolder) rmSync(madeFolder, { recursive: true });
    }
  });
}

export async function writeJunitFile(path: string, xml: string): Promise<void> {
  writing(path, () => makeFolders(dirname(path)));
  await writeNamedFile(path, xml);
}
