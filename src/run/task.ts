// The messages between an experiment and its workers. A task carries only the conditions that it
// needs, because a plan may have 100,000 of them.

import type { ConditionFields } from "../experiment/axes.js";
import { methodOf } from "../experiment/identity.js";
import type { Condition, Method, MethodWithColumns, PlannedPattern } from "../experiment/plan.js";
import { conditionFields } from "../experiment/runs.js";
import { type Patterns, patternsOf } from "../experiment/starts.js";
import { countOf } from "../experiment/strides.js";
import { type FileName, type PerFile, workingFilesOf } from "../store/tables/file-names.js";
import type { Chunk, Span } from "../store/writing/chunk.js";
import type { RunSequence } from "./run-sequence.js";

/** Long enough to make a task's overhead negligible, and short enough to lose little if interrupted. */
const CHUNK_MS = 400;
export const CHUNK_BYTES = 1_500_000;
/** Up to this many conditions get tasks of their own, so that none waits for a slow neighbour. */
const SEPARATE_CONDITIONS = 256;

/** A chunk carries a total for each observed generation and measure. With many, it is made longer. */
export function chunkMilliseconds({ observe }: Method): number {
  const totals = observe ? countOf(observe.at) * observe.measures.length : 0;
  return Math.min(CHUNK_MS + totals / 150, 10 * CHUNK_MS);
}

/** Consecutive runs of one condition. */
export interface Part {
  readonly condition: Condition;
  readonly fields: ConditionFields;
  readonly firstRun: number;
  readonly runs: number;
  /** How many runs of the condition the folder gets in all. */
  readonly runsInAll: number;
}

/** The indexes of `Task.runProgress`, where a worker records how far its current run has come. */
export const RUN_PROGRESS = { generation: 0, flip: 1 } as const;

export interface Task {
  /** The result folder. Rows that do not fit in a chunk are written to a file there. */
  readonly dir: string;
  readonly method: MethodWithColumns;
  /** Only those that `parts` use. */
  readonly patterns: Patterns;
  readonly files: readonly FileName[];
  readonly from: number;
  readonly parts: readonly Part[];
  /**
   * Shared memory: how many runs may still be started after the first. The worker counts it down,
   * and so does the main thread when it gives some of the runs to an idle worker.
   */
  readonly runsLeft: Int32Array;
  /** Shared memory, indexed by `RUN_PROGRESS`. */
  readonly runProgress: Float64Array;
  /**
   * The buffers of chunks that have been written, to be filled again. They are shared rather than
   * transferred, because after one transfer V8 slows every typed array on that thread with a check.
   */
  readonly spare: PerFile<ArrayBufferLike>;
}

export interface TaskResult {
  readonly chunk: Chunk;
  readonly milliseconds: number;
  /** The error of the run that follows the chunk's last, if it failed. */
  readonly failure?: Error;
}

/** Where a task that starts at `from` must end at the latest. */
export function furthestEnd(sequence: RunSequence, from: number): number {
  const index = sequence.conditionAt(from);
  const { length } = sequence.plan.conditions;
  // Only the last condition of a chunk may be incomplete.
  const reach = from === sequence.startOf(index) ? Math.ceil(length / SEPARATE_CONDITIONS) : 1;
  return sequence.startOf(Math.min(index + reach, length));
}

export function taskFor(
  sequence: RunSequence,
  { from, to, runsLeft, runProgress }: Span & Pick<Task, "runsLeft" | "runProgress">,
  { dir, spare }: Pick<Task, "dir" | "spare">,
): Task {
  const { plan } = sequence;
  const patterns: Record<number, PlannedPattern> = {};
  const parts: Part[] = [];
  for (let position = from; position < to; position += parts.at(-1)!.runs) {
    const index = sequence.conditionAt(position);
    const [start, end] = [sequence.startOf(index), sequence.startOf(index + 1)];
    const condition = plan.conditions[index]!;
    Object.assign(patterns, patternsOf(plan, condition));
    parts.push({
      condition,
      fields: conditionFields(plan, index),
      firstRun: sequence.firstRunOf(index) + position - start,
      runs: Math.min(end, to) - position,
      runsInAll: end - start,
    });
  }
  const files = workingFilesOf(plan, sequence.shard !== null);
  const method = methodOf(plan);
  return { dir, method, patterns, files, from, parts, runsLeft, runProgress, spare };
}
