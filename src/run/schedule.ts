import type { Span } from "../store/writing/chunk.js";
import type { RunSequence } from "./run-sequence.js";
import {
  CHUNK_BYTES,
  chunkMilliseconds,
  furthestEnd,
  RUN_PROGRESS,
  type TaskResult,
} from "./task.js";

/** The runs that one worker has been given. `to` is lowered when another worker takes some over. */
export interface Assignment {
  readonly from: number;
  to: number;
  readonly runsLeft: Int32Array;
  readonly runProgress: Float64Array;
  readonly since: number;
}

/**
 * Assigns runs to workers. The earliest runs go out first, so that few results wait to be written,
 * and the speed of the last chunk sets the size of the next. A run's cost is not known in advance,
 * so once all runs are assigned, an idle worker takes half of those that another has not started.
 */
export class Schedule {
  /** The unassigned runs, in order. */
  private readonly unassigned: Span[] = [];
  private readonly assignments = new Set<Assignment>();
  private readonly spareCounters: Int32Array[] = [];
  private size = 1;

  /** `done` lists the finished runs, in order. */
  constructor(
    private readonly sequence: RunSequence,
    done: readonly Span[],
  ) {
    let from = 0;
    for (const span of [...done, { from: sequence.size, to: sequence.size }]) {
      if (span.from > from) this.unassigned.push({ from, to: span.from });
      from = span.to;
    }
  }

  /** The assignments that are older than that, in the order of their runs. */
  assignmentsOlderThan(milliseconds: number): Assignment[] {
    const old = [...this.assignments].filter(
      ({ since }) => performance.now() - since > milliseconds,
    );
    return old.sort((a, b) => a.from - b.from);
  }

  /** Null if every run has been started. */
  assign(): Assignment | null {
    const gap = this.unassigned.shift() ?? this.takeFromBusiest();
    if (!gap) return null;
    const { from } = gap;
    const to = Math.min(gap.to, from + this.size, furthestEnd(this.sequence, from));
    this.giveBack({ from: to, to: gap.to });
    // Each counter gets its own cache line, so that workers do not slow each other down.
    const runsLeft = this.spareCounters.pop() ?? new Int32Array(new SharedArrayBuffer(128), 0, 1);
    Atomics.store(runsLeft, 0, to - from - 1);
    const runProgress = new Float64Array(runsLeft.buffer, 8, Object.keys(RUN_PROGRESS).length).fill(
      0,
    );
    const assignment = { from, to, runsLeft, runProgress, since: performance.now() };
    this.assignments.add(assignment);
    return assignment;
  }

  finish(assignment: Assignment, { chunk, milliseconds }: TaskResult): void {
    this.assignments.delete(assignment);
    this.spareCounters.push(assignment.runsLeft);
    this.giveBack({ from: chunk.to, to: assignment.to });
    const bytes = Object.values(chunk.blocks).reduce((sum, block) => sum + block.bytes.length, 0);
    const wanted = chunkMilliseconds(this.sequence.plan);
    const scale = Math.min(wanted / milliseconds, CHUNK_BYTES / bytes);
    const fitting = Math.floor((chunk.to - chunk.from) * scale);
    this.size = Math.max(1, Math.min(fitting, 8 * this.size));
  }

  private giveBack(span: Span): void {
    if (span.from === span.to) return;
    const later = this.unassigned.findIndex((gap) => gap.from >= span.to);
    const index = later < 0 ? this.unassigned.length : later;
    const next = this.unassigned[index];
    if (next?.from === span.to) this.unassigned[index] = { from: span.from, to: next.to };
    else this.unassigned.splice(index, 0, span);
  }

  private takeFromBusiest(): Span | null {
    for (;;) {
      let busiest: Assignment | null = null;
      let most = 0;
      for (const assignment of this.assignments) {
        const left = Atomics.load(assignment.runsLeft, 0);
        if (left > most) [busiest, most] = [assignment, left];
      }
      if (!busiest) return null;
      const taken = Math.ceil(most / 2);
      // This fails if the worker has started another run since the count was read.
      if (Atomics.compareExchange(busiest.runsLeft, 0, most, most - taken) !== most) continue;
      busiest.to -= taken;
      return { from: busiest.to, to: busiest.to + taken };
    }
  }
}
