import { LIMITS } from "../../core/limits.js";
import { modulo } from "./arithmetic.js";

/** If the populations of this many generations match earlier ones, the cells may be repeating. */
export const MATCH_LENGTH = 32;

/**
 * Past this length the log allocates enough for any run at once. The system provides only the pages
 * that are written, whereas further doubling would hold the old copy beside the new one.
 */
const MOST_DOUBLED = 2 ** 22;
const LONGEST = LIMITS.generations + MOST_DOUBLED;

/**
 * Making a view takes longer than a short run does, so views that end before this generation are
 * cached.
 */
const CACHED_VIEWS = 64;

/** The population of every generation of a run so far. */
export class PopulationLog {
  /** This array is replaced as the log grows. */
  values = new Int32Array(4096);
  length = 0;
  private readonly views = Array<Int32Array | undefined>(CACHED_VIEWS ** 2).fill(undefined);

  clear(): void {
    this.length = 0;
  }

  push(population: number): void {
    if (this.length === this.values.length) this.grow();
    this.values[this.length++] = population;
  }

  /** Pushes the first `count` of these populations. */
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

  /** Gives the populations from generation `from` up to, but without, `to`. They are not copied. */
  view(from: number, to: number): Int32Array {
    if (to >= CACHED_VIEWS) return this.values.subarray(from, to);
    const key = from * CACHED_VIEWS + to;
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

  /** Whether the same `MATCH_LENGTH` populations lead up to two generations. */
  populationsMatch(earlier: number, later: number): boolean {
    const { values } = this;
    for (let back = 0; back <= Math.min(MATCH_LENGTH, earlier); back++) {
      if (values[earlier - back] !== values[later - back]) return false;
    }
    return true;
  }

  /** Gives the longest period that fits the last `MATCH_LENGTH` populations, or 0 if none does. */
  longestPeriod(): number {
    const last = this.length - 1;
    for (let earlier = MATCH_LENGTH; earlier < last; earlier++) {
      if (this.populationsMatch(earlier, last)) return last - earlier;
    }
    return 0;
  }

  /** Gives the first generation that has the highest population up to `last`. */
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

/**
 * Gives the sum of population cycles, `offset` generations after they begin. The offset may be
 * negative.
 */
export function sumOfCycles(cycles: readonly Int32Array[], offset: number): number {
  let sum = 0;
  for (const cycle of cycles) sum += cycle[modulo(offset, cycle.length)]!;
  return sum;
}
