/**
 * Numbers as base64 text, for totals that are too many for a list in JSON.
 *
 * Most are small and whole. Such a one is written plus 1, seven bits to a byte from the lowest, with
 * the top bit set in every byte but the last. Any other is a 0 and then its eight bytes. The first
 * number says how many follow.
 */

const MORE = 0x80;
const OTHER = 0;
const MOST_BYTES = 9;

export function pack(numbers: Float64Array): string {
  // The system provides only the pages that are written.
  const bytes = Buffer.allocUnsafeSlow(MOST_BYTES * (numbers.length + 1));
  let at = put(bytes, 0, numbers.length);
  for (let i = 0; i < numbers.length; i++) at = put(bytes, at, numbers[i]!);
  return bytes.toString("base64", 0, at);
}

/** Gives the position after it. */
function put(bytes: Buffer, at: number, value: number): number {
  if (value >>> 0 !== value || value >= 2 ** 31 - 1) {
    bytes[at] = OTHER;
    return bytes.writeDoubleLE(value, at + 1);
  }
  let rest = value + 1;
  for (; rest >= MORE; rest >>= 7) bytes[at++] = rest | MORE;
  bytes[at] = rest;
  return at + 1;
}

/** Reads them in order, so that they need never be in memory all at once. */
export class PackedNumbers {
  readonly length: number;
  private readonly bytes: Buffer;
  private at = 0;

  constructor(text: string) {
    this.bytes = Buffer.from(text, "base64");
    this.length = this.next();
  }

  /** Fills `numbers` with the next ones. */
  readInto(numbers: Float64Array): void {
    for (let i = 0; i < numbers.length; i++) numbers[i] = this.next();
  }

  private next(): number {
    const { bytes } = this;
    if (bytes[this.at] === OTHER) {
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
