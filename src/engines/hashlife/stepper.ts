/**
 * HashLife. Nothing outside a square of side 2^n can reach its middle half in 2^(n-2) generations,
 * so that middle's future follows from the square alone, and is worked out once for each node. Nine
 * overlapping squares of half the side take the first half of the time, and four that are made of
 * their futures take the second. In a regular pattern nearly all of them have been met before.
 *
 * A step of fewer generations than a node could take skips the second half. A node remembers its
 * full future, and the shorter one that was asked of it last.
 *
 * When the table is full, what the step in progress no longer needs is collected. That happens only
 * as work on a node begins, so any node that is in use across a call of `future` must be in `held`.
 */

import type { Rule3x3 } from "../../core/rule.js";
import { flashes } from "../../core/rule-background.js";
import { cropped, padded, plant } from "../../core/tree/convert.js";
import { NodeTable } from "../../core/tree/node-table.js";
import { EMPTY, LEAF_LEVEL, NODE_WORDS, type Tree } from "../../core/tree/tree.js";
import { SQUARE, type SquareKernel, squareKernel } from "./square-kernel.js";

/**
 * Words of a branch. A future is kept as `~node`, so that zero means that it is not known. The exponent
 * of a step with a `parity` of 1 is kept as -1.
 */
const [FULL, SHORT, SHORT_EXPONENT] = [4, 5, 6];
/** For each level: the node being worked on, nine futures and four more. */
const HELD = { node: 0, nine: 1, four: 10, size: 14 } as const;
const LEVELS = 64;
/** The most nodes that are made between two chances to collect: 14 or so on each level. */
const HEADROOM = 16 * LEVELS;

/** A step asks whether to go on after this many futures, which take about a millisecond. */
const FUTURES_BETWEEN_CHECKS = 4096;

/**
 * What a step gives if it was interrupted, or found no room. The futures that it found stay known.
 */
export const INTERRUPTED = -1;

export class Stepper {
  readonly table: NodeTable;
  /** How many futures have been worked out, as a measure of work. */
  futures = 0;

  private readonly kernel: SquareKernel;
  private readonly held = new Int32Array(HELD.size * LEVELS);
  /** A step is 2^exponent generations. */
  private exponent = 0;
  /** It is 1 in a step from an odd generation, if the background flashes. */
  private parity = 0;
  private readonly flashes: boolean;
  private goesOn: () => boolean = () => true;

  constructor(rule: Rule3x3, cap: number) {
    this.table = new NodeTable(cap);
    this.kernel = squareKernel(rule);
    this.flashes = flashes(rule);
  }

  /**
   * A cropped root, 2^exponent generations on. Nodes under neither root may be freed. A step from an
   * odd generation must be a single one.
   */
  step(root: number, exponent: number, goesOn: () => boolean, isOdd = false): number {
    if (root === EMPTY) return EMPTY;
    const { table } = this;
    this.exponent = exponent;
    this.parity = Number(isOdd && this.flashes);
    this.goesOn = goesOn;
    this.held.fill(EMPTY);
    this.held[HELD.node] = root;
    // The cells fill at most the middle quarter, so that no change can leave the middle half.
    const level = Math.max(table.levels[root]! + 2, exponent + 3);
    try {
      if (!this.makeRoom(HEADROOM)) return INTERRUPTED;
      return cropped(table, this.future(padded(table, root, level), level));
    } catch (error) {
      if (error === INTERRUPTED) return INTERRUPTED;
      throw error;
    }
  }

  /** Gives the root of a tree in the table. Any other node may be freed. */
  plant(tree: Tree): number {
    this.held.fill(EMPTY);
    this.makeRoom(tree.size + HEADROOM);
    return plant(this.table, tree);
  }

  /**
   * Frees unused nodes if the table cannot take so many more. Says whether there is room to go on.
   */
  private makeRoom(nodes: number): boolean {
    const { table } = this;
    if (table.count + nodes <= table.cap) return true;
    // Futures are worth keeping, unless they would make the next collection come too soon.
    let kept = this.mark(true);
    if (kept.count + nodes > table.cap / 2) kept = this.mark(false);
    for (let node = 1; node < table.levels.length; node++) {
      if (!kept.marks[node] || table.levels[node] === LEAF_LEVEL) continue;
      for (let at = NODE_WORDS * node + FULL; at <= NODE_WORDS * node + SHORT; at++) {
        if (table.words[at] !== 0 && !kept.marks[~table.words[at]!]) table.words[at] = 0;
      }
    }
    table.sweep(kept.marks);
    // With less to spare, all the time would go into collecting.
    return table.count + HEADROOM <= 0.75 * table.cap;
  }

  private mark(withFutures: boolean): { marks: Uint8Array; count: number } {
    const { words, levels } = this.table;
    const marks = new Uint8Array(levels.length);
    let count = 0;
    const keep = (node: number): void => {
      if (marks[node]) return;
      marks[node] = 1;
      count++;
      if (levels[node]! <= LEAF_LEVEL) return;
      const at = NODE_WORDS * node;
      for (let i = 0; i < 4; i++) keep(words[at + i]!);
      for (let i = FULL; withFutures && i <= SHORT; i++) {
        if (words[at + i] !== 0) keep(~words[at + i]!);
      }
    };
    keep(EMPTY);
    for (const node of this.held) keep(node);
    return { marks, count };
  }

  /** The middle half of a node after a step, or after as much of one as its size allows. */
  private future(node: number, level: number): number {
    if (node === EMPTY) return EMPTY;
    const { words } = this.table;
    const at = NODE_WORDS * node;
    const isFull = level - 2 <= this.exponent;
    const known = isFull
      ? words[at + FULL]!
      : words[at + SHORT_EXPONENT] === this.exponent - this.parity
        ? words[at + SHORT]!
        : 0;
    return known === 0 ? this.workOut(node, level, isFull) : ~known;
  }

  private workOut(node: number, level: number, isFull: boolean): number {
    const { table } = this;
    if (++this.futures % FUTURES_BETWEEN_CHECKS === 0 && !this.goesOn()) throw INTERRUPTED;
    this.held[HELD.size * level + HELD.node] = node;
    if (!this.makeRoom(HEADROOM)) throw INTERRUPTED;
    const at = NODE_WORDS * node;
    const { words } = table;
    const [nw, ne, sw, se] = [words[at]!, words[at + 1]!, words[at + 2]!, words[at + 3]!];
    const future =
      level === LEAF_LEVEL + 1
        ? this.stepLeaves(nw, ne, sw, se, isFull ? 8 : 1 << this.exponent)
        : this.stepBranches(nw, ne, sw, se, level, isFull);
    table.words[at + (isFull ? FULL : SHORT)] = ~future;
    if (!isFull) table.words[at + SHORT_EXPONENT] = this.exponent - this.parity;
    return future;
  }

  private stepBranches(
    nw: number,
    ne: number,
    sw: number,
    se: number,
    level: number,
    isFull: boolean,
  ): number {
    const { table, held } = this;
    const half = level - 1;
    const nine = HELD.size * level + HELD.nine;
    // All are looked up before any is stepped, so that the processor waits for them together.
    held[nine] = nw;
    held[nine + 1] = this.between(nw, ne, half);
    held[nine + 2] = ne;
    held[nine + 3] = this.betweenRows(nw, sw, half);
    held[nine + 4] = this.middleOf(nw, ne, sw, se, half);
    held[nine + 5] = this.betweenRows(ne, se, half);
    held[nine + 6] = sw;
    held[nine + 7] = this.between(sw, se, half);
    held[nine + 8] = se;
    for (let i = nine; i < nine + 9; i++) held[i] = this.future(held[i]!, half);
    const four = HELD.size * level + HELD.four;
    for (let i = 0; i < 4; i++) {
      const first = nine + (i & 1) + 3 * (i >> 1);
      const a = held[first]!;
      const b = held[first + 1]!;
      const c = held[first + 3]!;
      const d = held[first + 4]!;
      held[four + i] = isFull ? table.join(half, a, b, c, d) : this.middleOf(a, b, c, d, half - 1);
    }
    for (let i = four; isFull && i < four + 4; i++) held[i] = this.future(held[i]!, half);
    return table.join(half, held[four]!, held[four + 1]!, held[four + 2]!, held[four + 3]!);
  }

  /** The square that lies half in each of two branches side by side. */
  private between(west: number, east: number, level: number): number {
    const { words } = this.table;
    const [w, e] = [NODE_WORDS * west, NODE_WORDS * east];
    return this.table.join(level, words[w + 1]!, words[e]!, words[w + 3]!, words[e + 2]!);
  }

  private betweenRows(north: number, south: number, level: number): number {
    const { words } = this.table;
    const [n, s] = [NODE_WORDS * north, NODE_WORDS * south];
    return this.table.join(level, words[n + 2]!, words[n + 3]!, words[s]!, words[s + 1]!);
  }

  /** The square that lies where four nodes of a level meet. */
  private middleOf(nw: number, ne: number, sw: number, se: number, level: number): number {
    if (level === LEAF_LEVEL) return this.stepLeaves(nw, ne, sw, se, 0);
    const { table } = this;
    return table.join(
      level,
      table.quarter(nw, 3),
      table.quarter(ne, 2),
      table.quarter(sw, 1),
      table.quarter(se, 0),
    );
  }

  private stepLeaves(nw: number, ne: number, sw: number, se: number, generations: number): number {
    const [from, to] = [this.table.words, this.kernel.words];
    for (let i = 0; i < NODE_WORDS; i++) {
      to[SQUARE.leaves + i] = from[NODE_WORDS * nw + i]!;
      to[SQUARE.leaves + NODE_WORDS + i] = from[NODE_WORDS * ne + i]!;
      to[SQUARE.leaves + 2 * NODE_WORDS + i] = from[NODE_WORDS * sw + i]!;
      to[SQUARE.leaves + 3 * NODE_WORDS + i] = from[NODE_WORDS * se + i]!;
    }
    this.kernel.step(generations, this.parity);
    return this.table.leaf(to, SQUARE.leaves);
  }
}
