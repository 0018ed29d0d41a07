import { join } from "node:path";
import { expect, test } from "vitest";
import { readPatterns } from "../../src/formats/sources/patterns.js";
import { scratch } from "../support/cli.js";
import { GLIDER, shapeOf } from "../support/patterns.js";

const namesOf = async (references, folder) =>
  (await readPatterns(references, folder)).map((pattern) => pattern.name);

test("a built-in name is forgiven its case, spaces and underscores", async () => {
  const typed = ["R-Pentomino", "r_pentomino", "Gosper glider gun", "Kok's galaxy", "die hard"];
  expect(await namesOf(typed, ".")).toEqual([
    "r-pentomino",
    "r-pentomino",
    "gosper-gun",
    "koks-galaxy",
    "diehard",
  ]);
});

test("a built-in wins over a file, unless it is given as a path", async () => {
  const patterns = await readPatterns(["glider", "./glider"], scratch({ glider: "3o!" }));
  expect(patterns.map(({ cells }) => shapeOf(cells))).toEqual([GLIDER, "3o!"]);
});

test("apgcodes and soups are patterns", async () => {
  const [block, soup] = await readPatterns(["xs4_33", "soup:c2_1/demo_0"], ".");
  expect(shapeOf(block.cells)).toBe("2o$2o!");
  expect(soup.frame).toEqual({ width: 31, height: 31 });
});

test("a glob gives paths as it reaches them, in code-point order", async () => {
  const files = ["B.rle", "a.rle", "sub/c.rle", "ｚ.rle", "😀.rle"];
  const folder = scratch({
    ...Object.fromEntries(files.map((file) => [`lib/${file}`, GLIDER])),
    "configs/mine.yaml": "",
  });
  const reached = (prefix) => files.map((file) => `${prefix}/${file}`);
  expect(await namesOf(["../lib/**/*.rle"], join(folder, "configs"))).toEqual(reached("../lib"));
  expect(await namesOf(["./lib/**/*.rle"], folder)).toEqual(reached("./lib"));
  expect(await namesOf([`${folder}/lib/**/*.rle`], ".")).toEqual(reached(`${folder}/lib`));
});

test("a file may have a name that looks like a glob, or a path from Windows", async () => {
  const folder = scratch({ "lib/gun [2].rle": GLIDER, "copy (2)/a.rle": GLIDER });
  const references = ["lib/gun [2].rle", "lib\\gun [2].rle", "copy (2)/*.rle"];
  expect(await namesOf(references, folder)).toEqual([
    "lib/gun [2].rle",
    "lib/gun [2].rle",
    "copy (2)/a.rle",
  ]);
});

test("all bad patterns are listed at once", async () => {
  const folder = scratch({ "a.rle": "", "b.rle": GLIDER, "c.rle": "x = 1, y = 1\n?" });
  await expect(readPatterns(["*.rle", "glidder"], folder)).rejects.toThrow(
    /^3 patterns cannot be used:\n {2}a\.rle: .*\n {2}c\.rle:2:1: .*\n {2}.*Did you mean "glider"/,
  );
});

test.each([
  ["missing.rle", "missing.rle: there is no such file"],
  ["acorn.rle", 'Did you mean the built-in "acorn"?'],
  ["*.cells", 'no file matches "*.cells"'],
  ["lib", 'it is a folder. Name files in it, as in "lib/*.rle"'],
  ["soup:", "no id"],
  ["soup:C3/a", 'unknown symmetry "C3"'],
  ["soup:32/a", "neither a size nor a density"],
  ["soup:8x8:9x9/a", '"9x9" repeats a part'],
  ["soup:8x9:D8_1/a", "needs a square soup"],
  ["soup:16384x16384/a", "past the limit"],
  ["", "empty"],
])("%j is refused: %s", async (reference, cause) => {
  await expect(readPatterns([reference], scratch({ "lib/a.rle": GLIDER }))).rejects.toThrow(cause);
});
