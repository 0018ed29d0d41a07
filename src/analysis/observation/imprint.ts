/**
 * A copy of an engine's live cells in which any cell can be looked up, whatever the engine.
 *
 * It holds words of 32 cells: cell (x, y) is bit `x mod 32` of the word at column `floor(x / 32)` and
 * row y. Each word has a slot. A bounded grid has one for every word, and the plane only for those in
 * use. Taking another copy reuses the storage.
 */

import {
  type Cells,
  cellsOf,
  forEachStretch,
  lowestBit,
  populationOf,
  type Start,
  type StretchVisitor,
  wordsPerRow,
} from "../../core/cells.js";
import type { BoundedGrid } from "../../core/grid.js";
import { countBits, type Rule } from "../../core/rule.js";
import type { Setting } from "../../core/setting.js";
import type { Engine } from "../../engines/engine.js";

export const NO_SLOT = -1;

export function createImprint({ rule, grid }: Setting): Imprint {
  return grid.kind === "plane" ? new PlaneImprint(rule) : new BoundedImprint(rule, grid);
}

export abstract class Imprint {
  /** By slot. */
  abstract words: Int32Array;
  abstract slots: number;
  population = 0;
  /** In a Generations rule, 32 to a slot. Only those of live cells count. */
  private states: Uint8Array | undefined;

  constructor(rule: Rule) {
    if (rule.states > 2) this.states = new Uint8Array();
  }

  abstract slotOf(column: number, y: number): number;
  abstract columnOf(slot: number): number;
  abstract rowOf(slot: number): number;
  protected abstract clear(): void;
  protected abstract toggle(column: number, y: number, bits: number): void;

  take(engine: Engine): void {
    this.clear();
    this.population = engine.population;
    engine.forEachStretch(this.includeStretch);
  }

  takeStart(start: Start): void {
    this.clear();
    this.population = populationOf(start);
    forEachStretch(start, this.includeStretch);
  }

  set(x: number, y: number, state: number): void {
    const gain = Math.sign(state) - this.get(x, y);
    this.population += gain;
    if (gain !== 0) this.includeStretch(x, y, 1);
    if (this.states && state > 0) this.noteStates(x, y, 1, state);
  }

  stateAt(x: number, y: number): number {
    const isLive = this.get(x, y);
    return isLive && this.states ? this.states[this.indexOf(x, y)]! : isLive;
  }

  forEachStretch(visit: StretchVisitor): void {
    for (let slot = 0; slot < this.slots; slot++) {
      visit(32 * this.columnOf(slot), this.rowOf(slot), this.words[slot]!);
    }
  }

  cells(): Cells {
    const { xy } = cellsOf(this);
    const stateOf = (_: number, i: number): number => this.stateAt(xy[2 * i]!, xy[2 * i + 1]!);
    return { xy, states: this.states && new Uint8Array(this.population).map(stateOf) };
  }

  /** Takes the engine's state, and gives how many cells are live in only it or the one before. */
  replace(engine: Engine): number {
    const differences = this.population + engine.population - 2 * this.countShared(engine);
    this.take(engine);
    return differences;
  }

  /** The cells whose state is another in the engine. */
  countDifferences(engine: Engine): number {
    const shared = this.countShared(engine);
    const liveInEither = this.population + engine.population - shared;
    if (!this.states) return liveInEither - shared;
    let alike = 0;
    engine.forEachStretch((x, y, bits, state = 1) => {
      for (let rest = bits; rest !== 0; rest &= rest - 1) {
        if (this.stateAt(x + lowestBit(rest), y) === state) alike++;
      }
    });
    return liveInEither - alike;
  }

  /** 1 for a live cell, in any state. */
  get(x: number, y: number): number {
    return (this.wordAt(Math.floor(x / 32), y) >>> x) & 1;
  }

  /** The 32 cells from (x, y) eastwards. */
  private stretchAt(x: number, y: number): number {
    const column = Math.floor(x / 32);
    const shift = x & 31;
    const low = this.wordAt(column, y);
    return shift === 0 ? low : (low >>> shift) | (this.wordAt(column + 1, y) << (32 - shift));
  }

  private wordAt(column: number, y: number): number {
    const slot = this.slotOf(column, y);
    return slot === NO_SLOT ? 0 : this.words[slot]!;
  }

  private readonly includeStretch: StretchVisitor = (x, y, bits, state = 1) => {
    const column = Math.floor(x / 32);
    const shift = x & 31;
    const low = bits << shift;
    const high = shift === 0 ? 0 : bits >>> (32 - shift);
    if (low !== 0) this.toggle(column, y, low);
    if (high !== 0) this.toggle(column + 1, y, high);
    if (this.states) this.noteStates(x, y, bits, state);
  };

  private noteStates(x: number, y: number, bits: number, state: number): void {
    let states = this.states!;
    if (states.length < 32 * this.slots) {
      this.states = new Uint8Array(32 * this.words.length);
      this.states.set(states);
      states = this.states;
    }
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      states[this.indexOf(x + lowestBit(rest), y)] = state;
    }
  }

  private indexOf(x: number, y: number): number {
    return 32 * this.slotOf(Math.floor(x / 32), y) + (x & 31);
  }

  private countShared(engine: Engine): number {
    let shared = 0;
    engine.forEachStretch((x, y, bits) => {
      shared += countBits(bits & this.stretchAt(x, y));
    });
    return shared;
  }
}

class BoundedImprint extends Imprint {
  words: Int32Array;
  slots: number;
  private readonly columns: number;
  private readonly rows: number;

  constructor(rule: Rule, { width, height }: BoundedGrid) {
    super(rule);
    this.columns = wordsPerRow(width);
    this.rows = height;
    this.slots = this.columns * height;
    this.words = new Int32Array(this.slots);
  }

  slotOf(column: number, y: number): number {
    const isInside = column >= 0 && column < this.columns && y >= 0 && y < this.rows;
    return isInside ? y * this.columns + column : NO_SLOT;
  }

  columnOf(slot: number): number {
    return slot % this.columns;
  }

  rowOf(slot: number): number {
    return Math.floor(slot / this.columns);
  }

  protected clear(): void {
    this.words.fill(0);
  }

  protected toggle(column: number, y: number, bits: number): void {
    this.words[y * this.columns + column]! ^= bits;
  }
}

const FIRST_SLOTS = 256;

/** A hash table with linear probing, at most half full. */
class PlaneImprint extends Imprint {
  words = new Int32Array(FIRST_SLOTS);
  slots = 0;
  /** Column and row by slot. Far generations take them past 32 bits. */
  private places = new Float64Array(2 * FIRST_SLOTS);
  private buckets = new Int32Array(2 * FIRST_SLOTS).fill(NO_SLOT);

  slotOf(column: number, y: number): number {
    return this.buckets[this.bucketOf(column, y)]!;
  }

  columnOf(slot: number): number {
    return this.places[2 * slot]!;
  }

  rowOf(slot: number): number {
    return this.places[2 * slot + 1]!;
  }

  /** Newest first, which undoes the probing, and costs nothing for a table that once was large. */
  protected clear(): void {
    while (this.slots > 0) this.buckets[this.bucketOfSlot(--this.slots)] = NO_SLOT;
  }

  protected toggle(column: number, y: number, bits: number): void {
    if (this.slots === this.words.length) this.grow();
    const bucket = this.bucketOf(column, y);
    if (this.buckets[bucket] === NO_SLOT) {
      this.places[2 * this.slots] = column;
      this.places[2 * this.slots + 1] = y;
      this.words[this.slots] = 0;
      this.buckets[bucket] = this.slots++;
    }
    this.words[this.buckets[bucket]!]! ^= bits;
  }

  private grow(): void {
    const { words, places, slots } = this;
    this.words = new Int32Array(2 * slots);
    this.words.set(words);
    this.places = new Float64Array(4 * slots);
    this.places.set(places);
    this.buckets = new Int32Array(4 * slots).fill(NO_SLOT);
    for (let slot = 0; slot < slots; slot++) this.buckets[this.bucketOfSlot(slot)] = slot;
  }

  private bucketOfSlot(slot: number): number {
    return this.bucketOf(this.columnOf(slot), this.rowOf(slot));
  }

  /** Where the word is, or would go. */
  private bucketOf(column: number, y: number): number {
    const { buckets } = this;
    const last = buckets.length - 1;
    const hash = Math.imul((column | 0) + Math.imul(y, 0x632be5ab), 0x9e3779b1);
    for (let bucket = hash >>> Math.clz32(last); ; bucket = (bucket + 1) & last) {
      const slot = buckets[bucket]!;
      if (slot === NO_SLOT) return bucket;
      if (this.columnOf(slot) === column && this.rowOf(slot) === y) return bucket;
    }
  }
}
