import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { analyzerFor } from "../../src/analysis/analyzer-for.js";
import { MEASURES } from "../../src/analysis/observation/measures/index.js";
import { Observer, observerFor } from "../../src/analysis/observation/observer.js";
import { cellsOf } from "../../src/core/cells.js";
import { PLANE } from "../../src/core/grid.js";
import { parseGrid } from "../../src/core/notation/parse-grid.js";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { LIFE } from "../../src/core/rule.js";
import { makeSoup, STANDARD_SOUP } from "../../src/core/soup.js";
import { roundFraction } from "../../src/core/support/rounding.js";
import { DEFAULT_LIMITS } from "../../src/core/verdict.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { readPlaced } from "../../src/formats/sources/placed.js";
import { anyRules, planeRules, randomCells } from "../support/arbitraries.js";
import { arrange, GOSPER_GUN } from "../support/life.js";
import { keyOf, naiveStep, worldOf } from "../support/naive.js";
import { naiveRandomStep } from "../support/naive-choices.js";
import {
  naiveGenerationsStep,
  randomStates,
  statefulWorldOf,
} from "../support/naive-generations.js";
import { flipped, gridsOf, naiveMeasures } from "../support/observing.js";

const named = (row) => Object.fromEntries(MEASURES.map(({ name }, i) => [name, row[i]]));

function observe(observer: Observer, run, generations: number[]) {
  observer.begin(run);
  return generations.map((generation) => named(observer.at(generation)));
}

function history(first, { rule, grid }, last: number) {
  const worlds = [first];
  while (worlds.length <= last) worlds.push(naiveStep(worlds.at(-1), rule, grid));
  return worlds;
}

function expectNaive(
  setting,
  run,
  middle: [number, number],
  generations: number[],
  evolve = history,
) {
  const start = worldOf(cellsOf(run.start));
  const worlds = evolve(start, setting, generations.at(-1));
  const twins = evolve(flipped(start, ...middle), setting, generations.at(-1));
  const expected = generations.map((g) => {
    const values = naiveMeasures(setting.grid, worlds[g], worlds[g - 1], twins[g]);
    return { ...values, entropy: values.entropy && expect.closeTo(values.entropy, 12) };
  });
  // An earlier run, in another rule, must leave no trace.
  const earlier = observerFor({ ...setting, rule: LIFE }, MEASURES);
  observe(earlier, { start: { xy: Int32Array.of(0, 0) }, id: "other" }, [0, 1, 2]);
  expect(observe(observerFor(setting, MEASURES), run, generations)).toEqual(expected);
}

const someGenerations = fc.subarray([0, 1, 2, 3, 4, 7, 8, 13], { minLength: 1 });
const densities = fc.constantFrom(0, 0.1, 0.35, 0.6, 1);

test("the R-pentomino has the measures that a plain simulator gave", async () => {
  const rows = parse(readFileSync("test/fixtures/measures.csv"), { columns: true });
  expect(rows).toHaveLength(24);
  for (const { pattern, grid, generation, ...expected } of rows) {
    const [placed] = await readPlaced([pattern], { rule: null, grid: parseGrid(grid) }, 0);
    const observer = new Observer(placed, MEASURES);
    observer.begin({ start: placed.cells, frame: placed.frame });
    const fields = observer.at(+generation).map((v) => (v === null ? "" : `${roundFraction(v)}`));
    expect(named(fields), `${grid} at ${generation}`).toEqual(expected);
  }
});

test("on a bounded grid every measure is the naive one", () => {
  const grids = gridsOf([1, 2, 3, 5, 17, 31, 32, 33, 34, 65]);
  fc.assert(
    fc.property(
      anyRules,
      grids,
      fc.integer(),
      densities,
      someGenerations,
      (rule, grid, seed, density, at) => {
        const run = { start: randomCells(seed, grid, density) };
        expectNaive({ rule, grid }, run, [grid.width >> 1, grid.height >> 1], at);
      },
    ),
    { numRuns: 25 },
  );
});

test("on the plane every measure is the naive one", () => {
  const [place, side] = [fc.integer({ min: -70, max: 70 }), fc.integer({ min: 1, max: 40 })];
  const frames = fc.record({ left: place, top: place, width: side, height: side });
  fc.assert(
    fc.property(
      planeRules,
      frames,
      fc.integer(),
      densities,
      someGenerations,
      (rule, frame, seed, density, at) => {
        const run = { start: randomCells(seed, frame, density), frame };
        const middle = [frame.left + (frame.width >> 1), frame.top + (frame.height >> 1)];
        expectNaive({ rule, grid: PLANE }, run, middle, at);
      },
    ),
    { numRuns: 15 },
  );
});

test("under random updates the twin makes the run's own choices", () => {
  const chances = fc.record({
    synchrony: fc.constantFrom(0.5, 0.9),
    noise: fc.constantFrom(0, 0.02),
  });
  const evolve = (first, setting, last: number) => {
    const worlds = [first];
    for (let g = 0; g < last; g++) worlds.push(naiveRandomStep(worlds[g], setting, "id", g));
    return worlds;
  };
  fc.assert(
    fc.property(gridsOf([5, 12, 33]), chances, fc.integer(), (grid, chances, seed) => {
      const run = { start: randomCells(seed, grid), id: "id" };
      const middle = [grid.width >> 1, grid.height >> 1];
      expectNaive({ rule: LIFE, grid, chances }, run, middle, [0, 1, 2, 6], evolve);
    }),
    { numRuns: 8 },
  );
});

test("in a Generations rule any state but 0 is live, and damage compares states", () => {
  const rules = fc.constantFrom("345/2/4", "/2/3", "23/34/9").map((name) => parseRule(name).rule);
  fc.assert(
    fc.property(
      rules,
      fc.oneof(fc.constant(PLANE), gridsOf([7, 34])),
      fc.integer(),
      (rule, grid, seed) => {
        const frame = { left: 0, top: 0, width: grid.width ?? 9, height: grid.height ?? 9 };
        const start = randomStates(seed, frame, rule.states);
        const middle = keyOf(frame.width >> 1, frame.height >> 1);
        let [before, world, twin] = [undefined, statefulWorldOf(start), statefulWorldOf(start)];
        if (!twin.delete(middle)) twin.set(middle, 1);
        for (const row of observe(
          new Observer({ rule, grid }, MEASURES),
          { start, frame },
          [0, 1, 2, 3],
        )) {
          const live = new Set(world.keys());
          const { entropy, ...expected } = naiveMeasures(grid, live, before, live);
          const either = [...new Set([...live, ...twin.keys()])];
          const damage = either.filter((key) => world.get(key) !== twin.get(key)).length;
          expect(row).toMatchObject({ ...expected, damage });
          [world, twin] = [world, twin].map((cells) => naiveGenerationsStep(cells, rule, grid));
          before = live;
        }
      },
    ),
    { numRuns: 10 },
  );
});

test("far generations are measured exactly", async () => {
  const [pentomino] = await readPlaced(["r-pentomino"], { rule: null, grid: null }, 0);
  const run = { start: pentomino.cells, frame: pentomino.frame };
  const [near, far] = observe(new Observer(pentomino, MEASURES), run, [2000, 1e15]);
  // Gliders leave on every side, at a quarter of a cell in a generation.
  const gain = (1e15 - 2000) / 2;
  expect(far).toEqual({ ...near, width: near.width + gain, height: near.height + gain });

  // Under Fredkin's rule each 1 in the generation's binary digits, if they lie apart, makes 8 copies.
  const fredkin = { rule: parseRule("B1357/S1357").rule, grid: PLANE };
  const cell = { start: { xy: Int32Array.of(0, 0) }, populationLimit: 1000 };
  const [row] = observe(new Observer(fredkin, MEASURES), cell, [0x5555555555]);
  expect(row).toMatchObject({ population: 8n ** 20n, width: 2 * 0x5555555555 + 1, births: null });
});

test("a settled run and its twin leap to any generation", () => {
  const grid = parseGrid("torus:24x24");
  const setting = { rule: LIFE, grid };
  const start = randomCells(3, grid);
  const { verdict } = analyzerFor(setting).run(start, DEFAULT_LIMITS, { census: false });
  // 2,880 generations are a whole number of every period that ash has here.
  const [late] = observe(new Observer(setting, MEASURES), { start, verdict }, [2880e9 + 1]);
  expect([late]).toEqual(observe(new Observer(setting, MEASURES), { start }, [28_801]));
});

test("knowing the verdict changes no value", () => {
  const grids = fc.oneof(gridsOf([3, 5, 8, 12]), fc.constant(PLANE));
  const generations = fc.subarray([...Array(400).keys()], { minLength: 1, maxLength: 200 });
  fc.assert(
    fc.property(grids, fc.integer(), generations, (grid, seed, at) => {
      const setting = { rule: LIFE, grid };
      const start = randomCells(seed, grid === PLANE ? { width: 5, height: 5 } : grid);
      const { verdict } = analyzerFor(setting).run(start, DEFAULT_LIMITS, { census: false });
      const observer = new Observer(setting, seed % 2 ? MEASURES : MEASURES.slice(0, -1));
      expect(observe(observer, { start, verdict }, at)).toEqual(observe(observer, { start }, at));
    }),
    { numRuns: 25 },
  );
});

test("where observing gives a result, it is the analyzer's", () => {
  const chances = fc.constantFrom(
    undefined,
    { synchrony: 0.9, noise: 0 },
    { synchrony: 1, noise: 0.01 },
  );
  const rules = fc.constantFrom("B3/S23", "B34/S34", "B01/S2").map((name) => parseRule(name).rule);
  const given = [];
  fc.assert(
    fc.property(rules, chances, fc.integer(), (rule, chances, seed) => {
      const setting = { rule, grid: parseGrid("torus:7x6"), chances };
      const run = { start: randomCells(seed, setting.grid), id: "id" };
      const decide = (maxGenerations: number) =>
        analyzerFor(setting).run(run.start, { maxGenerations }, { census: false, id: "id" });
      const { lifespan = 20, period = 0 } = decide(300).verdict;
      for (const limit of [0, 5, lifespan, lifespan + period, Math.max(0, lifespan + period - 1)]) {
        const observer = observerFor(setting, MEASURES);
        const check = observer.beginUndecided(run, limit);
        for (const generation of [3, 4, 50]) observer.at(generation);
        const result = check.unsettledResult();
        if (result) expect(result).toEqual(decide(limit));
        given.push(result !== null);
      }
    }),
    { numRuns: 30 },
  );
  expect(new Set(given).size).toBe(2);
});

test("ships that escaped long ago still count", () => {
  const start = makeSoup("ships_1", STANDARD_SOUP, PLANE);
  const setting = { rule: LIFE, grid: PLANE };
  expectNaive(setting, { start }, [8, 8], [0, 500, 1023, 1024, 1025, 2500]);
  expect(observe(new Observer(setting, MEASURES), { start }, [2500])[0].width).toBeGreaterThan(500);
});

const filledIn = (rows) => rows.map((row) => Object.keys(row).filter((name) => row[name] !== null));
const AT_ANY_SIZE = ["population", "width", "height"];

test("past the population limit a gun has few measures, at any generation", () => {
  const observer = new Observer({ rule: LIFE, grid: PLANE }, MEASURES);
  const run = { start: arrange([GOSPER_GUN]), populationLimit: 100 };
  const rows = observe(observer, run, [30, 600, 3e10]);
  expect(filledIn(rows)[0]).toHaveLength(9);
  expect(filledIn(rows).slice(1)).toEqual([AT_ANY_SIZE, AT_ANY_SIZE]);
  expect(rows[2].population).toBe(36 + 5e9);
});

test("where an explosion is given up depends neither on what is observed nor on earlier runs", () => {
  const setting = { rule: parseRule("B2/S").rule, grid: PLANE };
  const run = { start: makeSoup("explodes", STANDARD_SOUP, PLANE), populationLimit: 1000 };
  const observer = new Observer(setting, MEASURES.slice(0, 3));
  const isObserved = (at) =>
    observe(observer, run, at).map(({ population }) => population !== null);
  expect(isObserved([512, 513, 1e12])).toEqual([true, false, false]);
  expect(isObserved([1, 63, 100, 511, 512, 513]).slice(-2)).toEqual([true, false]);
  expect(isObserved([1e12])).toEqual([false]);
});

test("a Generations rule is observed until the first check that finds too many cells", () => {
  const setting = { rule: parseRule("/2/3").rule, grid: PLANE };
  const run = { start: makeSoup("explodes", STANDARD_SOUP, PLANE), populationLimit: 200 };
  const engine = createEngine(setting);
  engine.load(run.start);
  while (engine.population <= 200 && engine.generation < 512) engine.advance(64);
  const { generation } = engine;
  const rows = observe(new Observer(setting, MEASURES), run, [generation, generation + 1]);
  expect(filledIn(rows)).toEqual([AT_ANY_SIZE, []]);
});
