import fc from "fast-check";
import { expect, test } from "vitest";
import { cellsOf, forEachStretch } from "../../src/core/cells.js";
import { gridOf } from "../../src/core/grid.js";
import { randomBlock } from "../../src/core/random-block.js";
import { LIFE } from "../../src/core/rule.js";
import { treeOfStretches } from "../../src/core/tree/convert.js";
import { TinyGrid } from "../../src/engines/bounded/tiny-grid.js";
import { createBoundedEngine } from "../../src/engines/create-engine.js";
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

test("a wide bitmap is loaded as its cells are, wherever it lies", () => {
  const widths = fc.oneof(fc.integer({ min: 512, max: 2200 }), fc.constantFrom(512, 1024, 1025));
  const margins = fc.oneof(fc.constant(0), fc.nat(70));
  const rules = fc.constantFrom(LIFE, ruleOf("345/2/4"));
  fc.assert(
    fc.property(rules, widths, margins, margins, fc.nat(3), (rule, width, left, right, top) => {
      const bitmap = { left, top, width, height: 5, words: randomBlock("a", width, 5, 0.5) };
      expectLoadedAsItsCells(rule, gridOf("box", left + width + right, 9), bitmap);
    }),
    { numRuns: 30 },
  );
});

test("a tree whose leaves overhang a narrow grid is loaded as its cells are", () => {
  const treeOn = (grid) => {
    const cells = randomCells(1, grid, 0.8);
    const centre = { x: grid.width >> 1, y: grid.height >> 1 };
    return treeOfStretches((visit) => forEachStretch(cells, visit), centre);
  };
  for (const width of [5, 30, 32, 33]) {
    const grid = gridOf("torus", width, 20);
    expectLoadedAsItsCells(LIFE, grid, treeOn(grid));
  }
  const grid = gridOf("torus", 5);
  const [tiny, tree] = [new TinyGrid(LIFE, grid), treeOn(grid)];
  const firstState = (start) => tiny.trace(start) && tiny.states[0];
  expect(firstState(tree)).toBe(firstState(cellsOf(tree)));
});
