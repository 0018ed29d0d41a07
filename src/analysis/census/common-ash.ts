/**
 * A fast census of the ash that nearly every soup leaves: small still lifes and oscillators of
 * period 2, near the origin.
 *
 * Splitting such ash into clusters gives an endless variety of constellations, which each have to
 * be separated. Splitting it into islands, which are groups of cells that touch, gives the same few
 * again and again. An island can behave differently alone only through a birth that its neighbours
 * prevented. So if each island repeats alone, and their next populations add up to that of the ash,
 * then the islands are the objects.
 */

import { lowestBit } from "../../core/cells.js";
import { hasB0, is3x3 } from "../../core/rule.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import { Cluster } from "../cells/envelope.js";
import { type Placed, ShapeBuilder } from "../cells/shape.js";
import type { Catalogue } from "./catalogue.js";

const MOST_CELLS = 4000;
/**
 * `words` holds two square bitmaps around the origin: the cells of either phase, and then those of
 * the first phase.
 */
const SIDE = 1024;
const ROW_WORDS = SIDE / 32;
const FIRST_PHASE = SIDE * ROW_WORDS;
const MARGIN = 64;
const words = new Int32Array(2 * FIRST_PHASE);
/** An island is read through a window of 32 columns, which may begin at any byte. */
const bytes = new DataView(words.buffer);
const WINDOW_EDGES = 1 | (1 << 31);
/** The island that is being collected, with one word of its window for each row. */
const rows = new Int32Array(SIDE);
/** The words of the first bitmap that were given cells. */
const used = new Int32Array(FIRST_PHASE);
let usedCount = 0;
let overflows = false;

function add(x: number, y: number, bits: number, inFirstPhase: boolean): void {
  if (Math.max(Math.abs(x), Math.abs(y)) > SIDE / 2 - MARGIN) overflows = true;
  else {
    const at = (y + SIDE / 2) * ROW_WORDS + ((x + SIDE / 2) >> 5);
    addToWord(at, bits << x, inFirstPhase);
    addToWord(at + 1, (bits >>> 1) >>> (31 - (x & 31)), inFirstPhase);
  }
}

function addToWord(at: number, bits: number, inFirstPhase: boolean): void {
  // This avoids a branch, which the processor could not predict.
  used[usedCount] = at;
  usedCount += Number(words[at] === 0) & Number(bits !== 0);
  words[at]! |= bits;
  if (inFirstPhase) words[FIRST_PHASE + at]! |= bits;
}

const addFirst = (x: number, y: number, bits: number): void => add(x, y, bits, true);
const addSecond = (x: number, y: number, bits: number): void => add(x, y, bits, false);

/** A cached island. Its key is the rows of its first phase, within the bounds of both phases. */
interface Island extends Placed {
  readonly rows: readonly number[];
  /** The population a generation later, or NaN if the island does not repeat alone. */
  readonly nextPopulation: number;
}

const SLOT_BITS = 10;
const builder = new ShapeBuilder();

export class CommonAsh {
  private readonly known = new Array<Island | undefined>(2 ** SLOT_BITS);
  private nextPopulation = 0;

  constructor(private readonly catalogue: Catalogue) {}

  /**
   * Gives the objects of a plane of period 1 or 2, or null if this method does not apply. It steps
   * the plane through that period. The objects may lie close together, but they never change each
   * other.
   */
  objectsOf(plane: PlaneEngine, period: number): Cluster[] | null {
    const { rule } = this.catalogue;
    if (plane.population > MOST_CELLS || rule.states > 2 || !is3x3(rule)) return null;
    if (hasB0(rule) || this.catalogue.symmetries.hexagonal) return null;
    overflows = false;
    plane.forEachStretch(addFirst);
    plane.step();
    const { population } = plane;
    if (period === 2) {
      plane.forEachStretch(addSecond);
      plane.step();
    }
    const objects: Cluster[] = [];
    this.nextPopulation = 0;
    for (let i = 0; i < usedCount; i++) {
      const at = used[i]!;
      while (words[at] !== 0) objects.push(this.take(at));
    }
    for (let i = 0; i < usedCount; i++) words[FIRST_PHASE + used[i]!] = 0;
    usedCount = 0;
    return !overflows && this.nextPopulation === population ? objects : null;
  }

  /** Removes the island of a word's first cell from the bitmap, and gives it. */
  private take(at: number): Cluster {
    const x = 32 * (at % ROW_WORDS) + lowestBit(words[at]!);
    const window = (x - 12) >> 3;
    let top = Math.floor(at / ROW_WORDS);
    let bottom = top;
    let columns = takeFromRow(window, top, 1 << (x - 8 * window));
    // Each row collects the cells that touch it above and below. New cells above make the loop go
    // back up.
    for (let y = top; y <= bottom; ) {
      const near = rows[y]! | (rows[y]! << 1) | (rows[y]! >>> 1);
      const below = takeFromRow(window, y + 1, near);
      const above = takeFromRow(window, y - 1, near);
      columns |= below | above;
      if (below !== 0) bottom = Math.max(bottom, y + 1);
      y += above !== 0 ? -1 : 1;
      top = Math.min(top, y);
    }
    if (columns & WINDOW_EDGES) overflows = true;

    const blank = lowestBit(columns);
    let hash = 0;
    for (let y = top; y <= bottom; y++) {
      const first = bytes.getInt32(4 * (FIRST_PHASE + y * ROW_WORDS) + window, true);
      rows[y] = (rows[y]! & first) >>> blank;
      hash = Math.imul(hash + rows[y]! + 1, 0x9e3779b1);
    }
    const island = this.cached(hash >>> (32 - SLOT_BITS), top, bottom);
    for (let y = top; y <= bottom; y++) rows[y] = 0;
    this.nextPopulation += island.nextPopulation;
    const bounds = {
      left: 8 * window + blank - SIDE / 2,
      top: top - SIDE / 2,
      width: 32 - Math.clz32(columns) - blank,
      height: bottom - top + 1,
    };
    const { shape, left, top: down } = island;
    return new Cluster(shape, bounds.left + left, bounds.top + down, bounds, null);
  }

  private cached(slot: number, top: number, bottom: number): Island {
    const known = this.known[slot];
    let same = known !== undefined && known.rows.length === bottom - top + 1;
    for (let y = top; same && y <= bottom; y++) same = known!.rows[y - top] === rows[y];
    if (!same) this.known[slot] = this.examine([...rows.subarray(top, bottom + 1)]);
    return this.known[slot]!;
  }

  private examine(firstRows: readonly number[]): Island {
    for (const [y, bits] of firstRows.entries()) builder.add(0, y, bits);
    const { shape, left, top } = builder.take();
    const pattern = shape.population > 0 ? this.catalogue.identify(shape, 2) : null;
    let nextPopulation = Number.NaN;
    if (pattern && !pattern.moves)
      for (const plane of pattern.walk(2)) nextPopulation = plane.population;
    return { shape, left, top, rows: firstRows, nextPopulation };
  }
}

/**
 * Moves the cells under a mask to `rows`, with all the cells that touch them in their row, and
 * gives their bits.
 */
function takeFromRow(window: number, y: number, mask: number): number {
  const at = 4 * y * ROW_WORDS + window;
  const row = bytes.getInt32(at, true);
  let bits = row & mask;
  if (bits === 0) return 0;
  for (let before = 0; before !== bits; ) {
    before = bits;
    bits |= row & ((bits << 1) | (bits >>> 1));
  }
  bytes.setInt32(at, row ^ bits, true);
  rows[y]! |= bits;
  return bits;
}
