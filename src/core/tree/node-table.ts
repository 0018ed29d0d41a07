/**
 * Quadtree nodes, each kept once: asking twice for the same square gives the same number. They lie
 * as in tree.ts, numbered from 1 in the order of their making, until `sweep` frees some.
 *
 * The index is a hash table with open addressing. A slot holds a node's number and, in its top
 * byte, whether it is a leaf and seven bits of its hash. A search thus reads hardly any node but
 * the right one, which matters because nearly every read misses the processor's cache.
 */
import { freeAddressSpace } from "../support/address-space.js";
import { InputError } from "../support/input-error.js";
import { grouped } from "../support/messages.js";
import { EMPTY, LEAF_LEVEL, NODE_WORDS } from "./tree.js";

const NUMBER_BITS = 24;
const IS_LEAF = 1 << 31;
const FIRST_CAPACITY = 4096;
/** The level of a place that holds no node. Its first word is the next such place. */
const FREE = 0;

const MOST_NODES = 2 ** NUMBER_BITS;
/**
 * A node, its share of the index and of scratch space, and of the old table while that is copied.
 */
const PEAK_BYTES_A_NODE = 64;

let threads = 1;

/** Tells this thread that it is one of `count`, which all have tables in the same process. */
export function shareMemoryAmong(count: number): void {
  threads = count;
}

/**
 * The cap on a table. It is lower than `MOST_NODES` only under a limit on the process's memory, of
 * which the threads' tables may take three quarters between them.
 */
export function affordableNodes(): number {
  const bytes = Math.min(freeAddressSpace(), process.constrainedMemory() || Infinity) / threads;
  let nodes = MOST_NODES;
  while (nodes > 2 ** 16 && PEAK_BYTES_A_NODE * nodes > 0.75 * bytes) nodes /= 2;
  return nodes;
}

export class TableFullError extends InputError {}

export function outgrown(cap: number): TableFullError {
  return new TableFullError(
    `the pattern has outgrown the table of ${grouped(cap)} quadtree nodes: ` +
      "it is too large and too irregular. Ask for an earlier generation.",
  );
}

export class NodeTable {
  /**
   * A branch's last four words start at zero and are free for the caller. Adding a node may replace
   * the array.
   */
  words = new Int32Array(0);
  levels = new Uint16Array(0);
  /** How many nodes there are, the empty one included. */
  count = 1;

  private slots = new Int32Array(0);
  private shift = 0;
  /** No node has this number, or a higher one. */
  private top = 1;
  private firstFree = EMPTY;

  /** `cap` is a power of two. */
  constructor(readonly cap: number = MOST_NODES) {
    this.resize(Math.min(FIRST_CAPACITY, cap));
  }

  quarter(node: number, index: number): number {
    return this.words[NODE_WORDS * node + index]!;
  }

  /** The node of this level that has these quarters. */
  join(level: number, nw: number, ne: number, sw: number, se: number): number {
    if ((nw | ne | sw | se) === EMPTY) return EMPTY;
    const { slots, words } = this;
    const hash = hashOf(nw, ne, sw, se);
    const tag = tagOf(hash);
    let slot = hash >>> this.shift;
    for (let entry = slots[slot]!; entry !== 0; entry = slots[slot]!) {
      const node = entry ^ tag;
      if (node >>> NUMBER_BITS === 0) {
        const at = NODE_WORDS * node;
        if (
          words[at] === nw &&
          words[at + 1] === ne &&
          words[at + 2] === sw &&
          words[at + 3] === se
        )
          return node;
      }
      slot = (slot + 1) & (slots.length - 1);
    }
    if (this.growIfFull()) return this.join(level, nw, ne, sw, se);
    const node = this.allocate(level, slot, tag);
    const at = NODE_WORDS * node;
    words[at] = nw;
    words[at + 1] = ne;
    words[at + 2] = sw;
    words[at + 3] = se;
    return node;
  }

  /** The leaf whose eight words begin at `source[from]`. */
  leaf(source: Int32Array, from: number): number {
    let any = 0;
    for (let i = 0; i < NODE_WORDS; i++) any |= source[from + i]!;
    if (any === 0) return EMPTY;
    const { slots, words } = this;
    const hash = hashOfLeaf(source, from);
    const tag = tagOf(hash) | IS_LEAF;
    let slot = hash >>> this.shift;
    for (let entry = slots[slot]!; entry !== 0; entry = slots[slot]!) {
      const node = entry ^ tag;
      if (node >>> NUMBER_BITS === 0) {
        let same = 0;
        while (same < NODE_WORDS && words[NODE_WORDS * node + same] === source[from + same]) same++;
        if (same === NODE_WORDS) return node;
      }
      slot = (slot + 1) & (slots.length - 1);
    }
    if (this.growIfFull()) return this.leaf(source, from);
    const node = this.allocate(LEAF_LEVEL, slot, tag);
    for (let i = 0; i < NODE_WORDS; i++) words[NODE_WORDS * node + i] = source[from + i]!;
    return node;
  }

  /** Frees the nodes that are not marked. Those that stay keep their numbers. */
  sweep(marks: Uint8Array): void {
    this.firstFree = EMPTY;
    this.count = 1;
    for (let node = this.top - 1; node > EMPTY; node--) {
      if (marks[node]) {
        this.count++;
        continue;
      }
      this.levels[node] = FREE;
      this.words.fill(0, NODE_WORDS * node, NODE_WORDS * (node + 1));
      this.words[NODE_WORDS * node] = this.firstFree;
      this.firstFree = node;
    }
    this.slots.fill(0);
    this.index();
  }

  private allocate(level: number, slot: number, tag: number): number {
    let node = this.firstFree;
    if (node === EMPTY) node = this.top++;
    else this.firstFree = this.words[NODE_WORDS * node]!;
    this.levels[node] = level;
    this.slots[slot] = tag | node;
    this.count++;
    return node;
  }

  private growIfFull(): boolean {
    if (this.count < this.levels.length) return false;
    if (this.count === this.cap) throw outgrown(this.cap);
    this.resize(Math.min(4 * this.count, this.cap));
    return true;
  }

  private resize(capacity: number): void {
    const { words, levels } = this;
    try {
      // The index is never more than half full.
      [this.words, this.levels, this.slots] = [
        new Int32Array(NODE_WORDS * capacity),
        new Uint16Array(capacity),
        new Int32Array(2 * capacity),
      ];
    } catch {
      throw new InputError(
        `there is no memory for more than ${grouped(this.count)} quadtree nodes. ` +
          "Ask for an earlier generation, or allow lifelab more memory.",
      );
    }
    this.words.set(words);
    this.levels.set(levels);
    this.shift = Math.clz32(this.slots.length - 1);
    this.index();
  }

  private index(): void {
    const { words, levels, slots, shift } = this;
    for (let node = 1; node < this.top; node++) {
      if (levels[node] === FREE) continue;
      const at = NODE_WORDS * node;
      const isLeaf = levels[node] === LEAF_LEVEL;
      const hash = isLeaf
        ? hashOfLeaf(words, at)
        : hashOf(words[at]!, words[at + 1]!, words[at + 2]!, words[at + 3]!);
      let slot = hash >>> shift;
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = tagOf(hash) | (isLeaf ? IS_LEAF : 0) | node;
    }
  }
}

/** A slot is chosen by a hash's high bits, so its tag is the low ones. */
function tagOf(hash: number): number {
  return (hash & 0x7f) << NUMBER_BITS;
}

function hashOf(a: number, b: number, c: number, d: number): number {
  const first = Math.imul(a, 0x9e3779b1) + Math.imul(b, 0x85ebca6b);
  return stir((first + Math.imul(c, 0xc2b2ae35) + Math.imul(d, 0x27d4eb2f)) | 0);
}

/** Each word is stirred in: in a plain sum, cells in the high bits of two words would cancel. */
function hashOfLeaf(words: Int32Array, at: number): number {
  let hash = 0;
  for (let i = 0; i < NODE_WORDS; i++) hash = stir(hash ^ words[at + i]!);
  return stir(hash);
}

function stir(word: number): number {
  const product = Math.imul(word ^ (word >>> 15), 0x2c1b3c6d);
  return product ^ (product >>> 13);
}
