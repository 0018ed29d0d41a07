import type { Cells, Start } from "../life/cells.js";
import type { Grid } from "../life/grid.js";
import type { Rule } from "../life/rule.js";
import { BoundedUniverse } from "./bounded.js";
import { Plane } from "./plane.js";
import type { StretchVisitor } from "./stretches.js";

/** Cells that evolve under one rule on one grid. A universe may be loaded any number of times. */
export interface Universe {
  readonly generation: number;
  readonly population: number;
  /** Starts again, at generation 0. */
  load(start: Start): void;
  advance(generations: number): void;
  cells(): Cells;
  /** Every live cell once, without making a list. */
  forEachStretch(visit: StretchVisitor): void;
}

/** On the plane, the rule must not have B0. */
export function createUniverse(rule: Rule, grid: Grid): Universe {
  return grid.kind === "plane" ? new Plane(rule) : new BoundedUniverse(rule, grid);
}
