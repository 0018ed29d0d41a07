// What a worker is told. A task carries the few conditions that it needs, so that no worker holds
// a plan, which may have 100,000 of them.

import type { ConditionFields } from "../experiment/axes.js";
import { methodOf } from "../experiment/identity.js";
import type { Condition, Method, MethodWithColumns, PlannedPattern } from "../experiment/plan.js";
import { conditionFields } from "../experiment/runs.js";
import type { Patterns } from "../experiment/starts.js";
import { countOf } from "../experiment/strides.js";
import { type FileName, type PerFile, workingFilesOf } from "../store/tables/file-names.js";
import type { Chunk, Span } from "../store/writing/chunk.js";
import type { RunSequence } from "./run-sequence.js";

/** Long enough that a task's own cost vanishes; short enough that an interruption loses little. */
const CHUNK_MS = 400;
export const CHUNK_BYTES = 1_500_000;
/** Up to this many conditions get tasks of their own, so that none waits for a slow neighbour. */
const SEPARATE_CONDITIONS = 256;

/** A chunk carries a total for every observed generation and measure, and many make it dear. */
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

/** What a worker says of a run while it is at it. */
export const GAUGE = { generation: 0, flip: 1 } as const;

export interface Task {
  /** The result folder, where rows go that are too many to send. */
  readonly dir: string;
  readonly method: MethodWithColumns;
  /** Only those that `parts` use. */
  readonly patterns: Patterns;
  readonly files: readonly FileName[];
  readonly from: number;
  readonly parts: readonly Part[];
  /**
   * Shared memory: how many runs may still be started after the first. The worker counts it down,
   * and so does the parent when it takes runs back for an idle worker.
   */
  readonly allowance: Int32Array;
  /** Shared memory, for progress: see `GAUGE`. */
  readonly gauge: Float64Array;
  /**
   * Shared memory of written chunks, to fill again; left to the collector it would pile up. Rows are
   * shared rather than moved, since after one move V8 checks every access to any array of the thread.
   */
  readonly spare: PerFile<ArrayBufferLike>;
}

export interface TaskResult {
  readonly chunk: Chunk;
  readonly milliseconds: number;
  /** What stopped the run after the chunk's last, if anything did. */
  readonly failure?: Error;
}

/** Where a task that starts at `from` must end at the latest. */
export function furthestEnd(sequence: RunSequence, from: number): number {
  const index = sequence.conditionAt(from);
  const { length } = sequence.plan.conditions;
  // A chunk has room for one partial condition, its last.
  const reach = from === sequence.startOf(index) ? Math.ceil(length / SEPARATE_CONDITIONS) : 1;
  return sequence.startOf(Math.min(index + reach, length));
}

export function taskFor(
  sequence: RunSequence,
  { from, to, allowance, gauge }: Span & Pick<Task, "allowance" | "gauge">,
  { dir, spare }: Pick<Task, "dir" | "spare">,
): Task {
  const { plan } = sequence;
  const patterns: Record<number, PlannedPattern> = {};
  const parts: Part[] = [];
  for (let position = from; position < to; position += parts.at(-1)!.runs) {
    const index = sequence.conditionAt(position);
    const [start, end] = [sequence.startOf(index), sequence.startOf(index + 1)];
    const condition = plan.conditions[index]!;
    if ("pattern" in condition.start) {
      patterns[condition.start.pattern] = plan.patterns[condition.start.pattern]!;
    }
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
  return { dir, method, patterns, files, from, parts, allowance, gauge, spare };
}
