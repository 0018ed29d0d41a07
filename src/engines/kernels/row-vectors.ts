/**
 * A block of 16 or 32 rows, a word for each, as vectors of any width.
 *
 * If the block fills n vectors, vector j holds the rows whose remainder by n is j. The rows above
 * and below a vector's are then the neighbouring vectors, and only the first and the last need a
 * shuffle. One order of the words does that for every width, so a kernel can be replaced by a wider
 * one in the middle of a run: the vectors of four lanes lie in bit-reversed order.
 */
import type { Wire } from "./circuit.js";
import { type Expression, type Procedure, shuffle } from "./code.js";

const BIT_REVERSED = [0, 4, 2, 6, 1, 5, 3, 7];

/** The word of each row. */
export function rowWords(height: number): Uint8Array {
  const vectors = height / 4;
  return Uint8Array.from({ length: height }, (_, y) => {
    const place = (BIT_REVERSED[y % vectors]! * vectors) / BIT_REVERSED.length;
    return 4 * place + Math.floor(y / vectors);
  });
}

export class RowVectors {
  /** The numbers of the vectors, from 0. */
  readonly vectors: readonly number[];
  readonly last: number;
  private readonly words: Uint8Array;

  constructor(
    private readonly code: Procedure,
    private readonly height: number,
  ) {
    this.vectors = Array.from({ length: height / code.lanes }, (_, j) => j);
    this.last = this.vectors.length - 1;
    this.words = rowWords(height);
  }

  vectorOf(y: number): number {
    return y % this.vectors.length;
  }

  laneOf(y: number): number {
    return this.words[y]! % this.code.lanes;
  }

  /** Where vector j begins, in bytes. */
  offset(j: number): number {
    return 4 * this.words[j]!;
  }

  /** The row in each lane of vector j. */
  rowsOf(j: number): number[] {
    return Array.from({ length: this.code.lanes }, (_, i) =>
      this.words.indexOf(this.words[j]! + i),
    );
  }

  /** The word of row y, from the vector that holds it. */
  extract(y: number, vector: Wire): Expression {
    return ["i32x4.extract_lane", `${this.laneOf(y)}`, vector];
  }

  /** The rows above the first vector's, from the last vectors of this block and of the one above. */
  above(own: Wire, outer: Wire): Wire {
    return this.shifted(0, -1, own, outer);
  }

  /** The rows below the last vector's, from the first vectors of this block and of the one below. */
  below(own: Wire, outer: Wire): Wire {
    return this.shifted(this.last, 1, own, outer);
  }

  private shifted(j: number, dy: number, own: Wire, outer: Wire): Wire {
    const picks = this.rowsOf(j).map((y) => {
      const wrapped = (y + dy + this.height) % this.height;
      return this.laneOf(wrapped) + (wrapped === y + dy ? 0 : this.code.lanes);
    });
    return shuffle(own, outer, picks);
  }
}
