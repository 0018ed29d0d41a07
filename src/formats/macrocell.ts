import { lowestBit } from "../core/cells.js";
import { LIMITS } from "../core/limits.js";
import type { Pattern } from "../core/pattern.js";
import { grouped, quote } from "../core/support/messages.js";
import { cropped, treeUnder } from "../core/tree/convert.js";
import { NodeTable } from "../core/tree/node-table.js";
import {
  EMPTY,
  GOLLY_CENTRE,
  HIGHEST_LEVEL,
  LEAF_LEVEL,
  LEAF_SIDE,
  NODE_WORDS,
  type Tree,
} from "../core/tree/tree.js";
import { type AddRun, collectCells, patternAt, tooFar, tooManyCells } from "./collect.js";
import { readRuleLine } from "./life-105.js";
import { isComment, PatternText } from "./pattern-text.js";
import type { Line } from "./source-text.js";
import { StateReader } from "./states.js";

const MAX_NODES = 2_000_000;

/** Small enough that a node's side is a finite number, and that recursion is safe. */
const MAX_LEVEL = 1000;
/** A file within both of these limits is read as a list of cells, and any other as a tree. */
const LIST_LIMITS = { cells: 200_000, level: 30 };
const PICTURE_LEVEL = 3;
const BRANCH = /^(\d+)\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)$/;

/**
 * Golly's macrocell format is a quadtree with shared nodes, one to a line and numbered from 1. A
 * node of level n is a square of side 2^n. A leaf is a picture of 8x8 cells; any other line gives a
 * level and four earlier nodes (north-west, north-east, south-west, south-east; 0 is empty), or at
 * level 1 four cell states. The last node is the pattern.
 */
export function parseMacrocell(input: PatternText, signature: Line): Pattern {
  const setting = readRuleLine(input);
  const states = new StateReader(input, setting);
  const tree = new Quadtree(input, states);
  for (const line of input.lines(input.endOfLine(signature.offset))) {
    if (/^#FRAME/.test(line.text)) {
      throw input.errorAt(line.offset, "timelines are not supported. Save one frame from Golly.");
    }
    if (!isComment(line)) tree.read(line);
  }
  tree.checkComplete();
  const isListed = tree.isSmall || tree.hasStates;
  const cells = isListed ? collectCells(input, (add) => tree.scan(add)) : tree.toTree();
  return patternAt(input, setting, cells);
}

/** The inverse of `nodeLines`. It moves the top left of the cells' bounding box to (0, 0). */
export function decodeMacrocell(nodes: string): Pattern["cells"] {
  const input = new PatternText("the planned pattern", `[M2]\n${nodes}`);
  return parseMacrocell(input, input.lines().next().value!).cells;
}

class Quadtree {
  /** Whether any cell has a state above 1, which a tree cannot hold. */
  hasStates = false;
  private count = 0;
  private rootOffset = 0;
  private readonly levels: Uint16Array;
  /** Summed as the nodes are read, so the limit can be checked without visiting up to 4^50 cells. */
  private readonly populations: Float64Array;
  private readonly isLeaf: Uint8Array;
  private readonly isUsed: Uint8Array;
  /** Four words for each node. Each is a quarter's number, a state at level 1, or two rows of a leaf. */
  private readonly parts: Int32Array;

  constructor(
    private readonly input: PatternText,
    private readonly states: StateReader,
  ) {
    const capacity = Math.min(MAX_NODES, input.text.length) + 1;
    this.levels = new Uint16Array(capacity);
    this.populations = new Float64Array(capacity);
    this.isLeaf = new Uint8Array(capacity);
    this.isUsed = new Uint8Array(capacity);
    this.parts = new Int32Array(4 * capacity);
  }

  read(line: Line): void {
    if (++this.count > MAX_NODES) {
      const limit = grouped(MAX_NODES);
      throw this.input.errorAt(line.offset, `the file is past the limit of ${limit} nodes.`);
    }
    this.rootOffset = line.offset;
    if (/^\d/.test(line.text)) this.readBranch(line, this.count);
    else this.readLeaf(line, this.count);
  }

  /** Golly writes only the nodes of the pattern, so an unused node means that its parent is missing. */
  checkComplete(): void {
    const unused = this.isUsed.indexOf(0, 1);
    if (unused < 0 || unused >= this.count) return;
    throw this.input.errorAt(
      this.rootOffset,
      `the file is cut off: node ${unused} is not part of the last node. Download it again.`,
    );
  }

  scan(add: AddRun): void {
    if (this.populations[this.count]! > LIMITS.cells)
      throw tooManyCells(this.input, this.rootOffset);
    const half = 2 ** (this.levels[this.count]! - 1);
    const [left, top] = [GOLLY_CENTRE.x - half, GOLLY_CENTRE.y - half];
    this.visit(this.count, left, top, (x, y, state) => add(x, y, 1, this.rootOffset, state));
  }

  get isSmall(): boolean {
    const population = this.populations[this.count]!;
    return (
      population === 0 ||
      (population <= LIST_LIMITS.cells && this.levels[this.count]! <= LIST_LIMITS.level)
    );
  }

  toTree(): Tree {
    const table = new NodeTable();
    const tableNodes = new Int32Array(this.count + 1).fill(EMPTY);
    const leaf = new Int32Array(NODE_WORDS);
    for (let node = 1; node <= this.count; node++) {
      const level = this.levels[node]!;
      if (level === LEAF_LEVEL) {
        leaf.fill(0);
        this.visit(node, 0, 0, (x, y) => {
          leaf[y >> 1]! |= 1 << (x + LEAF_SIDE * (y & 1));
        });
        tableNodes[node] = table.leaf(leaf, 0);
      } else if (level > LEAF_LEVEL) {
        const part = (quarter: number): number => tableNodes[this.parts[4 * node + quarter]!]!;
        tableNodes[node] = table.join(level, part(0), part(1), part(2), part(3));
      }
    }
    const root = cropped(table, tableNodes[this.count]!);
    if (table.levels[root]! < HIGHEST_LEVEL) return treeUnder(table, root, GOLLY_CENTRE);
    const cause = "the pattern reaches past the limit on coordinates, 2^51 cells from the origin.";
    throw this.input.errorAt(this.rootOffset, cause);
  }

  private readLeaf({ text, offset }: Line, node: number): void {
    let [x, y] = [0, 0];
    for (let i = 0; i < text.length; i++) {
      if (text[i] === "$") {
        x = 0;
        y++;
      } else if (text[i] !== "." && text[i] !== "*") {
        throw this.input.unexpected(offset + i, "A macrocell leaf has only ., * and $.");
      } else if (x > 7 || y > 7) {
        throw this.input.errorAt(offset + i, "this cell lies outside its leaf of 8x8.");
      } else {
        if (text[i] === "*") this.setCell(node, x, y);
        x++;
      }
    }
    this.levels[node] = PICTURE_LEVEL;
    this.isLeaf[node] = 1;
  }

  private setCell(node: number, x: number, y: number): void {
    this.parts[4 * node + (y >> 1)]! |= 1 << (8 * (y & 1) + x);
    this.populations[node]!++;
  }

  private readBranch({ text, offset }: Line, node: number): void {
    const match = BRANCH.exec(text);
    const level = Number(match?.[1]);
    if (!match || level < 1) {
      const advice = "A macrocell node has a level and four quarters, as in 4 0 1 0 2.";
      throw this.input.errorAt(offset, `${quote(text)} is not a node. ${advice}`);
    }
    if (level > MAX_LEVEL) throw tooFar(this.input, offset);
    this.levels[node] = level;
    for (let quarter = 0; quarter < 4; quarter++) {
      const part = Number(match[2 + quarter]);
      if (level > 1) this.setQuarter(node, quarter, part, offset);
      else this.setState(node, quarter, this.states.read(part, offset));
    }
  }

  private setState(node: number, quarter: number, state: number): void {
    this.parts[4 * node + quarter] = state;
    this.populations[node]! += Number(state > 0);
    this.hasStates ||= state > 1;
  }

  private setQuarter(node: number, quarter: number, part: number, offset: number): void {
    if (part >= node) {
      const advice = "A node may name only those on earlier lines; the file is damaged.";
      throw this.input.errorAt(offset, `node ${part} does not exist. ${advice}`);
    }
    if (part > 0 && this.levels[part] !== this.levels[node]! - 1) {
      const levels = `level ${this.levels[part]}, not ${this.levels[node]! - 1}`;
      throw this.input.errorAt(offset, `node ${part} has ${levels}. The file is damaged.`);
    }
    this.parts[4 * node + quarter] = part;
    this.populations[node]! += this.populations[part]!;
    this.isUsed[part] = 1;
  }

  private visit(
    node: number,
    x: number,
    y: number,
    add: (x: number, y: number, state?: number) => void,
  ): void {
    if (this.populations[node] === 0) return;
    const half = this.isLeaf[node] ? 0 : 2 ** (this.levels[node]! - 1);
    for (let i = 0; i < 4; i++) {
      const part = this.parts[4 * node + i]!;
      if (half > 0) {
        const [left, top] = [x + (i & 1) * half, y + (i >> 1) * half];
        if (part > 0 && half === 1) add(left, top, part);
        else if (part > 0) this.visit(part, left, top, add);
        continue;
      }
      for (let cells = part; cells !== 0; cells &= cells - 1) {
        const bit = lowestBit(cells);
        add(x + (bit & 7), y + 2 * i + (bit >> 3));
      }
    }
  }
}
