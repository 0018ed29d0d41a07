// A long computation blocks its thread, so no timer or signal handler can run. It either yields to
// the event loop, or reports its progress here, to the listeners on the same thread.

export type Stage = "stepping" | "census";

export type ProgressListener = (stage: Stage, generation: number) => void;

const listeners = new Set<ProgressListener>();

/** Call this at least once a second, and no more than every few milliseconds. */
export function reportProgress(stage: Stage, generation: number): void {
  for (const listener of listeners) listener(stage, generation);
}

/** Returns a function that removes the listener. */
export function listenToProgress(listener: ProgressListener): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** Lets signal handlers and timers run during long work, and throws if `signal` was aborted. */
export async function yieldToEventLoop(signal?: AbortSignal): Promise<void> {
  await new Promise(setImmediate);
  signal?.throwIfAborted();
}
