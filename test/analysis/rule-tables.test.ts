// Verdicts in rule tables, against the definitions.
import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluate } from "../../src/analysis/evaluate.js";
import { PLANE } from "../../src/core/grid.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { readRule } from "../../src/formats/sources/rules.js";
import { boundedGrids } from "../support/grids.js";
import {
  naiveBoundedGenerationsVerdict,
  naivePlaneGenerationsVerdict,
  randomStates,
  statefulWorldOf,
} from "../support/naive-generations.js";
import { ruleTables } from "../support/rule-tables.js";
import { SCALE } from "../support/scale.js";

const verdictOf = (cells, rule, grid, maxGenerations) =>
  evaluate(cells, { rule, grid, limits: { maxGenerations, maxPopulation: 400 } }).verdict;

test("on a bounded grid the verdict is the naive one", () => {
  const grids = boundedGrids(fc.integer({ min: 1, max: 6 }));
  fc.assert(
    fc.property(ruleTables(true), grids, fc.integer(), (rule, grid, seed) => {
      const cells = randomStates(seed, grid, rule.states);
      const truth = naiveBoundedGenerationsVerdict(statefulWorldOf(cells), rule, grid, 60);
      expect(verdictOf(cells, rule, grid, 60)).toEqual(truth);
    }),
    { numRuns: 15 * SCALE },
  );
});

test.each([
  ["quadlife", "ships"],
  ["wireworld", "oscillating"],
])("soups of %s on the plane have the naive verdict, among them %s", (name, wanted) => {
  const { rule } = readRule(name, ".");
  const plane = createEngine({ rule, grid: PLANE });
  const seen = [];
  for (let seed = 0; seed < 30 * SCALE; seed++) {
    const cells = randomStates(seed, { width: 7, height: 6 }, rule.states);
    const worlds = [];
    for (plane.load(cells); plane.generation < 200; plane.advance(1))
      worlds.push(statefulWorldOf(plane.cells()));
    const truth = naivePlaneGenerationsVerdict(worlds, rule);
    if (!truth || truth.lifespan > 100) continue;
    const verdict = verdictOf(cells, rule, PLANE, 200);
    expect(verdict, `seed ${seed}`).toMatchObject(truth);
    seen.push(verdict.ships ? "ships" : verdict.outcome);
  }
  expect(seen).toContain(wanted);
});
