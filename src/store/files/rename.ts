// On Windows, and on its shares, a rename fails for as long as a virus scanner has either file open.
import { renameSync } from "node:fs";
import { rename } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";

const IN_USE = new Set(["EPERM", "EACCES", "EBUSY"]);
const PATIENCE_MS = 5000;

export async function renamePatiently(from: string, to: string): Promise<void> {
  const pauseAfter = patience();
  for (;;) {
    try {
      return await rename(from, to);
    } catch (error) {
      await sleep(pauseAfter(error));
    }
  }
}

export function renamePatientlySync(from: string, to: string): void {
  const pauseAfter = patience();
  for (;;) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pauseAfter(error));
    }
  }
}

/** Gives the milliseconds to wait after each failure, or throws it if waiting will not help. */
function patience(): (error: unknown) => number {
  const deadline = performance.now() + PATIENCE_MS;
  let pause = 5;
  return (error) => {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (!IN_USE.has(code) || performance.now() > deadline) throw error;
    pause = Math.min(2 * pause, 200);
    return pause;
  };
}
