import { InputError } from "../core/support/input-error.js";
import { yieldToEventLoop } from "../core/support/progress.js";
import { RESUME, type ResultWriter, type Span } from "../store/index.js";
import { ChunkWorkers } from "./chunk-workers.js";
import type { ReusedRuns } from "./reuse.js";
import type { RunSequence } from "./run-sequence.js";
import { Schedule } from "./schedule.js";
import { CHUNK_BYTES, RUN_PROGRESS } from "./task.js";

export interface Progress {
  /** Finished runs, including those of earlier attempts. */
  readonly done: number;
  readonly total: number;
  /** The share of the estimated work that is done, from 0 to 1. A larger grid weighs more. */
  readonly fraction?: number;
  /** The generation of the earliest unfinished run, if it has taken over a second. */
  readonly generation?: number;
  /** That run's current flip, once it has reached its avalanches. */
  readonly flip?: number;
}

export interface SessionOptions {
  readonly workers: number;
  readonly signal?: AbortSignal | undefined;
  readonly onProgress?: ((progress: Progress) => void) | undefined;
}

const FIRST_CHECKPOINT_MS = 250;
const CHECKPOINT_MS = 1000;
/** Large totals make a checkpoint slow. The pause after one is at least this many times as long. */
const CHECKPOINT_PAUSE_FACTOR = 10;
const POLL_MS = 100;
const LONG_RUN_MS = 1000;

/** Does the runs that a folder lacks: collects the workers' chunks, and appends them in order. */
export class Session {
  private done = 0;
  private costDone = 0;
  private readonly schedule: Schedule;
  /** Runs to copy from earlier results, by their position. */
  private readonly reused: Map<number, ReusedRuns>;
  private saving: Promise<void> | null = null;
  private saveFailure: unknown;
  private savedPosition: number;
  private nextSave = performance.now() + FIRST_CHECKPOINT_MS;

  constructor(
    private readonly sequence: RunSequence,
    private readonly writer: ResultWriter,
    reusable: readonly ReusedRuns[],
  ) {
    const own = [{ from: 0, to: writer.position }, ...writer.spool.spans()];
    const reused = reusable.filter(({ from, to }) =>
      own.every((it) => it.to <= from || to <= it.from),
    );
    const done = [...own, ...reused].sort((a, b) => a.from - b.from);
    this.reused = new Map(reused.map((runs) => [runs.from, runs]));
    this.schedule = new Schedule(sequence, done);
    for (const span of done) this.count(span);
    this.savedPosition = writer.position;
  }

  /** Resolves when every run is in the files. If it is stopped, it first saves what it can. */
  async run({ workers, signal, onProgress }: SessionOptions): Promise<void> {
    const { sequence, writer } = this;
    onProgress?.(this.progress());
    const size = Math.min(workers, sequence.size - this.done);
    const threads = size > 0 ? new ChunkWorkers(sequence, this.schedule, size, writer.dir) : null;
    try {
      while (writer.position < sequence.size && !signal?.aborted && !threads?.failure) {
        if (await this.appendStored(signal)) await yieldToEventLoop();
        else await threads?.wait(POLL_MS);
        if (this.saveFailure) throw this.saveFailure;
        if (threads) this.takeChunks(threads);
        this.saveIfDue();
        onProgress?.(this.progress());
      }
    } catch (error) {
      if (!signal?.aborted || error !== signal.reason) throw error;
    } finally {
      await Promise.all([threads?.stop(), this.saving]);
    }
    if (writer.position === sequence.size) return;
    if (threads) this.takeChunks(threads);
    writer.spool.spill();
    await this.save();
    signal?.throwIfAborted();
    const cause = String(threads?.failure?.message ?? threads?.failure).replace(/\.$/, "");
    // The message of a failed write already ends with the advice.
    const message = cause.endsWith(RESUME)
      ? `${cause}.`
      : `a worker stopped: ${cause}. Finished runs are saved; ${RESUME}.`;
    throw new InputError(message, { cause: threads?.failure });
  }

  private count({ from, to }: Span): void {
    this.done += to - from;
    this.costDone += this.sequence.costBefore(to) - this.sequence.costBefore(from);
  }

  private progress(): Progress {
    const { done, sequence } = this;
    const total = sequence.size;
    const flips = sequence.plan.perturb?.flips ?? 1;
    const long = this.schedule.assignmentsOlderThan(LONG_RUN_MS);
    const begun = long.reduce((sum, { from, runProgress }) => {
      const cost = sequence.costBefore(from + 1) - sequence.costBefore(from);
      return sum + (cost * runProgress[RUN_PROGRESS.flip]!) / flips;
    }, this.costDone);
    const fraction = done === total ? 1 : Math.min(1, begun / sequence.costBefore(total));
    const [generation, flip] = [
      long[0]?.runProgress[RUN_PROGRESS.generation],
      long[0]?.runProgress[RUN_PROGRESS.flip],
    ];
    return { done, total, fraction, ...(flip ? { flip } : generation ? { generation } : {}) };
  }

  private takeChunks(threads: ChunkWorkers): void {
    const { writer } = this;
    const { spool } = writer;
    for (const chunk of threads.collect()) {
      this.count(chunk);
      if (spool.add(chunk) === "on disk") threads.recycle(chunk);
    }
    for (;;) {
      const chunk = spool.takeFromMemory(writer.position);
      if (!chunk) break;
      writer.append(chunk);
      threads.recycle(chunk);
    }
    const room = (4 + 2 * threads.size) * CHUNK_BYTES;
    if (spool.bytes > room || spool.longestWait() > CHECKPOINT_MS) {
      for (const chunk of spool.spill()) threads.recycle(chunk);
    }
  }

  /** Appends one reused condition or spooled file. There may be many, and the workers must not wait. */
  private async appendStored(signal?: AbortSignal): Promise<boolean> {
    const { writer } = this;
    const reused = this.reused.get(writer.position);
    if (reused) await writer.copy(reused.saved, reused.index, signal);
    const chunks = writer.spool.takeFromDisk(writer.position);
    for (const chunk of chunks) await writer.appendWithOverflows(chunk, signal);
    return reused !== undefined || chunks.length > 0;
  }

  private saveIfDue(): void {
    const begun = performance.now();
    if (this.saving || begun < this.nextSave) return;
    if (this.writer.position === this.savedPosition && this.savedPosition > 0) return;
    this.saving = this.save()
      .catch((error: unknown) => {
        this.saveFailure = error;
      })
      .finally(() => {
        this.saving = null;
        this.nextSave = performance.now() + pause;
      });
    const pause = Math.max(CHECKPOINT_MS, CHECKPOINT_PAUSE_FACTOR * (performance.now() - begun));
  }

  private async save(): Promise<void> {
    const { position } = this.writer;
    await this.writer.checkpoint();
    this.savedPosition = position;
  }
}
