/**
 * Splits a periodic pattern into as many parts as possible, such that each evolves alone exactly as
 * it does among the others.
 *
 * Cells that touch form islands (islands.ts). Constraints say which islands need others
 * (constraints.ts). Most constraints force two islands into one part. The few that leave a choice
 * are resolved last (choices.ts).
 */

import type { Placed } from "../../cells/shape.js";
import { reportCensusProgress } from "../progress.js";
import { resolveChoices } from "./choices.js";
import { islandsOf, type PeriodicCells } from "./islands.js";

/** A part with a higher mean population than this is far too large for an apgcode to spell out. */
const LARGEST_NAMED = 20_000;

/**
 * Visits the parts. If several splits have equally many parts, `nameOf` may be used to choose one.
 */
export function separate(
  pattern: PeriodicCells,
  nameOf: (part: Placed) => string,
  visit: (part: Placed) => void,
): void {
  const found = islandsOf(pattern);
  if (!found) {
    visit(pattern.cells);
    return;
  }
  const { parts, constraints } = found;
  const { islands } = parts;
  if (constraints.count > 0) {
    constraints.enforce(islands);
    parts.gather();
    resolveChoices(islands, constraints, {
      weightOf: (roots) => parts.weightOf(roots),
      nameOf: (roots) =>
        parts.weightOf(roots) > LARGEST_NAMED * pattern.motion.period
          ? ""
          : nameOf(parts.cellsOf(roots)),
    });
  }
  if (islands.count === 1) {
    visit(pattern.cells);
    return;
  }
  parts.gather();
  for (let island = 0; island < islands.size; island++) {
    if (islands.root(island) === island) visit(parts.cellsOf([island]));
    reportCensusProgress(island + 1);
  }
}
