// The entry point of worker threads. piscina calls the exported functions by name.
import { getEnvironmentData } from "node:worker_threads";
import { listenToProgress } from "../core/support/progress.js";
import { shareMemoryAmong } from "../core/tree/node-table.js";
import { Tally } from "../store/tables/tally.js";
import { ChunkMaker } from "./chunk-maker.js";
import type { ExtraWork } from "./condition-runner.js";
import { observing } from "./observing.js";
import { perturbing } from "./perturbing.js";
import { RUN_PROGRESS, type Task, type TaskResult } from "./task.js";

export { runBatch } from "./pool/jobs.js";

shareMemoryAmong(Number(getEnvironmentData("lifelab.workers")));

/** A worker serves one experiment. A new tally for each task would pile up as garbage. */
let shared: { readonly tally: Tally; readonly extraWork: ExtraWork } | undefined;

export async function makeChunk(task: Task): Promise<TaskResult> {
  const { method, runProgress } = task;
  shared ??= {
    tally: new Tally(method),
    extraWork: {
      ...(method.observe && { observing: await observing(method.observe) }),
      ...(method.perturb && { perturbing }),
    },
  };
  const stopListening = listenToProgress((_, generation) => {
    runProgress[RUN_PROGRESS.generation] = generation;
  });
  try {
    return chunkOf(task, shared.tally, shared.extraWork);
  } finally {
    stopListening();
  }
}

function chunkOf(task: Task, tally: Tally, extraWork: ExtraWork): TaskResult {
  const maker = new ChunkMaker(task, tally, extraWork);
  try {
    return maker.make();
  } catch (failure) {
    if (maker.done === 0) throw failure;
    // The failed run has left partial rows and totals, so the runs before it are done again.
    try {
      return {
        ...new ChunkMaker(task, tally, extraWork, maker.done).make(),
        failure: failure as Error,
      };
    } catch {
      throw failure;
    }
  }
}
