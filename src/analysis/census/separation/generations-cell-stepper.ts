import { lowestBit } from "../../../core/cells.js";
import { CENTRE } from "../../../core/rule.js";
import { grown, IntList } from "../../cells/int-list.js";
import { CellStepper, type CellsInSetting, NEIGHBOURHOOD, WAKE_ALL } from "./cell-stepper.js";

/**
 * A cell stepper for a Generations rule. Its neighbourhoods hold the cells of every state but 0,
 * since those all count as touching. The rule's table is given only the firing cells, those of
 * state 1.
 */
export class GenerationsCellStepper extends CellStepper {
  private stateCount = 3;
  /**
   * Holds each cell's state in the low byte, and the state that it was loaded with in the high
   * byte.
   */
  private states = new Uint16Array();
  /** Pairs of a cell that is about to change and its next state. */
  private readonly moves = new IntList();

  override load(pattern: CellsInSetting): void {
    this.stateCount = pattern.rule.states;
    super.load(pattern);
  }

  override clear(): void {
    super.clear();
    this.states = new Uint16Array();
    this.moves.clear();
  }

  override stateOf(cell: number): number {
    return this.words[cell]! & CENTRE ? this.states[cell]! & 255 : 0;
  }

  override firingAround(cell: number, neighbourhood: number): number {
    let firing = 0;
    for (let rest = neighbourhood; rest !== 0; rest &= rest - 1)
      if (this.stateOf(this.neighbour(cell, lowestBit(rest))) === 1) firing |= rest & -rest;
    return firing;
  }

  override step(): void {
    const { awake, changed, moves } = this;
    moves.length = 0;
    for (let i = 0; i < awake.length; i++) {
      const cell = awake.items[i]!;
      if (!this.changes(cell)) continue;
      moves.push(cell);
      moves.push((this.stateOf(cell) + 1) % this.stateCount);
    }
    this.sleep();
    changed.length = 0;
    for (let i = 0; i < moves.length; i += 2) this.move(moves.items[i]!, moves.items[i + 1]!);
    this.noteWork(moves.length);
    this.generation++;
  }

  /** A cell that changes always goes on to the next state. */
  protected override changes(cell: number): boolean {
    const state = this.stateOf(cell);
    return (
      state > 1 || this.table[this.firingAround(cell, this.words[cell]! & NEIGHBOURHOOD)] !== state
    );
  }

  protected override add(cell: number, state: number): void {
    super.add(cell, state);
    this.reserve(cell);
    this.states[cell] = state * 257;
  }

  private move(cell: number, next: number): void {
    this.reserve(cell);
    const first = this.states[cell]! >> 8;
    this.differences += Number(next !== first) - Number(this.stateOf(cell) !== first);
    this.states[cell] = (first << 8) | next;
    if (next <= 1) {
      this.population += next === 1 ? 1 : -1;
      this.changed.push(cell);
      this.flip(cell, WAKE_ALL);
    } else if (next === 2)
      for (let direction = 0; direction < 9; direction++)
        this.wake(this.neighbour(cell, direction));
    else this.wake(cell);
  }

  private reserve(cell: number): void {
    if (cell >= this.states.length) this.states = grown(this.states, this.words.length);
  }
}
