/**
 * Cells on the plane as a quadtree whose equal squares may be one node, so that a few thousand
 * nodes can hold 10^30 cells.
 *
 * A node of level n is a square of side 2^n, and takes eight words. A leaf is 16x16 cells, two rows
 * to a word, the upper in the low half. Any other node begins with its quarters: north-west,
 * north-east, south-west, south-east. Node 0 is empty space at every level, and no other node is
 * empty.
 *
 * Coordinates are doubles, which are exact up to `HIGHEST_LEVEL`. Bitwise operators would cut them.
 */
import { lowestBit, type Rectangle } from "../cells.js";
import { countBits } from "../rule.js";

export const NODE_WORDS = 8;
export const LEAF_LEVEL = 4;
export const LEAF_SIDE = 16;
export const HIGHEST_LEVEL = 53;
export const EMPTY = 0;

export interface Point {
  readonly x: number;
  readonly y: number;
}

/**
 * Where a macrocell file has its centre: Golly's tree has y upwards, which shifts the rows by one.
 */
export const GOLLY_CENTRE: Point = { x: 0, y: 1 };

/** Up to 32 cells from (x, y) eastwards, as bits from the lowest. */
export type Stretch = readonly [x: number, y: number, bits: number];

/** The nodes that lie side by side in the rows of one square, each after its left edge. */
interface Strip {
  readonly top: number;
  readonly side: number;
  readonly parts: readonly number[];
}

export class Tree {
  /** Rounded, past 2^53. */
  readonly population: number;
  private readonly populations: Float64Array;

  /** The root is no leaf, and no larger than it has to be. Nothing changes the nodes any more. */
  constructor(
    readonly nodes: Int32Array,
    readonly root: number,
    readonly level: number,
    /** The first cell of the root's south-east quarter. */
    readonly centre: Point,
  ) {
    this.populations = new Float64Array(this.size);
    this.population = this.count(root, level);
  }

  /** In nodes. */
  get size(): number {
    return this.nodes.length / NODE_WORDS;
  }

  moved(dx: number, dy: number): Tree {
    const centre = { x: this.centre.x + dx, y: this.centre.y + dy };
    return new Tree(this.nodes, this.root, this.level, centre);
  }

  exactPopulation(): bigint {
    const known = new Map<number, bigint>();
    const exact = (node: number): bigint => {
      const rounded = this.populations[node]!;
      if (Number.isSafeInteger(rounded)) return BigInt(rounded);
      let sum = known.get(node) ?? 0n;
      if (sum > 0n) return sum;
      for (let i = 0; i < 4; i++) sum += exact(this.quarter(node, i));
      known.set(node, sum);
      return sum;
    };
    return exact(this.root);
  }

  bounds(): Rectangle {
    if (this.root === EMPTY) return { left: 0, top: 0, width: 0, height: 0 };
    const [x, y] = this.corner();
    const side = 2 ** this.level;
    const [left, right] = [this.gap([0, 2], [1, 3]), this.gap([1, 3], [0, 2])];
    const [top, bottom] = [this.gap([0, 1], [2, 3]), this.gap([2, 3], [0, 1])];
    return {
      left: x + left,
      top: y + top,
      width: side - left - right,
      height: side - top - bottom,
    };
  }

  quarter(node: number, index: number): number {
    return this.nodes[NODE_WORDS * node + index]!;
  }

  /** The cells of a leaf's row, as bits from the lowest. */
  row(leaf: number, y: number): number {
    return (this.nodes[NODE_WORDS * leaf + (y >> 1)]! >>> (LEAF_SIDE * (y & 1))) & 0xffff;
  }

  /** Visits the live cells, 16 at a time, except in squares for which `enters` gives false. */
  forEachStretch(
    visit: (...stretch: Stretch) => void,
    enters?: (x: number, y: number, side: number, population: number) => boolean,
  ): void {
    const descend = (node: number, x: number, y: number, side: number): void => {
      if (node === EMPTY || enters?.(x, y, side, this.populations[node]!) === false) return;
      if (side > LEAF_SIDE) {
        const half = side / 2;
        for (let i = 0; i < 4; i++) {
          descend(this.quarter(node, i), x + (i & 1) * half, y + (i >> 1) * half, half);
        }
        return;
      }
      for (let i = 0; i < LEAF_SIDE; i++) {
        const bits = this.row(node, i);
        if (bits === 0) continue;
        // A leaf may begin outside a bounded grid, so a stretch begins at its first live cell.
        const dead = lowestBit(bits);
        visit(x + dead, y + i, bits >>> dead);
      }
    };
    descend(this.root, ...this.corner(), 2 ** this.level);
  }

  /** The same in reading order: strips are halved until they are one leaf high. */
  *stretchesInOrder(): Generator<Stretch> {
    const [left, top] = this.corner();
    const waiting: Strip[] = [{ top, side: 2 ** this.level, parts: [left, this.root] }];
    for (let strip = waiting.pop(); strip; strip = waiting.pop()) {
      const { top, side, parts } = strip;
      if (parts.length === 0) continue;
      if (side > LEAF_SIDE) {
        waiting.push(this.halfOf(strip, 1), this.halfOf(strip, 0));
        continue;
      }
      for (let y = 0; y < LEAF_SIDE; y++) {
        for (let i = 0; i < parts.length; i += 2) {
          const bits = this.row(parts[i + 1]!, y);
          if (bits !== 0) yield [parts[i]!, top + y, bits];
        }
      }
    }
  }

  private halfOf({ top, side, parts }: Strip, south: number): Strip {
    const half: number[] = [];
    for (let i = 0; i < parts.length; i += 2) {
      for (let east = 0; east < 2; east++) {
        const node = this.quarter(parts[i + 1]!, 2 * south + east);
        if (node !== EMPTY) half.push(parts[i]! + (east * side) / 2, node);
      }
    }
    return { top: top + (south * side) / 2, side: side / 2, parts: half };
  }

  private corner(): [x: number, y: number] {
    const half = 2 ** (this.level - 1);
    return [this.centre.x - half, this.centre.y - half];
  }

  private count(node: number, level: number): number {
    let sum = this.populations[node]!;
    if (sum > 0 || node === EMPTY) return sum;
    if (level > LEAF_LEVEL) {
      for (let i = 0; i < 4; i++) sum += this.count(this.quarter(node, i), level - 1);
    } else {
      for (let i = 0; i < NODE_WORDS; i++) sum += countBits(this.nodes[NODE_WORDS * node + i]!);
    }
    this.populations[node] = sum;
    return sum;
  }

  /**
   * The dead cells between one edge of the root and the nearest live cell. `near` are the quarters
   * along that edge. Only the distinct nodes that are nearest to it are followed down.
   */
  private gap(near: readonly number[], far: readonly number[]): number {
    let [gap, nodes] = [0, [this.root]];
    const partsAt = (quarters: readonly number[]): number[] => {
      const parts = new Set(nodes.flatMap((node) => quarters.map((i) => this.quarter(node, i))));
      parts.delete(EMPTY);
      return [...parts];
    };
    for (let half = 2 ** (this.level - 1); half >= LEAF_SIDE; half /= 2) {
      const nearest = partsAt(near);
      if (nearest.length === 0) gap += half;
      nodes = nearest.length > 0 ? nearest : partsAt(far);
    }
    // The rows, or columns, in which any of these leaves has a cell.
    const isAcross = near[1] === near[0]! + 1;
    let lines = 0;
    for (const leaf of nodes) {
      for (let y = 0; y < LEAF_SIDE; y++) {
        lines |= isAcross ? Number(this.row(leaf, y) !== 0) << y : this.row(leaf, y);
      }
    }
    return gap + (near[0] === 0 ? lowestBit(lines) : Math.clz32(lines) - LEAF_SIDE);
  }
}
