import {
  type Cells,
  cellsOf,
  forEachStretch,
  lowestBit,
  type Rectangle,
  type Start,
  type StretchVisitor,
} from "../../core/cells.js";
import { countBits, type Rule3x3 } from "../../core/rule.js";
import { reportProgress } from "../../core/support/progress.js";
import type { Snapshot } from "../engine.js";
import type { Activity, LoneTiles, PlaneEngine, Tile } from "../plane-engine.js";
import { TileActivity } from "./activity.js";
import { type TileSteps, TWO_STATES } from "./kernel.js";
import {
  BLANK,
  direction,
  EAST_EDGE,
  END,
  FRAME_SIDE,
  INSIDE,
  INSIDE_OF_WORD,
  LONGEST_STRIDE,
  RIM,
  rowWord,
  SELF,
  TILE,
  TILE_SIDE,
  tileBounds,
  tileIndexOf,
  tileStart,
  WEST_EDGE,
} from "./tile-layout.js";
import { TileStore } from "./tile-store.js";

const NOT_WATCHED = -1;

/**
 * A tile may hold a ship if it has changed, but kept its population, for so many updates in a row.
 */
const GLIDING_UPDATES = 3;

interface PlaneSnapshot extends Snapshot {
  readonly words: Int32Array;
  readonly top: number;
  readonly frame: number;
}

/**
 * The unbounded plane; see tile-layout.ts. The kernel computes two generations at once, and `step`
 * shows one after the other. Cells can be changed only between updates, when `isEditable`.
 */
export class Plane implements PlaneEngine, LoneTiles {
  generation = 0;
  tileUpdates = 0;
  onNewTile: PlaneEngine["onNewTile"] = () => {};
  readonly loneTiles: LoneTiles = this;
  protected readonly tiles: TileStore;
  /** Which of each tile's frames is the current generation. */
  private frame: number = TILE.even;

  constructor(
    private readonly rule: Rule3x3,
    steps: TileSteps = TWO_STATES,
  ) {
    this.tiles = new TileStore(rule, steps, (column, row, passed) =>
      this.onNewTile(tileBounds(column, row), this.generation + passed),
    );
  }

  get tileCount(): number {
    return this.tiles.count;
  }

  get stridePopulations(): Int32Array {
    return this.tiles.stridePopulations;
  }

  get population(): number {
    return this.tiles.words[BLANK + this.populationField]!;
  }

  get isEditable(): boolean {
    return this.frame === TILE.even;
  }

  get isAsleep(): boolean {
    return this.tiles.firstAwake === END;
  }

  /** Whether the current generation is an odd one of the run that was loaded. */
  get isOdd(): boolean {
    return (this.tiles.words[BLANK + TILE.startsOdd] === 1) === this.isEditable;
  }

  load(start: Start, _id?: string, elapsed = 0): void {
    this.generation = 0;
    this.tiles.clear();
    this.tiles.words[BLANK + TILE.startsOdd] = elapsed % 2;
    this.tileUpdates = 0;
    this.frame = TILE.even;
    forEachStretch(start, (x, y, bits) => this.toggleRow(x, y, bits));
  }

  step(): void {
    if (this.frame === TILE.even && !this.isAsleep) this.update(1, NOT_WATCHED);
    this.frame ^= TILE.even ^ TILE.odd;
    this.generation++;
  }

  stride(last: number, watched: number): number {
    const passed = this.update(Math.min(last - this.generation + 1, LONGEST_STRIDE) >> 1, watched);
    this.generation += passed + 1;
    this.frame = TILE.odd;
    return passed;
  }

  advance(generations: number): void {
    for (const last = this.generation + generations; this.generation < last; ) {
      const pause = this.generation - (this.generation % 32) + 32;
      if (this.isEditable && !this.isAsleep) this.stride(Math.min(last, pause), NOT_WATCHED);
      else this.step();
      if (this.generation !== pause) continue;
      reportProgress("stepping", pause);
      // A spaceship leaves a trail of empty tiles.
      if (pause % 1024 === 0) this.tiles.removeEmpty();
    }
  }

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

  trace(generations: number, visit: StretchVisitor): void {
    const { tiles } = this;
    const awake: number[] = [];
    for (let i = 0; i < generations; i++) {
      // A sleeping tile has the cells of two generations before, which were visited then.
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

  removeEmptyTiles(): void {
    this.tiles.removeEmpty();
  }

  forEachLoneTile(mostCells: number, visit: (tile: Tile) => boolean): void {
    for (let next = this.nextGliding(BLANK); next !== END; ) {
      const tile = next;
      // The visitor may remove the tile, and with it the link to the next.
      next = this.nextGliding(tile);
      if (this.isLone(tile, mostCells) && !visit(tile)) return;
    }
  }

  removeTile(tile: Tile): void {
    this.tiles.remove(tile);
  }

  trackActivity(): Activity | null {
    return this.rule.kind === "two-state" ? new TileActivity(this, this.rule) : null;
  }

  /** The next awake tile after `tile` that may hold a ship, or `END`. */
  private nextGliding(tile: number): number {
    const { words } = this.tiles;
    let next = words[tile + TILE.nextAwake]!;
    while (next !== END && words[next + TILE.gliding]! < GLIDING_UPDATES)
      next = words[next + TILE.nextAwake]!;
    return next;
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

  someOtherTile(except: Tile, test: (bounds: Rectangle) => boolean): boolean {
    const { tiles } = this;
    const { words } = tiles;
    for (let tile = tiles.after(BLANK); tile !== BLANK; tile = tiles.after(tile)) {
      if (tile === except || tiles.isEmpty(tile)) continue;
      if (test(tileBounds(words[tile + TILE.column]!, words[tile + TILE.row]!))) return true;
    }
    return false;
  }

  /**
   * Whether a tile's cells are few, lie in no other tile's frame, and have no other tile's cells in
   * their own. The plane must be editable.
   */
  private isLone(tile: number, most: number): boolean {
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

  save(reused?: PlaneSnapshot): PlaneSnapshot {
    const { top } = this.tiles;
    const words =
      reused && reused.words.length >= top ? reused.words : new Int32Array(top + (top >> 1));
    words.set(this.tiles.words.subarray(0, top));
    const { generation, population, frame } = this;
    return { words, top, generation, population, frame };
  }

  restore({ words, top, generation, frame }: PlaneSnapshot): void {
    this.tiles.copyFrom(words, top);
    this.generation = generation;
    this.frame = frame;
  }

  copy(other: Plane): void {
    const { generation, population, frame, tiles } = other;
    if (other.isEditable)
      this.restore({ words: tiles.words, top: tiles.top, generation, population, frame });
    else this.load(other.cells(), undefined, Number(other.isOdd));
    this.generation = generation;
  }

  private update(most: number, watched: number): number {
    const passed = this.tiles.stride(most, watched);
    this.tileUpdates += this.tiles.words[BLANK + TILE.updates]!;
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
