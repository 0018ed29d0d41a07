import { lowestBit } from "../../core/cells.js";
import type { Rule3x3 } from "../../core/rule.js";
import { InputError } from "../../core/support/input-error.js";
import { type Kernel, KernelCaller, TILE_COST } from "../kernels/kernel.js";
import { createGrowingMemory, reserve } from "../kernels/wasm.js";
import { firstTileOf, planeKernel, type TileSteps } from "./kernel.js";
import { BLANK, direction, END, LONGEST_STRIDE, SELF, TILE, TILE_SIDE } from "./tile-layout.js";

const FIRST_BUCKETS = 256;
/** Addresses stay below 2^31, so that they are never negative. */
const MOST_WORDS = 2 ** 29 - 2 ** 14;

/** The tiles of a plane: where they are, how they are linked and which are awake. */
export class TileStore {
  /**
   * All of the kernel's memory. It is replaced when that grows, so do not keep it across `obtain`.
   */
  words: Int32Array;
  /** The tiles lie below this word, with free ones among them. */
  top = 0;
  count = 0;
  /** Where a stride leaves its populations. Like `words`, it is replaced when the memory grows. */
  stridePopulations: Int32Array;

  private readonly tileWords: number;
  private readonly memory = createGrowingMemory();
  private readonly caller = new KernelCaller(this.memory);
  private readonly kernel: Kernel;
  private readonly firstTile: number;
  private buckets = new Int32Array(FIRST_BUCKETS);
  private firstFree = BLANK;

  /**
   * `onNewTile` is given the place of each new tile, and how many generations a stride has passed.
   */
  constructor(
    rule: Rule3x3,
    steps: TileSteps,
    private readonly onNewTile: (column: number, row: number, passed: number) => void,
  ) {
    this.tileWords = steps.tileWords;
    this.firstTile = firstTileOf(steps);
    this.kernel = planeKernel(rule, steps);
    this.words = new Int32Array(this.memory.buffer);
    this.stridePopulations = this.words.subarray(this.tileWords, this.tileWords + LONGEST_STRIDE);
    this.clear();
  }

  /**
   * Updates the awake tiles, of which there must be some, up to `most` times. It stops sooner if a
   * tile is made, the plane falls asleep, or its population is `watched`. It gives the number of
   * generations before the last update.
   */
  stride(most: number, watched: number): number {
    const passed = this.caller.of(this.kernel)(most, watched, 0, 0);
    this.kernel.count(TILE_COST * 2 * TILE_SIDE ** 2 * this.words[BLANK + TILE.updates]!);
    if (this.words[BLANK + TILE.woken] !== 0) this.createMissing(passed);
    return passed;
  }

  clear(): void {
    this.words.fill(0, 0, this.tileWords);
    this.words[BLANK + TILE.nextAwake] = END;
    this.top = this.firstTile;
    this.index(FIRST_BUCKETS);
  }

  /**
   * Loads a copy of another store's tiles, up to its `top`. The rules that lie before them are left
   * alone, since that store may not have written its own yet.
   */
  copyFrom(words: Int32Array, top: number): void {
    this.makeRoom(top);
    this.words.set(words.subarray(0, this.tileWords));
    this.words.set(words.subarray(this.firstTile, top), this.firstTile);
    this.top = top;
    this.index(Math.max(FIRST_BUCKETS, 1 << (32 - Math.clz32(top / this.tileWords))));
  }

  /** The tile in use after `tile`, `BLANK` after the last. Start from `BLANK`. */
  after(tile: number): number {
    const first = tile === BLANK ? this.firstTile : tile + this.tileWords;
    for (let next = first; next < this.top; next += this.tileWords) {
      if (this.words[next + TILE.links + SELF] !== BLANK) return next;
    }
    return BLANK;
  }

  find(column: number, row: number): number {
    const { words } = this;
    let tile = this.buckets[this.bucketOf(column, row)]!;
    while (
      tile !== BLANK &&
      (words[tile + TILE.column] !== column || words[tile + TILE.row] !== row)
    ) {
      tile = words[tile + TILE.chain]!;
    }
    return tile;
  }

  obtain(column: number, row: number): number {
    return this.find(column, row) || this.create(column, row, 0);
  }

  /** The first tile that is due for an update, or `END`. */
  get firstAwake(): number {
    return this.words[BLANK + TILE.nextAwake]!;
  }

  wake(tile: number): void {
    if (this.words[tile + TILE.nextAwake] !== 0) return;
    this.words[tile + TILE.nextAwake] = this.firstAwake;
    this.words[BLANK + TILE.nextAwake] = tile;
  }

  /** Whether the tile is empty, and stays so until a change next to it wakes it. */
  isEmpty(tile: number): boolean {
    const { words } = this;
    const population = words[tile + TILE.evenPopulation]! | words[tile + TILE.oddPopulation]!;
    return (population | words[tile + TILE.nextAwake]!) === 0;
  }

  removeEmpty(): void {
    for (let tile = this.after(BLANK); tile !== BLANK; tile = this.after(tile)) {
      if (this.isEmpty(tile)) this.remove(tile);
    }
  }

  /** Removes a tile with its cells, none of which may lie in another tile's frame. */
  remove(tile: number): void {
    const { words } = this;
    words[BLANK + TILE.evenPopulation]! -= words[tile + TILE.evenPopulation]!;
    words[BLANK + TILE.oddPopulation]! -= words[tile + TILE.oddPopulation]!;
    if (words[tile + TILE.nextAwake] !== 0) this.unlist(tile, BLANK, TILE.nextAwake);
    const bucket = this.bucketOf(words[tile + TILE.column]!, words[tile + TILE.row]!);
    if (this.buckets[bucket] === tile) this.buckets[bucket] = words[tile + TILE.chain]!;
    else this.unlist(tile, this.buckets[bucket]!, TILE.chain);
    for (let way = 0; way < 9; way++) {
      const neighbour = words[tile + TILE.links + way]!;
      words[neighbour + TILE.links + 8 - way] = BLANK;
      words[neighbour + TILE.linked]! &= ~(1 << (8 - way));
    }
    this.release(tile);
    this.count--;
  }

  /** Makes and wakes the missing tiles in whose frames the last update changed a cell. */
  private createMissing(passed: number): void {
    for (let tile = this.words[BLANK + TILE.nextBusy]!; tile !== END; ) {
      const missing = this.words[tile + TILE.changes]! & ~this.words[tile + TILE.linked]!;
      for (let ways = missing; ways !== 0; ways &= ways - 1) {
        const way = lowestBit(ways);
        const column = this.words[tile + TILE.column]! + Math.floor(way / 3) - 1;
        this.wake(this.create(column, this.words[tile + TILE.row]! + (way % 3) - 1, passed));
      }
      tile = this.words[tile + TILE.nextBusy]!;
    }
  }

  private create(column: number, row: number, passed: number): number {
    if (this.count === this.buckets.length) this.index(4 * this.count);
    let tile = this.firstFree;
    if (tile === BLANK) {
      tile = this.top;
      this.top += this.tileWords;
      this.makeRoom(this.top);
    } else {
      this.firstFree = this.words[tile + TILE.chain]!;
    }
    const words = this.words.fill(0, tile, tile + this.tileWords);
    words[tile + TILE.column] = column;
    words[tile + TILE.row] = row;
    this.enter(tile);
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        const neighbour = this.find(column + dx, row + dy);
        if (neighbour === BLANK) continue;
        words[tile + TILE.links + direction(dx, dy)] = neighbour;
        words[neighbour + TILE.links + direction(-dx, -dy)] = tile;
        words[tile + TILE.linked]! |= 1 << direction(dx, dy);
        words[neighbour + TILE.linked]! |= 1 << direction(-dx, -dy);
      }
    }
    this.onNewTile(column, row, passed);
    return tile;
  }

  /** Takes a tile out of the list that runs on from `before` through the word `next`. */
  private unlist(tile: number, before: number, next: number): void {
    let previous = before;
    while (this.words[previous + next] !== tile) previous = this.words[previous + next]!;
    this.words[previous + next] = this.words[tile + next]!;
  }

  private bucketOf(column: number, row: number): number {
    const hash = Math.imul(column + Math.imul(row, 0x632be5ab), 0x9e3779b1);
    return hash >>> Math.clz32(this.buckets.length - 1);
  }

  private enter(tile: number): void {
    const bucket = this.bucketOf(this.words[tile + TILE.column]!, this.words[tile + TILE.row]!);
    this.words[tile + TILE.chain] = this.buckets[bucket]!;
    this.buckets[bucket] = tile;
    this.count++;
  }

  private release(tile: number): void {
    this.words[tile + TILE.chain] = this.firstFree;
    this.firstFree = tile;
  }

  /** Builds the hash table and the free list from the tiles themselves. */
  private index(bucketCount: number): void {
    const reusable = this.buckets.length === bucketCount;
    this.buckets = reusable ? this.buckets.fill(BLANK) : new Int32Array(bucketCount);
    this.firstFree = BLANK;
    this.count = 0;
    for (let tile = this.firstTile; tile < this.top; tile += this.tileWords) {
      if (this.words[tile + TILE.links + SELF] === BLANK) this.release(tile);
      else this.enter(tile);
    }
  }

  private makeRoom(words: number): void {
    if (words <= this.words.length) return;
    if (words > MOST_WORDS) {
      throw new InputError(
        "the pattern is spread over more than 2 GB of tiles. Lower max_population.",
      );
    }
    reserve(this.memory, 4 * Math.min(2 * words, MOST_WORDS));
    this.caller.noteGrowth();
    this.words = new Int32Array(this.memory.buffer);
    this.stridePopulations = this.words.subarray(this.tileWords, this.tileWords + LONGEST_STRIDE);
  }
}
