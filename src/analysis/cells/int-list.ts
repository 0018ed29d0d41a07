const FIRST_CAPACITY = 16;
/** A list with a larger capacity than this frees its memory when it is cleared. */
const KEPT_CAPACITY = 2 ** 16;

/** A growing list of 32-bit integers, for loops that must not allocate. */
export class IntList {
  /** This array is replaced when the list grows, so do not keep it across `push`. */
  items = new Int32Array(FIRST_CAPACITY);
  length = 0;

  push(item: number): void {
    if (this.length === this.items.length) this.items = grown(this.items, 2 * this.length);
    this.items[this.length++] = item;
  }

  clear(): void {
    this.length = 0;
    if (this.items.length > KEPT_CAPACITY) this.items = new Int32Array(FIRST_CAPACITY);
  }
}

/** Gives a longer copy of an array, padded with zeros. */
export function grown<T extends Int32Array | Uint16Array | Uint8Array>(
  array: T,
  length: number,
): T {
  const longer = new (array.constructor as new (length: number) => T)(length);
  longer.set(array);
  return longer;
}
