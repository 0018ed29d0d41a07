// macrocell.ts describes the format.

import { exactPopulationOf, forEachStretch } from "../core/cells.js";
import { gollyOrigin } from "../core/placement.js";
import { needsGeneration } from "../core/rule-background.js";
import { plant, treeOfStretches } from "../core/tree/convert.js";
import { NodeTable } from "../core/tree/node-table.js";
import { EMPTY, LEAF_LEVEL, NODE_WORDS, Tree } from "../core/tree/tree.js";
import { gridComment, oneLine, PIECE_BYTES, ruleWithGrid, type Snapshot } from "./write-rle.js";

/** Yields a macrocell file for a two-state rule in pieces, with its rule, grid and position. */
export function* macrocellPieces(snapshot: Snapshot): Generator<string> {
  const { cells, grid, name, generation } = snapshot;
  yield `[M2] (lifelab)\n#R ${ruleWithGrid(snapshot)}\n`;
  if (name) yield `#N ${oneLine(name)}\n`;
  // On a bounded grid, Golly's #G would invert the cells of a B0 rule in odd generations.
  if (needsGeneration(snapshot, generation)) yield `#G ${generation}\n`;
  if (generation) yield `#C Generation ${generation}\n`;
  yield `#C Population ${exactPopulationOf(cells)}\n${gridComment(grid)}`;
  const { left, top } = gollyOrigin(grid);
  const tree =
    cells instanceof Tree && grid.kind === "plane"
      ? cells
      : treeOfStretches((visit) =>
          forEachStretch(cells, (x, y, bits) => visit(x - left, y - top, bits)),
        );
  let piece = "";
  for (const line of nodeLines(tree)) {
    piece += line;
    if (piece.length < PIECE_BYTES) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

/** Yields each distinct node once, after its quarters. Equal cells always give the same lines. */
export function* nodeLines(tree: Tree): Generator<string> {
  const table = new NodeTable();
  const root = plant(table, tree);
  if (root === EMPTY) yield `${LEAF_LEVEL} 0 0 0 0\n`;
  const lineOfNode = new Int32Array(table.count);
  const lineOfPicture = new Map<string, number>([["", 0]]);
  let lines = 0;
  // The table numbers a node's quarters before the node itself.
  for (let node = 1; node < table.count; node++) {
    const level = table.levels[node]!;
    const parts: number[] = [];
    for (let quarter = 0; quarter < 4; quarter++) {
      if (level > LEAF_LEVEL) {
        parts.push(lineOfNode[table.quarter(node, quarter)]!);
        continue;
      }
      const picture = pictureOf(table, node, quarter);
      if (!lineOfPicture.has(picture)) {
        lineOfPicture.set(picture, ++lines);
        yield `${picture}\n`;
      }
      parts.push(lineOfPicture.get(picture)!);
    }
    lineOfNode[node] = ++lines;
    yield `${level} ${parts.join(" ")}\n`;
  }
}

/** The text of each possible row of eight cells, up to its last live one. */
const ROWS = Array.from({ length: 256 }, (_, bits) => {
  let row = "";
  for (let rest = bits; rest !== 0; rest >>= 1) row += rest & 1 ? "*" : ".";
  return `${row}$`;
});

function pictureOf({ words }: NodeTable, leaf: number, quarter: number): string {
  const rows: number[] = [];
  for (let pair = 0; pair < 4; pair++) {
    const word = words[NODE_WORDS * leaf + 4 * (quarter >> 1) + pair]! >>> (8 * (quarter & 1));
    rows.push(word & 255, (word >>> 16) & 255);
  }
  while (rows.at(-1) === 0) rows.pop();
  return rows.map((bits) => ROWS[bits]).join("");
}
