import { expect, test } from "vitest";
import { joinCells } from "../../src/analysis/cells/clusters.js";
import { translate } from "../../src/core/cells.js";
import { PLANE } from "../../src/core/grid.js";
import { LIFE } from "../../src/core/rule.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { parseApgcode } from "../../src/formats/apgcode.js";
import {
  analyze,
  arrange,
  BLINKER,
  BLOCK,
  CORDERSHIP,
  GLIDER,
  LWSS,
  PULSAR,
  QUEEN_BEE_SHUTTLE,
  R_PENTOMINO,
} from "../support/life.js";

const GLIDER_NORTH_WEST = "3o$o$bo!";

test("a ship in many pieces is one ship, beside ash and other ships too", () => {
  expect(analyze(arrange([CORDERSHIP])).verdict).toMatchObject({
    outcome: "moving",
    period: 96,
    ships: 1,
  });
  const company = arrange([CORDERSHIP], [PULSAR, 200, -200], [LWSS, 200, 0], [GLIDER, 0, 300]);
  const settled = { outcome: "oscillating", lifespan: 0, period: 3, ships: 3 };
  expect(analyze(company).verdict).toEqual(settled);
  expect(analyze(company, { maxGenerations: 3 }).verdict).toEqual(settled);
});

test("ships of one velocity share a shift, over the least common multiple of their periods", () => {
  expect(analyze(arrange([CORDERSHIP], [GLIDER_NORTH_WEST, -300, 0])).verdict).toMatchObject({
    period: 96,
    ships: 2,
    shift: null,
  });
  expect(analyze(arrange([GLIDER], [GLIDER, 6, 0], [GLIDER, 0, 900])).verdict).toMatchObject({
    period: 4,
    ships: 3,
    shift: { dx: 1, dy: 1 },
  });
});

test("a collision a billion generations away is no settled pattern, and a near miss is", () => {
  const far = 300_000_000;
  const outcomes = (distance: number, maxGenerations: number) =>
    Array.from({ length: 21 }, (_, i) => {
      const start = arrange([GLIDER], [BLINKER, distance + i - 10, distance]);
      return analyze(start, { maxGenerations }).verdict.lifespan === 0;
    });
  const nearby = outcomes(20, 100_000);
  expect(new Set(nearby).size).toBe(2);
  expect(outcomes(far, 100)).toEqual(nearby);
});

test("a ship that overtakes a slower one has not settled", () => {
  const chase = arrange([CORDERSHIP], [GLIDER_NORTH_WEST, 5020, 5020]);
  expect(analyze(chase, { maxGenerations: 5000 }).verdict.outcome).toBe("unsettled");
});

test("a ship that had left comes back into play when something grows into its lane", () => {
  // Two gliders cross long after the third ship was clear of everything, and may leave ash in its way.
  const plane = createEngine({ rule: LIFE, grid: PLANE });
  const lifespans = [0, 1, 2, 3, 4, 5].map((offset) => {
    const start = arrange([LWSS, -3000, 499], [GLIDER], ["3o$2bo$bo!", 0, 1000 + offset]);
    const { verdict, populations } = analyze(start);
    plane.load(start);
    for (const population of populations) {
      if (plane.population !== population) expect.fail(`generation ${plane.generation} differs`);
      plane.advance(1);
    }
    return verdict.lifespan;
  });
  expect(Math.max(...lifespans)).toBeGreaterThan(6900);
});

test("cells spread over 200,000 x 180,000 run as they would each alone", () => {
  const { verdict, finalPopulation } = analyze(arrange([R_PENTOMINO], [BLOCK, 200_000, 180_000]));
  expect(verdict).toEqual({ outcome: "oscillating", lifespan: 1103, period: 2, ships: 6 });
  expect(finalPopulation).toBe(120);
});

test("max_population may be reached, and the first generation above it stops the run", () => {
  const start = arrange([BLOCK, -20, 0], ["2b2o$2ob2o$4o$b2o!"]);
  expect(analyze(start, { maxPopulation: 16 }).verdict).toMatchObject({
    outcome: "still",
    ships: 1,
  });
  expect(analyze(start, { maxPopulation: 15 }).verdict).toMatchObject({
    outcome: "unsettled",
    stoppedAt: 0,
  });
});

test("a stream of ships that maps onto itself with the ash's period has settled, at the least limit", () => {
  const stream = Array.from({ length: 100 }, (_, i) => [GLIDER, 100 + 15 * i, 100 + 15 * i]);
  const { verdict } = analyze(arrange([QUEEN_BEE_SHUTTLE], ...stream), { maxGenerations: 30 });
  expect(verdict).toEqual({ outcome: "oscillating", lifespan: 0, period: 30, ships: 100 });
});

test.each([
  ["the weekender", "xq7_7dfxg88gxfd7zw123u2222u321"],
  ["the loafer", "xq7_3nw17862z6952"],
])("%s, which comes round with the ash after 4,830 generations, needs no such limit", (_, code) => {
  const ship = translate(parseApgcode(code), 500, 500);
  const twinBees = translate(parseApgcode("xp46_033y133zzzckgsxsgkczz0cc"), 0, 100);
  const start = joinCells([arrange([QUEEN_BEE_SHUTTLE]), twinBees, ship]);
  expect(analyze(start, { maxGenerations: 690 }).verdict).toMatchObject({
    lifespan: 0,
    period: 690,
    ships: 1,
  });
  expect(analyze(start, { maxGenerations: 689 }).verdict.outcome).toBe("unsettled");
});
