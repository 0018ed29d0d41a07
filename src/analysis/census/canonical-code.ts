import { boundsOf, type Cells } from "../../core/cells.js";
import type { Transform } from "../../core/rule-symmetries.js";
import { encodeStrips, type RuleOfCode } from "../../formats/apgcode.js";
import { transformed } from "./lattice.js";

/** Past these sizes Catagolue calls an object oversized, and leaves its cells out of the code. */
const LARGEST_AREA = 40_000;
const LONGEST_BODY = 1280;
const STRIP_HEIGHT = 5;

/** One phase of an object. Listing its cells is costly, so the other members are tried first. */
interface Phase {
  readonly population: number;
  cells(): Cells;
  hasAll(cells: Cells, left: number, top: number): boolean;
}

/**
 * Gives the apgcode of an object: the shortest spelling of any phase and orientation, and of those
 * the first in ASCII order.
 *
 * A long period has many phases, so few of them are actually spelled. Most are ruled out by their
 * population or by their four outermost cells, and the rest by a lower bound on their length.
 */
export function canonicalCode(
  prefix: string,
  phases: Iterable<Phase>,
  symmetries: readonly Transform[],
  rule?: RuleOfCode,
): string {
  let best: string | null = null;
  let longest = LONGEST_BODY;
  /** Cells of an earlier phase that are so far apart that any phase which has them is oversized. */
  let outliers: Cells | null = null;
  for (const phase of phases) {
    if (phase.population > STRIP_HEIGHT * longest) continue;
    if (outliers && phase.hasAll(outliers, 0, 0)) continue;
    const cells = phase.cells();
    let fits = false;
    for (const symmetry of symmetries) {
      const length = leastLength(cells, symmetry);
      fits ||= length < Infinity;
      if (length > longest) continue;
      const body = encodeStrips(transformed(cells, symmetry), rule);
      if (body.length > longest) continue;
      if (best === null || body.length < longest || body < best) best = body;
      longest = best.length;
    }
    const extremes = fits ? null : extremesOf(cells);
    const oversized = extremes && symmetries.every((s) => leastLength(extremes, s) === Infinity);
    outliers = oversized ? extremes : null;
  }
  return best === null ? `ov_${prefix}` : `x${prefix}_${best}`;
}

/** Gives the outermost cell on each of the four sides. */
function extremesOf(cells: Cells): Cells {
  const { left, top, width, height } = boundsOf(cells);
  const sides = [left, top, left + width - 1, top + height - 1];
  const pairs = sides.flatMap((side, i) => {
    const at = cells.xy.findIndex((value, j) => value === side && j % 2 === i % 2) & ~1;
    return [cells.xy[at]!, cells.xy[at + 1]!];
  });
  return { xy: Int32Array.from(pairs) };
}

/**
 * Scratch space that marks each column of each strip which holds a cell. Four spare columns precede
 * each strip.
 */
const marks = new Uint8Array(2 * LARGEST_AREA);
const marked = new Int32Array(STRIP_HEIGHT * LONGEST_BODY);

/**
 * Gives a lower bound on the length of the transformed cells' spelling, or Infinity if they are
 * oversized.
 */
function leastLength({ xy }: Cells, symmetry: Transform): number {
  const a = symmetry[0];
  const b = symmetry[1];
  const c = symmetry[2];
  const d = symmetry[3];
  let left = a * xy[0]! + b * xy[1]!;
  let top = c * xy[0]! + d * xy[1]!;
  let right = left;
  let bottom = top;
  for (let i = 2; i < xy.length; i += 2) {
    const x = a * xy[i]! + b * xy[i + 1]!;
    const y = c * xy[i]! + d * xy[i + 1]!;
    left = Math.min(left, x);
    right = Math.max(right, x);
    top = Math.min(top, y);
    bottom = Math.max(bottom, y);
  }
  if ((right - left + 3) * (bottom - top + 3) > LARGEST_AREA) return Infinity;

  const stride = right - left + 5;
  let digits = 0;
  for (let i = 0; i < xy.length; i += 2) {
    const strip = ((c * xy[i]! + d * xy[i + 1]! - top) / STRIP_HEIGHT) | 0;
    const at = strip * stride + 4 + a * xy[i]! + b * xy[i + 1]! - left;
    if (marks[at] === 0) marked[digits++] = at;
    marks[at] = 1;
  }
  let length = digits + (((bottom - top) / STRIP_HEIGHT) | 0);
  for (let i = 0; i < digits; i++) {
    // A gap before a digit takes one character, or two from four blank columns on.
    const at = marked[i]!;
    const column = (at % stride) - 4;
    if (column === 0 || marks[at - 1] === 1) continue;
    length += column < 4 || marks[at - 2]! | marks[at - 3]! | marks[at - 4]! ? 1 : 2;
  }
  for (let i = 0; i < digits; i++) marks[marked[i]!] = 0;
  return length;
}
