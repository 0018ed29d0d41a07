import type { Cells, Start, StretchVisitor } from "../../core/cells.js";
import { isOddPhase } from "../plane-engine.js";
import { Plane } from "./plane.js";
import { BLANK, TILE } from "./tile-layout.js";

/**
 * The plane of a rule whose background flashes, for the analysis.
 *
 * The same cells evolve differently from an even generation and from an odd one. So this plane gives
 * the cells of an odd generation state 2, and takes cells of state 2 to be of an odd generation. Cells
 * alone then decide their future, as in any other rule, and every period is even.
 */
export class FlashingPlane extends Plane {
  override load(start: Start, id?: string, elapsed = 0): void {
    super.load(start, id, "xy" in start && isOddPhase(start) ? 1 : elapsed);
  }

  /** Only an empty plane is ever given cells of the other parity, which it then takes on. */
  override toggle(cells: Cells, left: number, top: number): void {
    if (cells.xy.length > 0) this.tiles.words[BLANK + TILE.startsOdd] = Number(isOddPhase(cells));
    super.toggle(cells, left, top);
  }

  override forEachStretchIn(tile: number, visit: StretchVisitor): void {
    const state = this.isOdd ? 2 : 1;
    super.forEachStretchIn(tile, (x, y, bits) => visit(x, y, bits, state));
  }

  override hasAll(cells: Cells, left: number, top: number): boolean {
    const isInPhase = cells.xy.length === 0 || isOddPhase(cells) === this.isOdd;
    return isInPhase && super.hasAll(cells, left, top);
  }

  override countMissingFrom(other: Plane): number {
    return other.isOdd === this.isOdd ? super.countMissingFrom(other) : this.population;
  }

  override isStill(): boolean {
    return this.population === 0;
  }
}
