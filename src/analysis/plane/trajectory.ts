import type { Rectangle } from "../../core/cells.js";

/** A box that moves at constant velocity. Its edges are those of generation 0, and belong to it. */
interface MovingBox {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  readonly vx: number;
  readonly vy: number;
}

/** The box of a ship. */
export interface Trajectory extends MovingBox {
  /** The distance within which the ship interacts with other cells. */
  readonly distance: number;
}

/** A range of generations that includes both of its ends. */
export interface Interval {
  first: number;
  last: number;
}

/** This is added to the distance, so that no rounding error can hide an encounter. */
const TOLERANCE = 0.01;

/**
 * Gives the generations, from `since` on, in which two boxes are close enough to interact, or null
 * if there are none.
 */
export function whenNear(a: Trajectory, b: MovingBox, since: number): Interval | null {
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

/** This object is reused, because V8 allocates each fractional field of a new object separately. */
const fixedBox = { left: 0, right: 0, top: 0, bottom: 0, vx: 0, vy: 0 };

/** Does the same as `whenNear` for a moving box and a fixed area. */
export function whenNearArea(
  trajectory: Trajectory,
  area: Rectangle,
  since: number,
): Interval | null {
  fixedBox.left = area.left;
  fixedBox.right = area.left + area.width - 1;
  fixedBox.top = area.top;
  fixedBox.bottom = area.top + area.height - 1;
  return whenNear(trajectory, fixedBox, since);
}
