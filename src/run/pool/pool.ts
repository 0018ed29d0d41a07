import type { Piscina } from "piscina";
import { InputError } from "../../core/support/input-error.js";
import { listenToProgress } from "../../core/support/progress.js";
import {
  type Batch,
  type BatchResult,
  type InputOf,
  type Job,
  type OutputOf,
  runBatch,
} from "./jobs.js";
import { startThreads } from "./threads.js";
import { defaultWorkers, workersThatFit } from "./worker-count.js";

/** Starting threads and warming them up takes about this long, so shorter work does without. */
const THREADS_AFTER_MS = 500;
/** A batch is sized to take this long. */
const BATCH_MS = 20;
const LARGEST_BATCH = 1024;
/** While one slow batch holds up the output, each worker can go on with this many later ones. */
const BATCHES_PER_WORKER = 16;

export interface PoolOptions {
  /** Default: one for each core. */
  readonly workers?: number | undefined;
  /** How much work is done on the calling thread before any other is started. */
  readonly threadsAfterMs?: number | undefined;
  /** Makes each item a batch of its own, and lets only two for each worker wait in memory. */
  readonly hasLargeOutputs?: boolean;
}

/**
 * Runs a job for each item, on every core, and yields each item with its output, in order.
 * `inputOf` gives the job's input for an item. Only a bounded number of items are read ahead, so
 * there may be any number. The threads end when the loop does, even if it ends early.
 */
export async function* mapInOrder<J extends Job, Item>(
  job: J,
  items: Iterable<Item> | AsyncIterable<Item>,
  inputOf: (item: Item) => InputOf<J>,
  options: PoolOptions = {},
): AsyncGenerator<[Item, OutputOf<J>]> {
  const pool = new Pool(options);
  const pending: { items: Item[]; result: Promise<BatchResult<J>>; isDone: boolean }[] = [];
  const [largest, perWorker] = options.hasLargeOutputs
    ? [1, 2]
    : [LARGEST_BATCH, BATCHES_PER_WORKER];
  let size = 1;
  try {
    for await (const batch of batchesOf(items, () => size)) {
      const result = pool.runBatch({ job, inputs: batch.map(inputOf) });
      const entry = { items: batch, result, isDone: false };
      pending.push(entry);
      void result.then(({ outputs, milliseconds }) => {
        entry.isDone = true;
        const fitting = Math.floor((outputs.length * BATCH_MS) / milliseconds) || 1;
        size = Math.min(fitting, 2 * batch.length, largest);
      });
      if (pending[0]!.isDone || pending.length >= perWorker * pool.workers) {
        const { items, result } = pending.shift()!;
        yield* pairsOf(items, await result);
      }
    }
    for (const { items, result } of pending) yield* pairsOf(items, await result);
  } finally {
    await pool.close();
  }
}

async function* batchesOf<T>(
  items: Iterable<T> | AsyncIterable<T>,
  size: () => number,
): AsyncGenerator<T[]> {
  let batch: T[] = [];
  for await (const item of items) {
    if (batch.push(item) < size()) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

function* pairsOf<J extends Job, Item>(
  items: readonly Item[],
  { outputs, failure }: BatchResult<J>,
): Generator<[Item, OutputOf<J>]> {
  for (const [index, output] of outputs.entries()) yield [items[index]!, output];
  if (!failure) return;
  const { error, isInputError } = failure;
  throw isInputError ? new InputError((error as Error).message, { cause: error }) : error;
}

/** Runs jobs on the calling thread at first, and on worker threads once there is enough work. */
export class Pool {
  readonly workers: number;
  private threads: Piscina | undefined;
  private readonly queue: { batch: Batch; resolve(result: BatchResult): void }[] = [];
  /** The milliseconds of work that are left before threads are started. */
  private timeLeft: number;

  constructor({ workers = defaultWorkers(), threadsAfterMs = THREADS_AFTER_MS }: PoolOptions = {}) {
    this.workers = workersThatFit(workers);
    this.timeLeft = this.workers > 1 ? threadsAfterMs : Infinity;
  }

  async run<J extends Job>(job: J, input: InputOf<J>): Promise<OutputOf<J>> {
    const [pair] = [...pairsOf([input], await this.runBatch({ job, inputs: [input] }))];
    return pair![1];
  }

  /** Never rejects: a failure, even that of a whole thread, is part of the result. */
  runBatch<J extends Job>(batch: Batch<J>): Promise<BatchResult<J>> {
    return new Promise<BatchResult>((resolve) => {
      this.queue.push({ batch, resolve });
      if (this.timeLeft <= 0) this.sendQueueToThreads();
      else if (this.queue.length === 1) setImmediate(() => this.runNextHere());
    }) as Promise<BatchResult<J>>;
  }

  /** Drops the batches that are waiting, and ends the threads, even in the middle of a run. */
  async close(): Promise<void> {
    this.queue.length = 0;
    await this.threads?.destroy();
  }

  private runNextHere(): void {
    const next = this.queue.shift();
    if (!next) return;
    const deadline = performance.now() + this.timeLeft;
    const checkTime = (): void => {
      this.timeLeft = deadline - performance.now();
      if (this.timeLeft <= 0) this.sendQueueToThreads();
    };
    // If this batch turns out to be long, the threads start on the next ones in the meantime.
    const stopListening = listenToProgress(checkTime);
    next.resolve(runBatch(next.batch));
    stopListening();
    checkTime();
    if (this.queue.length > 0) setImmediate(() => this.runNextHere());
  }

  private sendQueueToThreads(): void {
    for (const { batch, resolve } of this.queue.splice(0)) {
      // The same error also rejects the batch that was running.
      this.threads ??= startThreads(this.workers).on("error", () => {});
      this.threads.run(batch).then(resolve, (error: unknown) => {
        resolve({ outputs: [], milliseconds: 0, failure: { error, isInputError: false } });
      });
    }
  }
}
