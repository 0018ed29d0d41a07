import fc from "fast-check";
import { expect, test } from "vitest";
import { analyzerFor } from "../../src/analysis/analyzer-for.js";
import { sumOfCycles } from "../../src/analysis/cycles/population-log.js";
import { PLANE } from "../../src/core/grid.js";
import { generationsOf } from "../../src/core/verdict.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { anyRules, randomCells } from "../support/arbitraries.js";
import { boundedGrids } from "../support/grids.js";
import { ruleOf } from "../support/life.js";
import { worldOf } from "../support/naive.js";
import { naiveBoundedVerdict, naivePlaneVerdict } from "../support/naive-verdict.js";
import { SCALE } from "../support/scale.js";

test("on a bounded grid the verdict is the first state that comes again, at any limit", () => {
  const grids = boundedGrids(fc.integer({ min: 1, max: 9 }));
  const rules = fc.oneof(anyRules, fc.constant(ruleOf("B3/S23")));
  fc.assert(
    fc.property(rules, grids, fc.integer(), (rule, grid, seed) => {
      const cells = randomCells(seed, grid);
      const truth = naiveBoundedVerdict(worldOf(cells), rule, grid, 300);
      const enough = generationsOf(truth);
      for (const maxGenerations of [300, enough, Math.max(0, enough - 1)]) {
        const limits = { maxGenerations, maxPopulation: null };
        const { verdict } = analyzerFor({ rule, grid }).run(cells, limits, { census: true });
        const tooSoon = {
          outcome: "unsettled",
          stoppedAt: maxGenerations,
          limit: "max_generations",
        };
        expect(verdict).toEqual(maxGenerations < enough ? tooSoon : truth);
      }
    }),
    { numRuns: 120 * SCALE },
  );
});

// Rules whose small soups settle, and leave spaceships of many speeds and oscillators of many periods.
const RULES = [
  "B3/S23",
  "B36/S125",
  "B368/S245",
  "B3678/S34678",
  "B3/S2-i34q",
  "B2-a/S12",
  "B2ce3aiy/S23-a",
  "B2e3ai/S23-a",
  "B2/S34H",
].map(ruleOf);

test("on the plane the lifespan is the first generation of ash and free ships, at any limit", () => {
  let compared = 0;
  fc.assert(
    fc.property(fc.constantFrom(...RULES), fc.integer(), (rule, seed) => {
      const cells = randomCells(seed, { width: 9, height: 9 });
      const run = (maxGenerations: number, maxPopulation = 600) =>
        analyzerFor({ rule, grid: PLANE }).run(
          cells,
          { maxGenerations, maxPopulation },
          { census: true },
        );
      const { verdict, cycles, peakPopulation, peakGeneration } = run(400);

      const plane = createEngine({ rule, grid: PLANE });
      plane.load(cells);
      const worlds = [];
      for (; plane.generation < 700 && plane.population <= 600; plane.advance(1)) {
        worlds.push(worldOf(plane.cells()));
      }
      const truth = worlds.length === 700 ? naivePlaneVerdict(worlds, rule) : null;
      if (!truth || truth.lifespan > 250) return;
      compared++;
      expect(verdict).toMatchObject(truth);
      const tail = worlds.slice(truth.lifespan).map((world) => world.size);
      expect(tail.map((_, i) => sumOfCycles(cycles, i))).toEqual(tail);

      const enough = generationsOf(verdict);
      expect(run(enough, peakPopulation).verdict).toEqual(verdict);
      if (enough === 0) return;
      expect(run(enough - 1).verdict).toMatchObject({
        outcome: "unsettled",
        stoppedAt: enough - 1,
      });
      expect(run(400, peakPopulation - 1).verdict).toEqual({
        outcome: "unsettled",
        stoppedAt: peakGeneration,
        limit: "max_population",
      });
    }),
    { numRuns: 120 * SCALE },
  );
  expect(compared).toBeGreaterThan(60);
});
