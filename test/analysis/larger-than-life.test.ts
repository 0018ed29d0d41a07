import { existsSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { placedOf } from "../../src/analysis/cells/shape.js";
import { TrialSeparator } from "../../src/analysis/census/separation/by-trial.js";
import { evaluate } from "../../src/analysis/evaluate.js";
import { gridOf, PLANE } from "../../src/core/grid.js";
import { flashes, reversalOf, runsOnPlane } from "../../src/core/rule-background.js";
import { generationsOf } from "../../src/core/verdict.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { planExperiment } from "../../src/experiment/load.js";
import { analyzePattern } from "../../src/index.js";
import { randomCells } from "../support/arbitraries.js";
import { call, scratch } from "../support/cli.js";
import { boundedGrids } from "../support/grids.js";
import { BUG, GOLLYS_FILES, largerThanLifeRules } from "../support/larger-than-life.js";
import { analyze, arrange, layOn, ruleOf } from "../support/life.js";
import { pointOf } from "../support/naive.js";
import {
  naiveBoundedGenerationsVerdict,
  naivePlaneGenerationsVerdict,
  randomStates,
  statefulWorldOf,
} from "../support/naive-generations.js";
import { SCALE } from "../support/scale.js";

const BLOCK = "6o$6o$6o$6o$6o$6o!";
const CODES = { bug: "xq6_gsvvvvvvsgz37foggof73", block: "xs36_vvvvvvz111111" };
const TRIANGULAR = "R1,C2,S4-6,B4,NL";

const verdictOf = (cells, rule, grid, maxGenerations) =>
  evaluate(cells, { rule, grid, limits: { maxGenerations, maxPopulation: 400 }, census: true })
    .verdict;

test("on a bounded grid the verdict is the naive one, at any limit", () => {
  const grids = boundedGrids(fc.integer({ min: 1, max: 7 }));
  fc.assert(
    fc.property(largerThanLifeRules(2), grids, fc.integer(), (rule, grid, seed) => {
      const cells = randomStates(seed, grid, rule.states);
      const truth = naiveBoundedGenerationsVerdict(statefulWorldOf(cells), rule, grid, 60);
      expect(verdictOf(cells, rule, grid, 60)).toEqual(truth);
      expect(verdictOf(cells, rule, grid, generationsOf(truth))).toEqual(truth);
    }),
    { numRuns: 20 * SCALE },
  );
});

test("on the plane the verdict is the naive one, at any limit", () => {
  const rules = ["R2,C0,M1,S6..10,B7..8,NM", "R2,C3,S4-9,B7-8", "R3,C2,S2,B3,N+", TRIANGULAR];
  const outcomes = new Set();
  const check = (rule, cells) => {
    const plane = createEngine({ rule, grid: PLANE });
    const worlds = [];
    for (plane.load(cells); plane.generation < 200 && plane.population <= 400; plane.advance(1))
      worlds.push(statefulWorldOf(plane.cells()));
    const truth = worlds.length === 200 ? naivePlaneGenerationsVerdict(worlds, rule) : null;
    if (!truth || truth.lifespan > 100) return;
    const verdict = verdictOf(cells, rule, PLANE, 200);
    outcomes.add(verdict.outcome);
    expect(verdict).toMatchObject(truth);
    expect(verdictOf(cells, rule, PLANE, generationsOf(verdict))).toEqual(verdict);
  };
  fc.assert(
    fc.property(fc.constantFrom(...rules.map(ruleOf)), fc.integer(), (rule, seed) =>
      check(rule, randomCells(seed, { left: seed & 1, width: 9, height: 9 }, 0.5)),
    ),
    { numRuns: 60 * SCALE },
  );
  check(ruleOf(TRIANGULAR), arrange(["3bo$2ob2o$2ob2o$3bo!", 1, 1], ["o!", -20]));
  expect([...outcomes].sort()).toEqual(["extinct", "moving", "oscillating", "still"]);
});

test("on a triangular lattice, cells behave the same one step to the side only if turned upside down", () => {
  const rule = ruleOf(TRIANGULAR);
  const plane = createEngine({ rule, grid: PLANE });
  let differences = 0;
  for (plane.load(arrange(["3bo$2ob2o$2ob2o$3bo!"])); plane.generation < 6; plane.advance(1)) {
    const { xy } = plane.cells();
    const [verdict, flipped, shifted] = [
      xy,
      xy.map((value, i) => (i & 1 ? -value : value + 1)),
      xy.map((value, i) => (i & 1 ? value : value + 1)),
    ].map((moved) => verdictOf({ xy: moved }, rule, PLANE, 200));
    expect(verdict).toMatchObject({ outcome: "moving", lifespan: 0 });
    expect(flipped).toEqual(verdict);
    if (shifted.lifespan !== 0) differences++;
  }
  expect(differences).toBeGreaterThan(0);
});

describe("in Bosco's rule", () => {
  const inBosco = (start, grid = "plane") => analyze(start, { rule: "bosco", grid });

  test("a bug moves", () => {
    expect(inBosco(arrange([BUG]))).toMatchObject({
      verdict: { outcome: "moving", lifespan: 0, period: 6, ships: 1, shift: { dx: 0, dy: -5 } },
      census: { [CODES.bug]: 1 },
    });
  });

  test("a bug has not settled if it will pass within twice the range of a block", () => {
    const lifespans = [12, 40].map(
      (left) => inBosco(arrange([BUG], [BLOCK, left, -3000])).verdict.lifespan,
    );
    expect(lifespans[0]).toBeGreaterThan(3500);
    expect(lifespans[1]).toBe(0);
  });

  test("objects that are near each other, but do not interact, are counted apart", () => {
    expect(inBosco(arrange([BLOCK], [BLOCK, 14], [BLOCK, 0, 14])).census).toEqual({
      [CODES.block]: 3,
    });
    expect(inBosco(arrange([BUG], [BUG, 19])).census).toEqual({ [CODES.bug]: 2 });
  });

  test.each(["torus:70x60", "klein:70x60*"])(
    "objects across the seams of %s are counted",
    (grid) => {
      const { census } = inBosco(layOn(grid, arrange([BLOCK, -3, -2], [BUG, 30, -4])), grid);
      expect(census).toEqual({ [CODES.block]: 1, [CODES.bug]: 1 });
    },
  );
});

describe("with B0 on the plane", () => {
  test("the cells are those that differ from the background of a large torus", () => {
    const rules = largerThanLifeRules(2)
      .filter(({ states }) => states === 2)
      .map(({ name }) => ruleOf(name.replace(/,B\d+/, ",B0")))
      .filter(runsOnPlane);
    const grid = gridOf("torus", 64, 64);
    fc.assert(
      fc.property(rules, fc.integer(), (rule, seed) => {
        const cells = randomCells(seed, { left: 28, top: 28, width: 8, height: 8 });
        const [plane, torus] = [PLANE, grid].map((grid) => createEngine({ rule, grid }));
        const keys = (engine) => new Set(statefulWorldOf(engine.cells()).keys());
        const all = keys({ cells: () => randomCells(0, { width: 64, height: 64 }, 1) });
        const inverse = (some) => new Set([...all].filter((key) => !some.has(key)));
        const differing = () => (torus.population > 2048 ? inverse(keys(torus)) : keys(torus));
        // Where the background stays alive, it is so from the start.
        const xy = Int32Array.from([...inverse(keys({ cells: () => cells }))].flatMap(pointOf));
        torus.load(flashes(rule) ? cells : { xy });
        plane.load(cells);
        for (const engine of [plane, torus]) engine.advance(3);
        expect(keys(plane)).toEqual(differing());
        if (!flashes(rule)) return;
        const reversed = createEngine({ rule: ruleOf(reversalOf(rule).name), grid: PLANE });
        reversed.load(plane.cells());
        for (const engine of [plane, reversed]) engine.advance(3);
        expect(keys(reversed)).toEqual(keys(plane));
      }),
      { numRuns: 15 * SCALE },
    );
  });

  test.each(["B013568/S01", "B026/S1", "B0123478/S01234678"])(
    "%s has its verdicts and traits when it is written with range 2",
    async (name) => {
      const [birth, survival] = name.split("/").map((half) => [...half.slice(1)]);
      const wide = `R2,C2,S${survival},B${birth},N@0399C0`;
      const sources = Array.from({ length: 12 * SCALE }, (_, i) => `soup:5x5/${i}`);
      for (const source of [...sources, "xq2_16", "xq4_1a", "xs4_33"]) {
        const [ours, theirs] = await Promise.all(
          [wide, name].map((rule) =>
            analyzePattern(source, { rule, maxGenerations: 200, maxPopulation: 200 }),
          ),
        );
        const columns = ["outcome", "lifespan", "period", "dx", "dy", "heat", "volatility", "mod"];
        for (const column of columns) expect(ours[column], source).toBe(theirs[column]);
      }
    },
  );
});

// Life has well-known cases, and the separation by trial works in any rule.
test.each([
  ["two blocks side by side", "2ob2o$2ob2o!", 1, [4, 4]],
  ["a table, which needs its block", "2o$2o2$4o$o2bo!", 1, [10]],
  ["the same beside another block", "2o$2o2$2o$2o2$4o$o2bo!", 1, [4, 10]],
  ["a beacon, whose halves touch in its other phase", "2o$o$3bo$2b2o!", 2, [6]],
  ["a traffic light", "2b3o2$o5bo$o5bo$o5bo2$2b3o!", 2, [3, 3, 3, 3]],
])("separating by trial: %s", (_, rle, period, sizes) => {
  const separator = new TrialSeparator({ rule: ruleOf("life"), grid: PLANE });
  const parts = separator.partsOf(placedOf(arrange([rle])), { period, dx: 0, dy: 0 });
  expect(parts.map(({ shape }) => shape.population).sort((a, b) => a - b)).toEqual(sizes);
});

test("a run with a long reach that explodes is stopped at once", () => {
  const { verdict } = analyze(arrange(["o!"]), { rule: "R200,C2,S1-160000,B1-160000" });
  expect(verdict).toEqual({ outcome: "unsettled", stoppedAt: 2, limit: "max_population" });
});

describe.skipIf(!existsSync(GOLLYS_FILES))(
  "Golly's files have their stated periods and speeds",
  () => {
    test.each([
      ["Butterfly.rle", { outcome: "moving", period: 31, velocity: "9c/31 orthogonal" }],
      ["Jitterbug.rle", { outcome: "moving", period: 40, velocity: "4c/40 orthogonal" }],
      ["SlowShip.rle", { outcome: "moving", period: 1846, velocity: "2c/1846 diagonal" }],
      ["R100-NN-bug.rle", { outcome: "moving", period: 10, dx: 0, dy: -85 }],
      ["Bosco.mcl", { outcome: "oscillating", period: 166 }],
      ["SoldierBugs.rle", { outcome: "oscillating", period: 46 }],
    ])("%s", async (name, stated) => {
      expect(await analyzePattern(join(GOLLYS_FILES, name))).toMatchObject(stated);
    });
  },
);

test("a rule without codes gets a verdict, and no census", async () => {
  const rule = "R3,C2,S2,B3,N+";
  expect(await analyzePattern("soup:a_1", { rule })).toMatchObject({
    outcome: "extinct",
    census: null,
  });
  await expect(analyzePattern("soup:a_1", { rule, census: true })).rejects.toThrow("has no census");
});

test.each([
  [{ rule: ["life", "waffle", "globe"], census: true }, "B74..252,NM has no census"],
  [{ rule: "globe", keep: [{ has: "xs4_33" }] }, "has no census"],
  [{ rule: "bosco", grid: "torus:64x64", noise: 0.1 }, "3x3 neighbourhood"],
  [{ rule: { min: "life", max: "bosco" } }, "cannot be the end of a range"],
  [{ rule: "bosco", observe: { at: [1e9], measures: ["population"] } }, "past the limit"],
  [{ rule: "R2,C3,S1,B0" }, "B0"],
])("%j is refused before any run", async (config, cause) => {
  await expect(planExperiment({ soup: {}, ...config })).rejects.toThrow(cause);
});

test("a rule in a YAML list is refused without quotes, and the message gives it with them", async () => {
  const cwd = scratch({ "a.yaml": "rule: [R5,C2,S33-57,B34-45, life]\nsoup: {}\n" });
  expect((await call(["run", "a.yaml"], cwd)).stderr).toContain(
    'Write "R5,C2,S33-57,B34-45" in quotes',
  );
});
