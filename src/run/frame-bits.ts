import type { Stretches, StretchVisitor } from "../core/cells.js";
import type { BoundedGrid } from "../core/grid.js";

/** For each eight bits, the eight bytes that have them as 0 or 1, to be copied as one number. */
const BYTES_OF_BITS = new Float64Array(
  Uint8Array.from({ length: 256 * 8 }, (_, i) => ((i >> 3) >> (i & 7)) & 1).buffer,
);

/**
 * Frames of two states, with a bit for each cell and no gap between rows or frames. Collecting the
 * bits first is quicker than writing each stretch as bytes, since most stretches are not aligned.
 */
export class FrameBits {
  private words = new Int32Array();
  private length = 0;

  constructor(private readonly grid: BoundedGrid) {}

  /** Empties the frames, and makes room for so many cells. */
  clear(cells: number): void {
    const words = (cells >>> 5) + 2;
    this.words = this.words.length < words ? new Int32Array(words) : this.words.fill(0, 0, words);
    this.length = 0;
  }

  add(frame: Stretches): void {
    frame.forEachStretch(this.addStretch);
    this.length += this.grid.width * this.grid.height;
  }

  /** Writes a byte for each cell. */
  copyTo(states: Uint8Array): void {
    const { words, length } = this;
    const eights = new Float64Array(states.buffer, states.byteOffset, 4 * (length >>> 5));
    for (let i = 0; i < eights.length; i += 4) {
      const word = words[i >> 2]!;
      eights[i] = BYTES_OF_BITS[word & 255]!;
      eights[i + 1] = BYTES_OF_BITS[(word >> 8) & 255]!;
      eights[i + 2] = BYTES_OF_BITS[(word >> 16) & 255]!;
      eights[i + 3] = BYTES_OF_BITS[word >>> 24]!;
    }
    for (let i = 8 * eights.length; i < length; i++) states[i] = (words[i >>> 5]! >> i) & 1;
  }

  private readonly addStretch: StretchVisitor = (x, y, bits) => {
    const { words } = this;
    const at = this.length + y * this.grid.width + x;
    words[at >>> 5]! |= bits << at;
    // Two shifts, since one of 32 would be none.
    words[(at >>> 5) + 1]! |= (bits >>> 1) >>> ~at;
  };
}
