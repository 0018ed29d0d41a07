import fc from "fast-check";
import { expect, test } from "vitest";
import { BoundedAnalyzer } from "../../src/analysis/bounded/bounded-analyzer.js";
import { forEachStretch } from "../../src/core/cells.js";
import { gridOf } from "../../src/core/grid.js";
import { countBits, LIFE } from "../../src/core/rule.js";
import { DEFAULT_LIMITS } from "../../src/core/verdict.js";
import { SleepingStepper } from "../../src/engines/bounded/sleeping/stepper.js";
import { createBoundedEngine } from "../../src/engines/create-engine.js";
import { anyRules, randomCells } from "../support/arbitraries.js";
import { boundedGrids, JOININGS } from "../support/grids.js";
import { arrange, BLOCK, GLIDER, ruleOf } from "../support/life.js";
import { SCALE } from "../support/scale.js";

/** The reference here: the engine never sleeps while its bits are being read. */
function sleepless(rule, grid) {
  const engine = createBoundedEngine(rule, grid);
  const stride = engine.stride.bind(engine);
  engine.stride = (most) => engine.liveBits() && stride(most);
  return engine;
}

function stretchesOf(walk) {
  const all: number[] = [];
  walk((x, y, bits) => all.push(x, y, bits));
  return all.join();
}

test("sleeping tiles step as the dense kernel does, in any rule and on any surface", () => {
  const sides = fc.oneof(fc.integer({ min: 1, max: 130 }), fc.constantFrom(31, 32, 33, 64, 65));
  const rules = fc.oneof(anyRules, fc.constantFrom(LIFE, ruleOf("B36/S125")));
  fc.assert(
    fc.property(rules, boundedGrids(sides), fc.integer(), (rule, grid, seed) => {
      const cells = randomCells(seed, grid, 0.15);
      const [dense, tiles] = [sleepless(rule, grid), new SleepingStepper(grid)];
      dense.load(cells);
      forEachStretch(cells, (x, y, bits) => tiles.add(tiles.words, x, y, bits));
      tiles.fillGhosts(tiles.words);
      tiles.noteEdit();
      for (const most of [1, 1, 1, 64, 63, 64, 64]) {
        expect([tiles.stride(rule, most, 0), dense.stride(most)]).toEqual([most, most]);
        expect(tiles.populations.join()).toBe(dense.stridePopulations.join());
      }
      expect(stretchesOf((visit) => tiles.forEachStretch(visit, tiles.words))).toBe(
        stretchesOf((visit) => dense.forEachStretch(visit)),
      );
    }),
    { numRuns: 30 * SCALE },
  );
});

test.each(Object.entries(JOININGS))("sleeping changes no result on a %s", (_, join) => {
  const grid = join(213, 203, "+37");
  const [engine, reference] = [createBoundedEngine(LIFE, grid), sleepless(LIFE, grid)];
  const [ours, theirs] = [engine, reference].map((each) => new BoundedAnalyzer(each));
  const starts = Array.from({ length: 2 * SCALE }, (_, seed) => randomCells(seed, grid, 0.1));
  for (const start of [...starts, arrange([GLIDER, 9, 20], [BLOCK, 150, 3])]) {
    const run = (analyzer) => {
      const { populations, cycles, ...rest } = analyzer.run(start, DEFAULT_LIMITS, {
        census: false,
      });
      return { ...rest, series: [populations, ...cycles].join(";") };
    };
    expect(run(ours)).toEqual(run(theirs));
  }
  expect([engine.sleeps, reference.sleeps]).toEqual([true, false]);
});

test("tiles step by each new rule, whatever the last one left in them", () => {
  const grid = gridOf("torus", 609, 67);
  const start = randomCells(3, { left: 579, width: 30, height: 30 });
  const engine = createBoundedEngine(LIFE, grid);
  for (const rule of ["B3/S23", "B0123478/S01234678", "B36/S23", "B2-a/S12"].map(ruleOf)) {
    const reference = sleepless(rule, grid);
    engine.rule = rule;
    for (const each of [engine, reference]) {
      each.load(start);
      each.advance(301);
    }
    expect(engine.sleeps).toBe(true);
    expect(engine.cells().xy.join()).toBe(reference.cells().xy.join());
  }
});

test("a grid sleeps while it is quiet, and wakes for good when it is not", () => {
  const grid = gridOf("torus", 300);
  const rule = ruleOf("B34/S34");
  const [engine, reference] = [createBoundedEngine(rule, grid), sleepless(rule, grid)];
  for (const each of [engine, reference]) each.load(randomCells(1, { width: 40, height: 40 }));
  const sleeps = [200, 3000].map((generations) => {
    for (const each of [engine, reference]) each.advance(generations);
    return engine.sleeps;
  });
  expect(sleeps).toEqual([true, false]);
  expect(engine.cells().xy.join()).toBe(reference.cells().xy.join());
});

test("births, bits and snapshots do not depend on who is sleeping", () => {
  const grid = gridOf("klein", 250, 210);
  const [engine, reference] = [createBoundedEngine(LIFE, grid), sleepless(LIFE, grid)];
  for (const each of [engine, reference]) {
    each.load(randomCells(2, { width: 250, height: 30 }));
    each.advance(300);
  }
  const before = reference.liveBits().slice();
  for (const each of [engine, reference]) each.advance(1);
  const asleep = engine.save();
  expect(engine.sleeps).toBe(true);
  const born = reference.liveBits().map((word, i) => word & ~before[i]);
  const births = born.reduce((sum, word) => sum + countBits(word), 0);
  expect([engine.births(), reference.births()]).toEqual([births, births]);
  expect(engine.liveBits().join()).toBe(reference.liveBits().join());
  expect([engine.sleeps, engine.equals(asleep)]).toEqual([false, true]);
});

test.each([
  [70, 16_384],
  [16_384, 130],
])("on a torus of %ix%i, a tile wakes its neighbours in other groups of tiles", (width, height) => {
  const grid = gridOf("torus", width, height);
  // The first glider starts at the far end, so it crosses the seam there.
  const gliders = Array.from({ length: 40 }, (_, i) =>
    width > height
      ? [GLIDER, width - 9 - 401 * i, (7 * i) % 120]
      : [GLIDER, (7 * i) % 60, height - 9 - 401 * i],
  );
  for (const start of [arrange(...gliders), arrange(gliders[0])]) {
    const [engine, reference] = [createBoundedEngine(LIFE, grid), sleepless(LIFE, grid)];
    for (const each of [engine, reference]) {
      each.load(start);
      each.advance(900);
    }
    expect(engine.sleeps).toBe(true);
    expect(engine.cells().xy.join()).toBe(reference.cells().xy.join());
  }
});
