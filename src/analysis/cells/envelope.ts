// The finder of clusters: groups of cells that lie within a given distance of each other.
import { type Cells, lowestBit, type Rectangle, type StretchVisitor } from "../../core/cells.js";
import type { BoundedGrid, Grid } from "../../core/grid.js";
import { countBits, type Rule } from "../../core/rule.js";
import { cellAt } from "../../core/seams.js";
import { reportCensusProgress } from "../census/progress.js";
import { CellIndex } from "./cell-index.js";
import { grown, IntList } from "./int-list.js";
import { type Placed, type Shape, ShapeBuilder } from "./shape.js";

/** Cells that are further apart than this share no neighbour, so they cannot interact in one step. */
export function interactionDistance({ reach }: Rule): number {
  return 2 * reach;
}

/**
 * A part of a periodic pattern that never comes close enough to the rest to interact, in its first
 * phase.
 */
export class Cluster implements Placed {
  constructor(
    readonly shape: Shape,
    readonly left: number,
    readonly top: number,
    /** The bounding box of all its phases. */
    readonly bounds: Rectangle,
    /** The cells that ever change, if any were added with `addRotor`. */
    readonly rotor: Placed | null,
  ) {}

  get cells(): Cells {
    return this.shape.cells(this.left, this.top);
  }
}

/** A block is 32x32 cells, with a word for each row in each of these layers. */
const LAYER = { anyPhase: 0, firstPhase: 32, rotor: 64 } as const;
/** One more layer holds the cells of the cluster that is being filled. */
const TAKEN = 96;
const BLOCK_WORDS = 128;
const FIRST_BLOCKS = 64;

/**
 * The envelope of a pattern is every cell that is alive in any of its phases. This class stores one
 * as sparse bits, and splits it into clusters by flood fill, a word at a time.
 */
export class Envelope {
  private readonly blocks = new CellIndex();
  private words = new Int32Array(FIRST_BLOCKS * BLOCK_WORDS);
  private hasRotor = false;
  /**
   * With more than two states, a byte for each cell of each block: its first state, if that is
   * above 1.
   */
  private states: Uint8Array | null = null;
  /** The words in which the cluster being filled has cells. */
  private readonly taken = new IntList();
  /** Pairs of a word and some of its bits, for cells whose surroundings are still to be filled. */
  private readonly pending = new IntList();
  private readonly builder = new ShapeBuilder();
  private distance = 0;
  private steps = 0;
  // Nearly every access is to the same block as the one before.
  private lastColumn = 0;
  private lastRow = 0;
  private lastBlock = -1;

  /** Adds cells to the first phase. */
  readonly addFirst: StretchVisitor = (x, y, bits, state) => {
    this.add(x, y, bits, LAYER.firstPhase);
    if (state === undefined || state === 1) return;
    const room = 8 * this.words.length;
    this.states ??= new Uint8Array(room);
    if (this.states.length < room) this.states = grown(this.states, room);
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      const cellX = x + lowestBit(rest);
      this.states[1024 * this.blockAt(cellX >> 5, y >> 5) + 32 * (y & 31) + (cellX & 31)] = state;
    }
  };

  /** Adds cells that are alive in some phase. */
  readonly addLater: StretchVisitor = (x, y, bits) => this.add(x, y, bits, LAYER.anyPhase);

  /** Does the same as `addLater`, and records that the cells are not always alive. */
  readonly addRotor: StretchVisitor = (x, y, bits) => {
    this.add(x, y, bits, LAYER.rotor);
    this.hasRotor = true;
  };

  /**
   * Visits the clusters: the groups of cells that steps of up to `distance`, along each axis, connect.
   * It leaves the envelope empty, and `visit` must not use it.
   */
  takeClusters(grid: Grid, distance: number, visit: (cluster: Cluster) => void): void {
    this.fillEach(grid, distance, () => visit(this.cluster()));
  }

  /** Does the same, but gives only each cluster's number of cells. All must come from `addLater`. */
  takeSizes(grid: Grid, distance: number, visit: (cells: number) => void): void {
    const { words, taken } = this;
    this.fillEach(grid, distance, () => {
      let cells = 0;
      for (let i = 0; i < taken.length; i++) {
        cells += countBits(words[taken.items[i]! + TAKEN]!);
        words[taken.items[i]! + TAKEN] = 0;
      }
      taken.clear();
      visit(cells);
    });
  }

  private fillEach(grid: Grid, distance: number, onFilled: () => void): void {
    const { blocks, words } = this;
    this.distance = distance;
    for (let block = 0; block < blocks.size; block++) {
      for (let at = block * BLOCK_WORDS; at < block * BLOCK_WORDS + 32; at++) {
        while (words[at] !== 0) {
          this.take(at, words[at]! & -words[at]!);
          this.fill(grid);
          onFilled();
        }
      }
    }
    if (blocks.size > 64 * FIRST_BLOCKS) this.words = new Int32Array(FIRST_BLOCKS * BLOCK_WORDS);
    blocks.clear();
    this.lastBlock = -1;
    this.hasRotor = false;
    this.states = null;
  }

  /** Adds cells to a layer, and also to `anyPhase`. */
  private add(x: number, y: number, bits: number, layer: number): void {
    const shift = x & 31;
    const column = Math.floor(x / 32);
    this.addAligned(column, y, bits << shift, layer);
    if (shift > 0) this.addAligned(column + 1, y, bits >>> (32 - shift), layer);
  }

  private addAligned(column: number, y: number, bits: number, layer: number): void {
    if (bits === 0) return;
    let block = this.blockAt(column, Math.floor(y / 32));
    if (block < 0) {
      block = this.blocks.add(column, Math.floor(y / 32));
      const { words } = this;
      if (block * BLOCK_WORDS === words.length) this.words = grown(words, 2 * words.length);
    }
    const at = block * BLOCK_WORDS + (y & 31);
    this.words[at]! |= bits;
    this.words[at + layer]! |= bits;
  }

  private blockAt(column: number, row: number): number {
    if (column !== this.lastColumn || row !== this.lastRow || this.lastBlock < 0) {
      this.lastColumn = column;
      this.lastRow = row;
      this.lastBlock = this.blocks.find(column, row);
    }
    return this.lastBlock;
  }

  private columnOf(at: number): number {
    return this.blocks.x(at >> 7);
  }

  private yOf(at: number): number {
    return this.blocks.y(at >> 7) * 32 + (at & 31);
  }

  /**
   * Moves the cells under a mask to the cluster, with all the cells of their word that they connect
   * to.
   */
  private take(at: number, mask: number): void {
    const { words, distance } = this;
    const word = words[at]!;
    let bits = word & mask;
    if (bits === 0) return;
    for (let before = 0; before !== bits; ) {
      before = bits;
      bits = word & spread(bits, distance);
    }
    words[at] = word ^ bits;
    if (words[at + TAKEN] === 0) this.taken.push(at);
    words[at + TAKEN]! |= bits;
    this.pending.push(at);
    this.pending.push(bits);
  }

  private takeAt(column: number, y: number, mask: number): void {
    const block = this.blockAt(column, Math.floor(y / 32));
    if (block >= 0) this.take(block * BLOCK_WORDS + (y & 31), mask);
  }

  private takeInColumn(column: number, y: number, mask: number): void {
    for (let dy = -this.distance; dy <= this.distance; dy++) this.takeAt(column, y + dy, mask);
  }

  private fill(grid: Grid): void {
    const { pending, distance } = this;
    while (pending.length > 0) {
      const bits = pending.items[--pending.length]!;
      const at = pending.items[--pending.length]!;
      this.steps = (this.steps + 1) | 0;
      reportCensusProgress(this.steps);
      const column = this.columnOf(at);
      const y = this.yOf(at);
      const near = spread(bits, distance);
      for (let dy = -distance; dy <= distance; dy++) {
        if (((y + dy) ^ y) >> 5 === 0) this.take(at + dy, near);
        else this.takeAt(column, y + dy, near);
      }
      // `over` is how many cells are left of the distance where it enters another column of words.
      for (let over = distance - lowestBit(bits), west = column - 1; over > 0; over -= 32)
        this.takeInColumn(west--, y, over < 32 ? -1 << (32 - over) : -1);
      for (let over = distance - Math.clz32(bits), east = column + 1; over > 0; over -= 32)
        this.takeInColumn(east++, y, over < 32 ? ~(-1 << over) : -1);
      if (grid.kind !== "plane") this.takeAcrossSeams(column, y, bits, grid);
    }
  }

  private takeAcrossSeams(column: number, y: number, bits: number, grid: BoundedGrid): void {
    const { distance } = this;
    const west = 32 * column + lowestBit(bits) - distance;
    const east = 32 * column + 31 - Math.clz32(bits) + distance;
    for (let nearY = y - distance; nearY <= y + distance; nearY++) {
      if (nearY >= 0 && nearY < grid.height) {
        for (let x = west; x < 0; x++) this.takeOutside(x, nearY, grid);
        for (let x = grid.width; x <= east; x++) this.takeOutside(x, nearY, grid);
        continue;
      }
      // `x` only rises, so a position that is near several cells is visited once.
      for (let rest = bits, x = west; rest !== 0; rest &= rest - 1) {
        const cellX = 32 * column + lowestBit(rest);
        for (x = Math.max(x, cellX - distance); x <= cellX + distance; x++)
          this.takeOutside(x, nearY, grid);
      }
    }
  }

  private takeOutside(x: number, y: number, grid: BoundedGrid): void {
    const cell = cellAt(grid, x, y);
    if (cell) this.takeAt(cell[0] >> 5, cell[1], 1 << cell[0]);
  }

  /** Makes a cluster of the cells that were taken, and clears them from every layer. */
  private cluster(): Cluster {
    const { words, taken } = this;
    const { shape, left, top } = this.takeLayer(LAYER.firstPhase, this.states);
    const rotor = this.hasRotor ? this.takeLayer(LAYER.rotor, null) : null;
    let west = left;
    let east = left;
    let north = top;
    let south = top;
    for (let i = 0; i < taken.length; i++) {
      const at = taken.items[i]!;
      const x = 32 * this.columnOf(at);
      west = Math.min(west, x + lowestBit(words[at + TAKEN]!));
      east = Math.max(east, x + 31 - Math.clz32(words[at + TAKEN]!));
      north = Math.min(north, this.yOf(at));
      south = Math.max(south, this.yOf(at));
      words[at + TAKEN] = 0;
    }
    taken.clear();
    const bounds = { left: west, top: north, width: east - west + 1, height: south - north + 1 };
    return new Cluster(shape, left, top, bounds, rotor);
  }

  private takeLayer(layer: number, states: Uint8Array | null): Placed {
    const { words, taken, builder } = this;
    for (let i = 0; i < taken.length; i++) {
      const at = taken.items[i]!;
      const bits = words[at + layer]! & words[at + TAKEN]!;
      words[at + layer]! ^= bits;
      const x = 32 * this.columnOf(at);
      const y = this.yOf(at);
      if (!states) builder.add(x, y, bits);
      for (let rest = bits; states && rest !== 0; rest &= rest - 1) {
        const bit = lowestBit(rest);
        builder.addCell(x + bit, y, states[1024 * (at >> 7) + 32 * (at & 31) + bit] || 1);
      }
    }
    return builder.take();
  }
}

/** Gives the bits of the word that are within a distance of these. */
function spread(bits: number, distance: number): number {
  let near = bits;
  for (let i = Math.min(distance, 31); i > 0; i--) near |= (near << 1) | (near >>> 1);
  return near;
}
