// A pattern's cells as a plan holds them. Workers decode them, so this imports no validator.

import { boundsOf, type Cells, cellsOf, translate } from "../../core/cells.js";
import { hasListableCells, type Pattern } from "../../core/pattern.js";
import { remembering } from "../../core/support/remembering.js";
import { Tree } from "../../core/tree/tree.js";
import { decodeMacrocell } from "../../formats/macrocell.js";
import { decodeRleBody } from "../../formats/rle-body.js";
import { nodeLines } from "../../formats/write-macrocell.js";
import { encodeRleBody } from "../../formats/write-rle.js";
import type { PlannedPattern } from "../plan.js";

/** Dead borders are left out, so that the same cells give the same plan from any format. */
export function plannedPattern(pattern: Pattern): PlannedPattern {
  const { name, cells } = pattern;
  if (cells instanceof Tree && !hasListableCells(pattern)) {
    return { name, macrocell: [...nodeLines(cells)].join("") };
  }
  const { left, top } = boundsOf(cells);
  return { name, rle: encodeRleBody(translate(cellsOf(cells), -left, -top)) };
}

// A pattern's conditions follow each other, and one pattern may hold millions of cells.
const listOf = remembering(1, (rle): Cells => decodeRleBody(rle));
const treeOf = remembering(1, (macrocell): Cells | Tree => decodeMacrocell(macrocell));

/** Their smallest rectangle begins at (0, 0). */
export function plannedCells(pattern: PlannedPattern): Cells | Tree {
  return "rle" in pattern ? listOf(pattern.rle) : treeOf(pattern.macrocell);
}
