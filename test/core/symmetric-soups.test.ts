import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cellsOf } from "../../src/core/cells.js";
import { PLANE } from "../../src/core/grid.js";
import {
  checkSoup,
  largestSoup,
  makeSoup,
  parseSymmetry,
  STANDARD_SOUP,
  SYMMETRIES,
  soupExtent,
} from "../../src/core/soup.js";
import { CASES, referenceRows, shapeOf } from "../support/patterns.js";

const APGSEARCH = JSON.parse(
  readFileSync(new URL("../fixtures/symmetric-soups.json", import.meta.url), "utf8"),
);

const soup = (id, shape) => cellsOf(makeSoup(id, { ...STANDARD_SOUP, ...shape }, PLANE));

test.each(SYMMETRIES)("%s gives apgsearch's soup", (symmetry) => {
  expect(shapeOf(soup("demo_0", { symmetry }))).toBe(APGSEARCH[symmetry]);
});

test.skipIf(!CASES)("every symmetric soup of the reference cases is apgsearch's", () => {
  for (const { soup_id, symmetry, rle } of referenceRows("symmetric-soups.csv")) {
    expect(shapeOf(soup(soup_id, { symmetry })), `${symmetry}/${soup_id}`).toBe(rle);
  }
});

test.each([
  ["C2_1", 69, 9],
  ["C2_2", 70, 9],
  ["C2_4", 70, 10],
  ["D4_+2", 70, 9],
])("a block of 35x5 in %s spans %ix%i and survives a half turn", (symmetry, width, height) => {
  const shape = { width: 35, height: 5, density: 0.3, symmetry };
  expect(soupExtent(shape)).toEqual({ width, height });
  const cells = soup("a", shape);
  const turned = cells.xy.map((value, i) => (i & 1 ? height : width) - 1 - value);
  expect(turned.toSorted()).toEqual(cells.xy.toSorted());
  expect(shapeOf({ xy: turned })).toBe(shapeOf(cells));
});

test("in C2_2 the size is that of the block as it appears", () => {
  const shape = { width: 3, height: 2, density: 1, symmetry: "C2_2" };
  expect(shapeOf(soup("a", shape))).toBe("3o$6o$3b3o!");
});

test.each(SYMMETRIES)("the default %s block is the largest that fits", (symmetry) => {
  const grid = { kind: "torus", width: 65, height: 24 };
  const shape = { ...largestSoup(grid, symmetry), density: 0.5, symmetry };
  expect(() => checkSoup(shape, grid)).not.toThrow();
  expect(() => checkSoup({ ...shape, width: shape.width + 1 }, grid)).toThrow();
  const taller = { ...shape, height: shape.height + 1 };
  expect(soupExtent(taller).height).toBeGreaterThan(grid.height);
});

test("quarter turns and diagonals need a square", () => {
  const oblong = (symmetry) => () => checkSoup({ ...STANDARD_SOUP, height: 8, symmetry }, PLANE);
  for (const symmetry of SYMMETRIES) {
    if (/C4|x|D8/.test(symmetry)) expect(oblong(symmetry)).toThrow("needs a square");
    else expect(oblong(symmetry)).not.toThrow();
  }
});

test("a symmetry is named in any letter case", () => {
  expect(parseSymmetry("d4_X1")).toBe("D4_x1");
  expect(() => parseSymmetry("C2")).toThrow("Choose from C2_1, C2_2, C2_4.");
});
