/**
 * A shape is an arrangement of cells without a position. The census passes shapes around, and uses
 * them as keys.
 *
 * Ash consists of the same few arrangements over and over. So small shapes are cached, and building
 * one again gives the same `Shape` object without allocating. A large shape takes 16 bytes for up
 * to 32 cells, where a list of cells would take 256.
 */

import {
  type Cells,
  cellsOf,
  forEachCell,
  forEachStretch,
  lowestBit,
  type Rectangle,
  type Start,
  type StretchVisitor,
  sortCells,
  wordsPerRow,
} from "../../core/cells.js";
import { countBits } from "../../core/rule.js";
import { reportCensusProgress } from "../census/progress.js";
import { IntList } from "./int-list.js";

export class Shape {
  constructor(
    /**
     * The x, y, bits and state of each stretch, relative to the top left corner of the cells'
     * bounds.
     */
    readonly stretches: Int32Array,
    readonly population: number,
    readonly width: number,
    readonly height: number,
    /** Whether any cell's state is above 1. */
    private readonly hasStates: boolean,
  ) {}

  forEachStretch(visit: StretchVisitor, left = 0, top = 0): void {
    const { stretches } = this;
    for (let i = 0; i < stretches.length; i += 4)
      visit(
        left + stretches[i]!,
        top + stretches[i + 1]!,
        stretches[i + 2]!,
        this.hasStates ? stretches[i + 3] : undefined,
      );
  }

  forEachCell(visit: (x: number, y: number, state: number) => void, left = 0, top = 0): void {
    const { stretches } = this;
    for (let i = 0; i < stretches.length; i += 4) {
      reportCensusProgress(i + 4);
      for (let rest = stretches[i + 2]!; rest !== 0; rest &= rest - 1)
        visit(left + stretches[i]! + lowestBit(rest), top + stretches[i + 1]!, stretches[i + 3]!);
    }
  }

  everyCell(test: (x: number, y: number) => boolean): boolean {
    const { stretches } = this;
    for (let i = 0; i < stretches.length; i += 4) {
      reportCensusProgress(i + 4);
      for (let rest = stretches[i + 2]!; rest !== 0; rest &= rest - 1)
        if (!test(stretches[i]! + lowestBit(rest), stretches[i + 1]!)) return false;
    }
    return true;
  }

  cells(left = 0, top = 0): Cells {
    return cellsOf({
      population: this.population,
      forEachStretch: (visit) => this.forEachStretch(visit, left, top),
    });
  }

  /** Gives the cells as a list or as a bitmap, whichever is smaller. */
  start(left = 0, top = 0): Start {
    const { width, height } = this;
    const stride = wordsPerRow(width);
    if (this.hasStates || stride * height > 2 * this.population) return this.cells(left, top);
    const words = new Int32Array(stride * height);
    this.forEachCell((x, y) => {
      words[y * stride + (x >> 5)]! |= 1 << x;
    });
    return { left, top, width, height, words };
  }
}

/** A shape, with the position of its top left corner. */
export interface Placed {
  readonly shape: Shape;
  readonly left: number;
  readonly top: number;
}

/** Shapes of up to this many cells are cached, one in each slot of a hash table. */
const LARGEST_CACHED = 1000;
const SLOT_BITS = 14;
const cache = new Array<Shape | undefined>(2 ** SLOT_BITS);
const rows = new Int32Array(64);

/** Gathers stretches, in any order, and makes a shape of them. */
export class ShapeBuilder {
  private readonly list = new IntList();

  readonly add: StretchVisitor = (x, y, bits, state = 1) => {
    if (bits === 0) return;
    this.list.push(x);
    this.list.push(y);
    this.list.push(bits);
    this.list.push(state);
  };

  /** Adds one cell. Consecutive cells of a row share a stretch. */
  addCell(x: number, y: number, state: number): void {
    const { items, length } = this.list;
    const joins = length > 0 && items[length - 4] === (x & ~31) && items[length - 3] === y;
    if (joins && items[length - 1] === state) items[length - 2]! |= 1 << x;
    else this.add(x & ~31, y, 1 << x, state);
  }

  /** Gives the shape, and leaves the builder empty. */
  take(): Placed {
    const { left, top, width, height } = this.bounds();
    const { items, length } = this.list;
    let population = 0;
    let hasStates = false;
    for (let i = 0; i < length; i += 4) {
      const blank = lowestBit(items[i + 2]!);
      items[i]! += blank - left;
      items[i + 1]! -= top;
      items[i + 2]! >>>= blank;
      population += countBits(items[i + 2]!);
      hasStates ||= items[i + 3] !== 1;
    }
    const shape =
      population > LARGEST_CACHED
        ? new Shape(items.slice(0, length), population, width, height, hasStates)
        : this.cached(population, width, height, hasStates);
    this.list.clear();
    return { shape, left, top };
  }

  private bounds(): Rectangle {
    const { items, length } = this.list;
    if (length === 0) return { left: 0, top: 0, width: 0, height: 0 };
    let left = items[0]! + lowestBit(items[2]!);
    let right = left;
    let top = items[1]!;
    let bottom = top;
    for (let i = 0; i < length; i += 4) {
      left = Math.min(left, items[i]! + lowestBit(items[i + 2]!));
      right = Math.max(right, items[i]! + 31 - Math.clz32(items[i + 2]!));
      top = Math.min(top, items[i + 1]!);
      bottom = Math.max(bottom, items[i + 1]!);
    }
    return { left, top, width: right - left + 1, height: bottom - top + 1 };
  }

  private cached(population: number, width: number, height: number, hasStates: boolean): Shape {
    if (width <= 32 && height <= rows.length && !hasStates) this.arrangeInRows(height);
    else this.arrangeInCells(population, hasStates);
    const { items, length } = this.list;
    let hash = 0;
    for (let i = 0; i < length; i++) hash = Math.imul(hash ^ (hash >>> 15) ^ items[i]!, 0x9e3779b1);
    const slot = hash >>> (32 - SLOT_BITS);
    const known = cache[slot];
    let same = known?.stretches.length === length;
    for (let i = 0; same && i < length; i++) same = known!.stretches[i] === items[i];
    if (!same)
      cache[slot] = new Shape(items.slice(0, length), population, width, height, hasStates);
    return cache[slot]!;
  }

  // Both of these methods bring the list into a form that depends only on the cells.

  private arrangeInRows(height: number): void {
    const { list } = this;
    const { items, length } = list;
    for (let i = 0; i < length; i += 4) rows[items[i + 1]!]! |= items[i + 2]! << items[i]!;
    list.length = 0;
    for (let y = 0; y < height; y++) {
      this.add(0, y, rows[y]!);
      rows[y] = 0;
    }
  }

  private arrangeInCells(population: number, hasStates: boolean): void {
    const { items, length } = this.list;
    const cells = sortCells(
      new Shape(items.subarray(0, length), population, 0, 0, hasStates).cells(),
    );
    this.list.length = 0;
    forEachCell(cells, (x, y, state) => this.addCell(x, y, state));
  }
}

const builder = new ShapeBuilder();

export function placedOf(cells: Cells): Placed {
  forEachStretch(cells, builder.add);
  return builder.take();
}
