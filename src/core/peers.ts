// Where Golly or apgsearch would give another result for the same input. The warnings name no rule
// and no grid, so that a sweep gives each of them once.

import type { GridSpec } from "./notation/parse-grid.js";
import { hasB0, is3x3, isTable, type Rule, staysFull } from "./rule.js";
import { isOwnMirrorImage } from "./rule-symmetries.js";
import { type SoupShape, STANDARD_SOUP } from "./soup.js";

/** `soup` is the shape of the start, if that is a soup. */
export function peerWarnings(rule: Rule, grid: GridSpec, soup?: SoupShape): string[] {
  if (isTable(rule)) {
    const cause = "a rule table in which empty space comes alive runs as it is written.";
    return hasB0(rule)
      ? [`${cause} Golly leaves empty space as it is, so its results differ.`]
      : [];
  }
  if (!is3x3(rule)) {
    const cause =
      "a grid with a side of less than twice the rule's range is used as it is written.";
    return "width" in grid && Math.min(grid.width, grid.height) < 2 * rule.reach
      ? [`${cause} Golly makes it larger, so its results differ.`]
      : [];
  }
  if (hasB0(rule) && rule.states > 2) {
    return ["a Generations rule with B0 runs as it is written. Golly does not run it at all."];
  }
  const warnings: string[] = [];
  if (hasB0(rule) && staysFull(rule) && grid.kind !== "plane") {
    warnings.push(
      "on a bounded grid, a rule with B0 and S8 runs as it is written. Golly runs its complement instead, with live " +
        "and dead swapped, and so gives other results for the same cells.",
    );
  }
  if (hasB0(rule) && grid.kind === "box") {
    warnings.push(
      "the cells beyond a box's edge stay dead, under B0 too. In Golly they are alive in some or " +
        "all generations, so its results differ.",
    );
  }
  if (soup && isStandard(soup) && grid.kind === "plane" && !isOwnMirrorImage(rule)) {
    warnings.push(
      "apgsearch 5 mirrors each C1 soup from left to right. A hexagonal rule, or any other that " +
        "tells left from right, therefore gives other results there for the same id.",
    );
  }
  return warnings;
}

function isStandard(soup: SoupShape): boolean {
  return Object.entries(STANDARD_SOUP).every(([key, value]) => Reflect.get(soup, key) === value);
}
