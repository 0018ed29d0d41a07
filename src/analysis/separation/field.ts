/**
 * Cells that are stepped one by one, and only where something has changed.
 *
 * The engines step whole vectors, and cannot say why a cell was born. Here each cell keeps its view,
 * the index of its neighbourhood in the rule's table, and wakes when that becomes eventful. A generation thus
 * costs in proportion to its births and deaths, whatever the population and the size of the grid.
 *
 * Cells come in blocks of 16x16, made as they are needed. A cell is known by its address: 256 times
 * its block, plus 16 times its row, plus its column. The nine ways from a cell are numbered like the
 * bits of a view, so a neighbour that lies in way k sees the cell in way 8 - k, unless a seam is
 * between them.
 */

import { type Grid, PLANE } from "../../core/grid.js";
import { CENTRE, LIFE, type Rule } from "../../core/rule.js";
import { cellAt } from "../../core/seams.js";
import { reportProgress } from "../../core/support/progress.js";
import { CellIndex } from "../cell-index.js";
import { grown, IntList } from "../int-list.js";
import type { Placed } from "../shape.js";
import type { Lattice } from "../symmetry.js";

/** A cell's word holds its view and three flags. */
export const VIEW = 511;
export const ON_EDGE = 512;
const AWAKE = 1024;
const ALIVE_AT_FIRST = 2048;

/** The first block has no place, and stands for all that lies beyond a dead edge. */
export const BLOCK_CELLS = 256;
const NOWHERE = 0;
const FIRST_BLOCKS = 16;
const CELLS_PER_PULSE = 2 ** 18;

const NO_VIEW = new Uint8Array(512);
export const EVERY_VIEW: Uint8Array = new Uint8Array(512).fill(1);

/** Whether all of a cell's neighbours are in its own block. */
const isInner = (cell: number): boolean => ((cell + 1) & 14) !== 0 && ((cell + 16) & 224) !== 0;

const dxOf = (way: number): number => 1 - (way % 3);
const dyOf = (way: number): number => 1 - Math.floor(way / 3);

/** For each cell of a block and each way: 256 times the way to the next cell's block, plus its place. */
const STEPS = new Uint16Array(9 * BLOCK_CELLS);
for (let i = 0; i < STEPS.length; i++) {
  const place = Math.floor(i / 9);
  const x = (place & 15) + dxOf(i % 9);
  const y = (place >> 4) + dyOf(i % 9);
  STEPS[i] = ((4 - 3 * (y >> 4) - (x >> 4)) << 8) | ((y & 15) << 4) | (x & 15);
}

/** Cells, and all that decides how they evolve. */
export interface Situated {
  readonly rule: Rule;
  readonly lattice: Lattice;
  readonly grid: Grid;
  readonly cells: Placed;
}

export class Field {
  /** Replaced when the field grows, which any method may make it do. */
  words = new Uint16Array(FIRST_BLOCKS * BLOCK_CELLS);
  /** The cells that the next step looks at. */
  readonly awake = new IntList();
  /** The cells that were born or died in the last step. */
  readonly changed = new IntList();
  population = 0;
  generation = 0;
  /** How many cells are not as they were loaded. */
  differences = 0;

  protected table = LIFE.table;
  private eventful = EVERY_VIEW;
  private grid: Grid = PLANE;
  private readonly blocks = new CellIndex();
  /** Nine for each block: the block in each way, or 0 until that is asked for. */
  private links = new Int32Array(9 * FIRST_BLOCKS);
  /** The nine neighbours of each cell on the grid's edge that has been asked for. */
  private readonly acrossSeams = new Map<number, number[]>();
  private cellsSincePulse = 0;

  /** One more than the highest address. */
  get size(): number {
    return (this.blocks.size + 1) * BLOCK_CELLS;
  }

  /** Leaves every cell asleep. */
  load({ rule, lattice, grid, cells: { shape, left, top } }: Situated): void {
    this.clear();
    this.table = rule.table;
    this.eventful = lattice.eventful;
    this.grid = grid;
    this.population = shape.population;
    shape.forEachCell((x, y, state) => this.add(this.addressOf(x, y), state), left, top);
  }

  /** Also gives back the memory of a large pattern. */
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

  /** The part of a cell's view that the rule's table is given: with two states, all of it. */
  firingAround(_cell: number, view: number): number {
    return view;
  }

  neighbour(cell: number, way: number): number {
    return this.words[cell]! & ON_EDGE ? this.aroundEdge(cell)[way]! : this.inland(cell, way);
  }

  wake(cell: number): void {
    if (this.words[cell]! & AWAKE) return;
    this.words[cell]! |= AWAKE;
    this.awake.push(cell);
  }

  /** Wakes every cell that is about to change. */
  wakeAll(): void {
    for (let cell = BLOCK_CELLS, { size } = this; cell < size; cell++)
      if (this.words[cell]! & VIEW && this.changes(cell)) this.wake(cell);
  }

  sleep(): void {
    const { awake, words } = this;
    for (let i = 0; i < awake.length; i++) words[awake.items[i]!]! &= ~AWAKE;
    awake.length = 0;
  }

  /** What sleeps stays as it is, so a part of a pattern can be stepped while the rest waits. */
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
      this.flip(cell, this.eventful);
    }
    this.noteWork(changed.length);
    this.generation++;
  }

  /** Counts work on so many cells, for the sake of whoever shows progress. */
  protected noteWork(cells: number): void {
    this.cellsSincePulse += cells;
    if (this.cellsSincePulse < CELLS_PER_PULSE) return;
    this.cellsSincePulse = 0;
    reportProgress("census", this.generation);
  }

  protected changes(cell: number): boolean {
    const word = this.words[cell]!;
    return this.table[word & VIEW] !== ((word >> 4) & 1);
  }

  protected add(cell: number, _state: number): void {
    this.words[cell]! |= ALIVE_AT_FIRST;
    this.flip(cell, NO_VIEW);
  }

  /** Changes every view of the cell, and wakes the owners of those that are marked. */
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
      for (let way = 0; way < 9; way++) {
        const other = this.inland(cell, way);
        this.toggle(this.words, other, 256 >> way, marks);
      }
    }
  }

  private toggle(words: Uint16Array, cell: number, bits: number, marks: Uint8Array): void {
    const word = words[cell]! ^ bits;
    if (marks[word & VIEW] === 0 || word & AWAKE) words[cell] = word;
    else {
      words[cell] = word | AWAKE;
      this.awake.push(cell);
    }
  }

  /** Across a seam a neighbour may see the cell in any way, or in several. */
  private flipOnEdge(cell: number, marks: Uint8Array): void {
    const around = this.aroundEdge(cell);
    for (let i = 0; i < 9; i++) {
      const other = around[i]!;
      if (other === NOWHERE || around.indexOf(other) < i) continue;
      let bits = 0;
      const theirs = this.words[other]! & ON_EDGE ? this.aroundEdge(other) : null;
      for (let way = 0; way < 9; way++)
        if ((theirs ? theirs[way] : this.inland(other, way)) === cell) bits |= 1 << way;
      this.toggle(this.words, other, bits, marks === NO_VIEW ? NO_VIEW : EVERY_VIEW);
    }
  }

  private inland(cell: number, way: number): number {
    const step = STEPS[9 * (cell & 255) + way]!;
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
    for (let way = 0; way < 9; way++) {
      const other = grid.kind !== "plane" && cellAt(grid, x + dxOf(way), y + dyOf(way));
      around.push(other ? this.addressOf(other[0], other[1]) : NOWHERE);
    }
    this.acrossSeams.set(cell, around);
    return around;
  }

  private link(block: number, way: number): number {
    const { blocks } = this;
    const other = this.blockAt(blocks.x(block - 1) + dxOf(way), blocks.y(block - 1) + dyOf(way));
    this.links[9 * block + way] = other;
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
