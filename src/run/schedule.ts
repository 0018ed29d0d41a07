import type { Span } from "../store/writing/chunk.js";
import type { RunSequence } from "./run-sequence.js";
import { CHUNK_BYTES, chunkMilliseconds, furthestEnd, GAUGE, type TaskResult } from "./task.js";

/** Runs that a worker has been given. `to` falls when some are taken back. */
export interface Lease {
  readonly from: number;
  to: number;
  readonly allowance: Int32Array;
  readonly gauge: Float64Array;
  readonly since: number;
}

/**
 * Decides who runs what. The earliest runs always go out first, so that few results wait for
 * their turn, and in spans sized from the pace of the last one. A run's cost cannot be known
 * beforehand, so once all are handed out, an idle worker gets half of what another has not begun.
 */
export class Schedule {
  /** Runs that nobody has, in order. */
  private readonly gaps: Span[] = [];
  private readonly leases = new Set<Lease>();
  private readonly allowances: Int32Array[] = [];
  private size = 1;

  /** `done` is in order. */
  constructor(
    private readonly sequence: RunSequence,
    done: readonly Span[],
  ) {
    let from = 0;
    for (const span of [...done, { from: sequence.size, to: sequence.size }]) {
      if (span.from > from) this.gaps.push({ from, to: span.from });
      from = span.to;
    }
  }

  /** Those that have been out for that many milliseconds, the earliest runs first. */
  leasesOlderThan(milliseconds: number): Lease[] {
    const old = [...this.leases].filter(({ since }) => performance.now() - since > milliseconds);
    return old.sort((a, b) => a.from - b.from);
  }

  /** Null if every run has been started. */
  lease(): Lease | null {
    const gap = this.gaps.shift() ?? this.takeBack();
    if (!gap) return null;
    const { from } = gap;
    const to = Math.min(gap.to, from + this.size, furthestEnd(this.sequence, from));
    this.giveBack({ from: to, to: gap.to });
    // A cache line each, so that workers do not slow each other down.
    const allowance = this.allowances.pop() ?? new Int32Array(new SharedArrayBuffer(128), 0, 1);
    Atomics.store(allowance, 0, to - from - 1);
    const gauge = new Float64Array(allowance.buffer, 8, Object.keys(GAUGE).length).fill(0);
    const lease = { from, to, allowance, gauge, since: performance.now() };
    this.leases.add(lease);
    return lease;
  }

  finish(lease: Lease, { chunk, milliseconds }: TaskResult): void {
    this.leases.delete(lease);
    this.allowances.push(lease.allowance);
    this.giveBack({ from: chunk.to, to: lease.to });
    const bytes = Object.values(chunk.blocks).reduce((sum, block) => sum + block.bytes.length, 0);
    const wanted = chunkMilliseconds(this.sequence.plan);
    const scale = Math.min(wanted / milliseconds, CHUNK_BYTES / bytes);
    const fitting = Math.floor((chunk.to - chunk.from) * scale);
    this.size = Math.max(1, Math.min(fitting, 8 * this.size));
  }

  private giveBack(span: Span): void {
    if (span.from === span.to) return;
    const later = this.gaps.findIndex((gap) => gap.from >= span.to);
    const index = later < 0 ? this.gaps.length : later;
    const next = this.gaps[index];
    if (next?.from === span.to) this.gaps[index] = { from: span.from, to: next.to };
    else this.gaps.splice(index, 0, span);
  }

  private takeBack(): Span | null {
    for (;;) {
      let victim: Lease | null = null;
      let most = 0;
      for (const lease of this.leases) {
        const left = Atomics.load(lease.allowance, 0);
        if (left > most) [victim, most] = [lease, left];
      }
      if (!victim) return null;
      const taken = Math.ceil(most / 2);
      // This fails if the worker has started another run since the count was read.
      if (Atomics.compareExchange(victim.allowance, 0, most, most - taken) !== most) continue;
      victim.to -= taken;
      return { from: victim.to, to: victim.to + taken };
    }
  }
}
