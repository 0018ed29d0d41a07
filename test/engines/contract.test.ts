// What engine.ts and its refinements promise, held against the naive stepper. A new engine adds a
// line to one of the lists below.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  boundsOf,
  cellsOf,
  forEachCell,
  forEachStretch,
  NO_CELLS,
  wordsPerRow,
} from "../../src/core/cells.js";
import { PLANE } from "../../src/core/grid.js";
import { hasB0, LIFE, ruleOf } from "../../src/core/rule.js";
import { treeOfStretches } from "../../src/core/tree/convert.js";
import {
  createBoundedEngine,
  createEngine,
  createFarEngine,
  createTinyEngine,
} from "../../src/engines/create-engine.js";
import { HashPlane } from "../../src/engines/hashlife/hash-plane.js";
import { anyRules, planeRules, randomCells } from "../support/arbitraries.js";
import { boundedGrids } from "../support/grids.js";
import { largerThanLifeRules } from "../support/larger-than-life.js";
import { keyOf } from "../support/naive.js";
import {
  naiveGenerationsStep,
  randomStates,
  spelling,
  statefulWorldOf,
} from "../support/naive-generations.js";
import { ruleTables } from "../support/rule-tables.js";
import { SCALE } from "../support/scale.js";

// .ci/run runs this file again with LIFELAB_KERNELS=native, where each case waits for the compiler.

const stateCounts = fc.oneof(
  fc.integer({ min: 3, max: 10 }),
  fc.constantFrom(17, 18, 129, 130, 256),
);
const withMoreStates = (rules) =>
  fc
    .tuple(rules, stateCounts)
    .map(([{ name, table }, states]) => ruleOf(`${name}/${states}`, table, states));

const side = (max: number) => fc.integer({ min: 1, max });
const corner = fc.integer({ min: -60, max: 60 });
const onPlane = (most: number) =>
  fc
    .record({ left: corner, top: corner, width: side(most), height: side(most) })
    .map((frame) => ({ grid: PLANE, frame }));
const onGrids = boundedGrids(
  fc.oneof(side(140), fc.constantFrom(1, 2, 3, 31, 32, 33, 63, 64, 65, 95, 96, 97, 127, 128, 129)),
  fc.oneof(side(10), fc.integer({ min: 11, max: 40 })),
).map((grid) => ({ grid, frame: { left: 0, top: 0, width: grid.width, height: grid.height } }));

/** Left to itself, a grid sleeps only when it is too large for the naive stepper. */
function createSleepingEngine({ rule, grid }) {
  const engine = createBoundedEngine(rule, grid);
  const load = engine.load.bind(engine);
  engine.load = (start) => {
    load(start);
    engine.moveTo(engine.sleepingStepper());
  };
  return engine;
}

/** Left to itself, the far engine keeps a short run on tiles. */
function createHashLifeEngine(setting) {
  const engine = createFarEngine(setting);
  engine.isWorthLeavingTiles = () => true;
  engine.returnToTiles = () => false;
  const advance = engine.advance.bind(engine);
  engine.advance = (generations) => {
    advance(generations);
    expect(engine.holder).toBeInstanceOf(HashPlane);
  };
  return engine;
}

const PLANE_ENGINES = [
  { name: "the plane", create: createEngine, rules: planeRules, places: onPlane(30), runs: 30 },
  // In most rules nothing settles, so that no tile would fall asleep and wake again.
  {
    name: "the plane in Life",
    create: createEngine,
    rules: fc.constant(LIFE),
    places: onPlane(30),
    runs: 8,
    pace: 20,
  },
  {
    name: "the plane in Generations",
    create: createEngine,
    rules: withMoreStates(planeRules),
    places: onPlane(20),
    runs: 12,
  },
  {
    name: "the plane in Larger than Life",
    create: createEngine,
    rules: largerThanLifeRules(2).filter((rule) => !hasB0(rule)),
    places: onPlane(12),
    runs: 20,
    generations: 12,
  },
  {
    name: "the plane in rule tables",
    create: createEngine,
    rules: ruleTables(false),
    places: onPlane(12),
    runs: 12,
    generations: 12,
  },
];
const BOUNDED_ENGINES = [
  { name: "a dense grid", create: createEngine, rules: anyRules, places: onGrids, runs: 80 },
  {
    name: "a sleeping grid",
    create: createSleepingEngine,
    rules: anyRules,
    places: onGrids,
    runs: 20,
  },
  {
    name: "a grid in Generations",
    create: createEngine,
    rules: withMoreStates(anyRules),
    places: onGrids,
    runs: 15,
  },
  {
    name: "a grid in Larger than Life",
    create: createEngine,
    rules: largerThanLifeRules(3),
    places: onGrids,
    runs: 30,
  },
  {
    name: "a grid in rule tables",
    create: createEngine,
    rules: ruleTables(true),
    places: onGrids,
    runs: 15,
  },
];
const FAR_ENGINES = [
  {
    name: "the far engine",
    create: createFarEngine,
    rules: planeRules,
    places: onPlane(30),
    runs: 5,
  },
  {
    name: "HashLife",
    create: createHashLifeEngine,
    rules: planeRules,
    places: onPlane(30),
    runs: 10,
  },
];

const spelled = (cells) => spelling(statefulWorldOf(cellsOf(cells)));

/** Checks a property on engines that are loaded with random cells. `at` gives any generation of them. */
function check({ create, rules, places }, runs: number, property) {
  fc.assert(
    fc.property(rules, places, fc.integer(), (rule, { grid, frame }, seed) => {
      const start =
        rule.states > 2 ? randomStates(seed, frame, rule.states) : randomCells(seed, frame);
      const worlds = [statefulWorldOf(start)];
      const at = (generation: number) => {
        while (worlds.length <= generation)
          worlds.push(naiveGenerationsStep(worlds.at(-1), rule, grid));
        return worlds[generation];
      };
      const loaded = () => {
        const engine = create({ rule, grid });
        engine.load(start);
        return engine;
      };
      property({ engine: loaded(), loaded, at, start, frame, seed });
    }),
    { numRuns: Math.ceil(runs * SCALE) },
  );
}

function expectCells(engine, world) {
  expect([engine.population, spelled(engine.cells())]).toEqual([world.size, spelling(world)]);
}

describe.each([...PLANE_ENGINES, ...BOUNDED_ENGINES, ...FAR_ENGINES])("$name", (kind) => {
  test("evolves as the naive stepper does", () => {
    check(kind, kind.runs, ({ engine, at }) => {
      let generation = 0;
      expectCells(engine, at(0));
      for (const steps of kind.places === onGrids ? [1, 1, 2] : [1, 1, 4, 3]) {
        engine.advance(steps * (kind.pace ?? 1));
        generation += steps * (kind.pace ?? 1);
        expect(engine.generation).toBe(generation);
        expectCells(engine, at(generation));
      }
    });
  });

  test("loads a bitmap or a tree as it does a list, whatever it held before", () => {
    check(kind, 3, ({ engine, frame, seed }) => {
      const list = randomCells(seed, frame);
      const stride = wordsPerRow(frame.width);
      const words = new Int32Array(stride * frame.height);
      forEachCell(list, (x, y) => {
        words[(y - frame.top) * stride + ((x - frame.left) >> 5)] |= 1 << (x - frame.left);
      });
      // Around this centre, leaves overhang the edges of a bounded grid.
      const tree = treeOfStretches((visit) => forEachStretch(list, visit), { x: 5, y: 3 });
      const results = [list, { ...frame, words }, tree].map((start) => {
        engine.load(start);
        expect([engine.generation, spelled(engine)]).toEqual([0, spelled(list)]);
        engine.advance(3);
        return spelled(engine);
      });
      expect(new Set(results).size).toBe(1);
    });
  });

  test("gives the same answers by its shortcuts", () => {
    check(kind, 3, ({ engine, at }) => {
      engine.advance(2);
      const born = [...at(2).keys()].filter((key) => !at(1).has(key));
      expect(spelled(engine)).toBe(spelling(at(2)));
      if (engine.births) expect(engine.births()).toBe(born.length);
      if (engine.bounds) expect(engine.bounds()).toEqual(boundsOf(engine.cells()));
      if (engine.exactPopulation) expect(engine.exactPopulation()).toBe(BigInt(at(2).size));
      if (engine.tree) expect(spelled(engine.tree())).toBe(spelling(at(2)));
      if (engine.listOrTree) expect(spelled(engine.listOrTree())).toBe(spelling(at(2)));
    });
  });
});

describe.each([...PLANE_ENGINES, ...BOUNDED_ENGINES])("$name", (kind) => {
  test("goes on from a snapshot as it did the first time", () => {
    check(kind, 3, ({ engine, at }) => {
      const reused = engine.save();
      engine.advance(1);
      const snapshot = engine.save(reused);
      engine.advance(4);
      engine.restore(snapshot);
      expect([engine.generation, snapshot.population]).toEqual([1, at(1).size]);
      engine.advance(2);
      expectCells(engine, at(3));
    });
  });

  test("goes on from a snapshot that was saved before its first step", () => {
    check(kind, 3, ({ engine, at }) => {
      const snapshot = engine.save();
      engine.advance(1);
      engine.restore(snapshot);
      engine.advance(2);
      expectCells(engine, at(2));
    });
  });
});

describe.each(BOUNDED_ENGINES)("$name", (kind) => {
  test("strides no further than a watched population, and knows an earlier state", () => {
    check(kind, 5, ({ engine, at }) => {
      const first = engine.save();
      engine.watch(at(3).size, true);
      while (engine.generation < 3) {
        const from = engine.generation;
        const made = engine.stride(10);
        const populations = [...engine.stridePopulations.subarray(0, made)];
        expect(populations).toEqual(populations.map((_, i) => at(from + 1 + i).size));
      }
      expect(engine.generation).toBe(3);
      expect(engine.equals(first)).toBe(spelling(at(3)) === spelling(at(0)));
      expect(engine.equals(engine.save())).toBe(true);
    });
  });

  test("traces the cells that change", () => {
    check(kind, 3, ({ engine, at }) => {
      const visited = new Set();
      const forEachStretch = (visit) => engine.traceChanges(2, visit);
      forEachCell({ forEachStretch }, (x, y) => visited.add(keyOf(x, y)));
      const worlds = [0, 1, 2].map(at);
      const ever = worlds.flatMap((world) => [...world.keys()]);
      expect(visited).toEqual(
        new Set(ever.filter((key) => worlds.some((world) => !world.has(key)))),
      );
    });
  });
});

describe.each(PLANE_ENGINES)("$name", (kind) => {
  test("strides as it steps, and stops at a watched population", () => {
    check(kind, 8, ({ engine, loaded, seed }) => {
      const stepper = loaded();
      const [byStrides, bySteps] = [engine, stepper].map((plane) => {
        const made = [];
        plane.onNewTile = (bounds, generation) => made.push({ ...bounds, generation });
        return made;
      });
      const [length, watched] = [1 + (Math.abs(seed) % 120), Math.abs(seed) % 81];
      while (engine.generation < (kind.generations ?? 150) && !engine.isAsleep) {
        const last = engine.generation + length;
        const count = engine.stride(last, watched);
        expect(engine.generation).toBeLessThanOrEqual(last);
        for (const population of engine.stridePopulations.subarray(0, count)) {
          stepper.step();
          expect(population).toBe(stepper.population);
          expect(population).not.toBe(watched);
        }
        stepper.step();
        while (!engine.isEditable) for (const plane of [engine, stepper]) plane.step();
        expect([engine.generation, engine.tileUpdates]).toEqual([
          stepper.generation,
          stepper.tileUpdates,
        ]);
      }
      expect(byStrides).toEqual(bySteps);
      expect(spelled(engine)).toBe(spelled(stepper));
    });
  });

  test("makes a tile before any cell lives in it", () => {
    check(kind, 3, ({ engine, start }) => {
      const tiles = [];
      engine.onNewTile = (bounds) => tiles.push(bounds);
      engine.load(start);
      for (; engine.generation < (kind.generations ?? 30); engine.step()) {
        const outside = [];
        forEachCell(engine, (x, y) => {
          const holds = ({ left, top, width, height }) =>
            x >= left && x < left + width && y >= top && y < top + height;
          if (!tiles.some(holds)) outside.push([x, y]);
        });
        expect(outside).toEqual([]);
      }
    });
  });

  test("looks cells up, compares, copies and flips them", () => {
    check(kind, 4, ({ engine, loaded, at, start }) => {
      const other = loaded();
      other.advance(3);
      const missing = [...at(0)].filter(([key, state]) => at(3).get(key) !== state).length;
      expect(engine.countMissingFrom(other)).toBe(missing);
      expect([engine.hasAll(start, 0, 0), other.hasAll(start, 0, 0)]).toEqual([
        true,
        missing === 0,
      ]);
      forEachCell(start, (x, y) => expect(other.has(x, y)).toBe(at(3).has(keyOf(x, y))));
      if (engine.population > 0) expect(boundsOf(start)).toMatchObject(engine.corner());

      engine.copy(other);
      expect([engine.generation, engine.isEditable]).toEqual([3, true]);
      engine.toggle(other.cells(), 0, 0);
      expectCells(engine, statefulWorldOf(NO_CELLS));
      engine.toggle(start, 0, 0);
      engine.advance(2);
      expectCells(engine, at(2));
    });
  });
});

test("the tiny engine runs to a repeated state as the naive stepper does", () => {
  const grids = boundedGrids(side(5), side(5));
  fc.assert(
    fc.property(anyRules, grids, fc.integer(), (rule, grid, seed) => {
      const [engine, start] = [createTinyEngine(rule, grid), randomCells(seed, grid)];
      const last = engine.runToRepeat(start);
      const seen = [];
      for (let world = statefulWorldOf(start); seen.length <= last; ) {
        expect(engine.populations[seen.length]).toBe(world.size);
        seen.push(spelling(world));
        world = naiveGenerationsStep(world, rule, grid);
      }
      const firstTimes = (states) => [...states].map((state) => states.indexOf(state));
      expect(firstTimes(engine.states.subarray(0, last + 1))).toEqual(firstTimes(seen));
      if (last > 0) expect(seen.indexOf(seen[last])).toBeLessThan(last);
    }),
    { numRuns: Math.ceil(15 * SCALE) },
  );
});
