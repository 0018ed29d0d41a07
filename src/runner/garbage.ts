// Each chunk leaves a little garbage in every thread's old generation. V8 would let that treble the
// heap before its first full collection, so a long run would need far more memory than a short one.
import { getHeapSpaceStatistics, getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const CHECK_MS = 1000;
const LEAST_GROWTH = 2 << 20;
/** A collection takes time in proportion to the heap, so a large heap may grow by more. */
const GROWTH_SHARE = 0.15;

let nextCheck = 0;
let settledSize: number | undefined;
let collect: (() => void) | undefined;

/** Collects this thread's garbage if enough has gathered. Cheap to call for every chunk. */
export function collectGarbageIfDue(): void {
  if (performance.now() < nextCheck) return;
  const size = tenuredSize();
  settledSize = Math.min(settledSize ?? size, size);
  if (size - settledSize > Math.max(LEAST_GROWTH, GROWTH_SHARE * settledSize)) {
    collect ??= collector();
    collect();
    settledSize = tenuredSize();
  }
  nextCheck = performance.now() + CHECK_MS;
}

function tenuredSize(): number {
  return getHeapSpaceStatistics()
    .filter((space) => !space.space_name.startsWith("new_"))
    .reduce((sum, space) => sum + space.space_used_size, getHeapStatistics().external_memory);
}

function collector(): () => void {
  setFlagsFromString("--expose-gc");
  return runInNewContext("gc");
}
