import { expect, test } from "vitest";
import { boundsOf, sortCells, translate } from "../../src/core/cells.js";
import { PLANE } from "../../src/core/grid.js";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { RuleRange } from "../../src/core/rule-range.js";
import { encodeStrips, parseApgcode } from "../../src/formats/apgcode.js";
import { parsePattern } from "../../src/formats/read.js";
import { decodeRleBody } from "../../src/formats/rle-body.js";
import { readPlaced } from "../../src/formats/sources/placed.js";
import { encodeRleBody, writeRle } from "../../src/formats/write-rle.js";
import { ruleOf } from "../support/life.js";
import { randomStates } from "../support/naive-generations.js";

test.each([
  ["345/2/4", "345/2/4"],
  ["B2/S345/C4", "345/2/4"],
  ["S345/B2/G4", "345/2/4"],
  ["b2s345/4", "345/2/4"],
  ["g4b2s345", "345/2/4"],
  ["Star Wars", "345/2/4"],
  ["Brian's Brain", "/2/3"],
  ["B2/S/C3", "/2/3"],
  ["g3b2s", "/2/3"],
  ["g3b2-as12", "12/2-a/3"],
  ["24w/2-a3-a4-a/3", "24w/2-a3-a4-a/3"],
  ["B2/S34H/C256", "34/2/256H"],
  ["34/2/4v", "34/2/4V"],
  ["MAPARYXfg==/3", "MAPARYXfg/3"],
  ["23/3/2", "B3/S23"],
])("%s is %s", (typed, name) => {
  expect(ruleOf(typed).name).toBe(name);
  expect(ruleOf(name)).toEqual(ruleOf(typed));
});

test.each([
  ["23/3/1", '2 to 256 states, not "1"'],
  ["g257b3s23", '2 to 256 states, not "257"'],
  ["345/2/4History", "no History"],
  ["9/2/4", "at most 8 neighbours"],
])("%s is refused: %s", (text, cause) => {
  expect(() => parseRule(text)).toThrow(cause);
});

test("a range keeps its number of states", () => {
  const range = (min, max) => new RuleRange(ruleOf(min), ruleOf(max));
  expect(range("34/2/4", "345/2/4").names()).toEqual(["34/2/4", "345/2/4"]);
  expect(() => range("34/2/4", "345/2/5")).toThrow("min has 4 states and max 5");
});

test.each([3, 25, 26, 256])("RLE keeps %d states", (states) => {
  const cells = sortCells(randomStates(states, { width: 40, height: 30 }, states));
  const text = writeRle({ cells, rule: ruleOf(`23/3/${states}`), grid: PLANE });
  for (const read of [parsePattern(text, "p").cells, decodeRleBody(encodeRleBody(cells))]) {
    expect([read.xy.join(), read.states]).toEqual([cells.xy.join(), cells.states]);
  }
});

const readIn = async (reference, rule?) => {
  const [{ cells }] = await readPlaced(
    [reference],
    { rule: rule ? parseRule(rule) : null, grid: null },
    0,
  );
  const { left, top } = boundsOf(cells);
  return encodeRleBody(translate(cells, -left, -top));
};

test.each([
  ["x = 2, y = 2, rule = /2/3\n2B$2A!", undefined, "2B$2A!"],
  ["x = 2, y = 2, rule = /2/3\n2o$bo!", "life", "2o$bo!"],
  ["x = 2, y = 2, rule = LifeHistory\nAB$CD!", "starwars", "o$o!"],
  ["2B$2C!", "starwars", "2B$2C!"],
  ["BO$2O!", "starwars", "bo$2o!"],
  ["BO$2O!", "23/3/15", "bo$2o!"],
  ["BO$2O!", "23/3/16", "BO$2O!"],
  ["[M2]\n#R 345/2/4\n1 1 2 0 3\n", undefined, "AB$.C!"],
  ["xq1_1_2_2", "starwars", "A$B!"],
  ["xq1_1_2_2", "23/3/5", "A$C!"],
])("%j in %s is %s", async (reference, rule, body) => {
  expect(await readIn(reference, rule)).toBe(body);
});

test.each([
  ["x = 2, y = 1, rule = /2/3\nAC!", undefined, "state 3, but the rule has only 3 states"],
  ["x = 2, y = 1, rule = 345/2/4\nAC!", "/2/3", "state 3, but rule /2/3 has only 3 states"],
  ["x = 2, y = 1, rule = 345/2/4\nAB!", "life", "rule B3/S23 has only 2 states"],
  ["AB!", undefined, "Generations rule, say so"],
  ["xq1_1_2", undefined, "depends on the rule"],
  ["xq1_1_2_2", "/2/3", "depends on the rule"],
])("%j in %s is refused: %s", async (reference, rule, cause) => {
  await expect(readIn(reference, rule)).rejects.toThrow(cause);
});

test("an apgcode has apgsearch's layers", () => {
  const rule = { states: 4, fades: true };
  expect(encodeStrips(parseApgcode("xq6_4bmsz011_ak8z2_a", rule), rule)).toBe("4bmsz011_ak8z2_a");
});
