import type { Cells } from "../../core/cells.js";

const FIRST_SLOTS = 128;

/** A set of positions that numbers them from 0, in the order in which they were added. */
export class CellIndex {
  size = 0;
  // These are plain arrays, because allocating a typed array takes longer than most indexes are in
  // use.
  private readonly pairs: number[] = [];
  /**
   * A hash table with open addressing, at most a quarter full. A slot holds a cell's number plus
   * one.
   */
  private slots = emptySlots(FIRST_SLOTS);

  static of({ xy }: Cells): CellIndex {
    const index = new CellIndex();
    const room = 1 << (32 - Math.clz32(2 * xy.length));
    if (room > FIRST_SLOTS) index.slots = emptySlots(room);
    for (let i = 0; i < xy.length; i += 2) index.add(xy[i]!, xy[i + 1]!);
    return index;
  }

  x(cell: number): number {
    return this.pairs[2 * cell]!;
  }

  y(cell: number): number {
    return this.pairs[2 * cell + 1]!;
  }

  /** Empties the index, and keeps enough memory for as many cells again. */
  clear(): void {
    if (this.slots.length > FIRST_SLOTS + 16 * this.size) this.slots = emptySlots(FIRST_SLOTS);
    else this.slots.fill(0);
    this.size = 0;
  }

  /** Gives the cell's number, or -1 if it is not in the index. */
  find(x: number, y: number): number {
    return this.slots[this.slotOf(x, y)]! - 1;
  }

  /** Adds the cell unless it is there already, and gives its number. */
  add(x: number, y: number): number {
    if (4 * this.size === this.slots.length) this.grow();
    const slot = this.slotOf(x, y);
    if (this.slots[slot] === 0) {
      this.pairs[2 * this.size] = x;
      this.pairs[2 * this.size + 1] = y;
      this.slots[slot] = ++this.size;
    }
    return this.slots[slot]! - 1;
  }

  /** Gives the cells in the order of their numbers. */
  cells(): Cells {
    return { xy: Int32Array.from(this.pairs.slice(0, 2 * this.size)) };
  }

  private slotOf(x: number, y: number): number {
    const { slots, pairs } = this;
    const mask = slots.length - 1;
    let slot = Math.imul(x + Math.imul(y, 0x632be5ab), 0x9e3779b1) >>> Math.clz32(mask);
    for (let entry = slots[slot]!; entry !== 0; entry = slots[slot]!) {
      if (pairs[2 * entry - 2] === x && pairs[2 * entry - 1] === y) break;
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  private grow(): void {
    this.slots = emptySlots(4 * this.slots.length);
    for (let cell = 0; cell < this.size; cell++) {
      this.slots[this.slotOf(this.x(cell), this.y(cell))] = cell + 1;
    }
  }
}

function emptySlots(length: number): number[] {
  return new Array<number>(length).fill(0);
}
