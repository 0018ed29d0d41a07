// Whether a part of a bounded grid's ash does on the plane just what it does on the grid.
import { lowestBit, type Rectangle } from "../../core/cells.js";
import type { BoundedGrid } from "../../core/grid.js";
import { cellAt, seamsOf } from "../../core/seams.js";
import type { Catalogue, Species } from "../catalogue.js";
import { namesOf } from "../census.js";
import { loadedField } from "../separation/loaded-field.js";
import type { Placed } from "../shape.js";
import { hasPlainSeams, unfoldings } from "./unfolding.js";

/** Past so many cells, a part is compared by its population, and cell by cell only at the end. */
const LARGE = 1000;
const COMMON_PERIOD = 30;

/** Whether no cell that these can affect lies beyond an edge, or across a seam from them. */
export function isInland(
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
 * A plain seam is no special place. So where none is twisted or shifted, a small cluster is what it
 * is on the plane if it stays put, and repeats before light could take it over a dead edge or to its
 * own image. Null if that is not so.
 */
export function withRoomToSpare(
  catalogue: Catalogue,
  grid: BoundedGrid,
  cluster: Placed,
  period: number,
): Species | null {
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
  const species = catalogue.identify(shape, longestPeriod);
  return species?.moves ? null : species;
}

/** The part must repeat by itself on the grid after `period` generations. */
export function asOnPlane(
  catalogue: Catalogue,
  grid: BoundedGrid,
  part: Placed,
  period: number,
): Species | null {
  const bounds = boundsOfPlaced(part);
  if (isInland(bounds, grid) && part.shape.population <= LARGE) {
    // Nothing outruns light, so this is sure to stay inland.
    const species = catalogue.identify(part.shape, period);
    if (species && !species.moves && isInland(bounds, grid, species.orbit.period - 1))
      return species;
  }

  const speciesOf = (unfolded: Placed): Species | null => {
    const isAlikeFor = (generations: number): boolean =>
      evolvesAlike(catalogue, grid, part, unfolded, generations);
    // On the plane a large part may well explode, and comparing shows that at once.
    if (part.shape.population > LARGE)
      return isAlikeFor(period) ? catalogue.identify(unfolded.shape, period) : null;
    const species = catalogue.identify(unfolded.shape, period);
    // A ship may come upon its own mirror image anywhere along its way.
    return species && isAlikeFor(species.moves ? period : species.orbit.period) ? species : null;
  };
  for (const equals of unfoldings(part, grid)) {
    const found = equals.map(speciesOf).filter((species) => species !== null);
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
  const field = loadedField({ rule, lattice, grid, cells: part });
  field.wakeAll();
  plane.load(shape.start());
  let alike = true;
  const compare = (x: number, y: number, bits: number, state = 1): void => {
    for (let rest = bits; alike && rest !== 0; rest &= rest - 1) {
      const cell = cellAt(grid, left + x + lowestBit(rest), top + y);
      alike = cell !== null && field.stateOf(field.addressOf(cell[0], cell[1])) === state;
    }
  };
  for (let generation = 1; alike && generation <= generations; generation++) {
    field.step();
    plane.advance(1);
    alike = field.population === plane.population;
    if (alike && (shape.population <= LARGE || generation === generations))
      plane.forEachStretch(compare);
  }
  field.clear();
  return alike;
}
