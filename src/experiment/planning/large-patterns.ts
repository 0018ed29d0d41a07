// Checks macrocell patterns that have too many cells to be listed. They get no verdict on the plane,
// but they can be observed.

import { populationOf, translate } from "../../core/cells.js";
import { listCells } from "../../core/pattern.js";
import { takesTrees } from "../../core/rule.js";
import { InputError } from "../../core/support/input-error.js";
import type { Plan } from "../plan.js";
import { settingOf } from "../runs.js";
import { plannedCells } from "../starts/pattern.js";
import type { Context } from "./context.js";

export function checkLargePatterns(
  { conditions, patterns, observe }: Plan,
  context: Context,
): void {
  for (const condition of conditions) {
    const { start } = condition;
    if (start.kind !== "pattern") continue;
    const pattern = patterns[start.pattern]!;
    if ("rle" in pattern) continue;
    const { name } = pattern;
    const cells = translate(plannedCells(pattern), start.left, start.top);
    const { rule, grid } = settingOf(condition);
    // In these cases the cells are needed as a list, and this throws the error about their number.
    if (!takesTrees(rule) || (grid.kind === "plane" && !observe)) listCells({ name, cells });
    if (!Number.isSafeInteger(populationOf(cells))) {
      throw new InputError(
        `${name}: runs.csv has no room for a start of over 2^53 cells. Start from an earlier generation.`,
      );
    }
    if (grid.kind === "plane") {
      context.warnings.add(
        `${name} is too large for a verdict. It is observed, and its run is unsettled at generation 0.`,
      );
    }
  }
}
