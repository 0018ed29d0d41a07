// The reports, charts and exports in a result folder. lifelab lists each with its checksum, and
// replaces or removes it only while it is unchanged. Names are relative, with forward slashes.
import { appendFileSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import type { Writable } from "node:stream";
import { orElse } from "../core/support/or-else.js";
import { writing } from "../core/support/write-error.js";
import { checksumOf } from "./files/checksums.js";
import { removeDeadDrafts } from "./files/drafts.js";
import { replaceFile } from "./files/replace-file.js";
import { keepUserFile, remove, removeFolderIfEmpty, type Warn } from "./own-files.js";

/** It has a line for each file, and is only appended to, so a report and an export can run at once. */
const LIST_FILE = ".lifelab-written.jsonl";
const SUBFOLDERS = [".", "charts", "export"];

interface Entry {
  readonly path: string;
  readonly bytes: number;
  readonly crc32: number;
}

/** Writes a file through `fill`. A user's file of that name is renamed once the new one is whole. */
export async function writeDerivedFile<T>(
  dir: string,
  name: string,
  fill: (file: Writable) => Promise<T>,
  warn: Warn,
): Promise<T> {
  for (const folder of SUBFOLDERS) removeDeadDrafts(join(dir, folder));
  const path = join(dir, name);
  return replaceFile(path, fill, {
    beforeRename(draft) {
      const [list, entry] = [readList(dir), entryOf(draft, name)];
      if (!isUnchanged(dir, name, [...list, entry])) keepUserFile(path, warn);
      if (list.some((listed) => isSameEntry(listed, entry))) return;
      // The entry starts a new line, in case a full disk cut the last one short.
      const listPath = join(dir, LIST_FILE);
      writing(listPath, () => appendFileSync(listPath, `\n${JSON.stringify(entry)}`));
    },
  });
}

/** Removes the unchanged files for which `isStale` holds. */
export function removeDerivedFiles(dir: string, isStale: (name: string) => boolean): void {
  const list = readList(dir);
  for (const name of new Set(list.map(({ path }) => path))) {
    if (isStale(name) && isUnchanged(dir, name, list)) remove(join(dir, name));
  }
}

/** Removes all unchanged files and their list, when the results that they show are replaced. */
export function removeAllDerivedFiles(dir: string): void {
  const folders = new Set(readList(dir).map(({ path }) => dirname(path)));
  removeDerivedFiles(dir, () => true);
  remove(join(dir, LIST_FILE));
  for (const folder of folders) if (folder !== ".") removeFolderIfEmpty(join(dir, folder));
}

/** A folder may come from anyone, so an entry that leads out of it is ignored. */
function readList(dir: string): Entry[] {
  const lines = orElse("", () => readFileSync(join(dir, LIST_FILE), "utf8")).split("\n");
  return lines
    .map((line) => orElse(null, (): Entry | null => JSON.parse(line)))
    .filter((entry): entry is Entry => typeof entry?.path === "string")
    .filter(({ path }) => !isAbsolute(path) && !path.split(/[/\\]/).includes(".."));
}

function entryOf(file: string, name: string): Entry {
  const bytes = statSync(file).size;
  return { path: name, bytes, crc32: checksumOf(file, bytes) };
}

function isSameEntry(a: Entry, b: Entry): boolean {
  return a.path === b.path && a.bytes === b.bytes && a.crc32 === b.crc32;
}

function isUnchanged(dir: string, name: string, list: readonly Entry[]): boolean {
  const found = orElse(null, () => entryOf(join(dir, name), name));
  return found !== null && list.some((entry) => isSameEntry(entry, found));
}
