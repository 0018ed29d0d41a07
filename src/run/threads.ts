// A thread takes as long to start as a config takes to read, so a command may start one ahead. Each
// has a piscina of its own, which lets that one join those that come later.
import { Piscina } from "piscina";
import { THREAD_LIMITS } from "../core/support/address-space.js";
import { PACKAGE_ROOT } from "../package.js";

/**
 * Left alone, V8 grows each worker's nursery to 48 MB. At 6, it takes a run's passing objects for
 * lasting ones, and fills the old generation with them.
 */
const YOUNG_GENERATION_MB = 12;

const waiting = new Set<Piscina>();

/** Has a thread ready for `work` to take, and ends it if it was not needed. */
export async function withThreadAhead<T>(work: () => Promise<T>): Promise<T> {
  const thread = startThread();
  // Whatever stopped it will also stop the one that takes its place, and be reported then.
  waiting.add(thread.on("error", () => waiting.delete(thread)));
  try {
    return await work();
  } finally {
    if (waiting.delete(thread)) await thread.destroy();
  }
}

export function takeThread(): Piscina {
  const [thread = startThread()] = waiting;
  waiting.delete(thread);
  return thread;
}

function startThread(): Piscina {
  return new Piscina({
    filename: new URL("dist/run/worker.js", PACKAGE_ROOT).href,
    minThreads: 1,
    maxThreads: 1,
    // Plain messages: a waiting worker sleeps in its event loop, where V8 also does its chores.
    atomics: "disabled",
    recordTiming: false,
    resourceLimits: { ...THREAD_LIMITS, maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  });
}
