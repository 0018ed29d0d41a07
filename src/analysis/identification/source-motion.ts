/**
 * Finds the period and shift of a gun or puffer that runs alone.
 *
 * The whole pattern never repeats, so a part is used: the fresh cells, which are those that belong
 * to no ship and were not alive a whole number of periods ago. In a puffer they are its engine and
 * its latest debris, which repeat further on. A gun usually has none, and all its cells but the
 * ships are used. A window around the part then confirms the period cell for cell.
 */

import {
  boundsOf,
  type Cells,
  equalCells,
  filterCells,
  populationOf,
  type Rectangle,
  sortCells,
  translate,
} from "../../core/cells.js";
import type { Rule } from "../../core/rule.js";
import type { Motion } from "../../core/verdict.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import { joinCells, splitCoarsely, splitIntoClusters } from "../cells/clusters.js";
import { shiftBetween } from "../cells/congruence.js";
import type { Catalogue } from "../census/catalogue.js";
import { lcm } from "../cycles/arithmetic.js";
import { findPeriod } from "../cycles/find-period.js";

/** A source must repeat within this many periods of its population. */
const MOST_PERIODS = 24;
/** Debris may oscillate without changing its population. Its usual periods divide this one. */
const DEBRIS_PERIOD = 12;
const LONGEST_PRODUCT = 1024;
/**
 * The attempts to recognise the ships that a source makes: first small ones, then those in pieces
 * far apart.
 */
const PRODUCTS = [
  { scale: 0, longestPeriod: 64 },
  { scale: 2, longestPeriod: 256 },
  { scale: 4, longestPeriod: LONGEST_PRODUCT },
];
/** Parts of one pattern that are about 64 cells apart may be moving in different directions. */
const FRONT_SCALE = 5;

type Product = (typeof PRODUCTS)[number];

/** Some cells of a source, and a motion that brings them back. */
interface Repeat {
  readonly part: Cells;
  readonly motion: Motion;
}

export class SourceMotion {
  constructor(
    private readonly catalogue: Catalogue,
    private readonly now: PlaneEngine,
    private readonly before: PlaneEngine,
  ) {}

  /**
   * Gives the motion of cells whose population already rises with this period, or null if no part
   * of them repeats.
   */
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
    const repeat = this.findRepeat(product, period, lag);
    if (!repeat) return null;
    const motion = this.shortest(start, repeat.part, repeat.motion);
    const isGun = motion.dx === 0 && motion.dy === 0;
    const body = isGun ? this.withoutShips(cells, product) : repeat.part;
    return this.exactMultiple(start, boundsOf(body), motion);
  }

  /** Finds a part of the cells in `now` that repeats. `before` is `lag` generations behind. */
  private findRepeat(product: Product, period: number, lag: number): Repeat | null {
    const { now, before } = this;
    const history = [this.freshCells(product, lag)];
    if (populationOf(history[0]!) === 0) {
      const gun = this.withoutShips(now.cells(), product);
      now.advance(lag);
      if (populationOf(gun) === 0 || !now.hasAll(gun, 0, 0)) return null;
      return { part: gun, motion: { period: lag, dx: 0, dy: 0 } };
    }
    const freshAfter = (periods: number): Cells => {
      while (history.length <= periods) {
        now.advance(period);
        before.advance(period);
        history.push(this.freshCells(product, lag));
      }
      return history[periods]!;
    };
    const frontOf = (all: Cells): Cells => firstFront(all, this.catalogue.rule);
    // If the ends of a pattern go different ways, the whole never repeats, so one end is tried next.
    for (const partOf of [(all: Cells): Cells => all, frontOf]) {
      const part = partOf(freshAfter(0));
      for (let periods = 1; periods <= MOST_PERIODS; periods++) {
        const shift = shiftBetween(part, partOf(freshAfter(periods)));
        if (!shift) continue;
        // Two equal objects that take turns to appear look like one that moves, but only once.
        const twice = shiftBetween(part, partOf(freshAfter(2 * periods)));
        if (twice?.dx === 2 * shift.dx && twice.dy === 2 * shift.dy)
          return { part, motion: { period: periods * period, ...shift } };
      }
    }
    return null;
  }

  /**
   * Gives the least multiple of a motion after which a window that moves with it holds exactly the
   * same cells. The repeating part alone misses an object that comes and goes, or a ship in a loop.
   * If the window never repeats, because something else crosses it, the motion stands.
   */
  private exactMultiple(cells: Cells, window: Rectangle, motion: Motion): Motion {
    const { now } = this;
    now.load(cells);
    const first = cellsIn(cells, window, 0, 0);
    const { period, dx, dy } = motion;
    const isBack = (): boolean => {
      const times = now.generation / period;
      return equalCells(first, cellsIn(now.cells(), window, times * dx, times * dy));
    };
    const times = findPeriod(MOST_PERIODS, { step: () => now.advance(period), isBack }) ?? 1;
    return { period: times * period, dx: times * dx, dy: times * dy };
  }

  private freshCells(product: Product, lag: number): Cells {
    // Debris whose period does not divide the lag always looks fresh, so it is left out like a
    // ship.
    const groups = splitCoarsely(this.now.cells(), product.scale, this.catalogue.rule);
    const all = joinCells(
      groups.filter((group) => {
        const pattern = this.catalogue.identify(group, product.longestPeriod);
        return !pattern || (!pattern.moves && lag % pattern.motion.period === 0);
      }),
    );
    const fresh = filterCells(all, (x, y) => !this.before.has(x, y));
    // A dense stream forms one cluster with its gun, and a large ship forms several. In both cases
    // the fresh cells at the front move as a whole.
    const longestPeriod = Math.max(product.longestPeriod, Math.min(lag, LONGEST_PRODUCT));
    return this.withoutShips(fresh, { scale: FRONT_SCALE, longestPeriod });
  }

  private withoutShips(cells: Cells, { scale, longestPeriod }: Product): Cells {
    const groups = splitCoarsely(cells, scale, this.catalogue.rule);
    return joinCells(
      groups.filter((group) => !this.catalogue.identify(group, longestPeriod)?.moves),
    );
  }

  /**
   * Gives the least fraction of a motion that brings back `part`, and every cluster that the whole
   * motion brings back. The ships inside a gun thus count towards its period.
   */
  private shortest(cells: Cells, part: Cells, motion: Motion): Motion {
    const { now } = this;
    now.load(cells);
    now.advance(motion.period);
    const groups = splitIntoClusters(cells, this.catalogue.rule);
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

/** Gives the coarse cluster that holds the first cell in reading order. */
function firstFront(cells: Cells, rule: Rule): Cells {
  const fronts = splitCoarsely(cells, FRONT_SCALE, rule).map(sortCells);
  return fronts.sort((a, b) => a.xy[1]! - b.xy[1]! || a.xy[0]! - b.xy[0]!)[0] ?? cells;
}

/** Gives the cells in a window that has moved by (dx, dy), moved back and sorted. */
function cellsIn(cells: Cells, window: Rectangle, dx: number, dy: number): Cells {
  const { left, top, width, height } = window;
  const isInside = (x: number, y: number): boolean =>
    x >= left && x < left + width && y >= top && y < top + height;
  return sortCells(filterCells(translate(cells, -dx, -dy), isInside));
}
