/**
 * A bounded grid in a Generations rule.
 *
 * A state is several layers, each in the layout of bounded/dense/layout.ts: the firing cells, which
 * are all that a neighbour sees and so all that need ghosts; the live cells, to be counted; and the
 * ages.
 */
import { type Bitmap, lowestBit, type StretchVisitor } from "../../core/cells.js";
import type { BoundedGrid } from "../../core/grid.js";
import type { Rule3x3 } from "../../core/rule.js";
import type { Layers } from "../bounded/dense/kernel.js";
import { BoundedLayout } from "../bounded/dense/layout.js";
import { DenseStepper } from "../bounded/dense/stepper.js";
import { load, store } from "../kernels/code.js";
import { age, ageLayers } from "./ageing.js";

const LIVE = 1;
const FIRST_AGES = 2;

function layersOf(rule: Rule3x3, { stateBytes }: BoundedLayout): Layers {
  const ages = Array.from({ length: ageLayers(rule) }, (_, i) => (FIRST_AGES + i) * stateBytes);
  return {
    count: FIRST_AGES + ages.length,
    live: LIVE,
    step(code, { source, target, offset }, firing, fires) {
      const now = { firing, ages: ages.map((layer) => load(code.vector, source, layer + offset)) };
      const next = age(code, rule, now, fires);
      code.emit(store(code.vector, target, LIVE * stateBytes + offset, next.live));
      for (const [i, layer] of ages.entries()) {
        code.emit(store(code.vector, target, layer + offset, next.ages[i]!));
      }
      return next.firing;
    },
  };
}

/** It steps any rule with as many states as the one that it is made for. */
export class GenerationsStepper extends DenseStepper {
  private readonly digits: number;
  private readonly layerWords: number;

  constructor(grid: BoundedGrid, rule: Rule3x3) {
    super(grid, undefined, layersOf(rule, new BoundedLayout(grid)));
    this.digits = ageLayers(rule);
    this.layerWords = this.layout.stateBytes / 4;
  }

  override add(words: Int32Array, left: number, y: number, bits: number, state = 1): void {
    // A bit for each layer that has these cells.
    const layers = Number(state === 1) | (1 << LIVE) | ((state - 1) << FIRST_AGES);
    for (let cells = bits; cells !== 0; cells &= cells - 1) {
      const x = left + lowestBit(cells);
      const word = this.wordOfX[x]! + this.wordOfY[y]!;
      for (let rest = layers; rest !== 0; rest &= rest - 1) {
        words[lowestBit(rest) * this.layerWords + word]! |= this.maskOfX[x]!;
      }
    }
  }

  /** A bitmap's cells are all firing. */
  override addBitmap(bitmap: Bitmap): void {
    super.addBitmap(bitmap);
    const live = this.liveBits();
    live.set(this.words.subarray(0, live.length));
  }

  /**
   * Visits a whole state one cell at a time. Given a single layer, it visits that without states.
   */
  override forEachStretch(visit: StretchVisitor, words: Int32Array): void {
    if (words.length < this.words.length) {
      super.forEachStretch(visit, words);
      return;
    }
    const visitEach: StretchVisitor = (left, y, bits) => {
      for (let cells = bits; cells !== 0; cells &= cells - 1) {
        const x = left + lowestBit(cells);
        visit(x, y, 1, this.ageAt(words, x, y) + 1);
      }
    };
    super.forEachStretch(visitEach, words.subarray(LIVE * this.layerWords));
  }

  /** The first layer's right ghost column lies between it and the second. */
  override tidy(): void {
    super.tidy();
    const columnWords = this.layout.columnBytes / 4;
    this.words.fill(0, this.layerWords - 2 * columnWords, this.layerWords - columnWords);
  }

  override liveBits(): Int32Array {
    const first = LIVE * this.layerWords;
    return this.words.subarray(first, first + (this.layout.columns * this.layout.columnBytes) / 4);
  }

  private ageAt(words: Int32Array, x: number, y: number): number {
    const first = FIRST_AGES * this.layerWords + this.wordOfX[x]! + this.wordOfY[y]!;
    let age = 0;
    for (let digit = 0; digit < this.digits; digit++) {
      if (words[first + digit * this.layerWords]! & this.maskOfX[x]!) age |= 1 << digit;
    }
    return age;
  }
}
