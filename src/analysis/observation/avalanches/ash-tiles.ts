import {
  type Cells,
  cellsOf,
  forEachCell,
  type Start,
  type StretchVisitor,
} from "../../../core/cells.js";
import { countBits } from "../../../core/rule.js";
import { reportProgress } from "../../../core/support/progress.js";
import { reserve } from "../../../engines/kernels/wasm.js";
import { LAG } from "./ash.js";
import type { AshKernel } from "./ash-kernel.js";
import { type AshLayout, MASK, PHASE_BYTES, SIDE, TOTALS, WEIGHTS } from "./ash-layout.js";
import { AshSeams } from "./ash-seams.js";
import { TileSet } from "./tile-set.js";

const PHASE_ROWS = PHASE_BYTES / 2;
const PHASE_WORDS = PHASE_BYTES / 4;
/** Tiles stepped between two pulses: a few milliseconds' worth. */
const PULSE_TILES = 2 ** 17;
const NO_PHASE = -1;

/**
 * A bounded grid whose ash sleeps; see ash-layout.ts. Two of them work as a pair: each lists the tiles
 * that it has touched since they were last equal, so copying and comparing can leave out the rest.
 */
export class AshTiles {
  readonly touched: TileSet;
  private phase = 0;
  private readonly populations = new Int32Array(LAG);
  private readonly digests = new Int32Array(LAG);
  private readonly awake: TileSet;
  private readonly onSeams: TileSet;
  /** A flipped cell does not follow from the phase before, so its tile must be made afresh. */
  private flippedTile = 0;
  private flippedPhase = NO_PHASE;
  private tilesSincePulse = 0;

  private readonly kernel: AshKernel;
  private readonly words: Int32Array;
  private readonly rows: Int16Array;
  private readonly seams: AshSeams;

  constructor(
    module: WebAssembly.Module,
    private readonly layout: AshLayout,
  ) {
    this.kernel = new WebAssembly.Instance(module).exports as unknown as AshKernel;
    reserve(this.kernel.memory, layout.bytes);
    const { buffer } = this.kernel.memory;
    this.words = new Int32Array(buffer);
    this.rows = new Int16Array(buffer);
    this.awake = new TileSet(buffer, layout.awake);
    this.touched = new TileSet(buffer, layout.touched);
    this.onSeams = new TileSet(buffer, layout.onSeams);
    this.seams = new AshSeams(layout, this.rows, (x, y) => this.noteChange(x, y));
    this.writeMasksAndWeights();
    for (let tile = 0; tile < layout.tiles; tile++) {
      if (this.words[this.wordOf(tile, 0) + MASK / 4] === 0) this.awake.bar(tile);
      if (!this.seams.hasSources(tile)) this.onSeams.bar(tile);
    }
  }

  get population(): number {
    return this.populations[this.phase]!;
  }

  /** Equal states have equal digests, and others seldom do. */
  get digest(): number {
    return this.digests[this.phase]! ^ Math.imul(this.population, 0x9e3779b1);
  }

  /** Takes a state that has this period, and goes round it until every phase is filled. */
  load(state: Start, period: number): void {
    const { tiles } = this.layout;
    for (let tile = 0; tile < tiles; tile++) {
      this.words.fill(0, this.wordOf(tile, 0), this.wordOf(tile, LAG));
      this.touched.add(tile);
    }
    this.populations.fill(0);
    this.digests.fill(0);
    forEachCell(state, (x, y) => this.flip(x, y));
    for (let generation = 0; generation < LAG; generation++) {
      for (let tile = 0; tile < tiles; tile++) this.awake.add(tile);
      this.step();
    }
    this.advance(Math.ceil(LAG / period) * period - LAG);
  }

  /** No other flip may follow for six generations. */
  flip(x: number, y: number): void {
    const { layout, rows, phase } = this;
    const [tile, row] = [layout.tileOf(x, y), layout.rowOf(x, y)];
    const at = row + phase * PHASE_ROWS;
    const old = rows[at]!;
    rows[at] = old ^ (1 << (x & 15));
    this.populations[phase]! += 1 - 2 * ((old >> (x & 15)) & 1);
    this.digests[phase]! += (rows[at]! - old) * rows[row + WEIGHTS / 2]!;
    this.flippedTile = tile;
    this.flippedPhase = phase;
    this.noteChange(x, y);
    this.seams.copyFrom(tile, phase * PHASE_ROWS);
  }

  /** Gives how many cells differ from what their phase held before. */
  step(): number {
    const { awake, onSeams, words } = this;
    const from = this.phase;
    const to = from === LAG - 1 ? 0 : from + 1;
    this.phase = to;
    if (to === this.flippedPhase) {
      awake.add(this.flippedTile);
      this.flippedPhase = NO_PHASE;
    }
    if (awake.size === 0) return 0;
    this.kernel.step(from * PHASE_BYTES, to * PHASE_BYTES);
    for (let i = 0; i < onSeams.size; i++)
      this.seams.copyFrom(onSeams.members[i]!, to * PHASE_ROWS);
    onSeams.clear();
    const changes = words[TOTALS.changes]!;
    this.populations[to]! += 2 * words[TOTALS.births]! - changes;
    this.digests[to]! += words[TOTALS.digest]!;
    return changes;
  }

  advance(generations: number): void {
    let left = generations;
    for (; left > 0 && (this.awake.size > 0 || this.flippedPhase !== NO_PHASE); left--) {
      this.step();
      this.reportProgress(generations - left);
    }
    this.phase = (this.phase + left) % LAG;
  }

  /** To be called after each step of a long run of them. */
  reportProgress(generation: number): void {
    this.tilesSincePulse += this.awake.size;
    if (this.tilesSincePulse < PULSE_TILES) return;
    this.tilesSincePulse = 0;
    reportProgress("stepping", generation);
  }

  /** Becomes equal to the other of its pair. */
  copy(other: AshTiles): void {
    const { touched, words } = this;
    touched.addAll(other.touched);
    for (let i = 0; i < touched.size; i++) {
      const first = this.wordOf(touched.members[i]!, 0);
      for (let at = first; at < first + LAG * PHASE_WORDS; at++) words[at] = other.words[at]!;
    }
    touched.clear();
    other.touched.clear();
    this.awake.clear();
    this.awake.addAll(other.awake);
    this.populations.set(other.populations);
    this.digests.set(other.digests);
    this.phase = other.phase;
    this.flippedTile = other.flippedTile;
    this.flippedPhase = other.flippedPhase;
  }

  /** The tiles that neither has touched must be the same in both their phases. */
  countDifferences(other: AshTiles): number {
    const { touched, words } = this;
    touched.addAll(other.touched);
    let count = 0;
    for (let i = 0; i < touched.size; i++) {
      const first = this.wordOf(touched.members[i]!, 0);
      for (let at = first; at < first + PHASE_WORDS; at++) {
        const ours = words[at + this.phase * PHASE_WORDS]!;
        const theirs = other.words[at + other.phase * PHASE_WORDS]!;
        count += countBits((ours ^ theirs) & words[at + MASK / 4]!);
      }
    }
    return count;
  }

  /** Advances, and says whether every cell is as it was. The other has touched no tile. */
  repeatsAfter(generations: number, other: AshTiles): boolean {
    const { touched, words, phase } = this;
    const cellsOf = (memory: Int32Array, tile: number): Int32Array =>
      memory.subarray(this.wordOf(tile, phase), this.wordOf(tile, phase + 1));
    const earlier = new Map<number, Int32Array>();
    for (const tile of touched.list()) earlier.set(tile, cellsOf(words, tile).slice());
    this.advance(generations);
    const isAsItWas = (tile: number): boolean => {
      const saved = earlier.get(tile);
      const then = saved ? 0 : this.wordOf(tile, phase);
      const now = this.wordOf(tile, this.phase);
      return areEqual(words, now, saved ?? other.words, then, PHASE_WORDS);
    };
    if (this.phase === phase) return touched.list().every(isAsItWas);
    for (let tile = 0; tile < this.layout.tiles; tile++) if (!isAsItWas(tile)) return false;
    return true;
  }

  /** Whether a tile's six phases repeat with a period that divides six. */
  hasPeriod(tile: number, period: number): boolean {
    const [first, later] = [this.wordOf(tile, 0), this.wordOf(tile, period)];
    return areEqual(this.words, first, this.words, later, (LAG - period) * PHASE_WORDS);
  }

  cells(): Cells {
    const { layout, rows, phase } = this;
    const forEachStretch = (visit: StretchVisitor): void => {
      for (let y = 0; y < layout.grid.height; y++) {
        for (let x = 0; x < layout.grid.width; x += SIDE) {
          const row = layout.rowOf(x, y);
          visit(x, y, rows[row + phase * PHASE_ROWS]! & rows[row + MASK / 2]! & 0xffff);
        }
      }
    };
    return cellsOf({ population: this.population, forEachStretch });
  }

  private wordOf(tile: number, phase: number): number {
    return (this.layout.addressOf(tile) >> 2) + phase * PHASE_WORDS;
  }

  /** For a cell, or a ghost, that the kernel has not changed. */
  private noteChange(x: number, y: number): void {
    const { awake, layout } = this;
    this.touched.add(layout.tileOf(x, y));
    for (let dy = -1; dy <= 1; dy += 2) {
      for (let dx = -1; dx <= 1; dx += 2) awake.add(layout.tileOf(x + dx, y + dy));
    }
  }

  private writeMasksAndWeights(): void {
    const { layout, rows } = this;
    const { width, height } = layout.grid;
    let random = 1;
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x += SIDE) {
        random = (Math.imul(random, 0x2c9277b5) + 1) | 0;
        const row = layout.rowOf(x, y);
        rows[row + MASK / 2] = (1 << Math.min(SIDE, width - x)) - 1;
        rows[row + WEIGHTS / 2] = (random >> 16) | 1;
      }
    }
  }
}

function areEqual(a: Int32Array, inA: number, b: Int32Array, inB: number, words: number): boolean {
  for (let i = 0; i < words; i++) if (a[inA + i] !== b[inB + i]) return false;
  return true;
}
