import { listenToProgress } from "../core/support/progress.js";
import { shareMemoryAmong } from "../core/tree/node-table.js";
import type { Method } from "../experiment/plan.js";
import { Tally } from "../store/tables/tally.js";
import { ChunkMaker } from "./chunk-maker.js";
import type { Studies } from "./condition-runner.js";
import { GAUGE, type Task, type TaskResult } from "./task.js";

/** A worker serves one experiment. A tally for each task would outlive the nursery, and pile up. */
let tally: Tally | undefined;
let studies: Studies | undefined;

/** piscina's entry point. */
export default async function work(task: Task): Promise<TaskResult> {
  shareMemoryAmong(task.workers);
  tally ??= new Tally(task.method);
  studies ??= await studiesOf(task.method);
  listenToProgress((_, generation) => {
    task.gauge[GAUGE.generation] = generation;
  });
  return chunkOf(task, tally, studies);
}

async function studiesOf({ observe, perturb }: Method): Promise<Studies> {
  return {
    ...(observe && { observing: await (await import("./observing.js")).observing(observe) }),
    ...(perturb && { perturbing: (await import("./perturbing.js")).perturbing }),
  };
}

function chunkOf(task: Task, tally: Tally, studies: Studies): TaskResult {
  const maker = new ChunkMaker(task, tally, studies);
  try {
    return maker.make();
  } catch (failure) {
    if (maker.done === 0) throw failure;
    // The failed run has left half of itself in the rows and totals, so those before it are redone.
    try {
      return {
        ...new ChunkMaker(task, tally, studies, maker.done).make(),
        failure: failure as Error,
      };
    } catch {
      throw failure;
    }
  }
}
