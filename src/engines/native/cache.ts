/** The folder of compiled kernels, in the user's own cache. */
import { mkdirSync, readdirSync, realpathSync, rmSync, type Stats, statSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

/** A kernel takes about 20 KB. */
const MOST_ENTRIES = 500;
const [STICKY, WRITABLE_BY_OTHERS, OPEN_TO_OTHERS] = [0o1000, 0o022, 0o011];

/** Makes the folder. It throws if another user could put a file there, or replace a folder above. */
export function openCache(): string {
  const { XDG_CACHE_HOME = "" } = process.env;
  const home = isAbsolute(XDG_CACHE_HOME) ? XDG_CACHE_HOME : join(homedir(), ".cache");
  if (!isAbsolute(home)) throw new Error("HOME is not an absolute path");
  mkdirSync(join(home, "lifelab"), { recursive: true, mode: 0o700 });
  const folder = realpathSync(join(home, "lifelab"));
  let [path, othersCanReach] = ["/", true];
  for (const name of folder.split("/")) {
    path = join(path, name);
    const stats = statSync(path);
    // In a sticky folder such as /tmp, only an entry's owner can replace it.
    const isProtected = !othersCanReach || stats.mode & STICKY;
    if (path !== folder && isProtected) stats.mode &= ~WRITABLE_BY_OTHERS;
    if (!isTrusted(stats)) throw new Error(`other users can write to ${path}`);
    othersCanReach &&= (stats.mode & OPEN_TO_OTHERS) !== 0;
  }
  return folder;
}

/** Whether only this user and root can write to a file or folder. */
export function isTrusted({ uid, mode }: Stats): boolean {
  return (uid === 0 || uid === process.getuid!()) && (mode & WRITABLE_BY_OTHERS) === 0;
}

/** Removes the oldest entries of a full cache, and gives the others with their ages in ms. */
export function prune(folder: string): { name: string; age: number }[] {
  const entries = readdirSync(folder)
    .map((name) => {
      const modified = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
      return { name, age: Date.now() - modified };
    })
    .sort((a, b) => a.age - b.age);
  for (const { name } of entries.splice(MOST_ENTRIES))
    rmSync(join(folder, name), { recursive: true, force: true });
  return entries;
}
