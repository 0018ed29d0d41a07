import { join } from "node:path";
import { OutputFile, WORK_FOLDER } from "../store/files/output-file.js";
import { rowLinesOf } from "../store/files/slices.js";
import type { Unsettled } from "../store/manifest.js";
import { entriesOf, type PerFile, WAITING_FILE } from "../store/tables/file-names.js";
import {
  blocksOf,
  type RowBuffer,
  type RowBuffers,
  sharedRowBuffers,
} from "../store/tables/row-buffer.js";
import type { Tally } from "../store/tables/tally.js";
import { OVERFLOW_PREFIX, type Overflow, type PartialCondition } from "../store/writing/chunk.js";
import { addExtents, closeCondition, extentsOf } from "../store/writing/closing.js";
import { ConditionRunner } from "./condition-runner.js";
import type { Observations } from "./observing.js";
import { CHUNK_BYTES, chunkMilliseconds, type Part, type Task, type TaskResult } from "./task.js";

/** Reading the clock costs a tenth of a tiny run, so it is read only about this often. */
const CHECK_MS = 0.25;
const MOST_RUNS_BETWEEN_CHECKS = 256;

/** Does a task's runs, until the chunk is full or another worker has taken over the rest. */
export class ChunkMaker {
  /** The number of runs that are finished. */
  done = 0;
  private readonly startedAt = performance.now();
  private readonly buffers: RowBuffers;
  private readonly allBuffers: readonly RowBuffer[];
  private readonly overflows: PerFile<OutputFile> = {};
  private readonly unsettled: Unsettled = { max_generations: 0, max_population: 0 };
  private nextCheck = 1;

  /** The tally must be empty, and is left empty. With `exactly`, it does just that many runs. */
  constructor(
    private readonly task: Task,
    private readonly tally: Tally,
    private readonly observations: Observations | undefined,
    private readonly exactly?: number,
  ) {
    this.buffers = sharedRowBuffers(task.files, task.spare);
    this.allBuffers = Object.values(this.buffers);
    for (const [name, buffer] of entriesOf(this.buffers)) {
      if (name === WAITING_FILE) continue;
      buffer.drain = ({ bytes, rows }) => {
        this.overflows[name] ??= new OutputFile(
          join(task.dir, WORK_FOLDER, this.overflowName(name)),
        );
        this.overflows[name].append(bytes, rows);
      };
    }
  }

  make(): TaskResult {
    try {
      const partial = this.runParts();
      const { from } = this.task;
      const overflows: PerFile<Overflow> = {};
      for (const [name, { record }] of entriesOf(this.overflows)) {
        overflows[name] = { name: this.overflowName(name), ...record };
      }
      const { unsettled } = this;
      const blocks = blocksOf(this.buffers);
      return {
        chunk: { from, to: from + this.done, overflows, blocks, unsettled, partial },
        milliseconds: performance.now() - this.startedAt,
      };
    } finally {
      this.tally.clear();
      for (const file of Object.values(this.overflows)) file.close();
    }
  }

  private overflowName(name: string): string {
    return `${OVERFLOW_PREFIX}${this.task.from}-${name}`;
  }

  private runParts(): PartialCondition | null {
    const { tally, buffers } = this;
    const { method } = this.task;
    for (const part of this.task.parts) {
      const { condition, fields, runsInAll } = part;
      if (!this.mayStartRun()) return null;
      const before = extentsOf(buffers);
      this.runPart(part);
      const extents = addExtents(extentsOf(buffers), before, -1);
      if (tally.runs < runsInAll) {
        return { index: fields.condition - 1, runsInAll, totals: tally.save(), extents };
      }
      closeCondition(buffers, { method, condition, fields }, tally, extents, this.takeWaiting());
      tally.clear();
    }
    return null;
  }

  /** The caller has already called `mayStartRun` for the first run. */
  private runPart({ condition, fields, firstRun, runs }: Part): void {
    const { method, patterns, runProgress } = this.task;
    const { buffers, tally } = this;
    const recording = { method, condition, fields, buffers, tally, runProgress };
    const runner = new ConditionRunner(recording, patterns, this.observations);
    let run = firstRun;
    do {
      const verdict = runner.run(run++);
      if (verdict.outcome === "unsettled") this.unsettled[verdict.limit]++;
      this.done++;
    } while (run < firstRun + runs && this.mayStartRun());
  }

  /** The rows held back for `keep`. They are all of the condition that has just ended. */
  private takeWaiting(): Iterable<string> {
    const waiting = this.buffers[WAITING_FILE];
    if (!waiting) return [];
    const bytes = Buffer.from(waiting.block().bytes);
    waiting.length = waiting.rows = 0;
    return rowLinesOf([bytes]);
  }

  private mayStartRun(): boolean {
    if (this.exactly !== undefined) return this.done < this.exactly;
    if (this.done === 0) return true;
    if (this.done >= this.nextCheck && this.isFull()) return false;
    return Atomics.sub(this.task.runsLeft, 0, 1) > 0;
  }

  /** The schedule aims for a chunk's time and size. These limits apply when its estimate was wrong. */
  private isFull(): boolean {
    const elapsed = performance.now() - this.startedAt;
    const runs = Math.min(MOST_RUNS_BETWEEN_CHECKS, (CHECK_MS * this.done) / elapsed);
    this.nextCheck = this.done + Math.floor(runs);
    let bytes = 0;
    for (const buffer of this.allBuffers) bytes += buffer.extent().bytes;
    return bytes > 1.25 * CHUNK_BYTES || elapsed > 2 * chunkMilliseconds(this.task.method);
  }
}
