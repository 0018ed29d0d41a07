// Files that Golly opens as another start than lifelab does.

import { populationOf } from "../core/cells.js";
import type { Size } from "../core/notation/parse-grid.js";
import type { Pattern } from "../core/pattern.js";
import { centreFrame, gollyOrigin } from "../core/placement.js";
import { hasB0, staysFull } from "../core/rule.js";
import type { Source } from "./source.js";

/** Golly places RLE by the size in its header, even if the cells belie it. */
export function warnOfPlacement(
  source: Source,
  offset: number,
  { grid, frame, position, cells }: Pattern,
  header: Size | null,
): void {
  if (!grid || grid.kind === "plane" || position || populationOf(cells) === 0) return;
  const fits = (side: keyof Size): boolean => header![side] > 0 && header![side] <= grid[side];
  const inCorner = header !== null && !(fits("width") && fits("height"));
  const centred = header ? centreFrame(header, grid) : gollyOrigin(grid);
  const { left, top } = inCorner ? { left: 0, top: 0 } : centred;
  const ours = centreFrame(frame, grid);
  if (left === ours.left && top === ours.top) return;
  const theirs = inCorner ? "at the grid's top left" : "elsewhere";
  source.warn(
    offset,
    `the pattern is centred, but Golly puts it ${theirs}, since no header gives its true size. ` +
      `With x = ${frame.width}, y = ${frame.height} the two agree, if that fits the grid.`,
  );
}

/** Under B0 without S8, Golly keeps the odd generations with live and dead swapped. */
export function warnOfGeneration(source: Source, { rule }: Pattern): void {
  if (!rule || !hasB0(rule) || staysFull(rule)) return;
  const odd = /^[ \t]*(#CXRLE.*\bGen\s*=|#G)\s*\d*[13579]\b/m.exec(source.text.slice(0, 4096));
  if (!odd) return;
  source.warn(
    odd.index,
    "the cells are read as they stand. To Golly, those of an odd generation of a B0 rule have " +
      "live and dead swapped, so it continues them differently.",
  );
}
