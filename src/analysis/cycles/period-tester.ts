import { MATCH_LENGTH, type PopulationLog } from "./population-log.js";

/** Tests possible periods against the populations of a run. */
export class PeriodTester {
  /**
   * The two generations that ruled out the last period. One of them is likely to rule out the next.
   */
  private counterexamples = [0, 0];

  constructor(private readonly log: PopulationLog) {}

  /** Whether each generation from `first` on has the population of `period` generations before. */
  holds(period: number, first: number): boolean {
    const { values, length } = this.log;
    const earliest = Math.max(first, period);
    const breaksAt = (generation: number): boolean =>
      generation >= earliest &&
      generation < length &&
      values[generation] !== values[generation - period];
    if (this.counterexamples.some((known) => breaksAt(known) || breaksAt(known + period)))
      return false;
    for (let generation = length - 1; generation >= earliest; generation--) {
      if (!breaksAt(generation)) continue;
      this.counterexamples = [generation, generation - period];
      return false;
    }
    return true;
  }

  /** Whether the populations have just gone through the same `period` generations twice. */
  repeatedTwice(period: number): boolean {
    return this.holds(period, this.log.length - 1 - period - MATCH_LENGTH);
  }
}
