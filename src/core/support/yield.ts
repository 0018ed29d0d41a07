/** Lets signals and timers in, amid work that would otherwise never leave the thread. */
export async function yieldToEventLoop(signal?: AbortSignal): Promise<void> {
  await new Promise(setImmediate);
  signal?.throwIfAborted();
}
