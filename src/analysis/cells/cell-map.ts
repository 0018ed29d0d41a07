import {
  forEachCell,
  forEachStretch,
  type LiveCells,
  lowestBit,
  populationOf,
  type Stretches,
  type StretchVisitor,
  wordsPerRow,
} from "../../core/cells.js";
import { countBits } from "../../core/rule.js";
import type { Setting } from "../../core/setting.js";
import { CellIndex } from "./cell-index.js";
import { grown } from "./int-list.js";

const FIRST_WORDS = 256;

/**
 * A copy of live cells in which any cell can be read or set, whatever engine they came from.
 *
 * Cell (x, y) is bit `x mod 32` of the word in column `floor(x / 32)` and row y. On a bounded grid the
 * words lie as in a `Bitmap`. On the plane only those in use exist, and an index numbers them.
 */
export class CellMap implements Stretches {
  words: Int32Array;
  population = 0;
  /** With more than two states: 32 for each word, of which only those of live cells are valid. */
  private states: Uint8Array | undefined;
  private readonly index: CellIndex | undefined;
  private readonly columns: number = 0;
  private readonly rows: number = 0;

  constructor({ rule, grid }: Setting) {
    if (grid.kind === "plane") this.index = new CellIndex();
    else [this.columns, this.rows] = [wordsPerRow(grid.width), grid.height];
    this.words = new Int32Array(this.index ? FIRST_WORDS : this.columns * this.rows);
    if (rule.states > 2) this.states = new Uint8Array(32 * this.words.length);
  }

  /** Replaces the cells, and reuses the storage. */
  take(cells: LiveCells): void {
    this.words.fill(0, 0, this.index?.size);
    this.index?.clear();
    this.population = populationOf(cells);
    forEachStretch(cells, this.toggleStretch);
  }

  stateAt(x: number, y: number): number {
    const isLive = (this.wordAt(Math.floor(x / 32), y) >>> x) & 1;
    return isLive && this.states ? this.states[this.stateIndex(x, y)]! : isLive;
  }

  set(x: number, y: number, state: number): void {
    const gain = Math.sign(state) - Math.sign(this.stateAt(x, y));
    this.population += gain;
    if (gain !== 0) this.toggleStretch(x, y, 1);
    if (this.states && state > 0) this.states[this.stateIndex(x, y)] = state;
  }

  forEachStretch(visit: StretchVisitor): void {
    const { index, columns, words, states } = this;
    for (let slot = 0; slot < (index?.size ?? words.length); slot++) {
      const x = 32 * (index ? index.x(slot) : slot % columns);
      const y = index ? index.y(slot) : Math.floor(slot / columns);
      if (!states) visit(x, y, words[slot]!);
      for (let rest = words[slot]!; states && rest !== 0; rest &= rest - 1)
        visit(x, y, rest & -rest, states[32 * slot + lowestBit(rest)]);
    }
  }

  /** Takes other cells, and gives how many are live in only the old or the new ones. */
  replace(other: Stretches): number {
    const differences = this.population + other.population - 2 * this.countLiveInBoth(other);
    this.take(other);
    return differences;
  }

  /** Counts the cells that have another state in `other`. */
  countDifferences(other: Stretches): number {
    const liveInBoth = this.countLiveInBoth(other);
    const liveInEither = this.population + other.population - liveInBoth;
    if (!this.states) return liveInEither - liveInBoth;
    let alike = 0;
    forEachCell(other, (x, y, state) => {
      if (this.stateAt(x, y) === state) alike++;
    });
    return liveInEither - alike;
  }

  private countLiveInBoth(other: Stretches): number {
    let count = 0;
    other.forEachStretch((x, y, bits) => {
      const column = Math.floor(x / 32);
      const shift = x & 31;
      const high = shift === 0 ? 0 : this.wordAt(column + 1, y) << (32 - shift);
      count += countBits(bits & ((this.wordAt(column, y) >>> shift) | high));
    });
    return count;
  }

  private readonly toggleStretch: StretchVisitor = (x, y, bits, state = 1) => {
    const column = Math.floor(x / 32);
    const shift = x & 31;
    const low = bits << shift;
    const high = shift === 0 ? 0 : bits >>> (32 - shift);
    if (low !== 0) this.toggleWord(column, y, low);
    if (high !== 0) this.toggleWord(column + 1, y, high);
    if (!this.states) return;
    for (let rest = bits; rest !== 0; rest &= rest - 1)
      this.states[this.stateIndex(x + lowestBit(rest), y)] = state;
  };

  private toggleWord(column: number, y: number, bits: number): void {
    const slot = this.index ? this.index.add(column, y) : y * this.columns + column;
    if (slot === this.words.length) {
      this.words = grown(this.words, 2 * slot);
      this.states &&= grown(this.states, 64 * slot);
    }
    this.words[slot]! ^= bits;
  }

  private wordAt(column: number, y: number): number {
    const slot = this.slotOf(column, y);
    return slot < 0 ? 0 : this.words[slot]!;
  }

  private stateIndex(x: number, y: number): number {
    return 32 * this.slotOf(Math.floor(x / 32), y) + (x & 31);
  }

  /** Gives a word's place in `words`, or -1 if it has none. */
  private slotOf(column: number, y: number): number {
    if (this.index) return this.index.find(column, y);
    const isInside = column >= 0 && column < this.columns && y >= 0 && y < this.rows;
    return isInside ? y * this.columns + column : -1;
  }
}
