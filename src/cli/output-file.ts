// Checks a file that the user names for output. Nothing is written here, so after a refusal an
// existing file is unchanged.
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  readlinkSync,
  realpathSync,
  statSync,
} from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { InputError } from "../core/support/input-error.js";
import { isInput } from "../formats/sources/file.js";
import { isResultFolder, MANIFEST_FILE, WORK_FOLDER } from "../store/index.js";
import { FILE_NAMES } from "../store/tables/file-names.js";

/**
 * Refuses a file that the command has read, or that is part of a result folder. `out` is a result
 * folder that may not exist yet. Returns the path to write to.
 */
export function checkOutput(flag: string, file: string, out?: string): string {
  const refuse = (cause: string): never => {
    throw new InputError(`${file} ${cause}. Name another file for ${flag}.`);
  };
  const old = statSync(file, { throwIfNoEntry: false });
  if (old?.isDirectory()) refuse("is a folder");
  if (isInput(file)) refuse("is an input of this command, and would be overwritten");
  if (old) accessSync(file, constants.W_OK);
  if (old && !old.isFile()) return file;
  const target = followLinks(file);
  const newResults = out === undefined ? null : followLinks(out);
  if (newResults !== null && (newResults + sep).startsWith(target + sep)) refuse("is a folder");
  for (let dir = dirname(target); dir !== dirname(dir); dir = dirname(dir)) {
    if (isReserved(relative(dir, target)) && (dir === newResults || isResultFolder(dir))) {
      refuse(`belongs to the results in ${dir}`);
    }
  }
  // A symbolic link is written through in place, which would also change the target's hard links.
  return old && old.nlink > 1 ? target : file;
}

/** The absolute path with every symbolic link followed, whether or not its target exists. */
function followLinks(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  if (dirname(path) === path) return path;
  const folder = followLinks(dirname(path));
  if (!lstatSync(path, { throwIfNoEntry: false })) return join(folder, basename(path));
  const link = readlinkSync(path);
  return followLinks(isAbsolute(link) ? link : `${folder}${sep}${link}`);
}

/** Whether lifelab uses this path within a result folder. */
function isReserved(path: string): boolean {
  // Some file systems ignore case.
  const name = path.toLowerCase().replaceAll(sep, "/");
  return (
    [MANIFEST_FILE, ...FILE_NAMES, "report.html"].includes(name) ||
    name.startsWith(WORK_FOLDER) ||
    /^(charts\/[^/]+\.svg|export\/[^/]+\.(csv|xlsx|npy))$/.test(name)
  );
}
