// V8 lets garbage treble a heap before collecting it, and enlarges the nursery of any thread that
// lives long enough, so a long run would take half as much memory again as a short one. The means
// against that are process-wide, which is why the command uses them and the library does not.
import { getHeapSpaceStatistics, getHeapStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

const CHECK_MS = 1000;
const LEAST_GROWTH = 2 << 20;
const GROWTH_PERCENT = 15;

let started = false;

/** Call once the workers have started: changing a flag voids the code cache that they load from. */
export function keepHeapSteady(): void {
  if (started) return;
  started = true;
  // Workers are left to V8's own collections. A forced one throws away their optimized code.
  setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT}`);
  setFlagsFromString("--expose-gc");

  // This thread's limits were fixed while it read the config, and it has no hot code to lose.
  let collect: ((options?: { type: "minor" }) => void) | undefined;
  let settled = tenuredSize();
  setInterval(() => {
    collect ??= runInNewContext("gc") as NonNullable<typeof collect>;
    if (tenuredSize() - settled > Math.max(LEAST_GROWTH, (settled * GROWTH_PERCENT) / 100)) {
      collect();
      settled = tenuredSize();
    } else {
      collect({ type: "minor" });
    }
  }, CHECK_MS).unref();
}

function tenuredSize(): number {
  return getHeapSpaceStatistics()
    .filter((space) => !space.space_name.startsWith("new_"))
    .reduce((sum, space) => sum + space.space_used_size, getHeapStatistics().external_memory);
}
