import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { hasB0, hasCensus } from "../../src/core/rule.js";
import { symmetriesOf } from "../../src/core/rule-symmetries.js";
import { readRule } from "../../src/formats/sources/rules.js";
import { largerThanLifeRules } from "../support/larger-than-life.js";
import { ruleOf } from "../support/life.js";

const BOSCO = "R5,C0,M1,S34..58,B34..45,NM";

test.each([
  ["bosco", BOSCO],
  ["Bosco's Rule", BOSCO],
  ["R5,C2,S33-57,B34-45", BOSCO],
  ["r5, c1, m0, s33..57, b34..45, nm", BOSCO],
  ["R5,C0,S40-57,33-39,B34-44,45,NM", BOSCO],
  ["5,34,45,34,58", BOSCO],
  ["r5b34t45s34t58", BOSCO],
  ["g4r5b34t45s34t58", "R5,C4,M1,S34..58,B34..45,NM"],
  ["R4,C2,S40-80,B41-80", "R4,C0,M1,S41..81,B41..81,NM"],
  ["R3,C0,S27,0,7-12,B8,12,20-27,N2", "R3,C2,S0,7-12,27,B8,12,20-27,N2"],
  ["R2,C3,S,B3", "R2,C3,S,B3"],
  ["R2,C2,S3,B,N+", "R2,C2,S3,B,N+"],
  ["R1,C0,M0,S2..3,B3..3,NM", "B3/S23"],
  ["1,3,3,3,4", "B3/S23"],
  ["R1,C2,S2-3,B3,N*", "B3/S23"],
  ["R1,C0,M1,S1..1,B1..1,NN", "B1/S0V"],
  ["R1,C2,S3-4,B2,NH", "B2/S34H"],
  ["R1,C4,S3-5,B2", "345/2/4"],
  ["R1,C2,S,B4,NX", "B4c5e6ei7e8/S"],
])("%s is %s", (typed, name) => {
  expect(readRule(typed, ".")).toMatchObject({ rule: { name }, warnings: [] });
  expect(ruleOf(typed)).toEqual(ruleOf(name));
});

test("a name parses back to the same rule", () => {
  fc.assert(
    fc.property(largerThanLifeRules(4), (rule) => void expect(ruleOf(rule.name)).toEqual(rule)),
  );
});

test("a suffix names the grid", () => {
  expect(parseRule(`${BOSCO}:T500,40`).grid).toEqual({ kind: "torus", width: 500, height: 40 });
});

test.each([
  ["R501,C2,S1,B1", "from 1 to 500, not 501"],
  ["R0,C2,S1,B1", "from 1 to 500, not 0"],
  ["R251,C2,S1,B1,NL", "from 1 to 250 in the neighbourhood NL"],
  ["R2,C257,S1,B1", '2 to 256 states, not "257"'],
  ["R2,C2,S25,B1", "at most 24, not 25"],
  ["R2,C0,M1,S1..26,B1..1,NM", "at most 25, not 26"],
  ["R2,C2,S5-3,B1", "S5-3 runs backwards"],
  ["R2,C2,S1,B1,NQ", 'no neighbourhood "NQ"'],
  ["R2,C2,S1,B1,N@89189", "takes 6 digits, not 5"],
  ["R1,C2,S1,B1,NW1111", "takes 9 or 18 digits, not 4"],
  ["R1,C3,S1,B1,NW111101111,01", "3 states take 3 state weights"],
  ["R2,C2,B1,S1", "write a Larger than Life rule as"],
  [`R2,C2,S${"1,".repeat(900)}x`, "write a Larger than Life rule as"],
  ["boscoHistory", "no History or Super form"],
])("%.30s is refused", (typed, cause) => {
  expect(() => parseRule(typed)).toThrow(cause);
});

test("B0 means that empty space comes alive, also if dead cells have a weight", () => {
  const rules = ["R2,C2,S1,B0", "R1,C3,S1,B8,NW111101111,120", "R1,C3,S1,B0,NW111101111,120"];
  expect(rules.map((rule) => hasB0(ruleOf(rule)))).toEqual([true, true, false]);
});

test("there is a census where apgsearch has codes", () => {
  const withCensus = ["bosco", "R7,C3,S9-20,B9", "R5,C2,S3,9,B9"];
  const without = ["R8,C2,S9-20,B9", "R6,C2,S3,9,B9", "R2,C2,S3,B3,NN", "R2,C2,S3,B0"];
  expect([...withCensus, ...without].filter((rule) => hasCensus(ruleOf(rule)))).toEqual(withCensus);
});

test("a rule has the symmetries of its neighbourhood", () => {
  const counts = ["M", "H", "3", "L", "@800000"].map(
    (shape) => symmetriesOf(ruleOf(`R2,C2,S1,B1,N${shape}`)).transforms.length,
  );
  expect(counts).toEqual([8, 12, 6, 2, 2]);
});
