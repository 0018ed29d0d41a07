import fc from "fast-check";
import { expect, test } from "vitest";
import { DisjointSets } from "../../src/analysis/cells/disjoint-sets.js";
import { transformed } from "../../src/analysis/census/lattice.js";
import { resolveChoices } from "../../src/analysis/census/separation/choices.js";
import { Constraint, Constraints } from "../../src/analysis/census/separation/constraints.js";
import { translate } from "../../src/core/cells.js";
import { PLANE } from "../../src/core/grid.js";
import { LIFE } from "../../src/core/rule.js";
import { symmetriesOf } from "../../src/core/rule-symmetries.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { randomCells, randomFrom } from "../support/arbitraries.js";
import { analyze, arrange, layOn, ruleOf } from "../support/life.js";
import { SCALE } from "../support/scale.js";

const ORIENTATIONS = symmetriesOf(LIFE).transforms;
/** Rules whose ash is dense enough for its parts to need each other. */
const RULES = ["B2-a/S12", "B2-a/S01", "B3/S013", "B2e3ai/S023-a", "B2-a/S12/3"];
const LIMITS = { maxGenerations: 600, maxPopulation: 400 };

test("a part that needs either of two others gives one census, in any orientation and phase", () => {
  const rule = "B2-a/S12";
  const plane = createEngine({ rule: ruleOf(rule), grid: PLANE });
  plane.load(arrange(["bo$bobo$5b3o$2obo$3bo$3bo!"]));
  for (; plane.generation < 3; plane.advance(1)) {
    for (const orientation of ORIENTATIONS) {
      const cells = transformed(plane.cells(), orientation);
      const census = { xp3_08ngggz22: 1, xs2_3: 1 };
      expect(analyze(cells, { rule }).census).toEqual(census);
      const grid = "torus:14x14";
      expect(analyze(layOn(grid, cells), { rule, grid }).census).toEqual(census);
    }
  }
});

test("on the plane a census is the same in all eight orientations, and in any place", () => {
  const places = fc.integer({ min: -600, max: 600 });
  let settled = 0;
  for (const rule of RULES) {
    fc.assert(
      fc.property(fc.integer(), places, places, (seed, x, y) => {
        const soup = randomCells(seed, { width: 14, height: 14 }, 0.3);
        const { census } = analyze(soup, { rule, ...LIMITS });
        if (!census) return;
        settled++;
        for (const orientation of ORIENTATIONS) {
          const image = translate(transformed(soup, orientation), x, y);
          expect(analyze(image, { rule, ...LIMITS }).census).toEqual(census);
        }
      }),
      { numRuns: 6 * SCALE },
    );
  }
  expect(settled).toBeGreaterThan(15);
});

test.each([3, 4, 5, 7, 16])("so it is on a torus of side %i", (side) => {
  const grid = `torus:${side}x${side}`;
  for (const rule of RULES) {
    fc.assert(
      fc.property(fc.integer(), fc.nat(side), fc.nat(side), (seed, x, y) => {
        const soup = randomCells(seed, { width: side, height: side }, 0.25);
        const { census } = analyze(soup, { rule, grid, ...LIMITS });
        for (const orientation of census ? ORIENTATIONS : []) {
          const image = layOn(grid, translate(transformed(soup, orientation), x, y));
          expect(analyze(image, { rule, grid, ...LIMITS }).census).toEqual(census);
        }
      }),
      { numRuns: 4 * SCALE },
    );
  }
});

/** Demands of three islands each: the first needs either of the others. */
function randomChoices(seed: number, islands: number, count: number): number[][] {
  const random = randomFrom(seed);
  return Array.from({ length: count }, () => {
    const choice = new Set<number>();
    while (choice.size < 3) choice.add(Math.floor(random() * islands));
    return [...choice];
  });
}

/** Each island's group, when island i has the number `numbers[i]`. Weights tie often, names never. */
function untied(choices: number[][], numbers: number[]): string[] {
  const [constraints, constraint] = [new Constraints(), new Constraint()];
  for (const choice of choices) {
    constraint.size = 0;
    for (const [i, island] of choice.entries()) constraint.include(numbers[island], 1 << i);
    constraint.computeBirths(1 << 1);
    constraints.add(constraint);
  }
  const sets = DisjointSets.ofSingles(numbers.length);
  const islandsOf = (group) => group.map((number) => numbers.indexOf(number));
  const nameOf = (group) => islandsOf(group).sort().join();
  const weightOf = (group) => islandsOf(group).reduce((sum, island) => sum + 1 + (island % 3), 0);
  resolveChoices(sets, constraints, { weightOf, nameOf });
  return numbers.map((number) => nameOf(sets.groups().find((group) => group.includes(number))));
}

test.each([
  ["small enough to search", 9, 5, 30],
  ["too large to search", 60, 60, 2],
])("constraints %s are met, however the islands are numbered", (_, islands, count, runs) => {
  const numbers = [...Array(islands).keys()];
  const shuffles = fc.shuffledSubarray(numbers, { minLength: islands });
  fc.assert(
    fc.property(fc.integer(), shuffles, (seed, shuffled) => {
      const choices = randomChoices(seed, islands, count);
      const groups = untied(choices, numbers);
      for (const [a, b, c] of choices) expect([groups[b], groups[c]]).toContain(groups[a]);
      expect(new Set(groups).size).toBeGreaterThan(1);
      expect(untied(choices.toReversed(), shuffled)).toEqual(groups);
    }),
    { numRuns: runs * SCALE },
  );
});

test("a search finds the finest of all splits", () => {
  const numbers = [...Array(9).keys()];
  fc.assert(
    fc.property(fc.integer(), (seed) => {
      const choices = randomChoices(seed, 9, 6);
      const counts = Array.from({ length: 2 ** choices.length }, (_, picks) => {
        const sets = DisjointSets.ofSingles(9);
        for (const [i, [a, b, c]] of choices.entries()) sets.join(a, (picks >> i) & 1 ? b : c);
        return sets.count;
      });
      expect(new Set(untied(choices, numbers)).size).toBe(Math.max(...counts));
    }),
    { numRuns: 30 * SCALE },
  );
});
