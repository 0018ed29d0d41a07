import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PLANE } from "../../src/core/grid.js";
import { parseGrid } from "../../src/core/notation/parse-grid.js";
import { ruleOf as ruleOfTable } from "../../src/core/rule.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { parsePattern } from "../../src/formats/read.js";
import { decodeRleBody } from "../../src/formats/rle-body.js";
import { writeRle } from "../../src/formats/write-rle.js";
import { anyRules, planeRules } from "../support/arbitraries.js";
import { evolveInGolly, HAS_BGOLLY } from "../support/golly.js";
import { boundedGrids, JOININGS } from "../support/grids.js";
import { ruleOf } from "../support/life.js";
import {
  naiveGenerationsStep,
  randomStates,
  spelling,
  statefulWorldOf,
} from "../support/naive-generations.js";
import { placed } from "../support/patterns.js";
import { RULE_FAMILIES } from "../support/random-rules.js";

const SCALE = Number(process.env.LIFELAB_TEST_SCALE ?? 1);
const withStates = ({ name, table }, states) => ruleOfTable(name, table, states);
const stateCounts = fc.oneof(
  fc.integer({ min: 3, max: 10 }),
  fc.constantFrom(17, 18, 129, 130, 256),
);
const spelled = (cells) => spelling(statefulWorldOf(cells));

function expectNaiveEvolution(rule, grid, cells, generations) {
  const engine = createEngine({ rule, grid });
  engine.load(cells);
  let world = statefulWorldOf(cells);
  for (let generation = 0; generation <= generations; generation++) {
    expect([engine.population, spelled(engine.cells())]).toEqual([world.size, spelling(world)]);
    engine.advance(1);
    world = naiveGenerationsStep(world, rule, grid);
  }
}

test("the plane evolves as the definition says", () => {
  const corner = fc.integer({ min: -50, max: 50 });
  fc.assert(
    fc.property(planeRules, stateCounts, corner, corner, (base, states, left, top) => {
      const cells = randomStates(left + top, { left, top, width: 20, height: 17 }, states);
      expectNaiveEvolution(withStates(base, states), PLANE, cells, 12);
    }),
    { numRuns: 12 * SCALE },
  );
});

test("a bounded grid evolves as the definition says", () => {
  const grids = boundedGrids(fc.integer({ min: 1, max: 70 }), fc.integer({ min: 1, max: 45 }));
  fc.assert(
    fc.property(anyRules, stateCounts, grids, fc.integer(), (base, states, grid, seed) => {
      expectNaiveEvolution(withStates(base, states), grid, randomStates(seed, grid, states), 5);
    }),
    { numRuns: 15 * SCALE },
  );
});

test("the oldest of 256 states lasts one generation", () => {
  for (const grid of [PLANE, parseGrid("torus:5x5")]) {
    expectNaiveEvolution(ruleOf("/3/256"), grid, decodeRleBody("A2$yN!"), 256);
  }
});

function expectGollysEvolution(twoStates, states, grid) {
  const typed = twoStates.replace(
    /([HV]?)$/,
    twoStates.startsWith("MAP") ? `$1/${states}` : `/${states}$1`,
  );
  const rule = ruleOf(typed);
  const frame = grid.kind === "plane" ? { width: 12, height: 12 } : grid;
  const cells = randomStates(typed.length, frame, states);
  const engine = createEngine({ rule, grid });
  engine.load(cells);
  engine.advance(100);
  const file = writeRle({ cells, rule: { ...rule, name: typed }, grid });
  const macrocell = evolveInGolly(file, 100, "Generations");
  expect(/^#R ([^:\n]*)/m.exec(macrocell)[1]).toBe(rule.name);
  expect(spelled(engine.cells())).toBe(spelled(placed(parsePattern(macrocell, "out.mc")).cells));
}

describe.skipIf(!HAS_BGOLLY)("bgolly has the same spelling and cells", () => {
  const options = { numRuns: SCALE, endOnFailure: true, unbiased: true };

  test.each(Object.entries(RULE_FAMILIES))("in %s rules on the plane", (_, rules) => {
    fc.assert(
      fc.property(rules, stateCounts, (rule, states) => expectGollysEvolution(rule, states, PLANE)),
      options,
    );
  });

  // Golly has no cylinder.
  test.each(Object.entries(JOININGS).filter(([name]) => name !== "cylinder"))(
    "on a %s",
    (_, joining) => {
      const grids = boundedGrids(fc.integer({ min: 3, max: 70 }), undefined, [joining]);
      fc.assert(
        fc.property(
          fc.oneof(...Object.values(RULE_FAMILIES)),
          stateCounts,
          grids,
          expectGollysEvolution,
        ),
        options,
      );
    },
  );
});
