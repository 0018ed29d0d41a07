import { createRequire } from "node:module";
import { setEnvironmentData } from "node:worker_threads";
import type { Piscina } from "piscina";
import { THREAD_LIMITS } from "../../core/support/address-space.js";
import { PACKAGE_ROOT } from "../../package.js";

/**
 * V8's default is 48 MB for each worker. Below 12 MB, a run's temporary objects survive long enough
 * to be moved to the old generation, and fill it.
 */
const YOUNG_GENERATION_MB = 12;

/** Starts `count` worker threads, which run the functions that worker.ts exports. */
export function startThreads(count: number): Piscina {
  // It is loaded only here, since short work needs no threads. An `import()` would have to wait for
  // the batch that this thread is running.
  const { Piscina }: typeof import("piscina") = createRequire(import.meta.url)("piscina");
  // Each thread reads this when it starts, to limit itself to its share of the memory.
  setEnvironmentData("lifelab.workers", count);
  return new Piscina({
    filename: new URL("bundle/worker.js", PACKAGE_ROOT).href,
    name: "runBatch",
    minThreads: count,
    maxThreads: count,
    // An idle worker then waits in its event loop, where V8 can collect garbage and compile.
    atomics: "disabled",
    // A thread inherits Node's flags, and with this one Node may refuse to load the thread's file.
    ...(process.execArgv.some((flag) => flag.startsWith("--input-type")) && { execArgv: [] }),
    recordTiming: false,
    resourceLimits: { ...THREAD_LIMITS, maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  });
}
