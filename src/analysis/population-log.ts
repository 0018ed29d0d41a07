import { LIMITS } from "../core/limits.js";
import { modulo } from "./arithmetic.js";

/** How many generations of equal populations it takes to nominate a repeat. */
export const ECHO = 32;

/**
 * Past this length the log takes room for any run at once. The system provides only the pages that
 * are written, where further doubling would hold the old copy beside the new.
 */
const MOST_DOUBLED = 2 ** 22;
const LONGEST = LIMITS.generations + MOST_DOUBLED;

/** Making a view takes longer than a short run, so those that end before this are kept. */
const REMEMBERED_VIEWS = 64;

/** The population of every generation of a run so far. */
export class PopulationLog {
  /** Replaced as the log grows. */
  values = new Int32Array(4096);
  length = 0;
  private readonly views = Array<Int32Array | undefined>(REMEMBERED_VIEWS ** 2).fill(undefined);

  clear(): void {
    this.length = 0;
  }

  push(population: number): void {
    if (this.length === this.values.length) this.grow();
    this.values[this.length++] = population;
  }

  /** Pushes the first `count` of these. */
  append(populations: Int32Array, count: number): void {
    const first = this.extend(count);
    const { values } = this;
    for (let i = 0; i < count; i++) values[first + i] = populations[i]!;
  }

  /** Adds generations for the caller to fill in, and gives the first. */
  extend(count: number): number {
    const first = this.length;
    this.length += count;
    while (this.length > this.values.length) this.grow();
    return first;
  }

  /** The populations from one generation up to another, without a copy. */
  view(from: number, to: number): Int32Array {
    if (to >= REMEMBERED_VIEWS) return this.values.subarray(from, to);
    const key = from * REMEMBERED_VIEWS + to;
    this.views[key] ??= this.values.subarray(from, to);
    return this.views[key];
  }

  private grow(): void {
    this.views.fill(undefined);
    const { values } = this;
    const doubled = 2 * values.length;
    this.values = new Int32Array(doubled > MOST_DOUBLED ? Math.max(doubled, LONGEST) : doubled);
    this.values.set(values);
  }

  /** Whether the generations leading up to two generations had the same populations. */
  echoes(earlier: number, later: number): boolean {
    const { values } = this;
    for (let back = 0; back <= Math.min(ECHO, earlier); back++) {
      if (values[earlier - back] !== values[later - back]) return false;
    }
    return true;
  }

  /** The longest period that the last `ECHO` generations could have; 0 if they can have none. */
  longestPeriod(): number {
    const last = this.length - 1;
    for (let earlier = ECHO; earlier < last; earlier++) {
      if (this.echoes(earlier, last)) return last - earlier;
    }
    return 0;
  }

  /** The first generation with the highest population, up to `last`. */
  peakGeneration(last: number): number {
    const { values } = this;
    let [peak, at] = [values[0]!, 0];
    for (let generation = 1; generation <= last; generation++) {
      if (values[generation]! <= peak) continue;
      peak = values[generation]!;
      at = generation;
    }
    return at;
  }
}

/** The sum of population cycles, `offset` generations after (or before) they begin. */
export function sumOfCycles(cycles: readonly Int32Array[], offset: number): number {
  let sum = 0;
  for (const cycle of cycles) sum += cycle[modulo(offset, cycle.length)]!;
  return sum;
}
