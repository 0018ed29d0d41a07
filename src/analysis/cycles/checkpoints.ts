import { lowestBit } from "../../core/cells.js";

/**
 * Saved states of a run: many from the recent past, and ever fewer from before it. The first is
 * always kept. The nth after it replaces the last one whose number had as many trailing zero bits
 * (Gosper's scheme). A few dozen thus cover any run, and the cost of going back to a generation is
 * proportional to its age.
 */
export class Checkpoints<State extends { readonly generation: number }> {
  /** The first `count` states belong to this run. The others are storage to reuse. */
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
