import type { Rectangle } from "../../core/cells.js";

/** A box that moves at constant velocity: its first and last cells at generation 0, on each axis. */
interface MovingBox {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  readonly vx: number;
  readonly vy: number;
}

/** The box of a ship. */
export interface Course extends MovingBox {
  /** The distance within which the ship interacts with other cells. */
  readonly distance: number;
}

/** A run of generations, both ends included. */
export interface Interval {
  first: number;
  last: number;
}

/** This is added to the distance, so that no rounding error can hide an encounter. */
const TOLERANCE = 0.01;

/** When, from generation `since` on, two boxes are within each other's reach; null if never. */
export function whenNear(a: Course, b: MovingBox, since: number): Interval | null {
  const near = a.distance + TOLERANCE;
  const vx = a.vx - b.vx;
  const vy = a.vy - b.vy;
  const west = b.left - a.right - near;
  const east = b.right - a.left + near;
  const north = b.top - a.bottom - near;
  const south = b.bottom - a.top + near;
  if (vx === 0 && (west > 0 || east < 0)) return null;
  if (vy === 0 && (north > 0 || south < 0)) return null;
  let first = since;
  let last = Infinity;
  if (vx !== 0) {
    first = Math.max(first, Math.ceil((vx > 0 ? west : east) / vx));
    last = Math.floor((vx > 0 ? east : west) / vx);
  }
  if (vy !== 0) {
    first = Math.max(first, Math.ceil((vy > 0 ? north : south) / vy));
    last = Math.min(last, Math.floor((vy > 0 ? south : north) / vy));
  }
  return first <= last ? { first, last } : null;
}

/** Reused, since V8 gives each fraction in a new object a box of its own. */
const standing = { left: 0, right: 0, top: 0, bottom: 0, vx: 0, vy: 0 };

/** The same, for a box and some ground. */
export function whenOver(course: Course, ground: Rectangle, since: number): Interval | null {
  standing.left = ground.left;
  standing.right = ground.left + ground.width - 1;
  standing.top = ground.top;
  standing.bottom = ground.top + ground.height - 1;
  return whenNear(course, standing, since);
}
