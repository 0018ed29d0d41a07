import { boundsOf, type Cells } from "../core/cells.js";
import type { Transform } from "../core/rule-symmetries.js";
import { encodeStrips } from "../formats/apgcode.js";
import { transformed } from "./symmetry.js";

/** Past these sizes Catagolue calls an object oversized, and leaves its cells out of the code. */
const LARGEST_AREA = 40_000;
const LONGEST_BODY = 1280;
const STRIP_HEIGHT = 5;

/** One phase of an object, to be looked at no more closely than need be. */
interface Phase {
  readonly population: number;
  cells(): Cells;
  hasAll(cells: Cells, left: number, top: number): boolean;
}

/**
 * The apgcode of an object: its shortest spelling, and of those the first in ASCII order.
 *
 * A long period has many phases, and few of them are spelled. Most are ruled out by their
 * population, or by four outlying cells, and the rest by counting the characters that they need.
 */
export function canonicalCode(
  prefix: string,
  phases: Iterable<Phase>,
  symmetries: readonly Transform[],
  states = 2,
): string {
  let best: string | null = null;
  let longest = LONGEST_BODY;
  /** Cells that are too far apart, whatever else is alive. */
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
      const body = encodeStrips(transformed(cells, symmetry), states);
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

/** The cells that lie furthest in each direction. */
function extremesOf(cells: Cells): Cells {
  const { left, top, width, height } = boundsOf(cells);
  const sides = [left, top, left + width - 1, top + height - 1];
  const pairs = sides.flatMap((side, i) => {
    const at = cells.xy.findIndex((value, j) => value === side && j % 2 === i % 2) & ~1;
    return [cells.xy[at]!, cells.xy[at + 1]!];
  });
  return { xy: Int32Array.from(pairs) };
}

/** Marks the columns of the strips that hold a cell, each strip after four spare columns. */
const marks = new Uint8Array(2 * LARGEST_AREA);
const marked = new Int32Array(STRIP_HEIGHT * LONGEST_BODY);

/** The cells' image takes at least so many characters to spell; Infinity if it is oversized. */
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
