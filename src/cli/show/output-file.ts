// Where -o leads, and whether it may be written. All of this comes before the work and touches
// nothing, so that a refusal leaves an old file as it was.
import { accessSync, constants, existsSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { InputError } from "../../core/support/input-error.js";
import { orElse } from "../../core/support/or-else.js";
import { WORK_FOLDER } from "../../store/disk.js";
import { MANIFEST_FILE } from "../../store/manifest.js";
import { bearsOurMark } from "../../store/own-files.js";
import { FILE_NAMES } from "../../store/tables/file-names.js";

/** Gives the path to write to. */
export function checkedOutput(file: string): string {
  const old = statSync(file, { throwIfNoEntry: false });
  if (old?.isDirectory()) throw new InputError(`${file} is a folder. Name a file for -o.`);
  accessSync(existsSync(file) ? file : dirname(file), constants.W_OK);
  if (old && !old.isFile()) return file;
  const target = targetOf(file);
  for (let dir = dirname(target); dir !== dirname(dir); dir = dirname(dir)) {
    if (isReserved(relative(dir, target)) && bearsOurMark(dir)) {
      throw new InputError(`${file} belongs to the results in ${dir}. Name another file for -o.`);
    }
  }
  // Through a symbolic link a file is written in place, which would change it under its other names.
  return old && old.nlink > 1 ? target : file;
}

/** With every link followed, even one to a file that does not exist yet. */
function targetOf(file: string): string {
  if (existsSync(file)) return realpathSync.native(file);
  const folder = realpathSync.native(dirname(file));
  const link = orElse(null, () => readlinkSync(file));
  if (link === null) return join(folder, basename(file));
  return targetOf(isAbsolute(link) ? link : `${folder}${sep}${link}`);
}

/** Whether lifelab has a file at this path in a result folder, or may come to. */
function isReserved(path: string): boolean {
  // Some file systems ignore case.
  const name = path.toLowerCase().replaceAll(sep, "/");
  return (
    [MANIFEST_FILE, ...FILE_NAMES, "report.html"].includes(name) ||
    name.startsWith(`${WORK_FOLDER}/`) ||
    /^(charts\/[^/]+\.svg|export\/[^/]+\.(csv|xlsx))$/.test(name)
  );
}
