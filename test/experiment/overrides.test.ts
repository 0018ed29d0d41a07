import { expect, test } from "vitest";
import { planOf, refusal } from "./support.js";

test.each([
  ["soup: {density: 0.5, size: 8x8}", ["soup.density=30%"], "soup: {density: 0.3, size: 8x8}"],
  ["patterns: glider", ["soup.size=8x8"], "patterns: glider\nsoup: {size: 8x8}"],
  ["patterns: glider\nsoup:", ["soup=false"], "patterns: glider"],
  ["soup:", ["rule=[life, highlife]"], "soup:\nrule: [life, highlife]"],
  ["soup:", ["rule=B3/S23:T30,20"], "soup:\ngrid: torus:30x20"],
  ["soup:", ["observe.at=[0,100,1000]"], "soup:\nobserve: {at: [0,100,1000]}"],
  ["soup:", ["seed=a=b #1"], 'soup:\nseed: "a=b #1"'],
  ["soup:", ["runs=5", "runs=7"], "soup:\nruns: 7"],
  ["soup:\nruns: many", ["runs=7"], "soup:\nruns: 7"],
  ["soup:\nseries: false", ["series.runs=ALL"], "soup:\nseries: {runs: all}"],
  ["patterns: [glider, block]", ["patterns.1=acorn"], "patterns: [glider, acorn]"],
  ["soup:\nexpect: [{dx: 1}]", ["expect=[]"], "soup:"],
  [
    "soup: {density: {from: 0.1, to: 0.5, step: 0.1}}",
    ["soup.density.step=0.2"],
    "soup: {density: [0.1, 0.3, 0.5]}",
  ],
  // The flag wins over a case.
  ["soup:\ncases: [{runs: 1000}]", ["runs=2"], "soup:\nruns: 2"],
  ["soup:\ncases: {runs: 1000}", ["runs=2"], "soup:\nruns: 2"],
  [
    "soup:\ncases: [{soup: {size: 8x8, density: 0.1}}, {soup: {size: 9x9}}]",
    ["soup.density=0.3"],
    "soup: {size: [8x8, 9x9], density: 0.3}",
  ],
  [
    "cases: [{patterns: glider}, {soup: {size: 8x8}}, {patterns: block, soup: false}]",
    ["soup.density=0.3"],
    "cases: [{patterns: glider}, {soup: {size: 8x8, density: 0.3}}, {patterns: block}]",
  ],
  [
    "soup: {density: {from: 0.1, to: 0.5, step: 0.1}}\ncases: [{soup: {size: 8x8}}]",
    ["soup.density.step=0.4"],
    "soup: {size: 8x8, density: [0.1, 0.5]}",
  ],
  [
    "cases: [{soup: {density: {from: 0.1, to: 0.5, step: 0.1}}}]",
    ["soup.density.step=0.4"],
    "soup: {density: [0.1, 0.5]}",
  ],
  [
    "soup:\ncases: [{rule: life, runs: 9}, {rule: seeds}]",
    ["runs=2", "cases.1.runs=3"],
    "soup:\ncases: [{rule: life, runs: 2}, {rule: seeds, runs: 3}]",
  ],
])("%j with %j is %j", async (config, set, equivalent) => {
  expect(await planOf(config, { set })).toEqual(await planOf(equivalent));
});

test("a case that spells a key of chances otherwise does not hide the flag", async () => {
  const config = "soup:\ngrid: torus:8x8\ncases: [{chances: {s32: 0.5}}]";
  expect(await refusal(config, { set: ["chances.S23=0.9"] })).toContain("in both s32 and S23");
});

test("an override changes one use of an alias, not the others", async () => {
  const plan = await planOf("soup:\nexpect: [&e {dx: 1}, *e]", { set: ["expect[1].dx=2"] });
  expect(plan.expect.map(({ expected }) => expected)).toEqual([1, 2]);
});

test.each([
  ["soup.denisty=0.3", 'unknown key "denisty" in soup. Did you mean "density"?'],
  ["sop.density=0.3", 'Did you mean "soup"?'],
  ["soup.density=20", "write 20% or 0.2"],
  ["runs", "expected KEY=VALUE"],
  ["runs=", "the value is missing"],
  ["runs.x=1", "expected one value"],
  ["rule=[life", "brackets"],
  ["rule=nonsense", "unknown rule"],
  ["patterns.5=block", "no item 5"],
  ["patterns.name=block", "looked for in a list"],
  ["name=/etc", "cannot be the name of a folder"],
])("an error in --set %s points at the flag", async (override, cause) => {
  const message = await refusal("soup: {size: 8x8}\npatterns: [glider]", { set: [override] });
  expect(message.split(": ")[0]).toBe(`--set ${override}`);
  expect(message).toContain(cause);
});
