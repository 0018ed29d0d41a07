import fc from "fast-check";
import { expect, test } from "vitest";
import { sortCells } from "../../src/core/cells.js";
import { gridName } from "../../src/core/grid.js";
import { parseGrid } from "../../src/core/notation/parse-grid.js";
import { placePattern } from "../../src/core/placement.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { parsePattern } from "../../src/formats/read.js";
import { writeRle } from "../../src/formats/write-rle.js";
import { randomCells } from "../support/arbitraries.js";
import { evolveInGolly, HAS_BGOLLY } from "../support/golly.js";
import { boundedGrids, JOININGS } from "../support/grids.js";
import { ruleOf } from "../support/life.js";
import { fingerprint, naiveStep, worldOf } from "../support/naive.js";
import { placed } from "../support/patterns.js";
import { RULE_FAMILIES } from "../support/random-rules.js";

const numRuns = Number(process.env.LIFELAB_GOLLY_RUNS ?? 3);
const GOLLY_HAS = Object.entries(JOININGS).filter(([name]) => name !== "cylinder");

test.skipIf(!HAS_BGOLLY).each(GOLLY_HAS)(
  "a %s has bgolly's cells after 100 generations",
  (_, join) => {
    const grids = boundedGrids(fc.integer({ min: 1, max: 70 }), undefined, [join]);
    fc.assert(
      fc.property(
        fc.oneof(...Object.values(RULE_FAMILIES)),
        grids,
        fc.integer(),
        (typed, grid, seed) => {
          const [rule, cells] = [ruleOf(typed), randomCells(seed, grid)];
          const engine = createEngine({ rule, grid });
          engine.load(cells);
          engine.advance(100);
          const theirs = parsePattern(
            evolveInGolly(writeRle({ cells, rule, grid }), 100),
            "out.mc",
          );
          expect(theirs.grid).toEqual(grid);
          expect(sortCells(engine.cells()).xy.join()).toBe(
            sortCells(placed(theirs).cells).xy.join(),
          );
        },
      ),
      { numRuns, endOnFailure: true, unbiased: true },
    );
  },
);

test.each(["sphere:131", "cross:1230x5", "klein:5x1300*+1", "torus:33x1250-77"])(
  "the long seams of %s are joined",
  (name) => {
    const [rule, grid] = [ruleOf("B1357/S1357"), parseGrid(name)];
    const cells = randomCells(1, grid);
    const engine = createEngine({ rule, grid });
    engine.load(cells);
    engine.advance(2);
    const expected = naiveStep(naiveStep(worldOf(cells), rule, grid), rule, grid);
    expect(fingerprint(worldOf(engine.cells()))).toBe(fingerprint(expected));
  },
);

test.each([
  ["cylinder", "cylinder:7x5"],
  ["klein", "klein:7x5*"],
  ["sphere", "sphere:7"],
])("a bare %s fits around a pattern, and a file says which grid that is", (kind, name) => {
  const pattern = parsePattern("x = 5, y = 3\n5o!", "row");
  const { grid } = placePattern(pattern, parseGrid(kind), 1);
  expect(gridName(grid)).toBe(name);
  const file = writeRle({ cells: pattern.cells, rule: ruleOf("life"), grid });
  if (kind === "cylinder") expect(file).toContain(name);
  else expect(parsePattern(file, "saved").grid).toEqual(grid);
});
