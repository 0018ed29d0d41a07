import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { joinCells } from "../../src/analysis/cells/clusters.js";
import { translate } from "../../src/core/cells.js";
import { PLANE } from "../../src/core/grid.js";
import { LIFE } from "../../src/core/rule.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { parseApgcode } from "../../src/formats/apgcode.js";
import { parsePattern } from "../../src/formats/read.js";
import { FIVE_SHIPS } from "../support/finds.js";
import { analyze, arrange, GLIDER, PULSAR, QUEEN_BEE_SHUTTLE } from "../support/life.js";

import { CASES } from "../support/patterns.js";

const OSCILLATORS = {
  xp8_gk2gb3z11: 8,
  xp14_j9d0d9j: 14,
  xp46_033y133zzzckgsxsgkczz0cc: 46,
};
/** With the queen bee shuttle's 30, they come round together every 19,320 generations. */
const SHELF = joinCells([
  arrange([QUEEN_BEE_SHUTTLE]),
  ...Object.keys(OSCILLATORS).map((code, i) => translate(parseApgcode(code), 60 * (i + 1), 0)),
]);

test("oscillators whose common period is past the limit are a collection, and within it ash", () => {
  const start = joinCells([SHELF, arrange([GLIDER, 0, 100])]);
  const { verdict, collection, spaceships, populations } = analyze(start, {
    maxGenerations: 19_319,
  });
  expect(verdict).toEqual({ outcome: "unsettled", stoppedAt: 19_319, limit: "max_generations" });
  expect(collection.period).toBe(19_320n);
  expect([...collection.census.keys()]).toEqual(expect.arrayContaining(Object.keys(OSCILLATORS)));
  expect(spaceships.map(({ apgcode }) => apgcode)).toEqual(["xq4_153"]);

  const plane = createEngine({ rule: LIFE, grid: PLANE });
  plane.load(start);
  const stepped = populations.map((_, generation) => {
    plane.advance(generation - plane.generation);
    return plane.population;
  });
  expect(populations.join()).toBe(stepped.join());

  const settled = analyze(start, { maxGenerations: 19_320 });
  expect(settled.verdict).toEqual({
    outcome: "oscillating",
    lifespan: 0,
    period: 19_320,
    ships: 1,
  });
  expect(settled.census).toEqual(Object.fromEntries(collection.census));
  expect(settled.collection).toBeNull();
});

test("a collection is told under a low limit too, but not if a ship is going to hit it", () => {
  expect(analyze(SHELF, { maxGenerations: 50 }).collection.period).toBe(19_320n);
  expect(analyze(arrange([PULSAR]), { maxGenerations: 2 }).collection.period).toBe(3n);
  const doomed = joinCells([SHELF, arrange([GLIDER, -9990, -10_000])]);
  expect(analyze(doomed, { maxGenerations: 5000 })).toMatchObject({
    verdict: { outcome: "unsettled" },
    collection: null,
  });
});

test("five ships that come round after 261 million generations are listed", () => {
  const { verdict, collection, spaceships } = analyze(arrange([FIVE_SHIPS.rle]), {
    rule: FIVE_SHIPS.rule,
  });
  expect(verdict.outcome).toBe("unsettled");
  expect(collection.period).toBe(261_080_820n);
  expect(spaceships.map(({ motion }) => motion.period).sort()).toEqual([132, 196, 260, 324, 460]);
});

test("beside ash the same ships have settled, since only the ash's period counts", () => {
  const start = arrange([FIVE_SHIPS.rle], ["o!", -500, 3000]);
  expect(analyze(start, { rule: FIVE_SHIPS.rule, maxGenerations: 1 }).verdict).toEqual({
    outcome: "still",
    lifespan: 0,
    period: 1,
    ships: 5,
  });
});

const LARGE_SHIP = join(CASES ?? "", "faults/ship-p282.rle");

test.skipIf(!existsSync(LARGE_SHIP))(
  "a ship that carries rows of blocks needs only its period",
  () => {
    const { cells, rule } = parsePattern(readFileSync(LARGE_SHIP, "utf8"), "ship");
    const verdictAt = (start, maxGenerations) =>
      analyze(start, { rule: rule.name, maxGenerations }).verdict;
    expect(verdictAt(cells, 282)).toMatchObject({ outcome: "moving", lifespan: 0, period: 282 });
    expect(verdictAt(cells, 281).outcome).toBe("unsettled");
    const beside = joinCells([cells, arrange(["2o$2o!", 0, 400])]);
    expect(verdictAt(beside, 282)).toEqual({ outcome: "still", lifespan: 0, period: 1, ships: 1 });
  },
);
