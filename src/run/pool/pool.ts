import type { Piscina } from "piscina";
import { InputError } from "../../core/support/input-error.js";
import { listenToProgress } from "../../core/support/progress.js";
import { BATCH_MS, BatchReader } from "./batch-reader.js";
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
const LARGEST_BATCH = 1024;
/** While one slow batch holds up the output, each worker can go on with this many later ones. */
const BATCHES_PER_WORKER = 16;

export interface PoolOptions {
  /** Default: one for each core. */
  readonly workers?: number | undefined;
  /**
   * How much work is done on the calling thread before any other is started. A single worker is the
   * calling thread itself, unless this is 0.
   */
  readonly threadsAfterMs?: number | undefined;
  /** Makes each item a batch of its own, and lets only two for each worker wait in memory. */
  readonly hasLargeOutputs?: boolean;
  /** Ends `mapInOrder`, which then throws the signal's reason. */
  readonly signal?: AbortSignal | undefined;
}

/**
 * Runs a job for each item, on every core, and yields each item with its output, in order.
 * `inputOf` gives the job's input for an item. Only a bounded number of items are read ahead, so
 * there may be any number. An error of `items` or `inputOf` is thrown after the outputs before it.
 * When the loop ends, even early, the threads end and `items` is closed.
 */
export function mapInOrder<J extends Job, Item>(
  job: J,
  items: Iterable<Item> | AsyncIterable<Item>,
  inputOf: (item: Item) => InputOf<J>,
  options: PoolOptions = {},
): AsyncGenerator<[Item, OutputOf<J>]> {
  return mapWithLabels(job, items, (item) => [item, inputOf(item)], options);
}

type Labelled<Label, J extends Job> = readonly [Label, InputOf<J>];

/** As `mapInOrder`, but only a label of each item is kept in memory, and yielded with its output. */
export async function* mapWithLabels<J extends Job, Item, Label>(
  job: J,
  items: Iterable<Item> | AsyncIterable<Item>,
  entryOf: (item: Item) => Labelled<Label, J> | Promise<Labelled<Label, J>>,
  options: PoolOptions,
): AsyncGenerator<[Label, OutputOf<J>]> {
  const { signal } = options;
  signal?.throwIfAborted();
  const pool = new Pool(options);
  const [largest, perWorker] = options.hasLargeOutputs
    ? [1, 2]
    : [LARGEST_BATCH, BATCHES_PER_WORKER];
  const pending: { labels: Label[]; result?: BatchResult<J> }[] = [];
  let end: { failure: { error: unknown } | undefined } | undefined;
  let wake: (() => void) | undefined;
  const onChange = (): void => wake?.();
  const reader: BatchReader<Item, Labelled<Label, J>> = new BatchReader(items, {
    entryOf,
    onBatch(entries) {
      const batch: (typeof pending)[number] = { labels: entries.map(([label]) => label) };
      const inputs = entries.map(([, input]) => input);
      void pool.runBatch({ job, inputs }).then((result) => {
        batch.result = result;
        const fitting = Math.floor((result.outputs.length * BATCH_MS) / result.milliseconds) || 1;
        reader.size = Math.min(fitting, 2 * batch.labels.length, largest);
        onChange();
      });
      return pending.push(batch) < perWorker * pool.workers;
    },
    onEnd(failure) {
      end = { failure };
      onChange();
    },
  });
  signal?.addEventListener("abort", onChange);
  try {
    while (!end || pending.length > 0) {
      const result = pending[0]?.result;
      if (result) {
        for (const pair of pairsOf(pending.shift()!.labels, result)) {
          yield pair;
          signal?.throwIfAborted();
        }
        reader.resume();
      } else {
        signal?.throwIfAborted();
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      }
    }
    if (end.failure) throw end.failure.error;
  } finally {
    signal?.removeEventListener("abort", onChange);
    await Promise.all([reader.close(), pool.close()]);
  }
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
    this.timeLeft = this.workers > 1 || threadsAfterMs === 0 ? threadsAfterMs : Infinity;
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
