import type { FileRule, PatternText } from "./pattern-text.js";

/** In LifeHistory and LifeSuper, a dead cell that kills its live neighbours. */
const BOUNDARY = 6;

/**
 * Reads the cell states of one file. In a rule of more than two they are kept. In LifeHistory, LifeSuper and
 * their forms for other rules, odd states become alive and even ones dead.
 */
export class StateReader {
  readonly keepsStates: boolean;
  readonly states: number;

  /** A file that names no rule has the states of the typed one. */
  constructor(
    private readonly input: PatternText,
    setting: FileRule,
  ) {
    const own = setting.rule
      ? setting.rule.states
      : Math.max(2, ...(input.options.typedStates ?? []));
    this.keepsStates = own > 2;
    this.states = Math.max(own, setting.states);
  }

  /** Converts a state in the file to the state that the cell gets. */
  read(state: number, offset: number): number {
    if (state >= this.states) {
      const advice =
        this.states === 2
          ? " If its rule is LifeHistory, a rule table or a Generations rule, say so in the file."
          : "";
      throw this.input.errorAt(
        offset,
        `this cell has state ${state}, but the rule has only ${this.states} states.${advice}`,
      );
    }
    if (this.keepsStates) return state;
    if (state === BOUNDARY && !this.input.hasTypedRule) {
      throw this.input.errorAt(
        offset,
        "this is a boundary cell (state 6), which kills its neighbours, and lifelab has no such " +
          "state. To read these cells as dead, give the rule, as in --rule life.",
      );
    }
    return state % 2;
  }
}
