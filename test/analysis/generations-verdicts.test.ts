import fc from "fast-check";
import { expect, test } from "vitest";
import { analyzerFor } from "../../src/analysis/analyzer-for.js";
import { sumOfCycles } from "../../src/analysis/cycles/population-log.js";
import { PLANE } from "../../src/core/grid.js";
import { ruleOf as ruleOfTable } from "../../src/core/rule.js";
import { generationsOf } from "../../src/core/verdict.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { anyRules } from "../support/arbitraries.js";
import { boundedGrids } from "../support/grids.js";
import { analyze, arrange, ruleOf } from "../support/life.js";
import {
  naiveBoundedGenerationsVerdict,
  naivePlaneGenerationsVerdict,
  randomStates,
  statefulWorldOf,
} from "../support/naive-generations.js";
import { SCALE } from "../support/scale.js";

test("on a bounded grid a state repeats only if every cell's does, at any limit", () => {
  const grids = boundedGrids(fc.integer({ min: 1, max: 8 }));
  fc.assert(
    fc.property(
      anyRules,
      fc.integer({ min: 3, max: 7 }),
      grids,
      fc.integer(),
      (base, states, grid, seed) => {
        const rule = ruleOfTable(`${base.name}/${states}`, base.table, states);
        const cells = randomStates(seed, grid, states);
        const truth = naiveBoundedGenerationsVerdict(statefulWorldOf(cells), rule, grid, 120);
        const run = (maxGenerations) =>
          analyzerFor({ rule, grid }).run(
            cells,
            { maxGenerations, maxPopulation: null },
            { census: true },
          ).verdict;
        const enough = generationsOf(truth);
        expect([run(120), run(enough)]).toEqual([truth, truth]);
        if (enough > 0) expect(run(enough - 1).outcome).toBe("unsettled");
      },
    ),
    { numRuns: 40 * SCALE },
  );
});

// Rules whose small soups often settle, many of them with ships, some at the speed of light.
const RULES = [
  "/2/3",
  "345/2/4",
  "3456/2/6",
  "23/3/4",
  "12/34/3",
  "12/2-a/3",
  "24w/2-a3-a4-a/3",
  "34/2/4H",
].map(ruleOf);

test("on the plane the lifespan is the first generation of ash and free ships", () => {
  const outcomes = new Set();
  fc.assert(
    fc.property(fc.constantFrom(...RULES), fc.integer(), (rule, seed) => {
      const cells = randomStates(seed, { width: 6, height: 6 }, rule.states);
      const plane = createEngine({ rule, grid: PLANE });
      plane.load(cells);
      const worlds = [];
      for (; plane.generation < 400 && plane.population <= 200; plane.advance(1)) {
        worlds.push(statefulWorldOf(plane.cells()));
      }
      const truth = worlds.length === 400 ? naivePlaneGenerationsVerdict(worlds, rule) : null;
      if (!truth || truth.lifespan > 150) return;
      outcomes.add(truth.outcome);
      const run = (maxGenerations) =>
        analyzerFor({ rule, grid: PLANE }).run(
          cells,
          { maxGenerations, maxPopulation: 200 },
          { census: true },
        );
      const { verdict, cycles } = run(400);
      expect(verdict).toMatchObject(truth);
      const tail = worlds.slice(truth.lifespan).map((world) => world.size);
      expect(tail.map((_, i) => sumOfCycles(cycles, i))).toEqual(tail);
      expect(run(generationsOf(verdict)).verdict).toEqual(verdict);
    }),
    { numRuns: 100 * SCALE },
  );
  expect([...outcomes].sort()).toEqual(["extinct", "moving", "oscillating", "still"]);
});

test("an oscillator of period 42", () => {
  const { verdict } = analyze(arrange(["3A$A.A$A.A$A.A$3A!"]), { rule: "24w/2-a3-a4-a/3" });
  expect(verdict).toMatchObject({ outcome: "oscillating", period: 42 });
});

test("ships that will meet head on have not settled, however far apart", () => {
  const [east, west] = ["BA$BA!", "AB$AB!"];
  expect(analyze(arrange([west], [east, 900]), { rule: "/2/3" }).verdict).toMatchObject({
    outcome: "moving",
    lifespan: 0,
    ships: 2,
  });
  expect(analyze(arrange([east], [west, 900]), { rule: "/2/3" }).verdict.lifespan).toBeGreaterThan(
    448,
  );
});
