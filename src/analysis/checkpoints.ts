import { lowestBit } from "../core/cells.js";

/**
 * States from a run's past, dense for the recent past and ever sparser before it. The first is kept
 * for good, and the nth after it replaces the last whose number had as many trailing zero bits
 * (Gosper's scheme). A few dozen thus cover any run, and going back costs in proportion to how far.
 */
export class Checkpoints<State extends { readonly generation: number }> {
  /** The first `count` belong to this run; the others are storage to reuse. */
  readonly states: State[] = [];
  count = 0;
  private taken = 0;

  clear(): void {
    this.count = 0;
    this.taken = 0;
  }

  take(save: (reused: State | undefined) => State): void {
    const slot = lowestBit(this.taken++) + 1;
    this.states[slot] = save(this.states[slot]);
    this.count = Math.max(this.count, slot + 1);
  }

  latestUpTo(generation: number): State {
    let latest = this.states[0]!;
    for (let slot = 1; slot < this.count; slot++) {
      const state = this.states[slot]!;
      if (state.generation <= generation && state.generation > latest.generation) latest = state;
    }
    return latest;
  }
}
