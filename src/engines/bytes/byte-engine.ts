import {
  type Cells,
  cellsOf,
  forEachStretch,
  lowestBit,
  type Start,
  type StretchVisitor,
} from "../../core/cells.js";
import type { Grid } from "../../core/grid.js";
import type { Rule } from "../../core/rule.js";
import { reportProgress } from "../../core/support/progress.js";
import type { AnalysisEngine, Snapshot } from "../engine.js";
import type { ByteProgram } from "./kernel.js";
import type { ByteTile } from "./tile.js";
import { ByteTiles } from "./tiles.js";

/** Cells stepped between two reports of progress: a few milliseconds' worth. */
const CELLS_PER_REPORT = 2 ** 23;
/** A step in which all tiles sleep takes about as long as so many cells. */
const CELLS_PER_STEP = 32;

export interface ByteSnapshot extends Snapshot {
  /** The tiles that have live cells. `words` holds their cells in the same order. */
  readonly tiles: readonly { left: number; top: number; population: number }[];
  readonly words: Int32Array;
  readonly isOdd: boolean;
}

/** What the byte engine does alike on the plane and on bounded grids. See tiles.ts and kernel.ts. */
export abstract class ByteEngine implements AnalysisEngine {
  generation = 0;
  readonly rule: Rule;
  /** The byte engine's strides have one step. */
  readonly stridePopulations = new Int32Array(1);
  protected readonly tiles: ByteTiles;

  constructor(program: ByteProgram, grid: Grid) {
    this.rule = program.rule;
    this.tiles = new ByteTiles(program, grid);
  }

  get population(): number {
    return this.tiles.population;
  }

  /** Kills every cell. */
  protected abstract clear(): void;

  load(start: Start, _id?: string, elapsed = 0): void {
    this.generation = 0;
    this.tiles.isOdd = elapsed % 2 === 1;
    this.clear();
    forEachStretch(start, (x, y, bits, state = 1) => this.tiles.toggle(x, y, bits, state));
    this.tiles.finishEdits();
  }

  step(): void {
    const { tiles } = this;
    tiles.step();
    this.generation++;
    tiles.cellUpdates += CELLS_PER_STEP;
    if (tiles.cellUpdates < CELLS_PER_REPORT) return;
    tiles.cellUpdates = 0;
    reportProgress("stepping", this.generation);
  }

  advance(generations: number): void {
    for (let i = 0; i < generations; i++) this.step();
  }

  cells(): Cells {
    return cellsOf(this);
  }

  forEachStretch(visit: StretchVisitor): void {
    for (const tile of this.tiles.all) this.visitTile(tile, visit);
  }

  save(reused?: ByteSnapshot): ByteSnapshot {
    const { tiles, generation, population } = this;
    const filled = tiles.filled();
    const length = tiles.area / 4;
    const words =
      reused && reused.words.length >= filled.length * length
        ? reused.words
        : new Int32Array(filled.length * length);
    const saved = filled.map((tile, i) => {
      words.set(this.wordsOf(tile), i * length);
      return { left: tile.left, top: tile.top, population: tiles.populationOf(tile) };
    });
    // A caller may go on using the snapshot that it gave.
    return Object.assign(reused ?? {}, {
      generation,
      population,
      tiles: saved,
      words,
      isOdd: tiles.isOdd,
    });
  }

  restore(snapshot: ByteSnapshot): void {
    const { tiles } = this;
    const length = tiles.area / 4;
    this.generation = snapshot.generation;
    tiles.isOdd = snapshot.isOdd;
    this.clear();
    for (const [i, { left, top, population }] of snapshot.tiles.entries()) {
      const tile = tiles.obtain(left, top);
      this.wordsOf(tile).set(snapshot.words.subarray(i * length, (i + 1) * length));
      tiles.noteRewritten(tile, population);
    }
    tiles.finishEdits();
  }

  /** A view of a tile's current generation, or of the one before. */
  protected wordsOf(tile: ByteTile, age: 0 | 1 = 0): Int32Array {
    const first = this.tiles.addressOf(tile, age) / 4;
    return this.tiles.words.subarray(first, first + this.tiles.area / 4);
  }

  protected visitTile(tile: ByteTile, visit: StretchVisitor): void {
    const { tiles } = this;
    if (tiles.populationOf(tile) === 0) return;
    const { kernel, side } = tiles;
    const address = tiles.addressOf(tile);
    for (let y = 0; y < tile.height; y++) {
      for (let x = 0; x < tile.width; x += 32) {
        const at = address + y * side + x;
        for (let rest = ~kernel.match(at, 0); rest !== 0; ) {
          const state = this.rule.states > 2 ? tiles.bytes[at + lowestBit(rest)]! : undefined;
          const alike = state ? kernel.match(at, state) : rest;
          visit(tile.left + x, tile.top + y, alike, state);
          rest ^= alike;
        }
      }
    }
  }
}

/** Whether `words` stand in `others` from `first` on. */
export function equalWords(words: Int32Array, others: Int32Array, first = 0): boolean {
  for (let i = 0; i < words.length; i++) if (words[i] !== others[first + i]) return false;
  return true;
}
