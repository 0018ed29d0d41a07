import { EXIT } from "./command.js";
import { inform } from "./terminal.js";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** Leaving before the work has wound down is safe: the last checkpoint stands. */
const GRACE_MS = 1500;

/**
 * Runs `work` with a signal that Ctrl-C and SIGTERM abort. If one does, it prints `advice()` and
 * gives the conventional exit status.
 */
export async function interruptibly(
  work: (signal: AbortSignal) => Promise<number>,
  advice: () => string,
): Promise<number> {
  const controller = new AbortController();
  let status: number | undefined;
  let deadline: NodeJS.Timeout | undefined;
  const onSignal = (name: (typeof SIGNALS)[number]): void => {
    // Under npm or a shell script, one Ctrl-C arrives twice.
    if (status !== undefined) return;
    status = EXIT[name];
    controller.abort();
    deadline = setTimeout(() => {
      inform(advice());
      process.exit(status);
    }, GRACE_MS);
  };
  for (const name of SIGNALS) process.on(name, onSignal);
  try {
    return await work(controller.signal);
  } catch (error) {
    if (status === undefined || error !== controller.signal.reason) throw error;
    inform(advice());
    return status;
  } finally {
    clearTimeout(deadline);
    if (status === undefined) for (const name of SIGNALS) process.off(name, onSignal);
  }
}

/** For work with nothing to save: unlike death by the signal, an exit lets it remove its drafts. */
export function exitOnSignal(): void {
  for (const name of SIGNALS) process.once(name, () => process.exit(EXIT[name]));
}
