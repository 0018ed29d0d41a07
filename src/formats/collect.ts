import { boundsOf, type Cells, type Rectangle, translate } from "../core/cells.js";
import { PLANE } from "../core/grid.js";
import { LIMITS } from "../core/limits.js";
import { barePattern, type Pattern } from "../core/pattern.js";
import type { InputError } from "../core/support/input-error.js";
import { grouped } from "../core/support/messages.js";
import type { Tree } from "../core/tree/tree.js";
import type { FileRule, PatternText } from "./pattern-text.js";

/** Receives `length` live cells from (x, y) rightwards. `offset` is their place in the text. */
export type AddRun = (x: number, y: number, length: number, offset: number, state?: number) => void;

const SMALL = 4096;
const scratch: Cells = { xy: new Int32Array(2 * SMALL), states: new Uint8Array(SMALL) };

/**
 * Collects the cells that `scan` reports. A few bytes can describe billions of cells, so they are
 * counted and checked before memory is allocated. Unless they are few, `scan` is then called again.
 */
export function collectCells(
  input: PatternText,
  scan: (add: AddRun) => void,
  reach: number = LIMITS.coordinate,
): Cells {
  let [count, highest] = [0, 1];
  const scanInto = ({ xy, states }: Cells): void => {
    count = 0;
    scan((x, y, length, offset, state = 1) => {
      const first = count;
      count += length;
      highest = Math.max(highest, state);
      if (count > LIMITS.cells) throw tooManyCells(input, offset);
      if (Math.max(-x, x + length - 1, Math.abs(y)) > reach) throw tooFar(input, offset);
      if (2 * count > xy.length) return;
      for (let cell = first; cell < count; cell++) {
        xy[2 * cell] = x + cell - first;
        xy[2 * cell + 1] = y;
        if (states) states[cell] = state;
      }
    });
  };
  scanInto(scratch);
  const cells = {
    xy: count > SMALL ? new Int32Array(2 * count) : scratch.xy.slice(0, 2 * count),
    states: highest > 1 ? new Uint8Array(count) : undefined,
  };
  if (count > SMALL) scanInto(cells);
  else cells.states?.set(scratch.states!.subarray(0, count));
  return cells;
}

export function tooManyCells(input: PatternText, offset: number): InputError {
  const limit = grouped(LIMITS.cells);
  return input.errorAt(offset, `the pattern is past the limit of ${limit} live cells.`);
}

export function tooFar(input: PatternText, offset: number): InputError {
  const limit = `${grouped(LIMITS.coordinate)} cells from the origin`;
  return input.errorAt(offset, `the pattern reaches past the limit on coordinates, ${limit}.`);
}

/** Builds the pattern for a format that gives cells in Golly's coordinates. */
export function patternAt(
  input: PatternText,
  { rule, grid, ownGrid }: FileRule,
  cells: Cells | Tree,
  frame: Rectangle = boundsOf(cells),
): Pattern {
  return {
    ...barePattern(input.name, translate(cells, -frame.left, -frame.top), frame),
    rule,
    grid,
    position: { x: frame.left, y: frame.top, holdsOn: ownGrid ?? PLANE },
  };
}
