import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { PLANE } from "../../src/core/grid.js";
import { parseGrid } from "../../src/core/notation/parse-grid.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { parsePattern } from "../../src/formats/read.js";
import { decodeRleBody } from "../../src/formats/rle-body.js";
import { writeRle } from "../../src/formats/write-rle.js";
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
import { SCALE } from "../support/scale.js";

const stateCounts = fc.oneof(
  fc.integer({ min: 3, max: 10 }),
  fc.constantFrom(17, 18, 129, 130, 256),
);
const spelled = (cells) => spelling(statefulWorldOf(cells));

test.each([PLANE, parseGrid("torus:5x5")])(
  "the oldest of 256 states lasts one generation",
  (grid) => {
    const rule = ruleOf("/3/256");
    const engine = createEngine({ rule, grid });
    engine.load(decodeRleBody("A2$yN!"));
    for (let world = statefulWorldOf(engine.cells()); engine.generation <= 256; engine.advance(1)) {
      expect([engine.population, spelled(engine.cells())]).toEqual([world.size, spelling(world)]);
      world = naiveGenerationsStep(world, rule, grid);
    }
  },
);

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
