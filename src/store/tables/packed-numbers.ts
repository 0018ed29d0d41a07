/**
 * Numbers as base64 text, for totals that are too many for a list in JSON.
 *
 * Most are small whole numbers. For such a number n, n + 1 is written as a varint: seven bits to a
 * byte, lowest first, with the top bit set in every byte but the last. Any other number is a zero
 * byte and then its eight bytes as a double. The first number says how many follow.
 */

const MORE = 0x80;
const DOUBLE_FOLLOWS = 0;
const MOST_BYTES = 9;

export function pack(numbers: Float64Array): string {
  // This is room for the worst case. Pages that are never written take no memory.
  const bytes = Buffer.allocUnsafeSlow(MOST_BYTES * (numbers.length + 1));
  let at = put(bytes, 0, numbers.length);
  for (let i = 0; i < numbers.length; i++) at = put(bytes, at, numbers[i]!);
  return bytes.toString("base64", 0, at);
}

/** Writes one number, and returns the position after it. */
function put(bytes: Buffer, at: number, value: number): number {
  if (value >>> 0 !== value || value >= 2 ** 31 - 1) {
    bytes[at] = DOUBLE_FOLLOWS;
    return bytes.writeDoubleLE(value, at + 1);
  }
  let rest = value + 1;
  for (; rest >= MORE; rest >>= 7) bytes[at++] = rest | MORE;
  bytes[at] = rest;
  return at + 1;
}

/** Reads packed numbers in order, so that they need never be in memory all at once. */
export class PackedNumbers {
  readonly length: number;
  private readonly bytes: Buffer;
  private at = 0;

  constructor(text: string) {
    this.bytes = Buffer.from(text, "base64");
    this.length = this.next();
  }

  /** Fills `numbers` with the next numbers. */
  readInto(numbers: Float64Array): void {
    for (let i = 0; i < numbers.length; i++) numbers[i] = this.next();
  }

  private next(): number {
    const { bytes } = this;
    if (bytes[this.at] === DOUBLE_FOLLOWS) {
      this.at += MOST_BYTES;
      return bytes.readDoubleLE(this.at - 8);
    }
    for (let value = 0, shift = 0; ; shift += 7) {
      const byte = bytes[this.at++] ?? 0;
      value |= (byte & ~MORE) << shift;
      if (byte < MORE) return value - 1;
    }
  }
}
