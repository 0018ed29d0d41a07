import { modulo } from "./arithmetic.js";

/** How many generations of equal populations it takes to nominate a repeat. */
export const ECHO = 32;

/** The population of every generation of a run so far. */
export class PopulationLog {
  /** Replaced as the log grows. */
  values = new Int32Array(4096);
  length = 0;

  clear(): void {
    this.length = 0;
  }

  push(population: number): void {
    if (this.length === this.values.length) {
      const longer = new Int32Array(2 * this.length);
      longer.set(this.values);
      this.values = longer;
    }
    this.values[this.length++] = population;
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
