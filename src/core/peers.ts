// Where Golly or apgsearch would give another result for the same input. The warnings name no rule
// and no grid, so that a sweep gives each of them once.

import type { GridSpec } from "./notation/parse-grid.js";
import { hasB0, type Rule, type Rule3x3, staysFull } from "./rule.js";
import { type SoupShape, STANDARD_SOUP } from "./soup-shape.js";

/** `soup` is the shape of the start, if that is a soup. */
export function peerWarnings(rule: Rule, grid: GridSpec, soup?: SoupShape): string[] {
  if (hasB0(rule) && rule.states > 2) {
    return ["a Generations rule with B0 runs as it is written. Golly does not run it at all."];
  }
  const warnings: string[] = [];
  if (hasB0(rule) && staysFull(rule)) {
    warnings.push(
      "a rule with B0 and S8 runs as it is written. Golly runs its complement instead, with live " +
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

function isOwnMirrorImage({ table }: Rule3x3): boolean {
  // In octal each digit of an index is a row of the neighbourhood.
  const mirrored = (i: number): number => ((i & 0o444) >> 2) | (i & 0o222) | ((i & 0o111) << 2);
  return table.every((next, index) => next === table[mirrored(index)]);
}
