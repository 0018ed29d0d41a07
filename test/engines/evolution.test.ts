import fc from "fast-check";
import { expect, test } from "vitest";
import { wordsPerRow } from "../../src/core/cells.js";
import { PLANE } from "../../src/core/grid.js";
import { LIFE } from "../../src/core/rule.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { anyRules, planeRules, randomCells } from "../support/arbitraries.js";
import { boundedGrids } from "../support/grids.js";
import { fingerprint, naiveStep, worldOf } from "../support/naive.js";

function expectNaiveEvolution(rule, grid, cells, generations: number) {
  const engine = createEngine({ rule, grid });
  engine.load(cells);
  let world = worldOf(cells);
  for (let generation = 0; generation <= generations; generation++) {
    expect(engine.population).toBe(world.size);
    expect(fingerprint(worldOf(engine.cells()))).toBe(fingerprint(world));
    engine.advance(1);
    world = naiveStep(world, rule, grid);
  }
}

test("a bounded grid of any size evolves as the naive engine does", () => {
  const grids = boundedGrids(
    fc.oneof(
      fc.integer({ min: 1, max: 140 }),
      fc.constantFrom(1, 2, 3, 31, 32, 33, 63, 64, 65, 95, 96, 97, 127, 128, 129),
    ),
    fc.oneof(fc.integer({ min: 1, max: 10 }), fc.integer({ min: 11, max: 40 })),
  );
  fc.assert(
    fc.property(anyRules, grids, fc.integer(), (rule, grid, seed) =>
      expectNaiveEvolution(rule, grid, randomCells(seed, grid), 4),
    ),
    { numRuns: 120 },
  );
});

const places = fc.record({
  left: fc.integer({ min: -60, max: 60 }),
  top: fc.integer({ min: -60, max: 60 }),
  width: fc.integer({ min: 1, max: 40 }),
  height: fc.integer({ min: 1, max: 40 }),
});

test("the plane evolves as the naive engine does, across the borders of tiles", () => {
  fc.assert(
    fc.property(planeRules, places, fc.integer(), (rule, place, seed) =>
      expectNaiveEvolution(rule, PLANE, randomCells(seed, place), 9),
    ),
    { numRuns: 50 },
  );
});

test("tiles that fall asleep and wake again lose nothing", () => {
  fc.assert(
    fc.property(places, fc.integer(), (place, seed) =>
      expectNaiveEvolution(LIFE, PLANE, randomCells(seed, place), 200),
    ),
    { numRuns: 10 },
  );
});

test("a bitmap loads as its cells do", () => {
  const plane = createEngine({ rule: LIFE, grid: PLANE });
  fc.assert(
    fc.property(places, fc.integer(), (place, seed) => {
      const cells = randomCells(seed, place);
      const words = new Int32Array(wordsPerRow(place.width) * place.height);
      for (let i = 0; i < cells.xy.length; i += 2) {
        const [x, y] = [cells.xy[i] - place.left, cells.xy[i + 1] - place.top];
        words[y * wordsPerRow(place.width) + (x >> 5)] |= 1 << x;
      }
      plane.load({ ...place, words });
      plane.advance(1);
      expect(worldOf(plane.cells())).toEqual(naiveStep(worldOf(cells), LIFE, PLANE));
    }),
    { numRuns: 30 },
  );
});
