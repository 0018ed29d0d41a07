import { describe, expect, test } from "vitest";
import { analyzerFor } from "../../src/analysis/analyzer-for.js";
import { boundsOf, cellsOf, translate } from "../../src/core/cells.js";
import { Animals, BY_CORNERS, BY_EDGES } from "../../src/core/families/animals.js";
import {
  ANIMAL_COUNTS,
  familyFrame,
  familyGrid,
  familyName,
  memberCount,
  memberOf,
} from "../../src/core/families/family.js";
import { parseFamilies } from "../../src/core/families/parse-families.js";
import { PLANE } from "../../src/core/grid.js";
import { parseGrid } from "../../src/core/notation/parse-grid.js";
import { LIFE } from "../../src/core/rule.js";
import { DEFAULT_LIMITS } from "../../src/core/verdict.js";
import { memberRle } from "../../src/formats/member-rle.js";
import { encodeRleBody } from "../../src/formats/write-rle.js";
import { SCALE } from "../support/scale.js";

const family = (text) => parseFamilies(text)[0];
const rleOf = (text, index) => memberRle(memberOf(family(text), index, PLANE));
const allOf = (text) => Array.from({ length: memberCount(family(text)) }, (_, i) => rleOf(text, i));

/** A scale of 20 counts every size. */
const MOST_COUNTED = 1_000_000 * SCALE;

describe.each([
  ["polyominoes", BY_EDGES],
  ["polyplets", BY_CORNERS],
])("%s", (kind, steps) => {
  test("the search finds as many as are published", () => {
    const published = ANIMAL_COUNTS[kind].filter((count) => count <= MOST_COUNTED);
    const found = published.map((_, i) => {
      const animals = new Animals(i + 1, steps);
      let count = 0;
      while (animals.advance()) count++;
      return count;
    });
    expect(found).toEqual(published);
  });

  test("no two are the same when turned or mirrored, and the frame just holds them", () => {
    const of6 = family(`${kind}:6`);
    const members = allOf(`${kind}:6`).map((_, i) => cellsOf(memberOf(of6, i, PLANE)));
    const images = (cells) =>
      Array.from({ length: 8 }, (_, t) => {
        const xy = cells.xy.map((_, i) => cells.xy[i ^ (t >> 2)] * ((t >> (i & 1)) & 1 ? -1 : 1));
        const { left, top } = boundsOf({ xy });
        return encodeRleBody(translate({ xy }, -left, -top));
      });
    expect(new Set(members.map((cells) => images(cells).sort()[0])).size).toBe(members.length);
    expect(new Set(members.map((cells) => cells.xy.length))).toEqual(new Set([12]));
    const most = (side) => Math.max(...members.map((cells) => boundsOf(cells)[side]));
    expect(familyFrame(of6)).toEqual({ width: most("width"), height: most("height") });
  });
});

test("a member is the same in whatever order it is asked for", () => {
  const inOrder = allOf("polyominoes:10");
  const jumps = [4654, 0, 2048, 2047, 1, 4096, 1024, 1024, 3000];
  expect(jumps.map((i) => rleOf("polyominoes:10", i))).toEqual(jumps.map((i) => inOrder[i]));
});

test("the order never changes", () => {
  expect(allOf("polyominoes:4")).toMatchInlineSnapshot(`
    [
      "2o$2o!",
      "4o!",
      "2o$b2o!",
      "bo$3o!",
      "o$3o!",
    ]
  `);
  expect(allOf("polyplets:3")).toMatchInlineSnapshot(`
    [
      "3o!",
      "bo$obo!",
      "o$2o!",
      "o$b2o!",
      "o$bo$2bo!",
    ]
  `);
  expect([rleOf("polyominoes:10", 4000), rleOf("polyplets:7", 2000)]).toMatchInlineSnapshot(`
    [
      "2bo$2bo$3o$2b4o$3bo!",
      "o$b3o$o2bo$2bo!",
    ]
  `);
});

test.each([
  ["3x3", 0, "!"],
  ["3x3", 0b110_000_010, "bo2$b2o!"],
  ["2x3", 0b10_00_00, "2$bo!"],
  ["6x6", 2 ** 35 + 2 ** 31 + 1, "o5$bo3bo!"],
  ["36x1", 2 ** 35 + 2 ** 32 + 2 ** 31, "31b2o2bo!"],
  ["1x36", 2 ** 35, "35$o!"],
])("filling of %s number %d is %s", (size, index, rle) => {
  expect(rleOf(`fillings:${size}`, index)).toBe(rle);
});

test.each([
  ["fillings:3x3", "torus:3x3", [386, 126, 0, 0], 2],
  ["fillings:3x3", "box:3x3", [362, 148, 2, 0], 6],
  ["fillings:4x4", "torus", [49116, 7212, 9208, 0], 9],
  ["polyominoes:8", "plane", [104, 138, 125, 2], 1279],
  ["polyplets:5", "plane", [39, 36, 15, 4], 1105],
])("the fates of %s on %s", (text, spec, outcomes, longest) => {
  const all = family(text);
  const grid = familyGrid(all, parseGrid(spec), 0);
  const analyzer = analyzerFor({ rule: LIFE, grid });
  const verdicts = Array.from(
    { length: memberCount(all) },
    (_, i) => analyzer.run(memberOf(all, i, grid), DEFAULT_LIMITS, { census: false }).verdict,
  );
  const count = (outcome) => verdicts.filter((verdict) => verdict.outcome === outcome).length;
  expect(["extinct", "still", "oscillating", "moving"].map(count)).toEqual(outcomes);
  expect(verdicts.reduce((most, { lifespan }) => Math.max(most, lifespan), 0)).toBe(longest);
});

test.each([
  ["Polyominoes: 3..5", "polyominoes:3 polyominoes:4 polyominoes:5"],
  ["polyplet:2", "polyplets:2"],
  ["fillings:4x9", "fillings:4x9"],
  ["fillings:2..3", "fillings:2x2 fillings:3x3"],
  ["fillings:2x2..3x3", "fillings:2x2 fillings:3x3"],
  ["polyominoes.rle", undefined],
  ["soup:5", undefined],
])("%s is %s", (text, names) => {
  expect(parseFamilies(text)?.map(familyName).join(" ")).toBe(names);
});

test.each([
  ["polyominoes:17", /about 50,000,000 polyominoes.*limit is 16.*sample/],
  ["polyplets:3..999999999", /about 10\^\d+ polyplets/],
  ["fillings:7x7", /562,949,953,421,312 fillings.*soup: \{size: 7x7/],
  ["fillings:1..99999", /2\^9999800001 fillings/],
  ["polyominoes:6..3", /Write 3\.\.6/],
  ["polyominoes:0", /no size/],
  ["fillings:2x3..4x5", /no size/],
])("%s is refused", (text, message) => {
  expect(() => parseFamilies(text)).toThrow(message);
});

test("a family that does not fit its grid is refused", () => {
  expect(() => familyGrid(family("polyplets:5"), parseGrid("box:9x4"), 0)).toThrow(/need 5x5/);
});
