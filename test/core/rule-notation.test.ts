import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { letterAt, lettersOf } from "../../src/core/notation/hensel.js";
import { RULE_NAMES } from "../../src/core/notation/names.js";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { CENTRE, countBits, LIFE, neighbourBit, totalisticRule } from "../../src/core/rule.js";
import { RULE_FAMILIES } from "../support/random-rules.js";

const LIFE_MAP =
  "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

test.each([
  ...["B3/S23", "b3s23", "23/3", "S23/B3", "s32b3", " B3 / S2 3 ", "B3_S23", "B3/23", "B3,S23"],
  ...["Life", "Conway's Life", "LifeHistory", "LifeSuper", "B3/S23History", "B33/S223"],
  "B3aceijknqry/S23",
])("%s is Life", (text) => {
  expect(parseRule(text)).toEqual({ rule: LIFE, grid: null });
});

test.each([
  ["HighLife", "B36/S23"],
  ["Day & Night", "B3678/S34678"],
  ["life_without_death", "B3/S012345678"],
  ["2x2", "B36/S125"],
  ["3/23", "B23/S3"],
  ["/2", "B2/S"],
  ["B2", "B2/S"],
  ["bs", "B/S"],
  ["b2s43h", "B2/S34H"],
  ["13/2v", "B2/S13V"],
  ["B2ceikn/S12", "B2-a/S12"],
  ["B2–A/S12", "B2-a/S12"],
  ["B2-3/S", "B23/S"],
  ["B3-/S2-a3-", "B3/S2-a3"],
  ["B2-kin/S", "B2ace/S"],
  ["B4-cekain/S4cekainyq", "B4jqrtwyz/S4-jrtwz"],
  [`${LIFE_MAP.slice(0, -1)}B==`, LIFE_MAP],
])("%s is spelled %s", (text, name) => {
  expect(parseRule(text).rule.name).toBe(name);
});

test("every name stands for a canonical spelling", () => {
  for (const [name, notation] of Object.entries(RULE_NAMES)) {
    expect(parseRule(name).rule.name).toBe(notation);
  }
});

test("a MAP string is the table", () => {
  expect(parseRule(LIFE_MAP).rule.table).toEqual(LIFE.table);
});

test("a hexagonal MAP string numbers its cells as bgolly 3.3 does", () => {
  // Entries 1 and 64 alone give life.
  const { table } = parseRule("MAPQAAAAAAAAACAAAAAAAAAAA").rule;
  expect([table[neighbourBit(0, -1)], table[neighbourBit(0, 1)]]).toEqual([1, 1]);
  expect([table[neighbourBit(-1, -1)], table[neighbourBit(1, 1)]]).toEqual([0, 0]);
});

test("a B0 rule keeps its literal table", () => {
  expect(parseRule("B013/S8").rule).toEqual(totalisticRule([0, 1, 3], [8]));
});

test("a hexagonal rule ignores north-east and south-west", () => {
  const { table } = parseRule("B1/SH").rule;
  const births = [-1, 0, 1].map((dy) => [-1, 0, 1].map((dx) => table[neighbourBit(dx, dy)]));
  expect(births.map((row) => row.join(""))).toEqual(["110", "101", "011"]);
});

test("Hensel's letters divide the neighbourhoods into 51 kinds", () => {
  const indices = [...Array(512).keys()].filter((index) => !(index & CENTRE));
  const kinds = new Set(indices.map((index) => countBits(index) + letterAt(index)));
  const named = [...Array(9).keys()].flatMap((n) => lettersOf(n).map((letter) => n + letter));
  expect(kinds).toEqual(new Set(named));
  expect(kinds.size).toBe(51);
});

describe.each(Object.entries(RULE_FAMILIES))("%s rules", (_, rules) => {
  test("the canonical spelling parses back to the same rule", () => {
    fc.assert(
      fc.property(rules, (text) => {
        const { rule } = parseRule(text);
        expect(parseRule(rule.name).rule).toEqual(rule);
      }),
      { numRuns: 30 },
    );
  });
});

test.each([
  ["B9/S23", "at most 8 neighbours"],
  ["B7/S2H", "at most 6 neighbours"],
  ["B5/S2V", "at most 4 neighbours"],
  ["B2z/S", "2 takes the letters aceikn"],
  ["B3a-/S23", '"-" is out of place'],
  ["B3/B2", "Write B and the counts"],
  ["233", "Write B and the counts"],
  ["MAPARYX", "takes 86"],
  ["", "empty"],
  ["hihglife", 'Did you mean "highlife"?'],
  ["W111", "Wolfram"],
  ["WireWord", 'Did you mean "WireWorld"?'],
  ["Banks-I", "the path of a .rule file"],
  ["B2o/S2m34H", "non-totalistic hexagonal"],
  ["B3/S23:T0,7", "endless torus"],
])("%s is refused: %s", (text, cause) => {
  expect(() => parseRule(text)).toThrow(cause);
});
