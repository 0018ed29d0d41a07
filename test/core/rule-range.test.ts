import { expect, test } from "vitest";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { isIsotropic, lambda, RuleRange } from "../../src/core/rule-range.js";

const rule = (text) => parseRule(text).rule;
const range = (min, max) => new RuleRange(rule(min), rule(max));
const FULL = "B012345678/S012345678";

test.each([
  ["B3/S23", "B38/S238", "B3/S23 B38/S23 B3/S238 B38/S238"],
  ["life", "life", "B3/S23"],
  ["B3/S2-ai3", "life", "B3/S2-ai3 B3/S2-i3 B3/S2-a3 B3/S23"],
  ["B2/S3H", "B2/S346H", "B2/S3H B2/S34H B2/S36H B2/S346H"],
])("from %s to %s", (min, max, names) => {
  expect(range(min, max).names().join(" ")).toBe(names);
});

test("there are 262,144 Life-like rules", () => {
  expect(new Set(range("B/S", FULL).names()).size).toBe(262_144);
});

test("a sample holds distinct rules of the range, by their canonical names", () => {
  const [min, max] = ["B2a/S23", "B2-i3458/S1c2345"];
  const names = range(min, max).sample(200, "a");
  const [least, most] = [rule(min).table, rule(max).table];
  expect(new Set(names).size).toBe(200);
  for (const name of names) {
    expect(rule(name).name).toBe(name);
    expect(rule(name).table.every((next, i) => least[i] <= next && next <= most[i])).toBe(true);
  }
  expect(range(min, max).sample(20, "a")).toEqual(names.slice(0, 20));
  expect(range(min, max).sample(20, "b")).not.toEqual(names.slice(0, 20));
});

test("a sample of all is a shuffle, and its order never changes", () => {
  const small = range("B3/S", "B3678/S234");
  expect(small.sample(64, "a").sort()).toEqual(small.names().sort());
  expect(small.sample(3, "a")).toMatchInlineSnapshot(`
    [
      "B368/S2",
      "B378/S234",
      "B36/S24",
    ]
  `);
});

test.each([
  [() => range("B2a/S", FULL).names(), /2\^101 rules.*sample/],
  [() => range("B3/S23", "B38/S238").sample(5, "a"), /holds 4 rules, too few/],
  [() => range("B36/S23", "B3/S238"), /min has B6 and max does not/],
  [() => range("B3/S23", "B3/S2-k3"), /min has S2k/],
  [() => range("B2/S3H", FULL), /not isotropic/],
])("a range that makes no sense is refused: %#", (make, message) => {
  expect(make).toThrow(message);
});

test("lambda is the share of neighbourhoods that give life", () => {
  expect(["B/S", "life", FULL].map((name) => lambda(rule(name)))).toEqual([0, 140 / 512, 1]);
});

test("a hexagonal rule is not isotropic on the square grid", () => {
  expect(["B2-a/S12", "B2/S3V", "B2/S3H"].map((name) => isIsotropic(rule(name)))).toEqual([
    true,
    true,
    false,
  ]);
});
