import { expect, test } from "vitest";
import { parseGrid } from "../../src/core/notation/parse-grid.js";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { chooseSetting, placePattern } from "../../src/core/placement.js";
import { parsePattern } from "../../src/formats/read.js";
import { GLIDER } from "../support/patterns.js";

const place = (text, grid, margin = 0) =>
  placePattern(parsePattern(text, "p.rle"), parseGrid(grid), margin);

const choose = (fileRule, rule, grid) =>
  chooseSetting(parsePattern(`x = 3, y = 3, rule = ${fileRule}\n${GLIDER}`, "p.rle"), {
    rule: rule && parseRule(rule),
    grid: grid && parseGrid(grid),
  });

test.each([
  [GLIDER, "torus:10x9", 4, 3],
  [`x = 4, y = 6\n${GLIDER}`, "box:9x10", 2, 2],
  [`x = 2, y = 9\n${GLIDER}`, "box:9x9", 3, 3],
  ["bo4b$2bo$3o3$b!", "box:10x10", 2, 2],
  [`#CXRLE Pos=-5,1\nx = 3, y = 3\n${GLIDER}`, "torus:10x9", 0, 5],
  [`#CXRLE Pos=-5,1 Gen=7\nx = 3, y = 3\n${GLIDER}`, "plane", -5, 1],
  [GLIDER, "plane", 0, 0],
  ["#Life 1.06\n100 -7\n", "plane", 100, -7],
  ["#Life 1.06\n100 -7\n", "box:5x5", 2, 2],
])("the frame of %j goes on %s to (%i, %i)", (text, grid, left, top) => {
  expect(place(text, grid)).toMatchObject({ left, top });
});

test("a bare grid is the frame plus the margin, wherever the file places it", () => {
  expect(place(`#CXRLE Pos=90,90\nx = 10, y = 8\n${GLIDER}`, "torus", 2)).toEqual({
    grid: { kind: "torus", width: 14, height: 12 },
    left: 2,
    top: 2,
  });
});

test("dead cells of a frame may overhang the grid", () => {
  expect(place("x = 9, y = 9\n4$4bo!", "box:1x1")).toMatchObject({ left: -4, top: -4 });
});

test.each([
  ["10o!", "torus:4x4", "p.rle: the pattern of 10x1 does not fit on torus:4x4"],
  [`x = 20, y = 20\n${GLIDER}`, "box:8x8", "with its frame of 20x20 centred"],
  [`#CXRLE Pos=2,0\n${GLIDER}`, "box:8x8", "where the file places it (Pos=2,0)"],
  ["20000o!", "torus", "limit of 16,384"],
])("%j is never clipped to %s", (text, grid, cause) => {
  expect(() => place(text, grid)).toThrow(cause);
});

test("what is typed wins over the file, one setting at a time", () => {
  const torus = parseGrid("torus:8x9");
  expect(choose("B36/S23:T8,9", "seeds", null)).toMatchObject({
    rule: { name: "B2/S" },
    grid: torus,
  });
  expect(choose("B36/S23:T8,9", null, "plane")).toMatchObject({
    rule: { name: "B36/S23" },
    grid: { kind: "plane" },
  });
  expect(choose("B3/S23:P5,5", "life:T8,9", null).grid).toEqual(torus);
  expect(choose("B3/S23", "life:T8,9", "torus:8x9").grid).toEqual(torus);
});

test("a typed suffix and a typed grid must agree", () => {
  expect(() => choose("life", "life:T8,9", "box:8x9")).toThrow("torus:8x9, which disagrees");
});

test("Generations with B0 is refused on the plane alone", () => {
  expect(() => choose("23/03/3", null, null)).toThrow("p.rle: rule 23/03/3 has B0");
  expect(choose("B03/S23", null, null).grid.kind).toBe("plane");
  expect(choose("23/03/3", null, "box").rule.table[0]).toBe(1);
});
