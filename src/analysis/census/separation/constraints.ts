/**
 * Constraints on how islands may be split into parts. Islands can depend on each other in only one
 * way: a dead cell between them stays dead, but would be born if only some of them were there. Each
 * such cell gives a constraint: no part may consist of exactly those. At most four islands fit
 * around a cell.
 */

import type { DisjointSets } from "../../cells/disjoint-sets.js";
import { IntList } from "../../cells/int-list.js";
import { reportCensusProgress } from "../progress.js";

/** The bits of `birthSubsets` for the subsets that have a single part. */
const SINGLE_PARTS = (1 << 1) | (1 << 2) | (1 << 4) | (1 << 8);

/**
 * The constraint of one dead cell, on the parts around it. A subset of those parts is a number with
 * a bit for each.
 */
export class Constraint {
  size = 0;
  /** The parts' numbers, in rising order. */
  readonly parts = new Int32Array(4);
  /** Has a bit for each subset, which is set if that subset alone would give birth to the cell. */
  birthSubsets = 0;
  /**
   * For each part, its bits in the neighbourhood or in the other constraint that this one is being
   * made from.
   */
  private readonly sources = new Int32Array(4);

  get allParts(): number {
    return (1 << this.size) - 1;
  }

  include(part: number, source: number): void {
    const { parts, sources } = this;
    let at = 0;
    while (at < this.size && parts[at]! < part) at++;
    if (at === this.size || parts[at] !== part) {
      for (let i = this.size++; i > at; i--) {
        parts[i] = parts[i - 1]!;
        sources[i] = sources[i - 1]!;
      }
      parts[at] = part;
      sources[at] = 0;
    }
    sources[at]! |= source;
  }

  /**
   * Computes `birthSubsets`, from a rule's table if the sources are bits of a neighbourhood, or
   * else from another constraint's `birthSubsets`.
   */
  computeBirths(by: Uint8Array | number): void {
    this.birthSubsets = 0;
    for (let subset = 1; subset < this.allParts; subset++) {
      let source = 0;
      for (let i = 0; i < this.size; i++) if (subset & (1 << i)) source |= this.sources[i]!;
      this.birthSubsets |= (typeof by === "number" ? (by >> source) & 1 : by[source]!) << subset;
    }
  }

  private givesBirth(subset: number): boolean {
    return ((this.birthSubsets >> subset) & 1) === 1;
  }

  /** Whether no single part would give birth to the cell. */
  get isMet(): boolean {
    return (this.birthSubsets & SINGLE_PARTS) === 0;
  }

  /** Whether this subset, or any subset of it, would give birth to the cell. */
  mayGiveBirth(subset: number): boolean {
    for (let some = subset; some !== 0; some = (some - 1) & subset)
      if (this.givesBirth(some)) return true;
    return false;
  }

  /**
   * Visits the joins that could help: each part that would give birth to the cell alone, with each
   * other part.
   */
  forEachFix(visit: (parent: number, partner: number) => void): void {
    for (let i = 0; i < this.size; i++) {
      if (!this.givesBirth(1 << i)) continue;
      for (let j = 0; j < this.size; j++) if (j !== i) visit(this.parts[i]!, this.parts[j]!);
    }
  }

  /** Joins the parts that are together in every split which meets the constraint. */
  enforce(sets: DisjointSets): void {
    const { allParts, parts } = this;
    for (let i = 0; i < this.size; i++) {
      if (!this.givesBirth(1 << i)) continue;
      let needed = allParts;
      for (let subset = 1; subset < allParts; subset++) {
        if (subset & (1 << i) && !this.givesBirth(subset) && this.canSplit(allParts ^ subset))
          needed &= subset;
      }
      for (let j = 0; j < this.size; j++) if (needed & (1 << j)) sets.join(parts[i]!, parts[j]!);
    }
  }

  /** Whether the subset can be split into groups of which none gives birth to the cell. */
  private canSplit(subset: number): boolean {
    for (let group = subset; group !== 0; group = (group - 1) & subset)
      if (!this.givesBirth(group) && this.canSplit(subset ^ group)) return true;
    return subset === 0;
  }
}

/** An entry is `birthSubsets` and then four parts, with -1 for a missing one. */
const ENTRY_WORDS = 5;
const constraint = new Constraint();

/**
 * A set of constraints. Dense ash has millions, and a long period adds the same ones many times.
 */
export class Constraints {
  count = 0;
  private readonly entries = new IntList();
  /**
   * A hash table with open addressing, at most half full. A slot holds an entry's number plus one.
   */
  private slots = new Int32Array(16);

  add({ birthSubsets, parts, size }: Constraint): void {
    if (birthSubsets === 0) return;
    const { entries } = this;
    entries.push(birthSubsets);
    for (let i = 0; i < 4; i++) entries.push(i < size ? parts[i]! : -1);
    const slot = this.slotOf(this.count);
    if (this.slots[slot] === 0) this.slots[slot] = ++this.count;
    else entries.length -= ENTRY_WORDS;
    if (2 * this.count < this.slots.length) return;
    this.slots = new Int32Array(2 * this.slots.length);
    for (let entry = 0; entry < this.count; entry++) this.slots[this.slotOf(entry)] = entry + 1;
  }

  /**
   * Reads a constraint in terms of the roots of `sets`. The result is valid until the next call.
   */
  read(entry: number, sets: DisjointSets): Constraint {
    const { items } = this.entries;
    const at = ENTRY_WORDS * entry;
    reportCensusProgress(entry + 1);
    constraint.size = 0;
    for (let i = 0; i < 4 && items[at + 1 + i]! >= 0; i++)
      constraint.include(sets.root(items[at + 1 + i]!), 1 << i);
    constraint.computeBirths(items[at]!);
    return constraint;
  }

  /** Makes every join that the constraints force. The order of the joins makes no difference. */
  enforce(sets: DisjointSets): void {
    for (let before = -1; before !== sets.count; ) {
      before = sets.count;
      for (let entry = 0; entry < this.count; entry++) this.read(entry, sets).enforce(sets);
    }
  }

  private slotOf(entry: number): number {
    const { slots } = this;
    const { items } = this.entries;
    const at = ENTRY_WORDS * entry;
    let hash = 0;
    for (let i = 0; i < ENTRY_WORDS; i++)
      hash = Math.imul(hash ^ (hash >>> 15) ^ items[at + i]!, 0x9e3779b1);
    const mask = slots.length - 1;
    for (let slot = hash >>> Math.clz32(mask); ; slot = (slot + 1) & mask) {
      if (slots[slot] === 0) return slot;
      const other = ENTRY_WORDS * (slots[slot]! - 1);
      let same = 0;
      while (same < ENTRY_WORDS && items[at + same] === items[other + same]) same++;
      if (same === ENTRY_WORDS) return slot;
    }
  }
}
