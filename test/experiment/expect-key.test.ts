import { expect, test } from "vitest";
import { load, planOf, refusal } from "./support.js";

const BASE = `{rule: [life, highlife], grid: torus:32x32, runs: 3, seed: s, census: true,
 patterns: [r-pentomino, lib/p.rle], soup: {density: 0.2, size: 8x8},\n expect: `;
const files = { "lib/p.rle": "3o!" };
const expectations = async (item: string) => (await planOf(`${BASE}[${item}]}`, { files })).expect;

test("each column becomes an expectation on its own table", async () => {
  const all = await expectations("{outcome: Still, lifespan_mean: {max: 1e3}, share: 20%, dx: ~}");
  const common = { where: {}, source: expect.stringMatching(/^c\.yaml:3:\d+$/) };
  expect(all).toEqual([
    { ...common, table: "runs", column: "outcome", expected: "still" },
    { ...common, table: "runs", column: "dx", expected: null },
    { ...common, table: "summary", column: "lifespan_mean", expected: { max: 1000 } },
    { ...common, table: "census", column: "share", expected: 0.2 },
  ]);
});

test.each([
  ["rule: HighLife, density: 20%", { rule: "B36/S23", density: 0.2 }],
  ['rule: "23/3:T32,32"', { rule: "B3/S23", grid: "torus:32x32" }],
  ["grid: Torus:32 X 32, symmetry: c1", { grid: "torus:32x32", symmetry: "C1" }],
  ["grid: torus, soup_size: 8X8", { grid: "torus", soup_size: "8x8" }],
  ["pattern: R-Pentomino", { pattern: "r-pentomino" }],
  ["pattern: ./lib/p.rle", { pattern: "lib/p.rle" }],
  ["pattern: null, soup_id: s_2", { pattern: null, soup_id: "s_2" }],
])("where: {%s} is put in the tables' spelling", async (typed, where) => {
  expect((await expectations(`{where: {${typed}}, dx: 1}`))[0].where).toEqual(where);
});

test.each([
  ["{lifspan: 1}", 'Did you mean "lifespan"?'],
  ["{where: {size: 8x8}, dx: 1}", 'Did you mean "soup_size"?'],
  ["{where: {run: 1}}", "expects nothing"],
  ["{lifespan: long}", "not a number"],
  ["{lifespan: {min: 2, max: 1}}", "Swap min and max"],
  ["{lifespan: {}}", "Give min, max or both"],
  ["{outcome: {min: 1}}", "expected one value"],
  ["{outcome: stil}", 'Did you mean "still"?'],
  ["{where: {name: blok}, count: 0}", 'Did you mean "Block"?'],
  ["{where: {apgcode: block}, count: 0}", "not an apgcode"],
  ["{where: {outcome: still}, lifespan_mean: 1}", "cannot be selected by outcome"],
  ["{where: {pattern: r-pentomno}, dx: 1}", 'no pattern r-pentomno. Did you mean "r-pentomino"?'],
  ["{where: {density: 0.3}, dx: 1}", "density column holds empty, 0.2"],
  ["{where: {pattern: r-pentomino, density: 0.2}, dx: 1}", "matches nothing"],
  ["{where: {grid: box}, dx: 1}", "matches nothing"],
  ["{where: {run: 11}, dx: 1}", "matches nothing"],
  ["{where: {run: 1, density: 0.2}, dx: 1}", "matches nothing"],
  ["{where: {soup_id: s_3}, dx: 1}", "Soup ids count from s_0"],
])("%s is refused before any run", async (item, cause) => {
  const message = await refusal(`${BASE}[${item}]}`, { files });
  expect(message).toMatch(/^c\.yaml:3:\d+: /);
  expect(message).toContain(cause);
});

test("a census column needs the census", async () => {
  expect(await refusal("soup:\nexpect:\n- count: 1")).toMatch(/^c\.yaml:3:3: .*needs census: true/);
});

test("an object is found by the code of any of its orientations", async () => {
  const config = `${BASE}[{where: {apgcode: xp2_111}, count: 0}]}`;
  expect((await load(config, { files })).plan.expect[0].where.apgcode).toBe("xp2_7");
  const { plan } = await load("soup:\nkeep: [{has: xp2_111}]");
  expect(plan.keep[0].has.apgcode).toBe("xp2_7");
});

test.each([
  ["apgcode: xp3_7", "the census calls these cells xp2_7"],
  ["apgcode: xs5_33", "promises 5 cells"],
])("an object that would always count 0 is refused: %s", async (where, cause) => {
  expect(await refusal(`${BASE}[{where: {${where}}, count: 0}]}`, { files })).toContain(cause);
});

test("the column objects takes the code of any orientation too", async () => {
  const plan = await planOf("patterns: polyominoes:4\ncensus: true\nkeep: {objects: xp2_111:4}");
  expect(plan.keep[0].tests).toEqual([["objects", "xp2_7:4"]]);
});
