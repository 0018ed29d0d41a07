/**
 * Steps cells one by one, and only where something has changed.
 *
 * The engines step whole vectors, and cannot say why a cell was born. Here each cell stores its
 * neighbourhood, as an index into the rule's table. It is woken when that becomes one in which it
 * may change. The cost of a generation is thus proportional to its births and deaths, whatever the
 * population and the size of the grid.
 *
 * Cells are stored in blocks of 16x16, which are made on demand. A cell's address is 256 times its
 * block, plus 16 times its row, plus its column. The nine directions from a cell are numbered like
 * the bits of a neighbourhood. So if a neighbour lies in direction k, the cell lies in direction 8
 * - k from it, unless a seam is between them.
 */

import { type Grid, PLANE } from "../../../core/grid.js";
import { CENTRE, LIFE, type Rule3x3 } from "../../../core/rule.js";
import { cellAt } from "../../../core/seams.js";
import { reportProgress } from "../../../core/support/progress.js";
import { CellIndex } from "../../cells/cell-index.js";
import { grown, IntList } from "../../cells/int-list.js";
import type { Placed } from "../../cells/shape.js";
import type { Lattice } from "../lattice.js";

/** A cell's word holds its neighbourhood and three flags. */
export const NEIGHBOURHOOD = 511;
export const ON_EDGE = 512;
const AWAKE = 1024;
const ALIVE_AT_FIRST = 2048;

/** Block 0 has no position. It stands for everything beyond a dead edge. */
export const BLOCK_CELLS = 256;
const OUTSIDE = 0;
const FIRST_BLOCKS = 16;
const CELLS_PER_REPORT = 2 ** 18;

const WAKE_NONE = new Uint8Array(512);
export const WAKE_ALL: Uint8Array = new Uint8Array(512).fill(1);

/** Whether all of a cell's neighbours are in its own block. */
const isInner = (cell: number): boolean => ((cell + 1) & 14) !== 0 && ((cell + 16) & 224) !== 0;

const dxOf = (direction: number): number => 1 - (direction % 3);
const dyOf = (direction: number): number => 1 - Math.floor(direction / 3);

/**
 * For each cell of a block and each direction: 256 times the direction of the neighbour's block,
 * plus the neighbour's place in it.
 */
const STEPS = new Uint16Array(9 * BLOCK_CELLS);
for (let i = 0; i < STEPS.length; i++) {
  const place = Math.floor(i / 9);
  const x = (place & 15) + dxOf(i % 9);
  const y = (place >> 4) + dyOf(i % 9);
  STEPS[i] = ((4 - 3 * (y >> 4) - (x >> 4)) << 8) | ((y & 15) << 4) | (x & 15);
}

/** Cells, with everything that decides how they evolve. */
export interface CellsInSetting {
  readonly rule: Rule3x3;
  readonly lattice: Lattice;
  readonly grid: Grid;
  readonly cells: Placed;
}

export class CellStepper {
  /** This array is replaced when more blocks are needed, which can happen in any method. */
  words = new Uint16Array(FIRST_BLOCKS * BLOCK_CELLS);
  /** The cells that the next step looks at. */
  readonly awake = new IntList();
  /** The cells that were born or died in the last step. */
  readonly changed = new IntList();
  population = 0;
  generation = 0;
  /** How many cells differ from the pattern that was loaded. */
  differences = 0;

  protected table = LIFE.table;
  private mayChange = WAKE_ALL;
  private grid: Grid = PLANE;
  private readonly blocks = new CellIndex();
  /**
   * Nine entries for each block: the adjacent block in each direction, or 0 until that is first
   * needed.
   */
  private links = new Int32Array(9 * FIRST_BLOCKS);
  /** Caches the nine neighbours of cells on the grid's edge. */
  private readonly acrossSeams = new Map<number, number[]>();
  private cellsSinceReport = 0;

  /** One more than the highest address. */
  get size(): number {
    return (this.blocks.size + 1) * BLOCK_CELLS;
  }

  /** Loads a pattern, and leaves every cell asleep. */
  load({ rule, lattice, grid, cells: { shape, left, top } }: CellsInSetting): void {
    this.clear();
    this.table = rule.table;
    this.mayChange = lattice.mayChange;
    this.grid = grid;
    this.population = shape.population;
    shape.forEachCell((x, y, state) => this.add(this.addressOf(x, y), state), left, top);
  }

  /** Removes all cells, and frees the memory of a large pattern. */
  clear(): void {
    if (this.blocks.size > 64 * FIRST_BLOCKS) {
      this.words = new Uint16Array(FIRST_BLOCKS * BLOCK_CELLS);
      this.links = new Int32Array(9 * FIRST_BLOCKS);
    } else {
      this.words.fill(0, 0, this.size);
      this.links.fill(0, 0, 9 * (this.blocks.size + 1));
    }
    this.blocks.clear();
    if (this.acrossSeams.size > 0) this.acrossSeams.clear();
    this.awake.clear();
    this.changed.clear();
    this.generation = 0;
    this.differences = 0;
  }

  /** On a bounded grid, the position must be inside it. */
  addressOf(x: number, y: number): number {
    return (this.blockAt(x >> 4, y >> 4) << 8) | ((y & 15) << 4) | (x & 15);
  }

  stateOf(cell: number): number {
    return (this.words[cell]! >> 4) & 1;
  }

  /**
   * Gives the bits of a cell's neighbourhood that the rule counts. With two states that is all of
   * them.
   */
  firingAround(_cell: number, neighbourhood: number): number {
    return neighbourhood;
  }

  neighbour(cell: number, direction: number): number {
    return this.words[cell]! & ON_EDGE
      ? this.aroundEdge(cell)[direction]!
      : this.plainNeighbour(cell, direction);
  }

  wake(cell: number): void {
    if (this.words[cell]! & AWAKE) return;
    this.words[cell]! |= AWAKE;
    this.awake.push(cell);
  }

  /** Wakes every cell that is about to change. */
  wakeAll(): void {
    for (let cell = BLOCK_CELLS, { size } = this; cell < size; cell++)
      if (this.words[cell]! & NEIGHBOURHOOD && this.changes(cell)) this.wake(cell);
  }

  sleep(): void {
    const { awake, words } = this;
    for (let i = 0; i < awake.length; i++) words[awake.items[i]!]! &= ~AWAKE;
    awake.length = 0;
  }

  /**
   * Steps the cells that are awake. The others stay as they are, so one part of a pattern can be
   * stepped by itself.
   */
  step(): void {
    const { awake, changed, words } = this;
    changed.length = 0;
    for (let i = 0; i < awake.length; i++) {
      const cell = awake.items[i]!;
      words[cell]! &= ~AWAKE;
      if (this.changes(cell)) changed.push(cell);
    }
    awake.length = 0;
    for (let i = 0; i < changed.length; i++) {
      const cell = changed.items[i]!;
      const word = this.words[cell]!;
      this.population += word & CENTRE ? -1 : 1;
      this.differences += !(word & CENTRE) === !(word & ALIVE_AT_FIRST) ? 1 : -1;
      this.flip(cell, this.mayChange);
    }
    this.noteWork(changed.length);
    this.generation++;
  }

  /** Counts work on this many cells, and reports progress now and then. */
  protected noteWork(cells: number): void {
    this.cellsSinceReport += cells;
    if (this.cellsSinceReport < CELLS_PER_REPORT) return;
    this.cellsSinceReport = 0;
    reportProgress("census", this.generation);
  }

  protected changes(cell: number): boolean {
    const word = this.words[cell]!;
    return this.table[word & NEIGHBOURHOOD] !== ((word >> 4) & 1);
  }

  protected add(cell: number, _state: number): void {
    this.words[cell]! |= ALIVE_AT_FIRST;
    this.flip(cell, WAKE_NONE);
  }

  /**
   * Toggles the cell in each neighbourhood that has it, and wakes the cells whose new neighbourhood
   * is marked.
   */
  protected flip(cell: number, marks: Uint8Array): void {
    const { words } = this;
    if (words[cell]! & ON_EDGE) this.flipOnEdge(cell, marks);
    else if (isInner(cell)) {
      for (let row = 0, other = cell + 17; row < 3; row++, other -= 16) {
        this.toggle(words, other, 256 >> (3 * row), marks);
        this.toggle(words, other - 1, 128 >> (3 * row), marks);
        this.toggle(words, other - 2, 64 >> (3 * row), marks);
      }
    } else {
      for (let direction = 0; direction < 9; direction++) {
        const other = this.plainNeighbour(cell, direction);
        this.toggle(this.words, other, 256 >> direction, marks);
      }
    }
  }

  private toggle(words: Uint16Array, cell: number, bits: number, marks: Uint8Array): void {
    const word = words[cell]! ^ bits;
    if (marks[word & NEIGHBOURHOOD] === 0 || word & AWAKE) words[cell] = word;
    else {
      words[cell] = word | AWAKE;
      this.awake.push(cell);
    }
  }

  /** Across a seam, the cell may lie in any direction from a neighbour, or in several. */
  private flipOnEdge(cell: number, marks: Uint8Array): void {
    const around = this.aroundEdge(cell);
    for (let i = 0; i < 9; i++) {
      const other = around[i]!;
      if (other === OUTSIDE || around.indexOf(other) < i) continue;
      let bits = 0;
      const theirs = this.words[other]! & ON_EDGE ? this.aroundEdge(other) : null;
      for (let direction = 0; direction < 9; direction++)
        if ((theirs ? theirs[direction] : this.plainNeighbour(other, direction)) === cell)
          bits |= 1 << direction;
      this.toggle(this.words, other, bits, marks === WAKE_NONE ? WAKE_NONE : WAKE_ALL);
    }
  }

  private plainNeighbour(cell: number, direction: number): number {
    const step = STEPS[9 * (cell & 255) + direction]!;
    const block = this.links[9 * (cell >> 8) + (step >> 8)] || this.link(cell >> 8, step >> 8);
    return (block << 8) | (step & 255);
  }

  private aroundEdge(cell: number): number[] {
    let around = this.acrossSeams.get(cell);
    if (around) return around;
    const { blocks, grid } = this;
    const x = 16 * blocks.x((cell >> 8) - 1) + (cell & 15);
    const y = 16 * blocks.y((cell >> 8) - 1) + ((cell >> 4) & 15);
    around = [];
    for (let direction = 0; direction < 9; direction++) {
      const other = grid.kind !== "plane" && cellAt(grid, x + dxOf(direction), y + dyOf(direction));
      around.push(other ? this.addressOf(other[0], other[1]) : OUTSIDE);
    }
    this.acrossSeams.set(cell, around);
    return around;
  }

  private link(block: number, direction: number): number {
    const { blocks } = this;
    const other = this.blockAt(
      blocks.x(block - 1) + dxOf(direction),
      blocks.y(block - 1) + dyOf(direction),
    );
    this.links[9 * block + direction] = other;
    return other;
  }

  private blockAt(column: number, row: number): number {
    const known = this.blocks.size;
    const block = this.blocks.add(column, row) + 1;
    if (block <= known) return block;
    if (block * BLOCK_CELLS === this.words.length) {
      this.words = grown(this.words, 2 * this.words.length);
      this.links = grown(this.links, 2 * this.links.length);
    }
    if (this.grid.kind !== "plane") {
      const { width, height } = this.grid;
      for (const x of [-16 * column, width - 1 - 16 * column])
        for (let y = 0; x >> 4 === 0 && y < 16; y++)
          this.words[(block << 8) | (y << 4) | x] = ON_EDGE;
      for (const y of [-16 * row, height - 1 - 16 * row])
        for (let x = 0; y >> 4 === 0 && x < 16; x++)
          this.words[(block << 8) | (y << 4) | x] = ON_EDGE;
    }
    return block;
  }
}
