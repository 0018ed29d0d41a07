/**
 * What islands ask of each other. They can need each other in one way only: a dead cell between them
 * stays dead, but would be born if it saw just some of them. Each such cell demands that no part be
 * made of just those. A cell has room for at most four islands around it.
 */
import { reportCensusProgress } from "../census/progress.js";
import type { DisjointSets } from "../disjoint-sets.js";
import { IntList } from "../int-list.js";

/** The bits of `bearing` for the subsets of one part. */
const ALONE = (1 << 1) | (1 << 2) | (1 << 4) | (1 << 8);

/** The parts around one dead cell. A subset of them is a number, with a bit for each. */
export class Crowd {
  size = 0;
  /** In rising order. */
  readonly parts = new Int32Array(4);
  /** A bit for each subset, set if the cell would be born from just that. */
  bearing = 0;
  /** What each part stands for, as bits of whatever the crowd is being made from. */
  private readonly sources = new Int32Array(4);

  get everyone(): number {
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

  /** Works out `bearing`, from a rule's table if the sources are bits of a view, or another crowd's. */
  judge(by: Uint8Array | number): void {
    this.bearing = 0;
    for (let subset = 1; subset < this.everyone; subset++) {
      let source = 0;
      for (let i = 0; i < this.size; i++) if (subset & (1 << i)) source |= this.sources[i]!;
      this.bearing |= (typeof by === "number" ? (by >> source) & 1 : by[source]!) << subset;
    }
  }

  private bears(subset: number): boolean {
    return ((this.bearing >> subset) & 1) === 1;
  }

  /** Whether no part would bear the cell alone. */
  get isMet(): boolean {
    return (this.bearing & ALONE) === 0;
  }

  /** Whether any subset of this one bears. */
  mayBear(subset: number): boolean {
    for (let some = subset; some !== 0; some = (some - 1) & subset)
      if (this.bears(some)) return true;
    return false;
  }

  /** Visits each part that would bear the cell alone, with each other part. */
  forEachRemedy(visit: (bearer: number, partner: number) => void): void {
    for (let i = 0; i < this.size; i++) {
      if (!this.bears(1 << i)) continue;
      for (let j = 0; j < this.size; j++) if (j !== i) visit(this.parts[i]!, this.parts[j]!);
    }
  }

  /** Joins the parts that are together in every way to meet the demand. */
  enforce(sets: DisjointSets): void {
    const { everyone, parts } = this;
    for (let i = 0; i < this.size; i++) {
      if (!this.bears(1 << i)) continue;
      let needed = everyone;
      for (let subset = 1; subset < everyone; subset++) {
        if (subset & (1 << i) && !this.bears(subset) && this.canSplit(everyone ^ subset))
          needed &= subset;
      }
      for (let j = 0; j < this.size; j++) if (needed & (1 << j)) sets.join(parts[i]!, parts[j]!);
    }
  }

  /** Whether the subset falls into groups of which none bears. */
  private canSplit(subset: number): boolean {
    for (let group = subset; group !== 0; group = (group - 1) & subset)
      if (!this.bears(group) && this.canSplit(subset ^ group)) return true;
    return subset === 0;
  }
}

/** An entry is `bearing`, then four parts, or -1 for none. */
const ENTRY_WORDS = 5;
const crowd = new Crowd();

/** A set of demands. Dense ash has millions, and a long period brings the same ones many times. */
export class Demands {
  count = 0;
  private readonly entries = new IntList();
  /** An open hash table, at most half full, of each entry's number plus one. */
  private slots = new Int32Array(16);

  add({ bearing, parts, size }: Crowd): void {
    if (bearing === 0) return;
    const { entries } = this;
    entries.push(bearing);
    for (let i = 0; i < 4; i++) entries.push(i < size ? parts[i]! : -1);
    const slot = this.slotOf(this.count);
    if (this.slots[slot] === 0) this.slots[slot] = ++this.count;
    else entries.length -= ENTRY_WORDS;
    if (2 * this.count < this.slots.length) return;
    this.slots = new Int32Array(2 * this.slots.length);
    for (let entry = 0; entry < this.count; entry++) this.slots[this.slotOf(entry)] = entry + 1;
  }

  /** A demand among the roots of `sets`. The crowd holds until the next one is read. */
  read(entry: number, sets: DisjointSets): Crowd {
    const { items } = this.entries;
    const at = ENTRY_WORDS * entry;
    reportCensusProgress(entry + 1);
    crowd.size = 0;
    for (let i = 0; i < 4 && items[at + 1 + i]! >= 0; i++)
      crowd.include(sets.root(items[at + 1 + i]!), 1 << i);
    crowd.judge(items[at]!);
    return crowd;
  }

  /** Makes every join that no choice can avoid. Their order makes no difference. */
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
