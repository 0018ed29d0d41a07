// Each measure as plainly as its definition, on the sets of test/support/naive.ts.
import fc from "fast-check";
import { boundsOf } from "../../src/core/cells.js";
import type { BoundedGrid, Grid } from "../../src/core/grid.js";
import { cellAt } from "../../src/core/seams.js";
import { boundedGrids } from "./grids.js";
import { cellsIn, keyOf, pointOf, type World } from "./naive.js";

/** Every surface, with these sides. */
export const gridsOf = (sides: number[]) => boundedGrids(fc.constantFrom(...sides));

const countMissing = (cells: World, from: World) =>
  [...cells].filter((key) => !from.has(key)).length;

const countDifferences = (a: World, b: World) => countMissing(a, b) + countMissing(b, a);

export function flipped(world: World, x: number, y: number): World {
  const copy = new Set(world);
  if (!copy.delete(keyOf(x, y))) copy.add(keyOf(x, y));
  return copy;
}

function keyOn(grid: Grid, x: number, y: number) {
  const cell = grid.kind === "plane" ? [x, y] : cellAt(grid, x, y);
  return cell ? keyOf(cell[0], cell[1]) : -1;
}

function clusterSizes(world: World, grid: Grid) {
  const left = new Set(world);
  const sizes: number[] = [];
  for (const first of left) {
    left.delete(first);
    const cluster = [first];
    for (const key of cluster) {
      const [x, y] = pointOf(key);
      for (let i = 0; i < 9; i++) {
        const neighbour = keyOn(grid, x + (i % 3) - 1, y + Math.floor(i / 3) - 1);
        if (left.delete(neighbour)) cluster.push(neighbour);
      }
    }
    sizes.push(cluster.length);
  }
  return sizes;
}

function entropy(world: World, grid: BoundedGrid) {
  const spare = grid.kind === "torus" ? 0 : 1;
  const blocks: string[] = [];
  for (let y = 0; y < grid.height - spare; y++) {
    for (let x = 0; x < grid.width - spare; x++) {
      blocks.push(
        [0, 1, 2, 3].map((i) => +world.has(keyOn(grid, x + (i & 1), y + (i >> 1)))).join(),
      );
    }
  }
  const shares = [...new Set(blocks)].map(
    (kind) => blocks.filter((block) => block === kind).length / blocks.length,
  );
  return blocks.length === 0 ? null : shares.reduce((sum, p) => sum - p * Math.log2(p), 0);
}

export function naiveMeasures(grid: Grid, now: World, before: World | undefined, twin: World) {
  const isPlane = grid.kind === "plane";
  const { width, height } = boundsOf(cellsIn(now));
  const sizes = clusterSizes(now, grid);
  return {
    population: now.size,
    density: isPlane ? null : now.size / (grid.width * grid.height),
    births: before ? countMissing(now, before) : null,
    deaths: before ? countMissing(before, now) : null,
    activity: before ? countDifferences(now, before) : null,
    width: isPlane ? width : null,
    height: isPlane ? height : null,
    clusters: sizes.length,
    largest_cluster: Math.max(0, ...sizes),
    entropy: isPlane ? null : entropy(now, grid),
    damage: countDifferences(now, twin),
  };
}
