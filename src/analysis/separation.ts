/**
 * Splits a periodic pattern into the most parts that each evolve alone just as they do together.
 *
 * Cells that touch form islands (islands.ts), which make demands of each other (demands.ts). Most
 * demands force a join. The few that leave a choice are met last (knots.ts).
 */
import { reportCensusProgress } from "./census/progress.js";
import { islandsOf, type Periodic } from "./separation/islands.js";
import { untie } from "./separation/knots.js";
import type { Placed } from "./shape.js";

export type { Orbit } from "./separation/islands.js";

/** A part with more cells than this, on average, is far too large for an apgcode to spell out. */
const NAMELESS = 20_000;

/** Visits the parts. Where splits are equally fine, `nameOf` their parts may have to decide. */
export function separate(
  pattern: Periodic,
  nameOf: (part: Placed) => string,
  visit: (part: Placed) => void,
): void {
  const found = islandsOf(pattern);
  if (!found) {
    visit(pattern.cells);
    return;
  }
  const { parts, demands } = found;
  const { islands } = parts;
  if (demands.count > 0) {
    demands.enforce(islands);
    parts.gather();
    untie(islands, demands, {
      weightOf: (roots) => parts.weightOf(roots),
      nameOf: (roots) =>
        parts.weightOf(roots) > NAMELESS * pattern.orbit.period ? "" : nameOf(parts.cellsOf(roots)),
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
