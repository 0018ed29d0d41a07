import { setFlagsFromString } from "node:v8";

/** Changing a flag voids Node's code cache, so it waits until the workers have started. */
const DELAY_MS = 1000;

/**
 * Stops V8 from enlarging the main thread's nursery, as it does in any process that lives long
 * enough. Workers can be given a limit; the main thread only has this switch.
 */
export function keepHeapSteady(): void {
  setTimeout(() => setFlagsFromString("--semi-space-growth-factor=1"), DELAY_MS).unref();
}
