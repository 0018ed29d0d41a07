// Chooses the part of the plane that a picture shows. Escaping gliders would soon make a picture of
// every live cell almost empty. So the cells are split into islands, each island is tested for being
// a spaceship, and ships that are leaving are left out. No verdict depends on this.

import {
  boundsOf,
  type Cells,
  exactPopulationOf,
  forEachCellIn,
  type LiveCells,
  populationOf,
  type Rectangle,
  sortCells,
  translate,
} from "../../core/cells.js";
import { PLANE } from "../../core/grid.js";
import type { Rule } from "../../core/rule.js";
import { flashes } from "../../core/rule-background.js";
import { createEngine } from "../../engines/create-engine.js";
import type { Engine } from "../../engines/engine.js";
import { contains, grow, longerSide, union } from "./rectangle.js";

/** Naturally occurring ships are small and have short periods. */
const LARGEST_SHIP = 200;
const LONGEST_SHIP_PERIOD = 32;
/** A pattern with more cells is shown whole: splitting it would take seconds. */
const MOST_CELLS = 300_000;
/** A ship this close to the rest stays in the picture, even if it is leaving. */
const NEAR = 12;
/** A pattern of nothing but ships is shown whole up to this size. */
const WIDEST_FLEET = 200;

interface Island {
  readonly bounds: Rectangle;
  /** Moved near the origin, since the bounds may lie beyond 32 bits. */
  readonly shape: Cells;
}

interface Heading {
  readonly dx: number;
  readonly dy: number;
}

export interface Focus {
  readonly view: Rectangle;
  /** Whether nothing stays in place, so that the view travels with the ships. */
  readonly flying: boolean;
  readonly shipsLeftOut: number;
}

export class Focuser {
  readonly #engine: Engine;
  readonly #headings = new Map<string, Heading | null>();
  /** Where the background flashes, a shape may be a ship in even generations or in odd ones. */
  readonly #parities: readonly number[];

  constructor(rule: Rule) {
    this.#parities = flashes(rule) ? [0, 1] : [0];
    this.#engine = createEngine({ rule, grid: PLANE });
  }

  focus(cells: LiveCells): Focus {
    const whole = boundsOf(cells);
    if (whole.width === 0 || exactPopulationOf(cells) > MOST_CELLS) {
      return { view: whole, flying: false, shipsLeftOut: 0 };
    }
    let core: Rectangle | null = null;
    const ships: { bounds: Rectangle; heading: Heading }[] = [];
    for (const { bounds, shape } of islandsOf(cells, whole)) {
      if (core && contains(core, bounds)) continue;
      const heading = this.#headingOf(shape);
      if (heading) ships.push({ bounds, heading });
      else core = union(core, bounds);
    }
    const flying = core === null;
    if (flying && longerSide(whole) <= WIDEST_FLEET)
      return { view: whole, flying, shipsLeftOut: 0 };
    const anchor = core ?? ships[0]!.bounds;
    const near = grow(anchor, NEAR);
    const view = ships
      .filter(({ bounds, heading }) => contains(near, bounds) || approaches(bounds, heading, near))
      .reduce((all, { bounds }) => union(all, bounds), anchor);
    const shipsLeftOut = ships.filter(({ bounds }) => !contains(view, bounds)).length;
    return { view, flying, shipsLeftOut };
  }

  #headingOf(island: Cells): Heading | null {
    if (populationOf(island) > LARGEST_SHIP) return null;
    const shape = shapeOf(island);
    const key = keyOf(shape);
    if (!this.#headings.has(key)) {
      const headings = this.#parities.map((parity) => this.#fly(shape, key, parity));
      this.#headings.set(key, headings.find(Boolean) ?? null);
    }
    return this.#headings.get(key)!;
  }

  #fly(shape: Cells, key: string, parity: number): Heading | null {
    this.#engine.load(shape, undefined, parity);
    for (let generation = 1; generation <= LONGEST_SHIP_PERIOD; generation++) {
      this.#engine.advance(1);
      if (this.#engine.population !== populationOf(shape)) continue;
      const cells = this.#engine.cells();
      if (keyOf(shapeOf(cells)) !== key) continue;
      const { left: dx, top: dy } = boundsOf(cells);
      return dx === 0 && dy === 0 ? null : { dx, dy };
    }
    return null;
  }
}

function shapeOf(cells: Cells): Cells {
  const { left, top } = boundsOf(cells);
  return sortCells(translate(cells, -left, -top));
}

function keyOf(shape: Cells): string {
  return `${shape.xy.join()} ${shape.states?.some((state) => state > 1) ? shape.states.join() : ""}`;
}

/** Whether, along both axes, a ship is level with the target or heading for it. */
function approaches(ship: Rectangle, { dx, dy }: Heading, target: Rectangle): boolean {
  const closing = (at: number, speed: number, from: number, size: number): boolean =>
    at < from ? speed > 0 : at >= from + size ? speed < 0 : true;
  const [x, y] = [ship.left + (dx > 0 ? ship.width : 0), ship.top + (dy > 0 ? ship.height : 0)];
  return closing(x, dx, target.left, target.width) && closing(y, dy, target.top, target.height);
}

/**
 * Groups cells that lie within two steps of each other, which keeps a ship's sparks with it. The
 * largest come first, and equal ones in reading order.
 */
function islandsOf(cells: LiveCells, whole: Rectangle): Island[] {
  /** States by y and x. */
  const unvisited = new Map<number, Map<number, number>>();
  forEachCellIn(cells, whole, (x, y, state) => {
    unvisited.set(y, (unvisited.get(y) ?? new Map<number, number>()).set(x, state));
  });
  const islandAt = (firstX: number, firstY: number): Island => {
    const [pairs, states]: [number[], number[]] = [[], []];
    const gatherAround = (dx: number, dy: number): void => {
      for (let y = dy - 2; y <= dy + 2; y++) {
        const row = unvisited.get(firstY + y);
        for (let x = dx - 2; row && x <= dx + 2; x++) {
          const state = row.get(firstX + x);
          if (state === undefined) continue;
          row.delete(firstX + x);
          pairs.push(x, y);
          states.push(state);
        }
      }
    };
    gatherAround(0, 0);
    for (let i = 0; i < pairs.length; i += 2) gatherAround(pairs[i]!, pairs[i + 1]!);
    const hasStates = states.some((state) => state > 1);
    const shape = {
      xy: Int32Array.from(pairs),
      states: hasStates ? Uint8Array.from(states) : undefined,
    };
    const { left, top, ...size } = boundsOf(shape);
    const bounds = { left: whole.left + firstX + left, top: whole.top + firstY + top, ...size };
    return { bounds, shape };
  };
  const islands: Island[] = [];
  for (const [y, row] of unvisited) for (const x of row.keys()) islands.push(islandAt(x, y));
  return islands.sort(
    (a, b) =>
      b.shape.xy.length - a.shape.xy.length ||
      a.bounds.top - b.bounds.top ||
      a.bounds.left - b.bounds.left,
  );
}
