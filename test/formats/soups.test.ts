import fc from "fast-check";
import { expect, test } from "vitest";
import { cellsOf } from "../../src/core/cells.js";
import { makeSoup, STANDARD_SOUP, SYMMETRIES } from "../../src/core/soup.js";
import { readPlaced } from "../../src/formats/sources/placed.js";
import { soupReference } from "../../src/formats/sources/soups.js";

test.each([
  ["demo_7", {}, "soup:demo_7"],
  ["a/b_7", {}, "soup:C1/a/b_7"],
  ["demo_7", { symmetry: "D8_1" }, "soup:D8_1/demo_7"],
  ["demo_7", { density: 0.3 }, "soup:0.3/demo_7"],
  ["demo_7", { width: 65, height: 25, density: 1e-7 }, "soup:65x25:1e-7/demo_7"],
])("the soup %s with %j is %s", (id, shape, reference) => {
  expect(soupReference(id, { ...STANDARD_SOUP, ...shape })).toBe(reference);
});

test("a reference gives the cells of a run's soup, where the run has them", async () => {
  const cases = fc.record({
    id: fc.string({ minLength: 1, unit: fc.constantFrom(..."a0/:x .\n😀") }),
    side: fc.integer({ min: 1, max: 20 }),
    density: fc.oneof(fc.constant(0.5), fc.double({ min: 0, max: 1, noNaN: true })),
    symmetry: fc.constantFrom(...SYMMETRIES),
    grid: fc.constantFrom({ kind: "plane" }, { kind: "torus", width: 41, height: 44 }),
  });
  await fc.assert(
    fc.asyncProperty(cases, async ({ id, side, density, symmetry, grid }) => {
      const shape = { width: side, height: side, density, symmetry };
      const [{ cells }] = await readPlaced([soupReference(id, shape)], { rule: null, grid }, 0);
      expect(cells.xy.join()).toBe(cellsOf(makeSoup(id, shape, grid)).xy.join());
    }),
  );
});
