import { type Bitmap, lowestBit, type StretchVisitor, wordsPerRow } from "../../../core/cells.js";
import type { BoundedGrid } from "../../../core/grid.js";
import type { Chances } from "../../../core/setting.js";
import { instantiate } from "../../kernels/wasm.js";
import type { RandomUpdates } from "../random-updates.js";
import { Stepper } from "../stepper.js";
import { forEachColumnWord } from "./bitmap.js";
import { birthsFunction, denseDesign, type Layers } from "./kernel.js";
import { AT_REST, BoundedLayout, LANES } from "./layout.js";

/** The side of the squares in which `changedShare` looks for change. */
const SQUARE = 32;
/** A narrower bitmap has too few cells in a row to repay transposing it. */
const WIDE_BITMAP = 512;

/** Steps every cell at every generation. See layout.ts. */
export class DenseStepper extends Stepper {
  protected readonly layout: BoundedLayout;
  private readonly random: RandomUpdates | undefined;
  private readonly atRest: Int32Array;
  /** A cell's word is the sum of its column's and its row's entry. */
  protected readonly wordOfX: Int32Array;
  protected readonly wordOfY: Int32Array;
  protected readonly maskOfX: Int32Array;
  private readonly row: Int32Array;
  /** The byte offset in a state of the layer that holds the live cells. */
  private readonly liveOffset: number;
  private countBirths: ((before: number, after: number) => number) | undefined;

  constructor(grid: BoundedGrid, chances: Chances | undefined, layers?: Layers) {
    const layout = new BoundedLayout(grid);
    const design = denseDesign(layout, chances, layers);
    super(design);
    this.layout = layout;
    this.liveOffset = (layers?.live ?? 0) * layout.stateBytes;
    this.random = design.random;
    this.atRest = new Int32Array(this.memory.buffer, AT_REST, 1);

    const table = (size: number, entry: (i: number) => number): Int32Array =>
      Int32Array.from({ length: size }, (_, i) => entry(i));
    this.wordOfX = table(grid.width, (x) => ((x % layout.columns) * layout.columnBytes) / 4);
    this.wordOfY = table(grid.height, (y) => ((y % layout.rows) + 1) * LANES + layout.laneOf(y));
    this.maskOfX = table(grid.width, (x) => 1 << layout.bitOf(x));
    this.row = new Int32Array(wordsPerRow(grid.width));
    this.writeMasks(new Int32Array(this.memory.buffer));
  }

  /** Under random updates without noise: whether the rule has found nothing to change. */
  get isAtRest(): boolean {
    return this.atRest[0] === 1;
  }

  /** Makes the random choices those of this run. */
  seed(id: string): void {
    this.random?.seed(this.memory, id);
    this.atRest[0] = 0;
  }

  add(words: Int32Array, left: number, y: number, bits: number, _state?: number): void {
    const { wordOfX, maskOfX } = this;
    const row = this.wordOfY[y]!;
    if (this.layout.columns === 1) {
      words[row]! |= bits << left;
      return;
    }
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      const x = left + lowestBit(rest);
      words[wordOfX[x]! + row]! |= maskOfX[x]!;
    }
  }

  /** Whether `addBitmap` is quicker than adding the bitmap stretch by stretch. */
  gainsFromBitmap({ width }: Bitmap): boolean {
    return this.layout.columns === 1 || width >= WIDE_BITMAP;
  }

  /** Adds a bitmap to the current state, which must be empty. */
  addBitmap(bitmap: Bitmap): void {
    const { words, wordOfX, wordOfY } = this;
    if (this.layout.columns === 1) {
      const { left, top, height, words: rows } = bitmap;
      for (let y = 0; y < height; y++) words[wordOfY[top + y]!] = rows[y]! << left;
      return;
    }
    forEachColumnWord(bitmap, this.layout.columns, (column, y, word) => {
      words[wordOfX[column]! + wordOfY[y]!] = word;
    });
  }

  /** In a grid wider than one word, neighbours lie in different words, so a row is gathered first. */
  forEachStretch(visit: StretchVisitor, words: Int32Array): void {
    const { row, wordOfX, wordOfY } = this;
    const { columns } = this.layout;
    for (let y = 0; y < wordOfY.length; y++) {
      if (columns === 1) {
        const bits = words[wordOfY[y]!]!;
        if (bits !== 0) visit(0, y, bits);
        continue;
      }
      for (let column = 0; column < columns; column++) {
        for (let word = words[wordOfX[column]! + wordOfY[y]!]!; word !== 0; word &= word - 1) {
          const x = lowestBit(word) * columns + column;
          row[x >> 5]! |= 1 << x;
        }
      }
      for (let i = 0; i < row.length; i++) {
        const bits = row[i]!;
        row[i] = 0;
        if (bits !== 0) visit(32 * i, y, bits);
      }
    }
  }

  override tidy(): void {
    const { words } = this;
    const columnWords = this.layout.columnBytes / 4;
    const lowerGhost = (this.layout.rows + 1) * LANES;
    for (let first = 0; first < words.length; first += columnWords) {
      for (let lane = 0; lane < LANES; lane++) {
        words[first + lane] = 0;
        words[first + lowerGhost + lane] = 0;
      }
    }
  }

  liveBits(): Int32Array {
    this.tidy();
    return this.words;
  }

  /** Counts the cells that are live now and were not in the previous state. */
  births(): number {
    this.countBirths ??= instantiate(this.memory, birthsFunction(this.layout));
    return this.countBirths!(
      this.previousAddress + this.liveOffset,
      this.address + this.liveOffset,
    );
  }

  /** Words of a state that cover squares spread over the whole grid: the top left of each block. */
  sample(words: Int32Array): Int32Array {
    const columns = Math.min(SQUARE, this.layout.columns);
    const length = Math.min(SQUARE, this.layout.rows - LANES) * LANES;
    const sample = new Int32Array(columns * length);
    for (let column = 0; column < columns; column++) {
      const first = this.wordOfX[column]! + LANES;
      sample.set(words.subarray(first, first + length), column * length);
    }
    return sample;
  }

  /**
   * About what share of the grid's squares of 32x32 differ between a sample and the current state.
   */
  changedShare(earlier: Int32Array): number {
    const now = this.sample(this.words);
    const changes = new Int32Array(LANES);
    for (let i = 0; i < now.length; i++) changes[i % LANES]! |= now[i]! ^ earlier[i]!;
    const strips = Math.ceil(SQUARE / this.layout.columns);
    let [squares, changed] = [0, 0];
    // The last strip is left out, for its spare cells.
    for (let bit = 0; bit + strips <= this.layout.bitOf(this.wordOfX.length - 1); bit += strips) {
      for (const word of changes) changed += Number((word >>> bit) % 2 ** strips !== 0);
      squares += LANES;
    }
    return changed / squares;
  }

  private writeMasks(memory: Int32Array): void {
    const strips = this.layout.bitOf(this.wordOfX.length - 1) + 1;
    for (const short of [false, true]) {
      const first = this.layout.maskAddress(short) / 4;
      for (const word of this.wordOfY) memory[first + word] = 2 ** (strips - Number(short)) - 1;
    }
  }
}
