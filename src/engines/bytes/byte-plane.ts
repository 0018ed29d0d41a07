import {
  boundsOf,
  type Cells,
  forEachStretch,
  type Rectangle,
  radiusOf,
  type StretchVisitor,
} from "../../core/cells.js";
import { PLANE } from "../../core/grid.js";
import { InputError } from "../../core/support/input-error.js";
import type { PlaneEngine } from "../plane-engine.js";
import { ByteEngine, equalWords } from "./byte-engine.js";
import type { ByteProgram } from "./kernel.js";

/** A spaceship leaves a trail of empty tiles, which `advance` removes once in so many generations. */
const CLEANUP_INTERVAL = 64;

/** The byte engine on the unbounded plane. */
export class BytePlane extends ByteEngine implements PlaneEngine {
  readonly isEditable = true;
  readonly loneTiles = null;
  onNewTile: PlaneEngine["onNewTile"] = () => {};

  constructor(program: ByteProgram) {
    super(program, PLANE);
    this.tiles.onNewTile = (bounds: Rectangle) => this.onNewTile(bounds, this.generation);
  }

  get isAsleep(): boolean {
    return this.tiles.awakeCount === 0;
  }

  get tileCount(): number {
    return this.tiles.all.size;
  }

  get tileUpdates(): number {
    return this.tiles.tileUpdates;
  }

  isStill(): boolean {
    return [...this.tiles.all].every((tile) =>
      equalWords(this.wordsOf(tile), this.wordsOf(tile, 1)),
    );
  }

  override advance(generations: number): void {
    for (let i = 0; i < generations; i++) {
      this.step();
      if (this.generation % CLEANUP_INTERVAL === 0) this.removeEmptyTiles();
    }
  }

  stride(): number {
    this.step();
    return 0;
  }

  trace(generations: number, visit: StretchVisitor): void {
    for (let i = 0; i < generations; i++) {
      this.forEachStretch(visit);
      this.advance(1);
    }
  }

  /** With a long reach, a spaceship can leave the coordinates that a list can hold. */
  override cells(): Cells {
    for (const tile of this.tiles.all) {
      if (radiusOf(tile) >= 2 ** 31 && this.tiles.populationOf(tile) > 0)
        throw new InputError("cells over 2^31 from the origin are too far away to list.");
    }
    return super.cells();
  }

  has(x: number, y: number): boolean {
    return this.tiles.stateAt(x, y) !== 0;
  }

  hasAll({ xy, states }: Cells, left: number, top: number): boolean {
    for (let i = 0; i < xy.length; i += 2) {
      const state = this.tiles.stateAt(left + xy[i]!, top + xy[i + 1]!);
      if (state !== (states?.[i >> 1] ?? 1)) return false;
    }
    return true;
  }

  /** Only the leftmost and the topmost tiles that have cells need to be read. */
  corner(): { left: number; top: number } {
    const filled = this.tiles.filled();
    const left = filled.reduce((least, tile) => Math.min(least, tile.left), Infinity);
    const top = filled.reduce((least, tile) => Math.min(least, tile.top), Infinity);
    const outer = filled.filter((tile) => tile.left === left || tile.top === top);
    return boundsOf({
      population: outer.reduce((sum, tile) => sum + this.tiles.populationOf(tile), 0),
      forEachStretch: (visit) => {
        for (const tile of outer) this.visitTile(tile, visit);
      },
    });
  }

  countMissingFrom(other: BytePlane): number {
    let missing = 0;
    for (const tile of this.tiles.all) {
      const population = this.tiles.populationOf(tile);
      const otherTile = population > 0 && other.tiles.find(tile.left, tile.top);
      if (!otherTile) {
        missing += population;
        continue;
      }
      // A word holds four cells. One is missing if it is live here and has another state there.
      const [ours, theirs] = [this.wordsOf(tile), other.wordsOf(otherTile)];
      for (let i = 0; i < ours.length; i++) {
        let word = ours[i]!;
        for (let unlike = word ^ theirs[i]!; unlike !== 0; unlike >>>= 8, word >>>= 8)
          if (word & 255 && unlike & 255) missing++;
      }
    }
    return missing;
  }

  toggle(cells: Cells, left: number, top: number): void {
    const { tiles } = this;
    forEachStretch(cells, (x, y, bits, state = 1) => tiles.toggle(left + x, top + y, bits, state));
    tiles.finishEdits();
  }

  copy(other: BytePlane): void {
    this.restore(other.save());
  }

  removeEmptyTiles(): void {
    this.tiles.removeEmpty();
  }

  trackActivity(): null {
    return null;
  }

  protected clear(): void {
    this.tiles.clear();
    this.tiles.removeEmpty();
  }
}
