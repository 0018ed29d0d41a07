import fc from "fast-check";
import { expect, test } from "vitest";
import { LIFE } from "../../src/core/rule.js";
import { createPlane } from "../../src/engines/plane/create-plane.js";
import { NO_TILE } from "../../src/engines/plane/plane.js";
import { planeRules, randomCells } from "../support/arbitraries.js";
import { arrange, PULSAR, ruleOf } from "../support/life.js";

const NEVER = -1;

/** The populations of the generations that one stride passes. */
function stride(plane, last: number, watched: number): number[] {
  const count = plane.stride(last, watched);
  const { words, passedAt } = plane.tiles;
  return [...words.subarray(passedAt, passedAt + count)];
}

test("a stride passes what single steps do, and nothing of note", () => {
  const rules = fc.oneof(planeRules, fc.constantFrom(LIFE, ruleOf("345/2/4")));
  const lengths = fc.integer({ min: 1, max: 120 });
  fc.assert(
    fc.property(rules, fc.integer(), lengths, fc.nat(80), (rule, seed, length, watched) => {
      const [strider, stepper] = [createPlane(rule), createPlane(rule)];
      const [byStrides, bySteps] = [strider, stepper].map((plane) => {
        const made: number[][] = [];
        plane.load(randomCells(seed, { width: 10, height: 10 }));
        plane.tiles.onNewTile = (column, row, passed) =>
          made.push([column, row, plane.generation + passed]);
        return made;
      });
      while (strider.generation < 150 && !strider.isAsleep) {
        const last = strider.generation + length;
        for (const population of stride(strider, last, watched)) {
          stepper.step();
          expect(population).toBe(stepper.population);
          expect(population).not.toBe(watched);
        }
        expect(strider.generation).toBeLessThanOrEqual(last);
        stepper.step();
        for (const plane of [strider, stepper]) plane.step();
        expect([strider.generation, strider.updates]).toEqual([
          stepper.generation,
          stepper.updates,
        ]);
      }
      expect(byStrides).toEqual(bySteps);
      expect(strider.cells().xy.join()).toBe(stepper.cells().xy.join());
    }),
    { numRuns: 25 },
  );
});

test("the populations that the longest stride leaves are not taken for a tile", () => {
  const plane = createPlane(LIFE);
  plane.load(arrange([PULSAR, -6, -6]));
  expect(stride(plane, 1000, NEVER)).toHaveLength(82);
  expect(plane.tiles.after(NO_TILE)).toBe(plane.tiles.find(0, 0));
  expect(plane.cells().xy).toHaveLength(2 * plane.population);
});
