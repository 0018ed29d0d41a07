import type { Cells, Start, StretchVisitor } from "../../core/cells.js";
import { isOddPhase } from "../plane-engine.js";
import { BytePlane } from "./byte-plane.js";
import type { ByteTile } from "./tile.js";

/** Like plane/flashing-plane.ts, it gives the cells of an odd generation state 2, for the analysis. */
export class FlashingBytePlane extends BytePlane {
  override load(start: Start, id?: string, elapsed = 0): void {
    if ("xy" in start) super.load({ xy: start.xy }, id, isOddPhase(start) ? 1 : elapsed);
    else super.load(start, id, elapsed);
  }

  /** Only an empty plane is ever given cells of the other parity, which it then takes on. */
  override toggle(cells: Cells, left: number, top: number): void {
    if (!this.isInPhase(cells)) {
      this.clear();
      this.tiles.isOdd = isOddPhase(cells);
    }
    super.toggle({ xy: cells.xy }, left, top);
  }

  override hasAll(cells: Cells, left: number, top: number): boolean {
    return this.isInPhase(cells) && super.hasAll({ xy: cells.xy }, left, top);
  }

  override countMissingFrom(other: FlashingBytePlane): number {
    return other.tiles.isOdd === this.tiles.isOdd ? super.countMissingFrom(other) : this.population;
  }

  override isStill(): boolean {
    return this.population === 0;
  }

  protected override visitTile(tile: ByteTile, visit: StretchVisitor): void {
    const state = this.tiles.isOdd ? 2 : 1;
    super.visitTile(tile, (x, y, bits) => visit(x, y, bits, state));
  }

  private isInPhase(cells: Cells): boolean {
    return cells.xy.length === 0 || isOddPhase(cells) === this.tiles.isOdd;
  }
}
