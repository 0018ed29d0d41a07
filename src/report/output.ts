// The files that `report` and `export` put into a result folder, where users keep their own too.
import { createHash } from "node:crypto";
import { createReadStream, lstatSync, rmSync, statSync } from "node:fs";
import { extname, join } from "node:path";
import type { Writable } from "node:stream";
import { writing } from "../core/support/write-error.js";
import { isOurs, recordWritten, unrecordedReport, writtenFiles } from "../store/derived-files.js";
import { removeDeadDrafts } from "../store/files/drafts.js";
import { renamePatientlySync } from "../store/files/rename.js";
import { replaceFile } from "../store/files/replace-file.js";

const FOLDERS = [".", "charts", "export"];

/** Names are relative to the result folder, with forward slashes. */
export class Output {
  constructor(
    private readonly dir: string,
    readonly warn: (message: string) => void,
  ) {
    // Whichever command comes next clears up after one that was killed.
    for (const folder of FOLDERS) removeDeadDrafts(join(dir, folder));
    recordWritten(dir, unrecordedReport(dir));
  }

  pathOf(name: string): string {
    return join(this.dir, name);
  }

  /** What is in the way is touched only once the new content is whole. */
  async write<T>(name: string, fill: (file: Writable) => Promise<T>): Promise<T> {
    const path = this.pathOf(name);
    const { result, aside } = await replaceFile(path, async (file) => ({
      result: await fill(file),
      aside: exists(path) && !isOurs(this.dir, name) ? setAside(path) : null,
    }));
    recordWritten(this.dir, [name]);
    if (aside && (await haveSameBytes(aside, path))) rmSync(aside);
    else if (aside) this.warn(`${path} may have held work of yours, which was kept as ${aside}.`);
    return result;
  }

  /** Removes what lifelab wrote into a folder before, and would now be stale. */
  prune(folder: string, current: readonly string[]): void {
    for (const name of writtenFiles(this.dir)) {
      if (!name.startsWith(`${folder}/`) || current.includes(name)) continue;
      writing(this.pathOf(name), () => rmSync(this.pathOf(name), { force: true }));
    }
  }
}

/** Renames a file to the first free name of NAME.kept-1.EXT and so on, and returns that. */
function setAside(path: string): string {
  const ending = extname(path);
  for (let number = 1; ; number++) {
    const aside = `${path.slice(0, -ending.length)}.kept-${number}${ending}`;
    if (exists(aside)) continue;
    renamePatientlySync(path, aside);
    return aside;
  }
}

async function haveSameBytes(old: string, fresh: string): Promise<boolean> {
  const stats = lstatSync(old);
  if (!stats.isFile() || stats.size !== statSync(fresh).size) return false;
  const digestOf = async (path: string): Promise<string> => {
    const hash = createHash("sha256");
    for await (const bytes of createReadStream(path)) hash.update(bytes);
    return hash.digest("hex");
  };
  return (await digestOf(old)) === (await digestOf(fresh));
}

function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}
