import {
  type Cells,
  cellsOf,
  forEachStretch,
  populationOf,
  type Start,
  type StretchVisitor,
} from "../../core/cells.js";
import type { BoundedGrid } from "../../core/grid.js";
import { countBits, type Rule3x3 } from "../../core/rule.js";
import type { Chances } from "../../core/setting.js";
import { reportProgress } from "../../core/support/progress.js";
import type { BoundedEngine } from "../bounded-engine.js";
import type { Snapshot } from "../engine.js";
import { GenerationsStepper } from "../generations/generations-stepper.js";
import { LANES, LOG, WATCH } from "./dense/layout.js";
import { DenseStepper } from "./dense/stepper.js";
import { SleepingStepper } from "./sleeping/stepper.js";
import type { Stepper } from "./stepper.js";

/** Cells stepped between two reports of progress: a few milliseconds' worth. */
const CELLS_PER_REPORT = 2 ** 27;

/** A smaller grid has too few tiles to gain from sleeping. */
const SLEEPS_FROM = { side: 64, cells: 200 * 200 };
/**
 * The grid moves to tiles when less than this share of it is changing. The dense kernel gains more
 * from wide vectors than the tiles do.
 */
const QUIET_SHARE = { wasm: 0.42, native: 0.28 };
/**
 * It moves back when the tiles step more than this share of its cells, as each costs over twice as
 * much.
 */
const BUSY_SHARE = 0.5;
/** The fewest generations between two reviews, which compare the grid with those shares. */
const REVIEW_INTERVAL = 128;

interface GridSnapshot extends Snapshot {
  /** The words are in this stepper's layout. */
  stepper: Stepper;
  words: Int32Array;
  /** The word in which it last differed from the engine. */
  lastDifference: number;
  generation: number;
  population: number;
}

/**
 * A bounded grid with a bit for each cell. It starts on the dense stepper, which steps every cell
 * and is the fastest per cell. When a large grid has mostly settled, it moves to the sleeping
 * stepper.
 */
export class BitGrid implements BoundedEngine {
  generation = 0;
  population = 0;

  private readonly dense: DenseStepper;
  private sleeping: SleepingStepper | undefined;
  private stepper: Stepper;
  private readonly maySleep: boolean;
  private nextReview = Infinity;
  /** In the middle of a review, a sample of the state two generations ago. */
  private sampled: Int32Array | undefined;
  /** Since the last review. */
  private readonly work = { cells: 0, generations: 0 };
  private cellsSinceReport = 0;
  private elapsed = 0;

  constructor(
    public rule: Rule3x3,
    readonly grid: BoundedGrid,
    chances?: Chances,
  ) {
    const { width, height } = grid;
    this.dense =
      rule.kind === "generations"
        ? new GenerationsStepper(grid, rule)
        : new DenseStepper(grid, chances);
    this.stepper = this.dense;
    this.maySleep =
      !chances &&
      rule.kind === "two-state" &&
      Math.min(width, height) >= SLEEPS_FROM.side &&
      width * height >= SLEEPS_FROM.cells;
  }

  get stridePopulations(): Int32Array {
    return this.stepper.populations;
  }

  get isAtRest(): boolean {
    return this.dense.isAtRest;
  }

  get sleeps(): boolean {
    return this.stepper === this.sleeping;
  }

  load(start: Start, id = "", elapsed = 0): void {
    this.dense.seed(id);
    this.dense.words.fill(0);
    this.elapsed = elapsed;
    this.population = 0;
    this.generation = 0;
    if ("words" in start && this.dense.gainsFromBitmap(start)) {
      this.dense.addBitmap(start);
      this.population = populationOf(start);
    } else forEachStretch(start, this.addStretch);
    this.use(this.dense);
  }

  stride(most: number): number {
    if (this.generation < this.nextReview) return this.step(Math.min(most, LOG.size));
    return this.review();
  }

  watch(population: number, watched: boolean): void {
    this.stepper.watched[population % WATCH.size] = Number(watched);
  }

  advance(generations: number): void {
    for (let left = generations; left > 0; ) left -= this.stride(left);
  }

  cells(): Cells {
    return cellsOf(this);
  }

  forEachStretch(visit: StretchVisitor): void {
    this.stepper.forEachStretch(visit, this.stepper.words);
  }

  /** The generations are compared word by word, and only the result is read cell by cell. */
  traceChanges(generations: number, visit: StretchVisitor): void {
    const first = this.liveBits().slice();
    const changed = new Int32Array(first.length);
    for (let step = 0; step < generations; step++) {
      this.advance(1);
      const words = this.liveBits();
      for (let i = 0; i < words.length; i++) changed[i]! |= words[i]! ^ first[i]!;
    }
    this.dense.forEachStretch(visit, changed);
  }

  liveBits(): Int32Array {
    this.stayDense();
    return this.dense.liveBits();
  }

  births(): number {
    this.stayDense();
    return this.dense.births();
  }

  save(reused?: GridSnapshot): GridSnapshot {
    const { stepper, generation, population } = this;
    stepper.tidy();
    const words = resized(reused?.words, stepper.words.length);
    words.set(stepper.words);
    if (!reused) return { stepper, words, lastDifference: LANES, generation, population };
    reused.stepper = stepper;
    reused.words = words;
    reused.lastDifference = LANES;
    reused.generation = generation;
    reused.population = population;
    return reused;
  }

  restore({ stepper, words, generation, population }: GridSnapshot): void {
    stepper.words.set(words);
    this.generation = generation;
    this.population = population;
    this.use(stepper);
  }

  equals(snapshot: GridSnapshot): boolean {
    if (snapshot.population !== this.population) return false;
    const { stepper } = this;
    if (snapshot.stepper !== stepper) {
      const words = new Int32Array(stepper.words.length);
      convert(snapshot.stepper, snapshot.words, stepper, words);
      Object.assign(snapshot, { stepper, words, lastDifference: LANES });
    }
    const [ours, theirs] = [stepper.words, snapshot.words];
    // A lone glider circling a large torus differs where it did a generation ago.
    if (ours[snapshot.lastDifference] !== theirs[snapshot.lastDifference]) return false;
    stepper.tidy();
    for (let i = 0; i < ours.length; i++) {
      if (ours[i] === theirs[i]) continue;
      snapshot.lastDifference = i;
      return false;
    }
    return true;
  }

  private step(most: number): number {
    const { stepper, work } = this;
    const made = stepper.stride(this.rule, most, this.elapsed + this.generation);
    this.population = stepper.populations[made - 1]!;
    this.generation += made;
    const cells = stepper.cellsStepped(made);
    work.cells += cells;
    work.generations += made;
    // A step takes some time even if all tiles sleep.
    this.cellsSinceReport += cells + made * stepper.words.length;
    if (this.cellsSinceReport >= CELLS_PER_REPORT) {
      this.cellsSinceReport = 0;
      reportProgress("stepping", this.generation);
    }
    return made;
  }

  /** Chooses a stepper, and makes one generation. */
  private review(): number {
    const { dense, work, grid } = this;
    if (this.sleeps) {
      const isBusy = work.cells > BUSY_SHARE * work.generations * grid.width * grid.height;
      if (isBusy) this.moveTo(dense);
      // The sample was wrong about this grid, so the next review waits as long as the run has
      // taken.
      this.planReview(isBusy ? this.generation : 0);
    } else if (this.sampled === undefined) {
      this.sampled = dense.sample(dense.previousWords);
    } else {
      const excess =
        dense.changedShare(this.sampled) - QUIET_SHARE[dense.isNative ? "native" : "wasm"];
      // A grid settles ever more slowly, so the older and busier it is, the longer it can wait.
      if (excess >= 0) this.planReview(this.generation * excess);
      else this.moveTo(this.sleepingStepper());
    }
    return this.step(1);
  }

  private sleepingStepper(): SleepingStepper {
    this.sleeping ??= new SleepingStepper(this.grid);
    return this.sleeping;
  }

  private planReview(generations: number): void {
    if (!this.maySleep) return;
    this.nextReview = this.generation + Math.max(REVIEW_INTERVAL, Math.floor(generations));
    this.sampled = undefined;
    this.work.cells = 0;
    this.work.generations = 0;
  }

  /**
   * Moves to the dense layout and puts off the next review, so that repeated reads need no
   * conversion.
   */
  private stayDense(): void {
    const { stepper, dense } = this;
    if (this.sleeps) {
      convert(stepper, stepper.previousWords, dense, dense.previousWords);
      this.moveTo(dense);
    }
    this.planReview(0);
  }

  private moveTo(next: Stepper): void {
    convert(this.stepper, this.stepper.words, next, next.words);
    this.use(next);
  }

  /** Goes on from what has been written to a stepper's current state. */
  private use(next: Stepper): void {
    if (next !== this.stepper) next.watched.set(this.stepper.watched);
    this.stepper = next;
    next.noteEdit();
    this.planReview(0);
  }

  private readonly addStretch: StretchVisitor = (x, y, bits, state) => {
    this.dense.add(this.dense.words, x, y, bits, state);
    this.population += countBits(bits);
  };
}

/** The layouts differ a little in length, and a large array is slow to replace. */
function resized(words: Int32Array | undefined, length: number): Int32Array {
  if (words?.length === length) return words;
  const fits = words && words.buffer.byteLength >= 4 * length;
  return fits ? new Int32Array(words.buffer, 0, length) : new Int32Array(length);
}

function convert(from: Stepper, source: Int32Array, to: Stepper, target: Int32Array): void {
  target.fill(0);
  from.forEachStretch((x, y, bits) => to.add(target, x, y, bits), source);
  to.fillGhosts(target);
}
