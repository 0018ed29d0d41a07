import {
  boundsOf,
  type Cells,
  exactPopulationOf,
  forEachCell,
  forEachCellIn,
  type LiveCells,
  lowestBit,
  type Rectangle,
  sortCells,
  wordsPerRow,
} from "../core/cells.js";
import { type Grid, gridName } from "../core/grid.js";
import { LIMITS } from "../core/limits.js";
import { gridSuffix } from "../core/notation/parse-grid.js";
import { type Corner, gollyOrigin } from "../core/placement.js";
import type { Rule } from "../core/rule.js";
import { needsGeneration } from "../core/rule-background.js";
import { InputError } from "../core/support/input-error.js";
import { grouped } from "../core/support/messages.js";
import { Tree } from "../core/tree/tree.js";
import { RunWriter } from "./write-runs.js";

export interface Snapshot {
  /** In the coordinates of the grid. On the plane, a list or a tree. */
  readonly cells: LiveCells;
  readonly rule: Rule;
  readonly grid: Grid;
  readonly name?: string;
  readonly generation?: number;
}

const LINE_WIDTH = 70;
export const PIECE_BYTES = 2 ** 16;
/** The size of the buffer in `gridPieces`. It holds the largest grid of two states whole. */
const BAND_WORDS = 2 ** 23;

/** Returns an RLE file with the rule, grid and position. */
export function writeRle(snapshot: Snapshot): string {
  return [...rlePieces(snapshot)].join("");
}

/** Yields the same file in pieces, so that it is never in memory as a whole. */
export function rlePieces(snapshot: Snapshot): Iterable<string> {
  const { cells, grid } = snapshot;
  if (grid.kind === "plane" && exactPopulationOf(cells) > LIMITS.population) {
    throw new InputError(
      `${grouped(exactPopulationOf(cells))} live cells are too many to write as RLE. Use --format mc.`,
    );
  }
  return piecesOf(snapshot);
}

function* piecesOf(snapshot: Snapshot): Generator<string> {
  const { cells, rule, grid, name, generation } = snapshot;
  const bounds = boundsOf(cells);
  const origin = gollyOrigin(grid);
  const stated = needsGeneration(snapshot, generation) ? ` Gen=${generation}` : "";
  yield [
    // Golly reads a position only on the first line.
    `#CXRLE Pos=${bounds.left - origin.left},${bounds.top - origin.top}${stated}`,
    ...(name ? [`#N ${oneLine(name)}`] : []),
    // On a bounded grid, Golly's Gen= would invert the cells of a B0 rule in odd generations.
    ...(generation ? [`#C Generation ${generation}`] : []),
    `${gridComment(grid)}x = ${bounds.width}, y = ${bounds.height}, rule = ${ruleWithGrid(snapshot)}\n`,
  ].join("\n");
  const runs = new RunWriter(rule.states > 2, LINE_WIDTH);
  if ("xy" in cells) addList(runs, cells, bounds);
  else if (cells instanceof Tree) yield* treePieces(runs, cells, bounds);
  else yield* gridPieces(runs, cells, bounds, rule.states > 2 ? 8 : 1);
  runs.finish();
  yield `${runs.take()}\n`;
}

export function ruleWithGrid({ rule, grid }: Snapshot): string {
  return rule.name + (grid.kind === "plane" ? "" : gridSuffix(grid));
}

/** Golly's suffixes have no cylinder, so a file names one in a comment, which Golly ignores. */
export function gridComment(grid: Grid): string {
  return grid.kind === "cylinder" ? `#C Grid ${gridName(grid)}\n` : "";
}

/** Replaces line ends and control characters, so that a name stays inside its comment. */
export function oneLine(name: string): string {
  return name.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ");
}

/** Encodes cells as one line of RLE without a header. No coordinate may be negative. */
export function encodeRleBody(cells: Cells): string {
  const runs = new RunWriter(cells.states?.some((state) => state > 1) ?? false, Infinity);
  addList(runs, cells, { left: 0, top: 0 });
  runs.finish();
  return runs.take();
}

function addList(runs: RunWriter, cells: Cells, { left, top }: Corner): void {
  forEachCell(sortCells(cells), (x, y, state) => runs.add(x - left, y - top, 1, state));
}

function* treePieces(runs: RunWriter, tree: Tree, { left, top }: Corner): Generator<string> {
  for (const [x, y, bits] of tree.stretchesInOrder()) {
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      runs.add(x - left + lowestBit(rest), y - top, 1, 1);
    }
    if (runs.length >= PIECE_BYTES) yield runs.take();
  }
}

/**
 * An engine visits its cells in no fixed order, so they are first copied into a buffer, a band of rows
 * at a time, with `depth` bits for each cell.
 */
function* gridPieces(
  runs: RunWriter,
  cells: LiveCells,
  bounds: Rectangle,
  depth: 1 | 8,
): Generator<string> {
  const { width, height } = bounds;
  const stride = wordsPerRow(width * depth);
  const rows = Math.min(height, Math.ceil(BAND_WORDS / stride));
  const band = new Int32Array(stride * rows);
  for (let first = 0; first < height; first += rows) {
    band.fill(0);
    forEachCellIn(cells, { ...bounds, top: bounds.top + first, height: rows }, (x, y, state) => {
      band[y * stride + ((x * depth) >> 5)]! |= state << (x * depth);
    });
    for (let y = 0; y < rows; y++) {
      addRow(runs, band.subarray(y * stride, (y + 1) * stride), first + y, depth);
      if (runs.length >= PIECE_BYTES) yield runs.take();
    }
  }
}

function addRow(runs: RunWriter, row: Int32Array, y: number, depth: number): void {
  const mask = (1 << depth) - 1;
  for (let i = 0; i < row.length; i++) {
    for (let rest = row[i]!; rest !== 0; ) {
      const shift = lowestBit(rest) & -depth;
      runs.add((32 * i + shift) / depth, y, 1, (rest >>> shift) & mask);
      rest &= ~(mask << shift);
    }
  }
}
