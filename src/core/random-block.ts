import { hash } from "node:crypto";
import { wordsPerRow } from "./cells.js";

/**
 * The random block of a soup, as the words of a bitmap.
 *
 * Saved experiments name their soups by id alone, so nothing here may ever change: not the
 * generator, its seeding, or the order and number of the draws.
 * docs/reference/definitions.md states them.
 */
export function randomBlock(
  id: string,
  width: number,
  height: number,
  density: number,
): Int32Array {
  // A string of bytes is cheaper to make than a Buffer.
  const digest = hash("sha256", id, "binary");
  if (width === 16 && height === 16 && density === 0.5) return digestBlock(digest);

  const random = new Xoshiro128(digest);
  const threshold = Math.round(density * 2 ** 32);
  const stride = wordsPerRow(width);
  const lastColumns = -1 >>> (32 * stride - width);
  // Node cuts small buffers from a pool, in a quarter of the time that an array of their own takes.
  // The memory is not cleared, and the rest of `buffer` belongs to others.
  const { buffer, byteOffset } = Buffer.allocUnsafe(4 * stride * height);
  const words = new Int32Array(buffer, byteOffset, stride * height);
  for (let i = 0; i < words.length; ) {
    for (let column = 1; column <= stride; column++) {
      const cells = column === stride ? lastColumns | 0 : -1;
      words[i++] = threshold === 2 ** 32 ? cells : drawCells(random, threshold | 0, cells);
    }
  }
  return words;
}

/** Gives a function that draws one of a soup's `states` at each call. */
export function stateDrawer(id: string, states: readonly number[]): () => number {
  const random = new Xoshiro128(hash("sha256", `${id}_states`, "binary"));
  return () => states[Math.floor(((random.next() >>> 0) / 2 ** 32) * states.length)]!;
}

/** apgsearch's soup: two bytes a row, the most significant bit leftmost. */
function digestBlock(digest: string): Int32Array {
  const rows = new Int32Array(16);
  for (let y = 0; y < 16; y++) {
    let row = digest.charCodeAt(2 * y) | (digest.charCodeAt(2 * y + 1) << 8);
    row = ((row & 0x0f0f) << 4) | ((row >> 4) & 0x0f0f);
    row = ((row & 0x3333) << 2) | ((row >> 2) & 0x3333);
    rows[y] = ((row & 0x5555) << 1) | ((row >> 1) & 0x5555);
  }
  return rows;
}

/**
 * Each cell lives if a random 32-bit number of its own is below the threshold. The numbers are
 * compared from the top, one bit of each per draw, so every draw decides half of the cells left.
 */
function drawCells(random: Xoshiro128, threshold: number, cells: number): number {
  // At the default density of one half, the first draw decides every cell.
  if (threshold === 1 << 31) return cells & ~random.next();
  let live = 0;
  let undecided = cells;
  for (let digits = threshold; digits !== 0 && undecided !== 0; digits <<= 1) {
    const ones = random.next();
    if (digits < 0) live |= undecided & ~ones;
    undecided &= digits < 0 ? ones : ~ones;
  }
  return live;
}

/** Blackman and Vigna's xoshiro128**, seeded with the two halves of a digest XORed. */
class Xoshiro128 {
  // Fields that start as integers stay unboxed.
  private a = 0;
  private b = 0;
  private c = 0;
  private d = 0;

  constructor(digest: string) {
    this.a = seedWord(digest, 0);
    this.b = seedWord(digest, 4);
    this.c = seedWord(digest, 8);
    this.d = seedWord(digest, 12);
  }

  next(): number {
    const { a, b } = this;
    const c = this.c ^ a;
    const d = this.d ^ b;
    this.a = a ^ d;
    this.b = b ^ c;
    this.c = c ^ (b << 9);
    this.d = rotateLeft(d, 11);
    return Math.imul(rotateLeft(Math.imul(b, 5), 7), 9);
  }
}

function rotateLeft(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

/** The XOR of the big-endian words at `start` in each half of a digest. */
function seedWord(digest: string, start: number): number {
  let word = 0;
  for (let i = start; i < start + 4; i++) {
    word = (word << 8) | (digest.charCodeAt(i) ^ digest.charCodeAt(i + 16));
  }
  return word;
}
