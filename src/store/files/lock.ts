// One process at a time writes a result folder. A process creates an empty file named after itself,
// and holds the lock if it then finds no file of another live process.
//
// proper-lockfile cannot replace this, because it judges a lock only by its age. A rerun after
// SIGKILL would have to wait, and a suspended run would lose its lock. Here a holder on the same
// machine is looked up by its process id, and only one that cannot be is judged by its heartbeat.
import {
  closeSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  rmdirSync,
  rmSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../core/support/input-error.js";
import { orElse } from "../../core/support/or-else.js";
import { writing } from "../../core/support/write-error.js";
import { makeFolders } from "./folders.js";
import { saving, WORK_FOLDER } from "./output-file.js";
import { formatOwner, type Owner, parseOwner, processState, thisProcess } from "./owner.js";

const HEARTBEAT_MS = 2000;
/** A holder whose process cannot be looked up is dead after this long without a heartbeat. */
const SILENCE_MS = 20_000;
/** A heartbeat this old is dead without further waiting, even if two machines' clocks differ. */
const LONG_DEAD_MS = 600_000;
const MOST_ATTEMPTS = 10;

const LOCK_NAME = /^lock\+(\d+\+\d*\+\d*\+.*)$/;

interface Holder extends Owner {
  readonly path: string;
}

/** A holder that has `left` removed its file, and may create it again at any moment. */
type State = "alive" | "dead" | "left";

export class FolderLock {
  private readonly heartbeat: NodeJS.Timeout;
  private lost = false;

  private constructor(
    private readonly dir: string,
    private readonly path: string,
  ) {
    this.heartbeat = setInterval(() => this.beat(), HEARTBEAT_MS).unref();
  }

  static async take(dir: string, signal?: AbortSignal): Promise<FolderLock> {
    const owner = thisProcess();
    const self = { ...owner, path: join(dir, WORK_FOLDER, `lock+${formatOwner(owner)}`) };
    for (let attempt = 0; ; attempt++) {
      for (const holder of holdersOf(dir)) {
        const state = await stateOf(holder, self, signal);
        if (state === "alive") throw inUse(dir, holder, self);
        if (state === "dead") writing(dir, () => rmSync(holder.path, { force: true }));
      }
      if (writing(dir, () => createLockFile(self.path, attempt))) {
        if (holdersOf(dir).every(({ path }) => path === self.path))
          return new FolderLock(dir, self.path);
        // Two processes came at once. Both remove their files, and retry after a random pause.
        rmSync(self.path);
      }
      await sleep(Math.random() * 50 * (attempt + 1));
    }
  }

  /** Throws if the lock file is gone, as when another machine took a suspended holder for dead. */
  checkStillHeld(): void {
    if (!this.lost) return;
    throw new InputError(
      `${this.dir} was removed, or taken over by another process, while this one was writing it.`,
    );
  }

  release(): void {
    clearInterval(this.heartbeat);
    rmSync(this.path, { force: true });
    // This fails, as it should, if the folder holds a checkpoint.
    orElse(undefined, () => rmdirSync(join(this.dir, WORK_FOLDER)));
  }

  private beat(): void {
    try {
      utimesSync(this.path, new Date(), new Date());
    } catch (error) {
      this.lost ||= (error as NodeJS.ErrnoException).code === "ENOENT";
    }
  }
}

/** Runs `work` while holding the lock of a folder. */
export async function withLock<T>(
  dir: string,
  signal: AbortSignal | undefined,
  work: (lock: FolderLock) => Promise<T>,
): Promise<T> {
  const lock = await FolderLock.take(dir, signal);
  try {
    return await work(lock);
  } finally {
    lock.release();
  }
}

/** Removes the checkpoint, the spool and any drafts. The lock files beside them stay. */
export function clearWorkFolder(dir: string): void {
  const folder = join(dir, WORK_FOLDER);
  for (const name of orElse([], () => readdirSync(folder))) {
    const path = join(folder, name);
    if (!LOCK_NAME.test(name)) saving(path, () => rmSync(path, { force: true }));
  }
}

function inUse(dir: string, holder: Holder, self: Holder): InputError {
  const where = holder.host === self.host ? "" : ` on ${holder.host}`;
  return new InputError(
    `${dir} is in use: another lifelab (process ${holder.pid}${where}) is running there and ` +
      "holds its lock. Wait for it, stop it, or choose another --out.",
  );
}

/** False if another thread of this process came first, or the last holder just removed the folder. */
function createLockFile(path: string, attempt: number): boolean {
  try {
    makeFolders(dirname(path));
    writeFileSync(path, "", { flag: "wx" });
    return true;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if ((code === "EEXIST" || code === "ENOENT") && attempt < MOST_ATTEMPTS) return false;
    throw error;
  }
}

function holdersOf(dir: string): Holder[] {
  return orElse([], () => readdirSync(join(dir, WORK_FOLDER))).flatMap((name) => {
    const owner = parseOwner(LOCK_NAME.exec(name)?.[1] ?? "");
    return owner ? [{ ...owner, path: join(dir, WORK_FOLDER, name) }] : [];
  });
}

async function stateOf(holder: Holder, self: Holder, signal?: AbortSignal): Promise<State> {
  const state = processState(holder, self);
  return state === "unknown" ? watchHeartbeat(holder.path, signal) : state;
}

async function watchHeartbeat(path: string, signal?: AbortSignal): Promise<State> {
  const first = lastBeat(path);
  if (first === null) return "left";
  if (Date.now() - first > LONG_DEAD_MS) return "dead";
  for (const start = performance.now(); performance.now() - start < SILENCE_MS; ) {
    await sleep(250);
    signal?.throwIfAborted();
    const latest = lastBeat(path);
    if (latest !== first) return latest === null ? "left" : "alive";
  }
  return "dead";
}

/** It opens the file because a network file system may answer a plain stat from its cache. */
function lastBeat(path: string): number | null {
  try {
    const descriptor = openSync(path, "r");
    const { mtimeMs } = fstatSync(descriptor);
    closeSync(descriptor);
    return mtimeMs;
  } catch {
    // Another user's file may not be readable.
    return orElse(null, () => lstatSync(path).mtimeMs);
  }
}
