import { ghostsOf } from "../../../core/seams.js";
import type { AshLayout } from "./ash-layout.js";

/** A ghost, and where it and its source lie in phase 0. */
interface Copy {
  readonly x: number;
  readonly y: number;
  readonly row: number;
  readonly sourceRow: number;
  readonly sourceBit: number;
}

/** Keeps the positions just off the grid equal to the cells that they stand for. */
export class AshSeams {
  /** By the tile of their source. */
  private readonly copies: (Copy[] | null)[];

  constructor(
    layout: AshLayout,
    private readonly rows: Int16Array,
    private readonly onChange: (x: number, y: number) => void,
  ) {
    this.copies = Array(layout.tiles).fill(null);
    for (const { x, y, sourceX, sourceY } of ghostsOf(layout.grid)) {
      const tile = layout.tileOf(sourceX, sourceY);
      const [row, sourceRow] = [layout.rowOf(x, y), layout.rowOf(sourceX, sourceY)];
      this.copies[tile] ??= [];
      this.copies[tile].push({ x, y, row, sourceRow, sourceBit: sourceX & 15 });
    }
  }

  hasSources(tile: number): boolean {
    return this.copies[tile] !== null;
  }

  /** `offset` is that of a phase, in rows. */
  copyFrom(tile: number, offset: number): void {
    const { rows } = this;
    const copies = this.copies[tile];
    if (!copies) return;
    for (const { x, y, row, sourceRow, sourceBit } of copies) {
      const differs = (rows[sourceRow + offset]! >> sourceBit) ^ (rows[row + offset]! >> (x & 15));
      if ((differs & 1) === 0) continue;
      rows[row + offset]! ^= 1 << (x & 15);
      this.onChange(x, y);
    }
  }
}
