/**
 * Finds the period and shift of a gun or puffer, which runs alone.
 *
 * The whole never repeats, so a part must stand for it. Leave out the ships that it has made, and
 * the cells that were alive a whole number of periods ago. Of a puffer, that leaves its engine and
 * its latest debris, which come again further on. Of a gun it usually leaves nothing.
 */

import { type Cells, filterCells, sortCells } from "../../core/cells.js";
import { PLANE } from "../../core/grid.js";
import type { Motion } from "../../core/verdict.js";
import type { Plane } from "../../engines/plane/plane.js";
import { lcm } from "../arithmetic.js";
import type { Catalogue } from "../catalogue.js";
import { joinCells, splitByReach, splitCoarsely } from "../clusters.js";
import { shiftBetween } from "../congruence.js";

/** How many periods of its population a source may take to come round. */
const MOST_ROUNDS = 24;
/** Debris may blink, or turn, and keep its population. */
const DEBRIS_PERIOD = 12;
const LONGEST_PRODUCT = 1024;
/** What counts as a ship that it made: first small ones, then those in pieces far apart. */
const PRODUCTS = [
  { scale: 0, longestPeriod: 64 },
  { scale: 2, longestPeriod: 256 },
  { scale: 4, longestPeriod: LONGEST_PRODUCT },
];
/** Ends of one pattern that are about 64 cells apart may be going different ways. */
const FRONT_SCALE = 5;

type Product = (typeof PRODUCTS)[number];

export class SourceMotion {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly now: Plane,
    private readonly before: Plane,
  ) {}

  /** Of cells whose population already rises with this period; null if no part comes again. */
  find(cells: Cells, period: number): Motion | null {
    for (const product of PRODUCTS) {
      const motion = this.findWithout(product, cells, period);
      if (motion) return motion;
    }
    return null;
  }

  private findWithout(product: Product, cells: Cells, period: number): Motion | null {
    const { now, before } = this;
    const lag = lcm([period, DEBRIS_PERIOD]);
    before.load(cells);
    now.load(cells);
    now.advance(lag);
    const start = now.cells();
    const fresh = this.freshCells(product, lag);
    if (fresh.xy.length === 0) {
      const gun = this.withoutShips(start, product);
      now.advance(lag);
      if (gun.xy.length === 0 || !now.hasAll(gun, 0, 0)) return null;
      return this.shortest(start, gun, { period: lag, dx: 0, dy: 0 });
    }
    // If its ends go different ways the whole never comes again, and one end must do.
    const front = firstFront(fresh);
    let ofFront: Motion | null = null;
    for (let round = 1; round <= MOST_ROUNDS; round++) {
      now.advance(period);
      before.advance(period);
      const later = this.freshCells(product, lag);
      const shift = shiftBetween(fresh, later);
      if (shift) return this.shortest(start, fresh, { period: round * period, ...shift });
      const frontShift = shiftBetween(front, firstFront(later));
      if (frontShift) ofFront ??= { period: round * period, ...frontShift };
    }
    return ofFront && this.shortest(start, front, ofFront);
  }

  private freshCells(product: Product, lag: number): Cells {
    // Debris that oscillates with another period is never what it was, and is left out like a ship.
    const groups = splitCoarsely(this.now.cells(), product.scale);
    const all = joinCells(
      groups.filter((group) => {
        const species = this.catalogue.identify(group, product.longestPeriod);
        return !species || (!species.moves && lag % species.orbit.period === 0);
      }),
    );
    const fresh = filterCells(all, (x, y) => !this.before.has(x, y));
    // A dense stream is of one piece with its gun, and a large ship is in several, but the head of
    // either flies as a whole.
    const longestPeriod = Math.max(product.longestPeriod, Math.min(lag, LONGEST_PRODUCT));
    return this.withoutShips(fresh, { scale: FRONT_SCALE, longestPeriod });
  }

  private withoutShips(cells: Cells, { scale, longestPeriod }: Product): Cells {
    const groups = splitCoarsely(cells, scale);
    return joinCells(
      groups.filter((group) => !this.catalogue.identify(group, longestPeriod)?.moves),
    );
  }

  /**
   * The least fraction of a motion that brings back this part of the cells, and every group that the
   * whole motion does: the ships within a gun count for its period.
   */
  private shortest(cells: Cells, part: Cells, motion: Motion): Motion {
    const { now } = this;
    now.load(cells);
    now.advance(motion.period);
    const groups = splitByReach(cells, PLANE);
    const back = joinCells([
      part,
      ...groups.filter((group) => now.hasAll(group, motion.dx, motion.dy)),
    ]);
    now.load(cells);
    for (let period = 1; 2 * period <= motion.period; period++) {
      now.advance(1);
      const times = motion.period / period;
      const [dx, dy] = [motion.dx / times, motion.dy / times];
      if ([times, dx, dy].every(Number.isInteger) && now.hasAll(back, dx, dy))
        return { period, dx, dy };
    }
    return motion;
  }
}

/** The group of cells that holds the first in reading order. */
function firstFront(cells: Cells): Cells {
  const fronts = splitCoarsely(cells, FRONT_SCALE).map(sortCells);
  return fronts.sort((a, b) => a.xy[1]! - b.xy[1]! || a.xy[0]! - b.xy[0]!)[0] ?? cells;
}
