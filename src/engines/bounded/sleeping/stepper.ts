import type { StretchVisitor } from "../../../core/cells.js";
import type { BoundedGrid } from "../../../core/grid.js";
import type { Rule3x3 } from "../../../core/rule.js";
import { TILE_COST } from "../../kernels/kernel.js";
import { Stepper } from "../stepper.js";
import type { Link } from "./borders.js";
import { sleepingDesign } from "./kernel.js";
import { SleepingLayout, TILE_HEIGHT, TILE_WIDTH } from "./layout.js";

/** Steps only the tiles in which something happens. See layout.ts. */
export class SleepingStepper extends Stepper {
  protected override readonly cellCost = TILE_COST;
  private readonly layout: SleepingLayout;
  private readonly links: readonly Link[];
  private readonly tilesStepped: Int32Array;
  private readonly bytes: Uint8Array;

  constructor(grid: BoundedGrid) {
    const layout = new SleepingLayout(grid);
    const design = sleepingDesign(layout);
    super(design);
    const { buffer } = this.memory;
    this.layout = layout;
    this.links = design.links;
    this.tilesStepped = new Int32Array(buffer, design.counter, 1);
    this.bytes = new Uint8Array(buffer);
  }

  add(words: Int32Array, x: number, y: number, bits: number): void {
    const word = this.layout.wordAt(x, y);
    words[word]! |= bits << x;
    if (x & 31) words[word + TILE_HEIGHT]! |= bits >>> -x;
  }

  forEachStretch(visit: StretchVisitor, words: Int32Array): void {
    this.layout.forEachStretch(visit, words);
  }

  override fillGhosts(words: Int32Array): void {
    for (const { word, bit, ghostWord, ghostBit } of this.links) {
      words[ghostWord]! |= ((words[word]! >>> bit) & 1) << ghostBit;
    }
  }

  /**
   * Every tile is stepped twice, which recomputes both states and the populations of their tiles.
   */
  override noteEdit(): void {
    for (const state of [this.address, this.previousAddress])
      this.layout.wakeAll(this.bytes, state);
  }

  override stride(rule: Rule3x3, most: number, generation: number): number {
    this.tilesStepped[0] = 0;
    return super.stride(rule, most, generation);
  }

  override cellsStepped(): number {
    return this.tilesStepped[0]! * TILE_WIDTH * TILE_HEIGHT;
  }
}
