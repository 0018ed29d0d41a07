import { lowestBit } from "../../../core/cells.js";
import type { DisjointSets } from "../../cells/disjoint-sets.js";
import { IntList } from "../../cells/int-list.js";
import { type Placed, ShapeBuilder } from "../../cells/shape.js";
import { reportCensusProgress } from "../progress.js";

const WORDS = 5;
const builder = new ShapeBuilder();

/** Holds the cells of a pattern's first phase by island, and the islands' weights. */
export class Parts {
  /** The island, x, y, bits and state of each stretch. */
  private readonly stretches = new IntList();
  /** Linked lists: each root's first stretch, and each stretch's successor, or -1 for none. */
  private first = new Int32Array();
  private next = new Int32Array();

  constructor(
    readonly islands: DisjointSets,
    private readonly weights: number[],
  ) {}

  addCell(island: number, x: number, y: number, state: number): void {
    const { stretches } = this;
    const { items, length } = stretches;
    const root = this.islands.root(island);
    // The cells of one word are added nearly in sequence, so only the latest stretches are
    // searched.
    for (
      let at = length - WORDS;
      at >= 0 && items[at + 1] === (x & ~31) && items[at + 2] === y;
      at -= WORDS
    ) {
      if (items[at] !== root || items[at + 4] !== state) continue;
      items[at + 3]! |= 1 << x;
      return;
    }
    stretches.push(root);
    stretches.push(x & ~31);
    stretches.push(y);
    stretches.push(1 << x);
    stretches.push(state);
  }

  forEachCell(visit: (island: number, x: number, y: number) => void): void {
    const { items, length } = this.stretches;
    for (let at = 0; at < length; at += WORDS) {
      reportCensusProgress(at + WORDS);
      for (let rest = items[at + 3]!; rest !== 0; rest &= rest - 1)
        visit(items[at]!, items[at + 1]! + lowestBit(rest), items[at + 2]!);
    }
  }

  /** Gives each root the cells and the weight of all the islands that are joined to it by now. */
  gather(): void {
    const { islands, weights } = this;
    const { items, length } = this.stretches;
    this.first = new Int32Array(islands.size).fill(-1);
    this.next = new Int32Array(length / WORDS);
    for (let stretch = length / WORDS - 1; stretch >= 0; stretch--) {
      const root = islands.root(items[WORDS * stretch]!);
      this.next[stretch] = this.first[root]!;
      this.first[root] = stretch;
    }
    for (let island = 0; island < islands.size; island++) {
      const root = islands.root(island);
      if (root === island) continue;
      weights[root]! += weights[island]!;
      weights[island] = 0;
    }
  }

  /** Gives the population of these roots, summed over the period. Call `gather` first. */
  weightOf(roots: readonly number[]): number {
    return roots.reduce((sum, root) => sum + this.weights[root]!, 0);
  }

  /** Gives the cells of these roots. Call `gather` first. */
  cellsOf(roots: readonly number[]): Placed {
    const { items } = this.stretches;
    for (const root of roots) {
      for (let at = this.first[root]!; at >= 0; at = this.next[at]!)
        builder.add(
          items[WORDS * at + 1]!,
          items[WORDS * at + 2]!,
          items[WORDS * at + 3]!,
          items[WORDS * at + 4],
        );
    }
    return builder.take();
  }
}
