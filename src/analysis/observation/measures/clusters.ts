/**
 * Groups of live cells that touch by edge or corner, found by union-find. Its members are not cells
 * but spans: live cells side by side in one word of an imprint, numbered word by word.
 */
import { lowestBit } from "../../../core/cells.js";
import type { BoundedGrid } from "../../../core/grid.js";
import { countBits } from "../../../core/rule.js";
import { ghostsOf } from "../../../core/seams.js";
import { type Imprint, NO_SLOT } from "../imprint.js";
import type { Scene } from "../scene.js";
import type { Measure } from "./measure.js";

export const clusters: Measure = {
  name: "clusters",
  label: "Clusters",
  on: "any",
  whole: true,
  take: (scene) => scene.once(findClusters).count,
};

export const largestCluster: Measure = {
  name: "largest_cluster",
  label: "Largest cluster (cells)",
  on: "any",
  whole: true,
  take: (scene) => scene.once(findClusters).largest,
};

function findClusters({ imprint, setting: { grid } }: Scene): Clusters {
  const found = new Clusters(imprint);
  if (grid.kind !== "plane") found.joinAcrossSeams(grid);
  return found;
}

class Clusters {
  count = 0;
  largest = 0;
  /** By slot, the number of its first span. */
  private readonly firstSpans: Int32Array;
  /** By span, its parent; or, for a root, minus the cells of its cluster. */
  private readonly parents: Int32Array;

  constructor(private readonly imprint: Imprint) {
    const { words, slots } = imprint;
    this.firstSpans = new Int32Array(slots);
    for (let slot = 0; slot < slots; slot++) {
      this.firstSpans[slot] = this.count;
      this.count += countBits(firstCells(words[slot]!));
    }
    this.parents = new Int32Array(this.count);
    for (let slot = 0, span = 0; slot < slots; slot++) {
      for (let rest = words[slot]!; rest !== 0; rest ^= lowestSpan(rest)) {
        const cells = countBits(lowestSpan(rest));
        this.parents[span++] = -cells;
        this.largest = Math.max(this.largest, cells);
      }
    }
    for (let slot = 0; slot < slots; slot++) if (words[slot] !== 0) this.joinWestAndNorth(slot);
  }

  joinAcrossSeams(grid: BoundedGrid): void {
    const { imprint } = this;
    for (const { x: ghostX, y: ghostY, sourceX, sourceY } of ghostsOf(grid)) {
      if (imprint.get(sourceX, sourceY) === 0) continue;
      const source = this.spanOf(imprint.slotOf(sourceX >> 5, sourceY), sourceX & 31);
      for (let y = ghostY - 1; y <= ghostY + 1; y++) {
        for (let x = ghostX - 1; x <= ghostX + 1; x++) {
          if (imprint.get(x, y)) this.join(source, this.spanOf(imprint.slotOf(x >> 5, y), x & 31));
        }
      }
    }
  }

  private joinWestAndNorth(slot: number): void {
    const { imprint } = this;
    const word = imprint.words[slot]!;
    const column = imprint.columnOf(slot);
    const y = imprint.rowOf(slot);
    const north = imprint.slotOf(column, y - 1);
    if (north !== NO_SLOT) {
      // Two spans that touch get one link: where they begin to overlap, or else at their corners.
      const above = imprint.words[north]!;
      const bare = word & ~above;
      this.joinAll(slot, north, firstCells(word & above) | (bare & (above << 1) & ~(word << 1)), 0);
      this.joinAll(slot, north, bare & (above >>> 1) & ~(word >>> 1), 1);
    }
    if (word & 1) {
      this.joinCells(slot, 0, imprint.slotOf(column - 1, y), 31);
      this.joinCells(slot, 0, imprint.slotOf(column - 1, y - 1), 31);
    }
    if (word < 0) this.joinCells(slot, 31, imprint.slotOf(column + 1, y - 1), 0);
  }

  /** Joins the span of each link's cell to the one that has last begun, `ahead` of it, to the north. */
  private joinAll(slot: number, north: number, links: number, ahead: number): void {
    for (let rest = links; rest !== 0; rest &= rest - 1) {
      const bit = lowestBit(rest);
      this.join(this.spanOf(slot, bit), this.spanOf(north, bit + ahead));
    }
  }

  private joinCells(slot: number, bit: number, other: number, otherBit: number): void {
    if (other === NO_SLOT || ((this.imprint.words[other]! >>> otherBit) & 1) === 0) return;
    this.join(this.spanOf(slot, bit), this.spanOf(other, otherBit));
  }

  private spanOf(slot: number, bit: number): number {
    const upToBit = firstCells(this.imprint.words[slot]!) << (31 - bit);
    return this.firstSpans[slot]! + countBits(upToBit) - 1;
  }

  private join(a: number, b: number): void {
    const { parents } = this;
    const rootA = this.rootOf(a);
    const rootB = this.rootOf(b);
    if (rootA === rootB) return;
    // The larger takes in the smaller, which keeps every path short.
    const larger = parents[rootA]! < parents[rootB]! ? rootA : rootB;
    const smaller = rootA + rootB - larger;
    parents[larger]! += parents[smaller]!;
    parents[smaller] = larger;
    this.largest = Math.max(this.largest, -parents[larger]!);
    this.count--;
  }

  private rootOf(span: number): number {
    let root = span;
    while (this.parents[root]! >= 0) root = this.parents[root]!;
    return root;
  }
}

/** The first cell of each span in a word. */
function firstCells(word: number): number {
  return word & ~(word << 1);
}

/** Adding the lowest bit carries through its span, and clears it. */
function lowestSpan(word: number): number {
  return word & ~(word + (word & -word));
}
