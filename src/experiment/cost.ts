// Rough estimates of a run's length and cost, from Life at density 0.5. They serve the progress line
// and a warning, and never a result.
import { isRandom } from "./chances.js";
import { areaOf } from "./measures.js";
import type { Condition, Method } from "./plan.js";
import { gridOfCondition } from "./runs.js";
import { lastOf } from "./strides.js";

/** The cells that are stepped for an active pattern on the plane. */
const PLANE_CELLS = 8000;
/** The fixed cost of a run, in cell updates. */
const SETUP_CELLS = 1_000_000;

function cellsOf(condition: Condition): number {
  const { start } = condition;
  const soup = start.kind === "soup" ? start.width * start.height : 0;
  return areaOf(gridOfCondition(condition)) ?? PLANE_CELLS + soup;
}

export function typicalGenerations(condition: Condition, { limits }: Method): number {
  if (isRandom(condition)) return limits.maxGenerations;
  const cells = cellsOf(condition);
  const typical =
    condition.grid === "plane"
      ? 600 * (cells / PLANE_CELLS) ** 0.7
      : Math.min(0.4 * cells, 1600 * (cells / 4096) ** 0.35);
  return Math.min(typical, limits.maxGenerations);
}

/** The cost in cell updates. */
export function costOfRun(condition: Condition, method: Method): number {
  const observed = method.observe ? Math.min(lastOf(method.observe.at), 1e6) : 0;
  const cells = cellsOf(condition);
  // For most of a run, most of a large grid has settled and is not stepped.
  const stepped = Math.min(cells, 4 * cells ** 0.85);
  return SETUP_CELLS + stepped * (typicalGenerations(condition, method) + observed);
}
