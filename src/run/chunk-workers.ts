import { setTimeout as sleep } from "node:timers/promises";
import type { Piscina } from "piscina";
import { entriesOf, type PerFile } from "../store/tables/file-names.js";
import type { Chunk } from "../store/writing/chunk.js";
import { startThreads } from "./pool/threads.js";
import type { RunSequence } from "./run-sequence.js";
import type { Schedule } from "./schedule.js";
import { type TaskResult, taskFor } from "./task.js";

/** How long to wait for threads to end. One in a long native call must not delay the checkpoint. */
const STOP_MS = 500;

/** The worker threads of one experiment, which make chunks of the runs that a schedule assigns. */
export class ChunkWorkers {
  /** The error that stopped a worker, if any. */
  failure: Error | null = null;
  private readonly threads: Piscina;
  private busy = 0;
  private readonly finished: Chunk[] = [];
  private readonly spares: PerFile<ArrayBufferLike>[] = [];
  private wake: () => void = () => {};
  private stopped = false;

  constructor(
    private readonly sequence: RunSequence,
    private readonly schedule: Schedule,
    readonly size: number,
    private readonly dir: string,
  ) {
    this.threads = startThreads(size).on("error", (error) => this.fail(error));
    this.dispatch();
  }

  /** Resolves when a chunk is ready, when a worker has failed, or after the given time. */
  async wait(milliseconds: number): Promise<void> {
    if (this.finished.length > 0 || this.failure) return;
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, milliseconds);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  /** The chunks that have come in since the last call. */
  collect(): Chunk[] {
    return this.finished.splice(0);
  }

  /** Takes a collected chunk's buffers for later tasks. The chunk must not be used again. */
  recycle(chunk: Chunk): void {
    const buffers = entriesOf(chunk.blocks).map(([name, { bytes }]) => [name, bytes.buffer]);
    this.spares.push(Object.fromEntries(buffers));
  }

  /** Ends the threads at once, even inside a run. */
  async stop(): Promise<void> {
    this.stopped = true;
    await Promise.race([this.threads.destroy(), sleep(STOP_MS, undefined, { ref: false })]);
  }

  private dispatch(): void {
    while (this.busy < this.size && !this.stopped) {
      const assignment = this.schedule.assign();
      if (!assignment) return;
      this.busy++;
      const spare = this.spares.pop() ?? {};
      const task = taskFor(this.sequence, assignment, { dir: this.dir, spare });
      this.threads
        .run(task, { name: "makeChunk" })
        .then((result: TaskResult) => {
          this.busy--;
          this.schedule.finish(assignment, result);
          this.finished.push(result.chunk);
          if (result.failure) this.fail(result.failure);
          this.dispatch();
          this.wake();
        })
        .catch((error: Error) => this.fail(error));
    }
  }

  private fail(error: Error): void {
    if (this.stopped) return;
    this.stopped = true;
    this.failure = error;
    this.wake();
  }
}
