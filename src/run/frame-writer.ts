// Writes the cells of a bounded grid as bytes: the state of each, row by row and frame after frame.
import {
  type CellVisitor,
  forEachCell,
  forEachStretch,
  type LiveCells,
  type StretchVisitor,
} from "../core/cells.js";
import type { BoundedGrid } from "../core/grid.js";
import type { Rule } from "../core/rule.js";

/** For each eight bits, the eight bytes that have them as 0 or 1, to be copied as one number. */
const BYTES_OF_BITS = new Float64Array(
  Uint8Array.from({ length: 256 * 8 }, (_, i) => ((i >> 3) >> (i & 7)) & 1).buffer,
);

/**
 * With two states, it first collects a bit for each cell, with no gap between rows or frames. That is
 * quicker than writing each stretch as bytes, since most stretches are not aligned.
 */
export class FrameWriter {
  private readonly collectsBits: boolean;
  private states: Uint8Array = new Uint8Array();
  private words = new Int32Array();
  /** The cells of the frames so far. */
  private length = 0;

  constructor(
    rule: Rule,
    private readonly grid: BoundedGrid,
  ) {
    this.collectsBits = rule.states === 2;
  }

  /** Begins to overwrite `states`, which must start at a multiple of eight bytes in its buffer. */
  begin(states: Uint8Array): void {
    this.states = states;
    this.length = 0;
    if (this.collectsBits) this.words = new Int32Array((states.length >>> 5) + 2);
    else states.fill(0);
  }

  add(frame: LiveCells): void {
    if (this.collectsBits) forEachStretch(frame, this.addStretch);
    else forEachCell(frame, this.addCell);
    this.length += this.grid.width * this.grid.height;
  }

  end(): void {
    if (!this.collectsBits) return;
    const { states, words, length } = this;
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

  private readonly addCell: CellVisitor = (x, y, state) => {
    this.states[this.length + y * this.grid.width + x] = state;
  };
}

/** One frame, in an array of its own. */
export function gridStates(cells: LiveCells, rule: Rule, grid: BoundedGrid): Uint8Array {
  const [writer, states] = [new FrameWriter(rule, grid), new Uint8Array(grid.width * grid.height)];
  writer.begin(states);
  writer.add(cells);
  writer.end();
  return states;
}
