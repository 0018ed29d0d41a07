import fc from "fast-check";
import { expect, test } from "vitest";
import { analyzerFor } from "../../src/analysis/analyzer-for.js";
import { BoundedAnalyzer } from "../../src/analysis/bounded/bounded-analyzer.js";
import { TinyAnalyzer } from "../../src/analysis/bounded/tiny-analyzer.js";
import { gridOf } from "../../src/core/grid.js";
import { LIFE } from "../../src/core/rule.js";
import { createBoundedEngine } from "../../src/engines/create-engine.js";
import { anyRules, randomCells, totalisticRules } from "../support/arbitraries.js";
import { boundedGrids } from "../support/grids.js";
import { ruleOf } from "../support/life.js";
import { fingerprint, naiveStep, worldOf } from "../support/naive.js";

const resultOf = (analyzer, start, maxGenerations: number) =>
  JSON.stringify(analyzer.run(start, { maxGenerations, maxPopulation: null }, { census: false }));

test("a tiny grid's tables give the general analyzer's results", () => {
  const sides = fc.oneof(fc.integer({ min: 1, max: 8 }), fc.constantFrom(4, 5, 8));
  const grids = boundedGrids(sides).filter(({ width, height }) => width * height <= 32);
  let [runs, leftToGeneral] = [0, 0];
  fc.assert(
    fc.property(fc.oneof(anyRules, fc.constant(LIFE)), grids, (rule, grid) => {
      const general = new BoundedAnalyzer(createBoundedEngine(rule, grid));
      const counted = { run: (...args) => ++leftToGeneral && general.run(...args) };
      const tiny = new TinyAnalyzer(rule, grid, counted, 0);
      for (let seed = 0; seed < 60; seed++, runs++) {
        const [start, limit] = [randomCells(seed, grid), seed < 15 ? seed : 300];
        expect(resultOf(tiny, start, limit)).toBe(resultOf(general, start, limit));
      }
    }),
    { numRuns: 12, examples: [[LIFE, gridOf("torus", 8, 4)]] },
  );
  expect(leftToGeneral).toBeLessThan(runs / 3);
});

test("an engine that is given another rule steps by that", () => {
  const grid = gridOf("torus", 37, 9);
  const engine = createBoundedEngine(LIFE, grid);
  fc.assert(
    fc.property(fc.oneof(totalisticRules, anyRules), fc.integer(), (rule, seed) => {
      const cells = randomCells(seed, grid, (seed & 15) / 16);
      engine.rule = rule;
      engine.load(cells);
      engine.advance(1);
      const expected = naiveStep(worldOf(cells), rule, grid);
      expect(fingerprint(worldOf(engine.cells()))).toBe(fingerprint(expected));
    }),
    { numRuns: 150 },
  );
});

test("analyzers that share a grid keep their own rules, also once those are compiled", () => {
  const grid = gridOf("torus", 256);
  const start = randomCells(1, grid);
  const rules = ["B34/S34", "B357/S1358"].map(ruleOf);
  const shared = rules.map((rule) => analyzerFor({ rule, grid }));
  for (const i of [0, 1, 0]) {
    const alone = new BoundedAnalyzer(createBoundedEngine(rules[i], grid));
    expect(resultOf(shared[i], start, 8000)).toBe(resultOf(alone, start, 8000));
  }
});
