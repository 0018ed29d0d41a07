import { PackedNumbers, pack } from "./packed-numbers.js";
import type { Sums } from "./statistics.js";

const COUNT = 0;
const SUM = 1;
const SQUARES = 2;
const MIN = 3;
const MAX = 4;
const FIELDS = 5;
/** Totals with more slots than this are saved as packed text. */
const MOST_LISTED = 16_384;

/** `Moments` as JSON: count, sum, squares, min and max of each slot, then the BigInt carries. */
export interface SavedMoments {
  /** A long list is packed as text, which is far quicker to send and to write. */
  readonly cells: readonly number[] | string;
  readonly carries: readonly (readonly [
    slot: number,
    sum: string,
    squares: string,
    shift?: number,
  ])[];
}

export interface Extremes extends Sums {
  readonly min: number;
  readonly max: number;
}

/** Sums that a double cannot hold exactly. They stand for sum / 2^shift and squares / 4^shift. */
interface Carry {
  readonly sum: bigint;
  readonly squares: bigint;
  readonly shift: number;
}

function readerOf({ cells }: SavedMoments): Pick<PackedNumbers, "length" | "readInto"> {
  if (typeof cells === "string") return new PackedNumbers(cells);
  let at = 0;
  return {
    length: cells.length,
    readInto(numbers) {
      for (let i = 0; i < numbers.length; i++) numbers[i] = cells[at++]!;
    },
  };
}

/** This is exact, because every double is a whole number divided by a power of two. */
function carryOf(value: number | bigint): Carry {
  let shift = 0;
  for (; typeof value === "number" && !Number.isInteger(value); shift += 32) value *= 2 ** 32;
  const sum = BigInt(value);
  return { sum, squares: sum * sum, shift };
}

function sumOf(a: Carry, b: Carry): Carry {
  if (a.shift < b.shift) return sumOf(b, a);
  const gap = BigInt(a.shift - b.shift);
  const squares = a.squares + (b.squares << (2n * gap));
  return { sum: a.sum + (b.sum << gap), squares, shift: a.shift };
}

/**
 * The exact count, sum, sum of squares, minimum and maximum of some numbers, in each of a row of
 * slots. Every mean and deviation of the tables comes from these.
 *
 * Whole numbers are added in doubles, which are fast; a slot whose
 * squares would pass 2^53 first moves its sums into a BigInt carry. A sum never exceeds its squares,
 * so one comparison guards both. Fractions go straight to the carry, so no order of adding rounds.
 */
export class Moments {
  private readonly cells: Float64Array;
  private readonly carries = new Map<number, Carry>();

  constructor(readonly slots: number) {
    this.cells = new Float64Array(slots * FIELDS);
  }

  static restore(saved: SavedMoments): Moments {
    const cells = readerOf(saved);
    const moments = new Moments(cells.length / FIELDS);
    cells.readInto(moments.cells);
    moments.carrySaved(saved);
    return moments;
  }

  /** Saves the first `slots`. The same numbers give the same JSON, in whatever order they were added. */
  save(slots: number = this.slots): SavedMoments {
    const carried = [...this.carries.keys()].sort((a, b) => a - b);
    for (const slot of carried) this.overflow(slot, 0, 0n);
    const cells = this.cells.subarray(0, slots * FIELDS);
    return {
      cells: slots > MOST_LISTED ? pack(cells) : Array.from(cells),
      carries: carried.map((slot) => {
        const { sum, squares, shift } = this.carries.get(slot)!;
        return shift ? [slot, `${sum}`, `${squares}`, shift] : [slot, `${sum}`, `${squares}`];
      }),
    };
  }

  clear(): void {
    this.cells.fill(0);
    if (this.carries.size > 0) this.carries.clear();
  }

  /** Adds any finite number. A bigint must be past 2^53. */
  addAny(slot: number, value: number | bigint): void {
    if (typeof value === "number" && Number.isSafeInteger(value)) {
      this.add(slot, value + 0);
    } else {
      this.count(slot * FIELDS, Number(value));
      this.carry(slot, carryOf(value));
    }
  }

  /** Adds a whole number below 2^53. */
  add(slot: number, value: number): void {
    const { cells } = this;
    const at = slot * FIELDS;
    this.count(at, value);
    const squares = cells[at + SQUARES]! + value * value;
    if (squares > Number.MAX_SAFE_INTEGER) {
      this.overflow(slot, value, BigInt(value) ** 2n);
    } else {
      cells[at + SUM]! += value;
      cells[at + SQUARES] = squares;
    }
  }

  /** Adds all that went into a slot of `other`. */
  merge(slot: number, other: Moments, otherSlot: number): void {
    const { cells } = this;
    const theirs = other.cells;
    const at = slot * FIELDS;
    const from = otherSlot * FIELDS;
    if (theirs[from + COUNT] === 0) return;
    const isFirst = cells[at + COUNT] === 0;
    if (isFirst || theirs[from + MIN]! < cells[at + MIN]!) cells[at + MIN] = theirs[from + MIN]!;
    if (isFirst || theirs[from + MAX]! > cells[at + MAX]!) cells[at + MAX] = theirs[from + MAX]!;
    cells[at + COUNT]! += theirs[from + COUNT]!;
    const squares = cells[at + SQUARES]! + theirs[from + SQUARES]!;
    if (squares > Number.MAX_SAFE_INTEGER) {
      this.overflow(slot, theirs[from + SUM]!, BigInt(theirs[from + SQUARES]!));
    } else {
      cells[at + SUM]! += theirs[from + SUM]!;
      cells[at + SQUARES] = squares;
    }
    const carry = other.carries.size > 0 && other.carries.get(otherSlot);
    if (carry) this.carry(slot, carry);
  }

  /** Works slot by slot, since a whole copy for each chunk would outpace the garbage collector. */
  mergeSaved(saved: SavedMoments): void {
    const cells = readerOf(saved);
    const one = new Moments(1);
    for (let slot = 0; slot < cells.length / FIELDS; slot++) {
      cells.readInto(one.cells);
      this.merge(slot, one, 0);
    }
    this.carrySaved(saved);
  }

  countOf(slot: number): number {
    return this.cells[slot * FIELDS + COUNT]!;
  }

  read(slot: number): Extremes {
    const { cells } = this;
    const at = slot * FIELDS;
    const carry = this.carries.get(slot);
    const { sum, squares, shift } = carry
      ? sumOf(carry, this.uncarried(at))
      : { sum: cells[at + SUM]!, squares: cells[at + SQUARES]!, shift: 0 };
    const [count, min, max] = [cells[at + COUNT]!, cells[at + MIN]!, cells[at + MAX]!];
    return { count, sum, squares, shift, min, max };
  }

  private count(at: number, value: number): void {
    const { cells } = this;
    const isFirst = cells[at + COUNT]!++ === 0;
    if (isFirst || value < cells[at + MIN]!) cells[at + MIN] = value;
    if (isFirst || value > cells[at + MAX]!) cells[at + MAX] = value;
  }

  private uncarried(at: number): Carry {
    const { cells } = this;
    return { sum: BigInt(cells[at + SUM]!), squares: BigInt(cells[at + SQUARES]!), shift: 0 };
  }

  private overflow(slot: number, sum: number, squares: bigint): void {
    const at = slot * FIELDS;
    this.carry(slot, sumOf(this.uncarried(at), { sum: BigInt(sum), squares, shift: 0 }));
    this.cells[at + SUM] = 0;
    this.cells[at + SQUARES] = 0;
  }

  private carrySaved({ carries }: SavedMoments): void {
    for (const [slot, sum, squares, shift = 0] of carries) {
      this.carry(slot, { sum: BigInt(sum), squares: BigInt(squares), shift });
    }
  }

  private carry(slot: number, more: Carry): void {
    const before = this.carries.get(slot);
    this.carries.set(slot, before ? sumOf(before, more) : more);
  }
}
