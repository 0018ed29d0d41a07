/** Lets signal handlers and timers run during long work, and throws if `signal` was aborted. */
export async function yieldToEventLoop(signal?: AbortSignal): Promise<void> {
  await new Promise(setImmediate);
  signal?.throwIfAborted();
}
