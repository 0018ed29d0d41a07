import fc from "fast-check";
import { expect, test } from "vitest";
import { cellsOf, forEachStretch } from "../../src/core/cells.js";
import { gridOf } from "../../src/core/grid.js";
import { randomBlock } from "../../src/core/random-block.js";
import { LIFE } from "../../src/core/rule.js";
import { treeOfStretches } from "../../src/core/tree/convert.js";
import { createBoundedEngine, createTinyEngine } from "../../src/engines/create-engine.js";
import { randomCells } from "../support/arbitraries.js";
import { ruleOf } from "../support/life.js";

function expectLoadedAsItsCells(rule, grid, start) {
  const engine = createBoundedEngine(rule, grid);
  const [ours, theirs] = [start, cellsOf(start)].map((each) => {
    engine.load(each);
    return `${engine.population} ${engine.save().words.join()}`;
  });
  expect(ours).toBe(theirs);
}

test("a bitmap is loaded as its cells are, wherever it lies", () => {
  const widths = fc.oneof(
    fc.integer({ min: 1, max: 32 }),
    fc.integer({ min: 512, max: 2200 }),
    fc.constantFrom(32, 512, 1024, 1025),
  );
  const margins = fc.oneof(fc.constant(0), fc.nat(8), fc.nat(70));
  const rules = fc.constantFrom(LIFE, ruleOf("345/2/4"));
  fc.assert(
    fc.property(rules, widths, margins, margins, fc.nat(3), (rule, width, left, right, top) => {
      const bitmap = { left, top, width, height: 5, words: randomBlock("a", width, 5, 0.5) };
      expectLoadedAsItsCells(rule, gridOf("box", left + width + right, 9), bitmap);
    }),
    { numRuns: 60 },
  );
});

test("a tiny engine loads a tree whose leaves overhang its grid", () => {
  const grid = gridOf("torus", 5);
  const cells = randomCells(1, grid, 0.8);
  const tree = treeOfStretches((visit) => forEachStretch(cells, visit), { x: 2, y: 2 });
  const tiny = createTinyEngine(LIFE, grid);
  const firstState = (start) => tiny.runToRepeat(start) && tiny.states[0];
  expect(firstState(tree)).toBe(firstState(cells));
});
