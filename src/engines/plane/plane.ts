import {
  type Cells,
  cellsOf,
  forEachStretch,
  lowestBit,
  type Rectangle,
  type Start,
  type StretchVisitor,
} from "../../core/cells.js";
import { countBits, type Rule } from "../../core/rule.js";
import { reportProgress } from "../../core/support/progress.js";
import type { Engine } from "../engine.js";
import { type TileSteps, TWO_STATES } from "./kernel.js";
import {
  BLANK,
  direction,
  EAST_EDGE,
  END,
  FRAME_SIDE,
  INSIDE,
  INSIDE_OF_WORD,
  RIM,
  rowWord,
  SELF,
  TILE,
  TILE_SIDE,
  TILE_WORDS,
  tileBounds,
  tileIndexOf,
  tileStart,
  WEST_EDGE,
} from "./tile-layout.js";
import { TileStore } from "./tile-store.js";

/** Outside the engine a tile is only a handle, and this one stands for none. */
export const NO_TILE = BLANK;

const NOT_WATCHED = -1;
/** As many populations as the kernel has room for. */
const LONGEST_STRIDE = TILE_WORDS;

/** A copy of a plane's state. */
export interface PlaneSnapshot {
  readonly words: Int32Array;
  readonly top: number;
  readonly generation: number;
  readonly frame: number;
}

/**
 * The unbounded plane; see tile-layout.ts. The kernel computes two generations at once, and `step`
 * shows one after the other. Cells can be changed only between updates, when `isEditable`.
 */
export class Plane implements Engine {
  generation = 0;
  /** How many tile updates there have been, as a measure of work. */
  updates = 0;
  readonly tiles: TileStore;
  /** Which of each tile's frames is the current generation. */
  private frame: number = TILE.even;

  constructor(rule: Rule, steps: TileSteps = TWO_STATES) {
    this.tiles = new TileStore(rule, steps);
  }

  get population(): number {
    return this.tiles.words[BLANK + this.populationField]!;
  }

  get isEditable(): boolean {
    return this.frame === TILE.even;
  }

  /** Whether the whole plane repeats every two generations. */
  get isAsleep(): boolean {
    return this.tiles.firstAwake === END;
  }

  load(start: Start): void {
    this.generation = 0;
    this.tiles.clear();
    this.updates = 0;
    this.frame = TILE.even;
    forEachStretch(start, (x, y, bits) => this.toggleRow(x, y, bits));
  }

  step(): void {
    if (this.frame === TILE.even && !this.isAsleep) this.update(1, NOT_WATCHED);
    this.frame ^= TILE.even ^ TILE.odd;
    this.generation++;
  }

  /**
   * Steps to an odd generation, no later than `last`, over generations in which nothing of note
   * happens: no tile is made, the plane stays awake, and its population is not `watched`. It gives
   * their number, and leaves their populations in `tiles.words`, from `tiles.passedAt`. The plane
   * must be editable and awake.
   */
  stride(last: number, watched: number): number {
    const passed = this.update(Math.min(last - this.generation + 1, LONGEST_STRIDE) >> 1, watched);
    this.generation += passed + 1;
    this.frame = TILE.odd;
    return passed;
  }

  advance(generations: number): void {
    for (let i = 0; i < generations; i++) {
      this.step();
      if (this.generation % 32 !== 0) continue;
      reportProgress("stepping", this.generation);
      // A spaceship leaves a trail of empty tiles.
      if (this.generation % 1024 === 0) this.tiles.removeVacant();
    }
  }

  /** Flips cells, which are given relative to (left, top). */
  toggle(cells: Cells, left: number, top: number): void {
    for (let i = 0; i < cells.xy.length; i += 2)
      this.toggleRow(left + cells.xy[i]!, top + cells.xy[i + 1]!, 1);
  }

  cells(): Cells {
    return cellsOf(this);
  }

  forEachStretch(visit: StretchVisitor): void {
    const { tiles } = this;
    for (let tile = tiles.after(BLANK); tile !== BLANK; tile = tiles.after(tile)) {
      if (this.populationOf(tile) > 0) this.forEachStretchIn(tile, visit);
    }
  }

  /** Advances, and visits every cell that is alive on the way, the last generation apart, once or more. */
  trace(generations: number, visit: StretchVisitor): void {
    const { tiles } = this;
    const awake: number[] = [];
    for (let i = 0; i < generations; i++) {
      // Any other tile shows what it did two generations before.
      if (this.isEditable) {
        awake.length = 0;
        for (let tile = tiles.firstAwake; tile !== END; tile = tiles.words[tile + TILE.nextAwake]!)
          awake.push(tile);
      }
      if (i < 2) this.forEachStretch(visit);
      else
        for (const tile of awake)
          if (this.populationOf(tile) > 0) this.forEachStretchIn(tile, visit);
      this.advance(1);
    }
  }

  /** The top left corner of the live cells' bounds. */
  corner(): { left: number; top: number } {
    const corner = { left: Infinity, top: Infinity };
    const reach: StretchVisitor = (x, y, bits) => {
      corner.left = Math.min(corner.left, x + lowestBit(bits));
      corner.top = Math.min(corner.top, y);
    };
    const { tiles } = this;
    for (let tile = tiles.after(BLANK); tile !== BLANK; tile = tiles.after(tile)) {
      const mayReach =
        tileStart(tiles.words[tile + TILE.column]!) < corner.left ||
        tileStart(tiles.words[tile + TILE.row]!) < corner.top;
      if (mayReach && this.populationOf(tile) > 0) this.forEachStretchIn(tile, reach);
    }
    return corner;
  }

  has(x: number, y: number): boolean {
    const [column, row] = [tileIndexOf(x), tileIndexOf(y)];
    const cells = this.rowOf(this.tiles.find(column, row), y - tileStart(row) + RIM);
    return ((cells >>> (x - tileStart(column) + RIM)) & 1) === 1;
  }

  hasAll(cells: Cells, left: number, top: number): boolean {
    for (let i = 0; i < cells.xy.length; i += 2)
      if (!this.has(left + cells.xy[i]!, top + cells.xy[i + 1]!)) return false;
    return true;
  }

  /**
   * The next awake tile after `tile` that has changed but kept its population, as a ship does, for
   * so many updates in a row. Start from `NO_TILE`, which also follows the last.
   */
  nextGliding(tile: number, updates: number): number {
    const { words } = this.tiles;
    let next = words[tile + TILE.nextAwake]!;
    while (next !== END && words[next + TILE.gliding]! < updates)
      next = words[next + TILE.nextAwake]!;
    return next === END ? NO_TILE : next;
  }

  /**
   * The places of the tiles whose frames may differ, in this generation and the next, from two
   * generations before. The plane must be editable.
   */
  forEachAwake(visit: (column: number, row: number) => void): void {
    const { words, firstAwake } = this.tiles;
    for (let tile = firstAwake; tile !== END; tile = words[tile + TILE.nextAwake]!)
      visit(words[tile + TILE.column]!, words[tile + TILE.row]!);
  }

  /** Fills `rows` with a tile's frame, rim and all: a word for each row from the top. */
  readFrame(column: number, row: number, rows: Int32Array): void {
    const links = this.tiles.find(column, row) + TILE.links;
    const { words } = this.tiles;
    for (let y = 0; y < FRAME_SIDE; y++) {
      const dy = y < RIM ? -1 : y < RIM + TILE_SIDE ? 0 : 1;
      const theirs = y - dy * TILE_SIDE;
      rows[y] =
        (this.rowOf(words[links + direction(-1, dy)]!, theirs) >>> TILE_SIDE) |
        this.rowOf(words[links + direction(0, dy)]!, theirs) |
        (this.rowOf(words[links + direction(1, dy)]!, theirs) << TILE_SIDE);
    }
  }

  /** Whether `test` holds for the ground of any tile but `except` that has cells, or is about to. */
  someGround(except: number, test: (ground: Rectangle) => boolean): boolean {
    const { tiles } = this;
    const { words } = tiles;
    for (let tile = tiles.after(BLANK); tile !== BLANK; tile = tiles.after(tile)) {
      if (tile === except || tiles.isVacant(tile)) continue;
      if (test(tileBounds(words[tile + TILE.column]!, words[tile + TILE.row]!))) return true;
    }
    return false;
  }

  /**
   * Whether a tile's cells are few, lie in no other tile's frame, and have no other tile's cells in
   * their own. The plane must be editable.
   */
  isLone(tile: number, most: number): boolean {
    const population = this.populationOf(tile);
    if (population === 0 || population > most || this.edgesOf(tile) !== 1 << SELF) return false;
    for (let way = 0; way < 9; way++) {
      const neighbour = this.tiles.words[tile + TILE.links + way]!;
      const touches =
        way !== SELF && neighbour !== BLANK && this.edgesOf(neighbour) & (1 << (8 - way));
      if (touches) return false;
    }
    return true;
  }

  /** How many of this plane's live cells are dead in the other. */
  countMissingFrom(other: Plane): number {
    const { tiles } = this;
    const { words } = tiles;
    const otherWords = other.tiles.words;
    let missing = 0;
    for (let tile = tiles.after(BLANK); tile !== BLANK; tile = tiles.after(tile)) {
      if (this.populationOf(tile) === 0) continue;
      const twin = other.tiles.find(words[tile + TILE.column]!, words[tile + TILE.row]!);
      const ours = tile + this.frame;
      const theirs = twin + other.frame;
      for (let i = 0; i < FRAME_SIDE; i++) {
        const absent = words[ours + i]! & ~otherWords[theirs + i]! & INSIDE_OF_WORD[i]!;
        if (absent !== 0) missing += countBits(absent);
      }
    }
    return missing;
  }

  /** Of a plane that is asleep: whether its two generations are the same. */
  isStill(): boolean {
    const { tiles } = this;
    const { words } = tiles;
    for (let tile = tiles.after(BLANK); tile !== BLANK; tile = tiles.after(tile)) {
      if (words[tile + TILE.evenPopulation] !== words[tile + TILE.oddPopulation]) return false;
      if (words[tile + TILE.evenPopulation] === 0) continue;
      for (let i = 0; i < TILE.odd; i++) {
        if ((words[tile + TILE.even + i]! & ~words[tile + TILE.odd + i]!) !== 0) return false;
      }
    }
    return true;
  }

  /** Copies the state, into an earlier snapshot's storage if that is large enough. */
  save(reused?: PlaneSnapshot): PlaneSnapshot {
    const { top } = this.tiles;
    const words =
      reused && reused.words.length >= top ? reused.words : new Int32Array(top + (top >> 1));
    words.set(this.tiles.words.subarray(0, top));
    return { words, top, generation: this.generation, frame: this.frame };
  }

  restore({ words, top, generation, frame }: PlaneSnapshot): void {
    this.tiles.copyFrom(words, top);
    this.generation = generation;
    this.frame = frame;
  }

  /** Becomes a copy of the other plane, and an editable one. */
  copy(other: Plane): void {
    const { generation, frame, tiles } = other;
    if (other.isEditable) this.restore({ words: tiles.words, top: tiles.top, generation, frame });
    else this.load(other.cells());
    this.generation = generation;
  }

  private update(most: number, watched: number): number {
    const passed = this.tiles.kernel.stride(most, watched);
    this.updates += this.tiles.words[BLANK + TILE.updates]!;
    return passed;
  }

  private get populationField(): number {
    return this.frame === TILE.even ? TILE.evenPopulation : TILE.oddPopulation;
  }

  private populationOf(tile: number): number {
    return this.tiles.words[tile + this.populationField]!;
  }

  protected rowOf(tile: number, y: number): number {
    return this.tiles.words[tile + this.frame + rowWord(y)]! & INSIDE;
  }

  forEachStretchIn(tile: number, visit: StretchVisitor): void {
    const left = tileStart(this.tiles.words[tile + TILE.column]!) - RIM;
    const top = tileStart(this.tiles.words[tile + TILE.row]!) - RIM;
    for (let y = RIM; y < RIM + TILE_SIDE; y++) {
      const row = this.rowOf(tile, y);
      if (row !== 0) visit(left, top + y, row);
    }
  }

  /** One bit for each direction in which a tile's frame holds cells of this one. */
  private edgesOf(tile: number): number {
    if (this.populationOf(tile) === 0) return 0;
    let any = 0;
    for (let i = 0; i < FRAME_SIDE; i++) any |= this.tiles.words[tile + TILE.even + i]!;
    const top = this.rowOf(tile, RIM) | this.rowOf(tile, RIM + 1);
    const bottom = this.rowOf(tile, TILE_SIDE) | this.rowOf(tile, TILE_SIDE + 1);
    return sidesOf(top) | (sidesOf(any) << 1) | (sidesOf(bottom) << 2);
  }

  /** Flips up to 32 cells from (x, y) eastwards, and wakes each tile whose frame holds one. */
  private toggleRow(x: number, y: number, bits: number): void {
    const { tiles } = this;
    const row = tileIndexOf(y);
    const frameY = y - tileStart(row) + RIM;
    const firstRow = frameY < 2 * RIM ? row - 1 : row;
    const lastRow = frameY >= TILE_SIDE ? row + 1 : row;
    let column = tileIndexOf(x);
    let frameX = x - tileStart(column) + RIM;
    for (let rest = bits; rest !== 0; column++) {
      const flipped = (rest << frameX) & INSIDE;
      rest >>>= RIM + TILE_SIDE - frameX;
      frameX = RIM;
      if (flipped === 0) continue;
      const lastColumn = flipped & EAST_EDGE ? column + 1 : column;
      for (let c = flipped & WEST_EDGE ? column - 1 : column; c <= lastColumn; c++) {
        for (let r = firstRow; r <= lastRow; r++) tiles.wake(tiles.obtain(c, r));
      }
      const tile = tiles.find(column, row);
      const word = tile + TILE.even + rowWord(frameY);
      const gain = countBits(flipped) - 2 * countBits(flipped & tiles.words[word]!);
      tiles.words[word]! ^= flipped;
      tiles.words[tile + TILE.evenPopulation]! += gain;
      tiles.words[BLANK + TILE.evenPopulation]! += gain;
    }
  }
}

function sidesOf(row: number): number {
  return (row & WEST_EDGE ? 1 : 0) | (row ? 1 << 3 : 0) | (row & EAST_EDGE ? 1 << 6 : 0);
}
