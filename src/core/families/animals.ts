/**
 * Polyominoes and polyplets, which are together called lattice animals.
 *
 * Redelmeier's search makes each animal once in each orientation, without remembering any. It grows
 * a shape from its first cell in reading order. A cell that joins the shape puts its unseen
 * neighbours on a list, and the next cell is always taken from further down that list. Of the
 * orientations we keep one: it is no taller than wide, and has the least rows.
 *
 * Result folders name members by number, so the order of the search may never change.
 * docs/reference/definitions.md states it.
 */
import type { Canvas, Members } from "./family.js";

/** A row of an animal must fit 16 bits. */
const LARGEST = 16;
/**
 * The field has a row above the first cell, and room for a neighbour past each end of an animal.
 */
const STRIDE = 64;
const FIRST_CELL = STRIDE + STRIDE / 2;

export const BY_EDGES = [-STRIDE, -1, 1, STRIDE];
export const BY_CORNERS = [-STRIDE - 1, -STRIDE, 1 - STRIDE, -1, 1, STRIDE - 1, STRIDE, STRIDE + 1];

/**
 * The search saves its position after every so many members, which limits the cost of going back.
 */
const BOOKMARK_EVERY = 1024;

export class Animals implements Members {
  private readonly seen = new Uint8Array(STRIDE * (LARGEST + 2)).fill(1, 0, FIRST_CELL + 1);
  private readonly list = new Int32Array(8 * LARGEST + 1).fill(FIRST_CELL);
  /** For each cell of the shape, its place on the list, and the list's length before it joined. */
  private readonly picks = new Uint8Array(LARGEST);
  private readonly lengths = new Uint8Array(LARGEST + 1).fill(1);
  /** Cells whose neighbours are listed. A whole animal's last cell needs none. */
  private depth = 0;
  private index = -1;
  private readonly bookmarks: Uint8Array[] = [];
  private readonly canvas = {
    left: 0,
    top: 0,
    width: 0,
    height: 0,
    words: new Int32Array(LARGEST),
  };
  private readonly columns = new Int32Array(LARGEST);

  constructor(
    private readonly size: number,
    private readonly steps: readonly number[],
  ) {
    if (size > LARGEST) throw new RangeError(`got ${size} cells, expected at most ${LARGEST}`);
  }

  at(index: number): Canvas {
    const mark = Math.min(Math.floor(index / BOOKMARK_EVERY), this.bookmarks.length - 1);
    if (index < this.index || mark * BOOKMARK_EVERY > Math.max(0, this.index)) this.goTo(mark);
    while (this.index < index) {
      if (!this.advance()) throw new RangeError(`the last member is number ${this.index}`);
    }
    return this.canvas;
  }

  /** Goes on to the next member, if there is one. */
  advance(): boolean {
    let from = this.index < 0 ? 0 : this.picks[this.depth]! + 1;
    while (this.nextShape(from)) {
      if (this.drawIfKept()) {
        const mark = ++this.index / BOOKMARK_EVERY;
        if (mark === this.bookmarks.length) this.bookmarks.push(this.picks.slice());
        return true;
      }
      from = this.picks[this.depth]! + 1;
    }
    return false;
  }

  /** Takes the list from place `from` on, backing up where it runs out. */
  private nextShape(from: number): boolean {
    const { picks, lengths } = this;
    for (let pick = from; ; pick++) {
      if (pick < lengths[this.depth]!) {
        picks[this.depth] = pick;
        if (this.depth === this.size - 1) return true;
        this.descend();
      } else {
        if (this.depth === 0) return false;
        this.ascend();
        pick = picks[this.depth]!;
      }
    }
  }

  private descend(): void {
    const { seen, list, depth } = this;
    let length = this.lengths[depth]!;
    for (const step of this.steps) {
      const neighbour = list[this.picks[depth]!]! + step;
      if (seen[neighbour]) continue;
      seen[neighbour] = 1;
      list[length++] = neighbour;
    }
    this.lengths[++this.depth] = length;
  }

  private ascend(): void {
    const end = this.lengths[this.depth--]!;
    for (let i = this.lengths[this.depth]!; i < end; i++) this.seen[this.list[i]!] = 0;
  }

  private goTo(mark: number): void {
    while (this.depth > 0) this.ascend();
    this.picks.set(this.bookmarks[mark]!);
    while (this.depth < this.size - 1) this.descend();
    this.index = mark * BOOKMARK_EVERY;
    this.drawIfKept();
  }

  private drawIfKept(): boolean {
    const { list, picks, size, canvas, columns } = this;
    let [left, right, last] = [STRIDE, 0, 0];
    for (let i = 0; i < size; i++) {
      const cell = list[picks[i]!]!;
      left = Math.min(left, cell % STRIDE);
      right = Math.max(right, cell % STRIDE);
      last = Math.max(last, cell);
    }
    const [width, height] = [right - left + 1, (last / STRIDE) | 0];
    if (height > width) return false;

    const rows = canvas.words;
    for (let i = 0; i < width; i++) rows[i] = columns[i] = 0;
    for (let i = 0; i < size; i++) {
      const cell = list[picks[i]!]!;
      const [x, y] = [(cell % STRIDE) - left, ((cell / STRIDE) | 0) - 1];
      rows[y]! |= 1 << x;
      columns[x]! |= 1 << y;
    }
    canvas.width = width;
    canvas.height = height;
    if (hasLesserFlip(rows, rows, width, height)) return false;
    return width > height || !hasLesserFlip(rows, columns, width, height);
  }
}

/**
 * Whether `image`, flipped either way or not, is less than `rows` in the first row that differs.
 */
function hasLesserFlip(
  rows: Int32Array,
  image: Int32Array,
  width: number,
  height: number,
): boolean {
  for (let flips = image === rows ? 1 : 0; flips < 4; flips++) {
    let difference = 0;
    for (let y = 0; y < height && difference === 0; y++) {
      const row = image[flips & 1 ? height - 1 - y : y]!;
      difference = (flips & 2 ? mirrored(row) >> (LARGEST - width) : row) - rows[y]!;
    }
    if (difference < 0) return true;
  }
  return false;
}

function mirrored(row: number): number {
  const pairs = ((row & 0x5555) << 1) | ((row >> 1) & 0x5555);
  const nibbles = ((pairs & 0x3333) << 2) | ((pairs >> 2) & 0x3333);
  const bytes = ((nibbles & 0x0f0f) << 4) | ((nibbles >> 4) & 0x0f0f);
  return ((bytes & 0xff) << 8) | (bytes >> 8);
}
