import { expect, test } from "vitest";
import { gridName } from "../../src/core/grid.js";
import { gridSuffix, parseGrid } from "../../src/core/notation/parse-grid.js";
import { parseRule } from "../../src/core/notation/parse-rule.js";

test.each(["torus:64x48", "Torus:64X48", " torus : 64 x 48 ", "torus 64×48", "T64,48"])(
  "%s is a torus of 64 columns and 48 rows",
  (text) => expect(parseGrid(text)).toEqual({ kind: "torus", width: 64, height: 48 }),
);

test("the plane and the bare kinds have no size", () => {
  expect(parseGrid("PLANE")).toEqual({ kind: "plane" });
  expect(parseGrid("box")).toEqual({ kind: "box", fit: true });
});

test.each([
  ["life:T30,20", { kind: "torus", width: 30, height: 20 }],
  ["B3/S23:p16384,1", { kind: "box", width: 16384, height: 1 }],
  ["B3/S23:T10", { kind: "torus", width: 10, height: 10 }],
  ["B3/S23:T30,", { kind: "torus", width: 30, height: 30 }],
  ["B3/S23:P0,0", { kind: "plane" }],
])("the suffix of %s names a grid", (text, grid) => {
  expect(parseRule(text).grid).toEqual(grid);
});

test.each([
  ["tours:8x8", 'Did you mean "torus"?'],
  ["64x64", "torus:64x64 or box:64x64"],
  ["torus:64", "as in 64x64"],
  ["torus:", "is not a size"],
  ["torus:-4x4", "is not a size"],
  ["torus:0x4", "at least 1"],
  ["box:16385x4", "limit of 16,384"],
  ["plane:8x8", "box:8x8"],
  ["sphere:8x9", "square"],
  ["torus:8*x8", "only a Klein bottle"],
  ["klein:8*x8*", "cross:8x8"],
  ["klein:8*8", "klein:30*x20"],
  ["klein:8+1x8*", "twisted side"],
  ["klein:9*+1x8", "klein:9*x8"],
  ["klein:8*+3x8", "klein:8*+1x8"],
  ["torus:8+1x8+1", "one pair"],
  ["cross:8+1x8", "takes a shift"],
  ["cylinder:8x0", "at least 1"],
  [":K0,8", "at least 1"],
  [":T0,7", /endless torus.* torus:1000x7/],
  [":T7,0", /endless torus.* torus:7x1000/],
  [":P8,0", /endless strip.* box:8x1000/],
])("%s is refused: %s", (text, cause) => {
  expect(() => parseGrid(text)).toThrow(cause);
});

test.each([
  ["torus:30+5x20", ":T30+5,20", "T30+35,20"],
  ["torus:30x20-2", ":T30,20-2", "torus: 30 x 20 - 2"],
  ["torus:30x20", ":T30,20", "torus:30+30x20", "torus:30*20"],
  ["klein:30*x20", ":K30*,20", "Klein bottle:30*x20"],
  ["klein:30x20*", ":K30,20*", "klein:30x20", ":K30,20"],
  ["klein:30*+1x20", ":K30*+1,20", ":K30*-3,20"],
  ["klein:31*x20", ":K31*,20", ":K31*+1,20"],
  ["cross:30x20", ":C30,20", "cross-surface:30x20"],
  ["sphere:30", ":S30", "sphere:30x30"],
])("%s is Golly's %s", (name, suffix, ...others) => {
  for (const text of [name, suffix, ...others]) expect(gridName(parseGrid(text))).toBe(name);
  expect(gridSuffix(parseGrid(name))).toBe(suffix);
});
