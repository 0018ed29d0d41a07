import fc from "fast-check";
import { gridOf } from "../../src/core/grid.js";
import { parseGrid } from "../../src/core/notation/parse-grid.js";

const even = (side: number) => side + (side % 2);

/** Every way to join edges, from two sides and a shift. */
export const JOININGS = {
  torus: (w, h) => gridOf("torus", w, h),
  box: (w, h) => gridOf("box", w, h),
  cylinder: (w, h) => gridOf("cylinder", w, h),
  "torus shifted across": (w, h, shift) => parseGrid(`torus:${w}${shift}x${h}`),
  "torus shifted down": (w, h, shift) => parseGrid(`torus:${w}x${h}${shift}`),
  "Klein bottle twisted across": (w, h) => parseGrid(`klein:${w}*x${h}`),
  "Klein bottle twisted down": (w, h) => parseGrid(`klein:${w}x${h}*`),
  "Klein bottle shifted across": (w, h) => parseGrid(`klein:${even(w)}*+1x${h}`),
  "Klein bottle shifted down": (w, h) => parseGrid(`klein:${w}x${even(h)}*+1`),
  "cross-surface": (w, h) => gridOf("cross", w, h),
  sphere: (w, h) => gridOf("sphere", (w + h) >> 1),
};

const shifts = fc.integer({ min: -70, max: 70 }).map((n) => (n < 0 ? `${n}` : `+${n}`));

export const boundedGrids = (widths, heights = widths, joinings = Object.values(JOININGS)) =>
  fc
    .tuple(fc.constantFrom(...joinings), widths, heights, shifts)
    .map(([join, width, height, shift]) => join(width, height, shift));
