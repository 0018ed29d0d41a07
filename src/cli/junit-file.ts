import {
  closeSync,
  existsSync,
  openSync,
  readSync,
  realpathSync,
  rmSync,
  statSync,
  truncateSync,
} from "node:fs";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { orElse } from "../core/support/or-else.js";
import { WriteError, writeFault, writing } from "../core/support/write-error.js";
import { RESUME } from "../store/files/output-file.js";
import { makeFolders, writeNamedFile } from "../store/index.js";
import { textFlag } from "./flags.js";
import { checkOutput } from "./output-file.js";

export const JUNIT = textFlag("junit", "Write the expectations to this file as JUnit XML");

/**
 * Removes the report that `--junit` names, so that no failure of this command, even a mistyped flag,
 * leaves a passing one behind. Any other file is kept, since it may turn out to be an input.
 */
export function removeEarlierReport(args: readonly string[]): void {
  const { values } = parseArgs({
    args: [...args],
    options: { junit: { type: "string" } },
    strict: false,
  });
  const path = values.junit;
  if (typeof path !== "string" || values["dry-run"] === true || values.help || values.h) return;
  if (!orElse(false, () => isJunitReport(path))) return;
  try {
    rmSync(realpathSync(path));
  } catch {
    // A file may be writable but not removable, as when it is mounted into a container.
    writing(path, () => truncateSync(path));
  }
}

function isJunitReport(path: string): boolean {
  if (!statSync(path).isFile()) return false;
  const [file, head] = [openSync(path, "r"), Buffer.alloc(200)];
  readSync(file, head);
  closeSync(file);
  return /^\s*(<\?xml.*?\?>\s*)?<testsuites?\b/.test(head.toString());
}

/**
 * Checks before the work that the report can be written. It leaves no file behind, because the path
 * may be in the result folder `out`, which must start empty.
 */
export function checkJunitPath(path: string, out: string): void {
  let newFolder: string | undefined;
  try {
    checkOutput("--junit", path, out);
    if (existsSync(path)) return;
    newFolder = makeFolders(dirname(path));
    closeSync(openSync(path, "a"));
    rmSync(realpathSync(path));
  } catch (error) {
    throw writeFault(path, error);
  } finally {
    if (newFolder) rmSync(newFolder, { recursive: true });
  }
}

/** The result folder is complete by now, so a failure must not advise repeating `--force`. */
export async function writeJunitFile(path: string, xml: string): Promise<void> {
  try {
    makeFolders(dirname(path));
    await writeNamedFile(checkOutput("--junit", path), xml);
  } catch (error) {
    throw writeFault(path, error instanceof WriteError ? error.cause : error, RESUME);
  }
}
