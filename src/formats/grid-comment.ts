// Golly's suffixes have no cylinder, so a file names one in a comment, which Golly ignores.
import { type Grid, gridName } from "../core/grid.js";
import { gridSuffix } from "../core/notation/parse-grid.js";

/** Returns the comment line for a cylinder, and an empty string for any other grid. */
export function gridComment(grid: Grid): string {
  return grid.kind === "plane" || gridSuffix(grid) !== "" ? "" : `#C Grid ${gridName(grid)}\n`;
}

/** Matches that comment, and captures the grid's name. */
export const GRID_COMMENT = /^#C Grid (cylinder:\d+x\d+)[ \t]*$/m;
