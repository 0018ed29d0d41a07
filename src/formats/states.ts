import type { Source } from "./source.js";

/** In LifeHistory and LifeSuper, a dead cell that kills its live neighbours. */
const BOUNDARY = 6;

/** Reads the cell states of one file as alive or dead, with a warning if that loses anything. */
export class StateReader {
  private warned = false;

  constructor(
    private readonly source: Source,
    private readonly states: number,
  ) {}

  isAlive(state: number, offset: number): boolean {
    if (state >= this.states) {
      const advice = this.states === 2 ? " If its rule is LifeHistory, say so in the file." : "";
      throw this.source.fault(
        offset,
        `this cell has state ${state}, but the rule has only ${this.states} states.${advice}`,
      );
    }
    if (state === BOUNDARY && !this.warned) {
      this.warned = true;
      this.source.warn(
        offset,
        "boundary cells (state 6) are read as dead, since Life has none. " +
          "The pattern may evolve differently in Golly.",
      );
    }
    return state % 2 === 1;
  }
}
