// Decides whether a part of a bounded grid's ash behaves on the plane exactly as it does on the
// grid.
import { lowestBit, type Rectangle } from "../../../core/cells.js";
import type { BoundedGrid } from "../../../core/grid.js";
import { cellAt, seamsOf } from "../../../core/seams.js";
import type { Placed } from "../../cells/shape.js";
import type { Catalogue, PeriodicPattern } from "../catalogue.js";
import { namesOf } from "../object-counts.js";
import { loadStepper } from "../separation/load-stepper.js";
import { hasPlainSeams, unfoldings } from "./unfolding.js";

/**
 * A part with more cells is compared by its population, and cell by cell only at the last
 * generation.
 */
const LARGE = 1000;
const COMMON_PERIOD = 30;

/**
 * Whether an area is more than `margin` cells from every edge, so that its neighbours are all
 * inside the grid.
 */
export function isInterior(
  { left, top, width, height }: Rectangle,
  grid: BoundedGrid,
  margin = 0,
): boolean {
  const room = Math.min(left, top, grid.width - left - width, grid.height - top - height);
  return room > margin;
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
  const longestPeriod = Math.min(
    period,
    COMMON_PERIOD,
    seams.left ? across >> 1 : Math.min(left, across - left) + 1,
    seams.top ? down >> 1 : Math.min(top, down - top) + 1,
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
    // It spreads by at most one cell in a generation, so it cannot come near an edge within its
    // period.
    const pattern = catalogue.identify(part.shape, period);
    if (pattern && !pattern.moves && isInterior(bounds, grid, pattern.motion.period - 1))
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
  { rule, lattice, scratch: plane }: Catalogue,
  grid: BoundedGrid,
  part: Placed,
  { shape, left, top }: Placed,
  generations: number,
): boolean {
  const stepper = loadStepper({ rule, lattice, grid, cells: part });
  stepper.wakeAll();
  plane.load(shape.start());
  let alike = true;
  const compare = (x: number, y: number, bits: number, state = 1): void => {
    for (let rest = bits; alike && rest !== 0; rest &= rest - 1) {
      const cell = cellAt(grid, left + x + lowestBit(rest), top + y);
      alike = cell !== null && stepper.stateOf(stepper.addressOf(cell[0], cell[1])) === state;
    }
  };
  for (let generation = 1; alike && generation <= generations; generation++) {
    stepper.step();
    plane.advance(1);
    alike = stepper.population === plane.population;
    if (alike && (shape.population <= LARGE || generation === generations))
      plane.forEachStretch(compare);
  }
  stepper.clear();
  return alike;
}
