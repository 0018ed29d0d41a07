// The entry point of worker threads. piscina calls the exported functions by name.
import { getEnvironmentData } from "node:worker_threads";
import { listenToProgress } from "../core/support/progress.js";
import { shareMemoryAmong } from "../core/tree/node-table.js";
import { Tally } from "../store/tables/tally.js";
import { ChunkMaker } from "./chunk-maker.js";
import { loadObservations, type Observations } from "./observing.js";
import { RUN_PROGRESS, type Task, type TaskResult } from "./task.js";

export { runBatch } from "./pool/jobs.js";

shareMemoryAmong(Number(getEnvironmentData("lifelab.workers")));

/** A worker serves one experiment. A new tally for each task would pile up as garbage. */
let shared: { readonly tally: Tally; readonly observations: Observations | undefined } | undefined;

export async function makeChunk(task: Task): Promise<TaskResult> {
  const { method, runProgress } = task;
  shared ??= {
    tally: new Tally(method),
    observations: method.observe && (await loadObservations(method.observe)),
  };
  const stopListening = listenToProgress((_, generation) => {
    runProgress[RUN_PROGRESS.generation] = generation;
  });
  try {
    return chunkOf(task, shared.tally, shared.observations);
  } finally {
    stopListening();
  }
}

function chunkOf(task: Task, tally: Tally, observations?: Observations): TaskResult {
  const maker = new ChunkMaker(task, tally, observations);
  try {
    return maker.make();
  } catch (failure) {
    if (maker.done === 0) throw failure;
    // The failed run has left partial rows and totals, so the runs before it are done again.
    try {
      return {
        ...new ChunkMaker(task, tally, observations, maker.done).make(),
        failure: failure as Error,
      };
    } catch {
      throw failure;
    }
  }
}
