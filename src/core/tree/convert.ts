// Converts between cells, trees and the nodes of a table.
import { lowestBit } from "../cells.js";
import { InputError } from "../support/input-error.js";
import { NodeTable } from "./node-table.js";
import {
  EMPTY,
  GOLLY_CENTRE,
  HIGHEST_LEVEL,
  LEAF_LEVEL,
  LEAF_SIDE,
  NODE_WORDS,
  type Point,
  Tree,
} from "./tree.js";

const LOWEST_ROOT = LEAF_LEVEL + 1;

type Walk = (visit: (x: number, y: number, bits: number) => void) => void;

/** The tree of the stretches that `walk` visits, twice. Its equal squares are separate nodes. */
export function treeOfStretches(walk: Walk, centre: Point = GOLLY_CENTRE): Tree {
  let half = 2 ** (LOWEST_ROOT - 1);
  const take = (offset: number): void => {
    while (offset < -half || offset >= half) half *= 2;
  };
  walk((x, y, bits) => {
    if (bits === 0) return;
    take(x + lowestBit(bits) - centre.x);
    take(x + 31 - Math.clz32(bits) - centre.x);
    take(y - centre.y);
  });

  const root = 1;
  let words = new Int32Array(64 * NODE_WORDS);
  let size = root + 1;
  /** Takes up to a leaf's row of cells, counted from the root's corner. */
  const put = (x: number, y: number, bits: number): void => {
    let node = root;
    for (let side = half; side >= LEAF_SIDE; side /= 2) {
      const [east, south] = [Number(x >= side), Number(y >= side)];
      x -= east * side;
      y -= south * side;
      const link = NODE_WORDS * node + east + 2 * south;
      if (words[link] === EMPTY) {
        if (NODE_WORDS * size === words.length) words = doubled(words);
        words[link] = size++;
      }
      node = words[link]!;
    }
    words[NODE_WORDS * node + (y >> 1)]! |= bits << (LEAF_SIDE * (y & 1));
  };
  walk((left, top, bits) => {
    const y = top - centre.y + half;
    for (let x = left - centre.x + half, rest = bits; rest !== 0; ) {
      const offset = x & (LEAF_SIDE - 1);
      const inLeaf = (rest << offset) & 0xffff;
      if (inLeaf !== 0) put(x - offset, y, inLeaf);
      rest >>>= LEAF_SIDE - offset;
      x += LEAF_SIDE - offset;
    }
  });
  const level = Math.round(Math.log2(2 * half));
  return new Tree(
    words.subarray(0, NODE_WORDS * size),
    size > root + 1 ? root : EMPTY,
    level,
    centre,
  );
}

function doubled(words: Int32Array): Int32Array<ArrayBuffer> {
  const larger = new Int32Array(2 * words.length);
  larger.set(words);
  return larger;
}

/** Enters a tree's nodes in a table, and gives its root there. */
export function plant(table: NodeTable, tree: Tree): number {
  const planted = new Int32Array(tree.size);
  const enter = (node: number, level: number): number => {
    if (node === EMPTY || planted[node] !== EMPTY) return planted[node]!;
    const part = (index: number): number => enter(tree.quarter(node, index), level - 1);
    planted[node] =
      level === LEAF_LEVEL
        ? table.leaf(tree.nodes, NODE_WORDS * node)
        : table.join(level, part(0), part(1), part(2), part(3));
    return planted[node];
  };
  return enter(tree.root, tree.level);
}

/** The smallest branch with the same middle and the same cells. */
export function cropped(table: NodeTable, root: number): number {
  const level = table.levels[root]!;
  if (level <= LOWEST_ROOT) return root;
  const inner: number[] = [];
  for (let i = 0; i < 4; i++) {
    for (let j = 0; j < 4; j++) {
      const part = table.quarter(table.quarter(root, i), j);
      if (i + j === 3) inner.push(part);
      else if (part !== EMPTY) return root;
    }
  }
  return cropped(table, table.join(level - 1, inner[0]!, inner[1]!, inner[2]!, inner[3]!));
}

/** The node of a higher level that has this branch in its middle. */
export function padded(table: NodeTable, root: number, level: number): number {
  const own = table.levels[root]!;
  if (root === EMPTY || own === level) return root;
  const larger = table.join(
    own + 1,
    table.join(own, EMPTY, EMPTY, EMPTY, table.quarter(root, 0)),
    table.join(own, EMPTY, EMPTY, table.quarter(root, 1), EMPTY),
    table.join(own, EMPTY, table.quarter(root, 2), EMPTY, EMPTY),
    table.join(own, table.quarter(root, 3), EMPTY, EMPTY, EMPTY),
  );
  return padded(table, larger, level);
}

/** A copy of a tree with one cell flipped. */
export function treeWithFlip(tree: Tree, x: number, y: number): Tree {
  const table = new NodeTable();
  const flip = (node: number, level: number, x: number, y: number): number => {
    const words = table.words.slice(NODE_WORDS * node, NODE_WORDS * (node + 1));
    if (level === LEAF_LEVEL) {
      words[y >> 1]! ^= 1 << (x + LEAF_SIDE * (y & 1));
      return table.leaf(words, 0);
    }
    const half = 2 ** (level - 1);
    const index = Number(x >= half) + 2 * Number(y >= half);
    words[index] = flip(words[index]!, level - 1, x % half, y % half);
    return table.join(level, words[0]!, words[1]!, words[2]!, words[3]!);
  };
  const [dx, dy] = [x - tree.centre.x, y - tree.centre.y];
  let level = tree.level;
  while (Math.max(dx, dy, -1 - dx, -1 - dy) >= 2 ** (level - 1)) level++;
  const half = 2 ** (level - 1);
  const root = flip(padded(table, plant(table, tree), level), level, dx + half, dy + half);
  return treeUnder(table, cropped(table, root), tree.centre);
}

/**
 * Scratch for `treeUnder`, all zeros between calls: clearing it whole could cost more than a call.
 */
const copiesOf = new WeakMap<Uint16Array, Int32Array>();

/** A copy of a cropped branch and all below it, which later changes to the table do not affect. */
export function treeUnder(table: NodeTable, root: number, centre: Point): Tree {
  const { levels } = table;
  if (levels[root]! > HIGHEST_LEVEL) {
    throw new InputError("the pattern is over 2^52 cells from the origin, too far to count in.");
  }
  const copies = copiesOf.get(levels) ?? new Int32Array(levels.length);
  copiesOf.set(levels, copies);
  const originals = [EMPTY];
  const number = (node: number): void => {
    if (node !== EMPTY && copies[node] === EMPTY) copies[node] = originals.push(node) - 1;
  };
  number(root);
  // The list grows as it is read.
  for (const node of originals) {
    if (levels[node]! > LEAF_LEVEL) for (let i = 0; i < 4; i++) number(table.quarter(node, i));
  }
  const words = new Int32Array(NODE_WORDS * originals.length);
  originals.forEach((node, copy) => {
    const isLeaf = levels[node] === LEAF_LEVEL;
    for (let i = 0; i < (isLeaf ? NODE_WORDS : 4); i++) {
      const word = table.words[NODE_WORDS * node + i]!;
      words[NODE_WORDS * copy + i] = isLeaf ? word : copies[word]!;
    }
  });
  const tree = new Tree(words, copies[root]!, Math.max(LOWEST_ROOT, levels[root]!), centre);
  for (const node of originals) copies[node] = EMPTY;
  return tree;
}
