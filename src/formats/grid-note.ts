// Golly's suffixes have no cylinder, so a file names one in a comment, which Golly passes over.
import { type Grid, gridName } from "../core/grid.js";
import { gridSuffix } from "../core/notation/parse-grid.js";

/** The comment for a grid, with its line end. It is empty unless the grid needs one. */
export function gridNote(grid: Grid): string {
  return grid.kind === "plane" || gridSuffix(grid) !== "" ? "" : `#C Grid ${gridName(grid)}\n`;
}

/** The grid's name is the first group. */
export const GRID_NOTE = /^#C Grid (cylinder:\d+x\d+)[ \t]*$/m;
