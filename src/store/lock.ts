// One process at a time writes a result folder. Each that wants to makes an empty file named after
// itself and then looks for others, so nobody ever has to break a lock in order to take it.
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
import { InputError } from "../core/support/input-error.js";
import { orElse } from "../core/support/or-else.js";
import { writing } from "../core/support/write-error.js";
import { WORK_FOLDER } from "./disk.js";
import { makeFolders } from "./files/folders.js";
import { fateOf, type Owner, parseSignature, signatureOf, thisProcess } from "./files/owner.js";

const HEARTBEAT_MS = 2000;
/** A holder that cannot be asked after is dead when its heartbeat is missed for this long. */
const SILENCE_MS = 20_000;
/** An older heartbeat needs no watching, even if the two machines' clocks differ. */
const LONG_DEAD_MS = 600_000;
const MOST_ATTEMPTS = 10;

export const LOCK_NAME = /^lock\+(\d+\+\d*\+\d*\+.*)$/;

interface Holder extends Owner {
  readonly path: string;
}

/** One that has `left` may be back at any moment, under the same name. */
type State = "alive" | "dead" | "left";

export class FolderLock {
  private readonly heartbeat: NodeJS.Timeout;
  private lost = false;

  private constructor(
    private readonly dir: string,
    private readonly path: string,
    private readonly dead: readonly Holder[],
  ) {
    this.heartbeat = setInterval(() => this.beat(), HEARTBEAT_MS).unref();
  }

  static async take(dir: string, signal?: AbortSignal): Promise<FolderLock> {
    const owner = thisProcess();
    const self = { ...owner, path: join(dir, WORK_FOLDER, `lock+${signatureOf(owner)}`) };
    for (let attempt = 0; ; attempt++) {
      const dead: Holder[] = [];
      for (const holder of holdersOf(dir)) {
        const state = await stateOf(holder, self, signal);
        if (state === "alive") throw inUse(dir, holder, self);
        if (state === "left") continue;
        // Without /proc, a dead process that had this one's id has its name too.
        if (holder.path === self.path) rmSync(holder.path, { force: true });
        else dead.push(holder);
      }
      const known = new Set([self, ...dead].map(({ path }) => path));
      if (writing(dir, () => announce(self.path, attempt))) {
        if (holdersOf(dir).every(({ path }) => known.has(path))) {
          return new FolderLock(dir, self.path, dead);
        }
        // Two came at once. Both step back, and whoever returns first wins.
        rmSync(self.path);
      }
      await sleep(Math.random() * 50 * (attempt + 1));
    }
  }

  /** Left until the folder has been accepted, because a refused folder stays as it was. */
  removeDeadLocks(): void {
    for (const { path } of this.dead) rmSync(path, { force: true });
  }

  /** Throws if another process took this one for dead, as it may after a long suspension. */
  confirm(): void {
    if (!this.lost) return;
    throw new InputError(
      `${this.dir} was removed, or taken over by another process, while this one was writing it.`,
    );
  }

  release(): void {
    clearInterval(this.heartbeat);
    rmSync(this.path, { force: true });
    try {
      rmdirSync(join(this.dir, WORK_FOLDER));
    } catch {
      // It holds the checkpoint of an unfinished run.
    }
  }

  private beat(): void {
    try {
      utimesSync(this.path, new Date(), new Date());
    } catch (error) {
      this.lost ||= (error as NodeJS.ErrnoException).code === "ENOENT";
    }
  }
}

function inUse(dir: string, holder: Holder, self: Holder): InputError {
  const where = holder.host === self.host ? "" : ` on ${holder.host}`;
  return new InputError(
    `${dir} is in use: another lifelab (process ${holder.pid}${where}) is running there and ` +
      "holds its lock. Wait for it, stop it, or choose another --out.",
  );
}

/** False if another thread of this process came first, or a leaving holder took the folder along. */
function announce(path: string, attempt: number): boolean {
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
    const owner = parseSignature(LOCK_NAME.exec(name)?.[1] ?? "");
    return owner ? [{ ...owner, path: join(dir, WORK_FOLDER, name) }] : [];
  });
}

async function stateOf(holder: Holder, self: Holder, signal?: AbortSignal): Promise<State> {
  const fate = fateOf(holder, self);
  if (fate === "unknown") return watchHeartbeat(holder.path, signal);
  return fate === "running" ? "alive" : "dead";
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

/** Opening the file makes a network file system ask its server; a plain stat may be cached. */
function lastBeat(path: string): number | null {
  try {
    const descriptor = openSync(path, "r");
    const { mtimeMs } = fstatSync(descriptor);
    closeSync(descriptor);
    return mtimeMs;
  } catch {
    // Another user's file may refuse to open.
    return orElse(null, () => lstatSync(path).mtimeMs);
  }
}
