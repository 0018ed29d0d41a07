// The reference that the engines and verdicts are held to: as plain as it can be, and slow.

import type { Cells } from "../../src/core/cells.js";
import type { BoundedGrid, Grid } from "../../src/core/grid.js";
import { neighbourBit, type Rule } from "../../src/core/rule.js";
import { cellAt } from "../../src/core/seams.js";

export type World = Set<number>;

const OFFSET = 2 ** 14;
export const keyOf = (x: number, y: number) => (y + OFFSET) * 2 * OFFSET + x + OFFSET;
export const pointOf = (key: number) => [
  (key % (2 * OFFSET)) - OFFSET,
  Math.floor(key / (2 * OFFSET)) - OFFSET,
];

export function worldOf({ xy }: Cells): World {
  const world: World = new Set();
  for (let i = 0; i < xy.length; i += 2) world.add(keyOf(xy[i], xy[i + 1]));
  return world;
}

export const cellsIn = (world: World) => ({ xy: Int32Array.from([...world].flatMap(pointOf)) });

/** Equal exactly for equal worlds. */
export const fingerprint = (world: World) => Int32Array.from(world).sort().join();

function naiveBoundedStep(world: World, rule: Rule, grid: BoundedGrid): World {
  const next: World = new Set();
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      let index = 0;
      for (let dy = -1; dy <= 1; dy++) {
        for (let dx = -1; dx <= 1; dx++) {
          const cell = cellAt(grid, x + dx, y + dy);
          if (cell && world.has(keyOf(cell[0], cell[1]))) index |= neighbourBit(dx, dy);
        }
      }
      if (rule.table[index]) next.add(keyOf(x, y));
    }
  }
  return next;
}

/** The state of the space far from any pattern on the plane. */
export const backgroundAt = ({ table }: Rule, generation: number) =>
  table[0] && (table[511] || generation & 1);

/** On the plane, a world is the cells that differ from the background of its generation. */
export function naiveStep(world: World, rule: Rule, grid: Grid, generation = 0): World {
  if (grid.kind !== "plane") return naiveBoundedStep(world, rule, grid);
  const [before, after] = [generation, generation + 1].map((g) => backgroundAt(rule, g));
  const neighbourhoods = new Map<number, number>();
  for (const key of world) {
    const [liveX, liveY] = pointOf(key);
    for (let dy = -1; dy <= 1; dy++) {
      for (let dx = -1; dx <= 1; dx++) {
        const seer = keyOf(liveX - dx, liveY - dy);
        neighbourhoods.set(seer, (neighbourhoods.get(seer) ?? 0) | neighbourBit(dx, dy));
      }
    }
  }
  const next: World = new Set();
  for (const [key, index] of neighbourhoods) {
    if (rule.table[before ? 511 - index : index] !== after) next.add(key);
  }
  return next;
}
