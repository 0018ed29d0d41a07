import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { boundsOf, type Cells, translate } from "../../src/core/cells.js";
import { chooseSetting, placePattern } from "../../src/core/placement.js";
import { encodeRleBody } from "../../src/formats/write-rle.js";

export const GLIDER = "bo$2bo$3o!";

/** The cells as RLE, wherever they lie. */
export function shapeOf(cells: Cells) {
  const { left, top } = boundsOf(cells);
  return encodeRleBody(translate(cells, -left, -top));
}

/** A pattern's own rule and grid, and its cells on that grid. */
export function placed(pattern) {
  const setting = chooseSetting(pattern, { rule: null, grid: null });
  const { grid, left, top } = placePattern(pattern, setting.grid, 0);
  return { rule: setting.rule, grid, cells: translate(pattern.cells, left, top) };
}

/** The folder of reference cases, if there is one. */
export const CASES = process.env.LIFELAB_CASES;

export function referenceRows(file: string): Record<string, string>[] {
  return CASES ? parse(readFileSync(join(CASES, file)), { columns: true }) : [];
}
