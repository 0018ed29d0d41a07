// Decides whether a part of a bounded grid's ash behaves on the plane exactly as it does on the
// grid.
import { forEachCell, NO_CELLS, type Rectangle } from "../../../core/cells.js";
import type { BoundedGrid } from "../../../core/grid.js";
import { is3x3, type Rule, type Rule3x3 } from "../../../core/rule.js";
import { cellAt, seamsOf } from "../../../core/seams.js";
import type { BoundedEngine } from "../../../engines/bounded-engine.js";
import { createBoundedEngine } from "../../../engines/create-engine.js";
import { CellIndex } from "../../cells/cell-index.js";
import type { Placed } from "../../cells/shape.js";
import type { Catalogue, PeriodicPattern } from "../catalogue.js";
import { latticeOf } from "../lattice.js";
import { namesOf } from "../object-counts.js";
import { loadStepper } from "../separation/load-stepper.js";
import { hasPlainSeams, unfoldings } from "./unfolding.js";

/**
 * A part with more cells is compared by its population, and cell by cell only at the last
 * generation.
 */
const LARGE = 1000;
const COMMON_PERIOD = 30;

/** Whether at least `margin` cells lie between an area and every edge. */
export function isInterior(
  { left, top, width, height }: Rectangle,
  grid: BoundedGrid,
  margin = 1,
): boolean {
  const room = Math.min(left, top, grid.width - left - width, grid.height - top - height);
  return room >= margin;
}

export function boundsOfPlaced({ shape: { width, height }, left, top }: Placed): Rectangle {
  return { left, top, width, height };
}

/**
 * Identifies a small cluster without simulating it on the grid, or gives null. A seam that is
 * neither twisted nor shifted changes nothing locally. So on such a grid a cluster behaves as on
 * the plane if it stays in place, and repeats before it could spread over a dead edge or round the
 * grid to itself.
 */
export function identifyLocally(
  catalogue: Catalogue,
  grid: BoundedGrid,
  cluster: Placed,
  period: number,
): PeriodicPattern | null {
  if (!hasPlainSeams(grid) || cluster.shape.population > LARGE) return null;
  const [[unfolded] = []] = unfoldings(cluster, grid);
  if (!unfolded) return null;
  const { shape, left, top } = unfolded;
  const seams = seamsOf(grid);
  const across = grid.width - shape.width;
  const down = grid.height - shape.height;
  const generationsFor = (cells: number): number => Math.floor(cells / catalogue.rule.reach);
  const longestPeriod = Math.min(
    period,
    COMMON_PERIOD,
    seams.left ? generationsFor(across >> 1) : generationsFor(Math.min(left, across - left)) + 1,
    seams.top ? generationsFor(down >> 1) : generationsFor(Math.min(top, down - top)) + 1,
  );
  const pattern = catalogue.identify(shape, longestPeriod);
  return pattern?.moves ? null : pattern;
}

/**
 * Gives the pattern that a part is on the plane, or null if it behaves differently there. The part
 * must repeat by itself on the grid after `period` generations.
 */
export function asOnPlane(
  catalogue: Catalogue,
  grid: BoundedGrid,
  part: Placed,
  period: number,
): PeriodicPattern | null {
  const bounds = boundsOfPlaced(part);
  if (isInterior(bounds, grid) && part.shape.population <= LARGE) {
    // It spreads by at most the rule's reach in a generation, so it cannot come near an edge within
    // its period.
    const { reach } = catalogue.rule;
    const pattern = catalogue.identify(part.shape, period);
    if (pattern && !pattern.moves && isInterior(bounds, grid, reach * pattern.motion.period))
      return pattern;
  }

  const patternOf = (unfolded: Placed): PeriodicPattern | null => {
    const isAlikeFor = (generations: number): boolean =>
      evolvesAlike(catalogue, grid, part, unfolded, generations);
    // On the plane a large part may well explode, and comparing shows that at once.
    if (part.shape.population > LARGE)
      return isAlikeFor(period) ? catalogue.identify(unfolded.shape, period) : null;
    const pattern = catalogue.identify(unfolded.shape, period);
    // A ship may meet its own mirror image anywhere on its way.
    return pattern && isAlikeFor(pattern.moves ? period : pattern.motion.period) ? pattern : null;
  };
  for (const equallyLikely of unfoldings(part, grid)) {
    const found = equallyLikely.map(patternOf).filter((pattern) => pattern !== null);
    if (found.length > 0) return found.reduce((a, b) => (namesOf(b) < namesOf(a) ? b : a));
  }
  return null;
}

function evolvesAlike(
  { rule, scratch: plane }: Catalogue,
  grid: BoundedGrid,
  part: Placed,
  { shape, left, top }: Placed,
  generations: number,
): boolean {
  const onGrid = is3x3(rule) ? stepByCells(rule, grid, part) : stepByEngine(rule, grid, part);
  plane.load(shape.start());
  let alike = true;
  const compare = (x: number, y: number, state: number): void => {
    const cell = alike && cellAt(grid, left + x, top + y);
    alike = !!cell && onGrid.stateAt(cell[0], cell[1]) === state;
  };
  for (let generation = 1; alike && generation <= generations; generation++) {
    plane.advance(1);
    alike = onGrid.step() === plane.population;
    if (alike && (shape.population <= LARGE || generation === generations))
      forEachCell(plane, compare);
  }
  onGrid.finish?.();
  return alike;
}

/** A part that evolves alone on its grid. */
interface OnGrid {
  /** Gives the new population. */
  step(): number;
  stateAt(x: number, y: number): number;
  finish?(): void;
}

/** The engines of the 3x3 rules step a whole grid, however small the part is. */
function stepByCells(rule: Rule3x3, grid: BoundedGrid, cells: Placed): OnGrid {
  const stepper = loadStepper({ rule, lattice: latticeOf(rule), grid, cells });
  stepper.wakeAll();
  return {
    step: () => {
      stepper.step();
      return stepper.population;
    },
    stateAt: (x, y) => stepper.stateOf(stepper.addressOf(x, y)),
    finish: () => stepper.clear(),
  };
}

let latest: BoundedEngine | undefined;

function stepByEngine(rule: Rule, grid: BoundedGrid, { shape, left, top }: Placed): OnGrid {
  if (latest?.rule !== rule || latest.grid !== grid) latest = createBoundedEngine(rule, grid);
  const engine = latest;
  engine.load(shape.start(left, top));
  let [cells, index] = [NO_CELLS, new CellIndex()];
  return {
    step: () => {
      engine.advance(1);
      cells = engine.cells();
      index = CellIndex.of(cells);
      return engine.population;
    },
    stateAt: (x, y) => {
      const found = index.find(x, y);
      return found < 0 ? 0 : (cells.states?.[found] ?? 1);
    },
  };
}
