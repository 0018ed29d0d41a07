import { constants } from "node:os";
import type { Worker } from "node:worker_threads";
import { inform } from "./terminal.js";

/** SIGUSR1 is the usual warning of a cluster's time limit. */
export const INTERRUPTIONS = ["SIGINT", "SIGTERM", "SIGUSR1"] as const;

type Interruption = (typeof INTERRUPTIONS)[number];

/** The exit status that a shell reports for a process ended by this signal. */
export function statusAfter(name: Interruption): number {
  return 128 + constants.signals[name];
}

/** How long the work gets to stop. Exiting sooner is safe, because the last checkpoint is valid. */
const GRACE_MS = 1500;

/**
 * Runs `work` with a signal that the interruptions abort. If one does, it prints `advice()` and
 * gives the conventional exit status.
 */
export async function interruptibly(
  work: (signal: AbortSignal) => Promise<number>,
  advice: () => string,
): Promise<number> {
  const controller = new AbortController();
  let status: number | undefined;
  let deadline: NodeJS.Timeout | undefined;
  let advised = false;
  const advise = (): void => {
    if (!advised) inform(advice());
    advised = true;
  };
  const threads = new Set<Worker>();
  const onThread = (thread: Worker): void => {
    threads.add(thread.once("exit", () => threads.delete(thread)));
  };
  process.on("worker", onThread);
  const onSignal = (name: Interruption): void => {
    // Under npm or a shell script, one Ctrl-C arrives twice.
    if (status !== undefined) return;
    status = statusAfter(name);
    controller.abort();
    deadline = setTimeout(() => {
      advise();
      if (threads.size > 0) endBySignal(name);
      process.exit(status);
    }, GRACE_MS);
  };
  for (const name of INTERRUPTIONS) process.on(name, onSignal);
  try {
    return await work(controller.signal);
  } catch (error) {
    if (status === undefined || error !== controller.signal.reason) throw error;
    advise();
    return status;
  } finally {
    process.off("worker", onThread);
    if (threads.size === 0) clearTimeout(deadline);
    if (status === undefined) for (const name of INTERRUPTIONS) process.off(name, onSignal);
  }
}

/**
 * An exit waits for every thread, and one that is inside a long native call, such as a sort or a
 * collection, cannot be stopped. The signal's default action ends them all, with the same status.
 */
function endBySignal(name: Interruption): void {
  process.emit("exit", statusAfter(name));
  process.removeAllListeners(name).kill(process.pid, name);
}

/** For work with nothing to save. Unlike the signal's default action, an exit removes draft files. */
export function exitOnSignal(): void {
  for (const name of INTERRUPTIONS) process.once(name, () => process.exit(statusAfter(name)));
}
