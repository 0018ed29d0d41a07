// Rule tables and soups of several states, from the config to the tables and pictures.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { catalogueFor } from "../../src/analysis/census/catalogue.js";
import { evaluate } from "../../src/analysis/evaluate.js";
import { readRule } from "../../src/formats/sources/rules.js";
import { readSoup } from "../../src/formats/sources/soups.js";
import { analyzePattern, createWorld, openResults } from "../../src/index.js";
import { statePalette } from "../../src/report/pictures/palette.js";
import { refusal } from "../experiment/support.js";
import { ROOT, scratch } from "../support/cli.js";
import { resultsOf, rowsOf, runConfig, runInto } from "../support/results.js";

const IMMIGRATION = readFileSync(join(ROOT, "rules/Immigration.rule"), "utf8");
const SOUPS = { grid: "torus:16x16", soup: { states: [1, 2] }, runs: 4, series: false };

test("Immigration and QuadLife have the live cells of Life, and their states add up to them", async () => {
  const observe = { at: [0, 1, 60], measures: ["states"] };
  const config = { ...SOUPS, grid: ["plane", "torus:16x16"], observe };
  const life = await runConfig({ ...config, soup: {}, observe: { at: observe.at } });
  const populations = (await rowsOf(life, "observations")).map((row) => row.population);
  for (const [rule, states] of [
    ["immigration", [1, 2]],
    ["quadlife", [1, 2, 3, 4]],
  ]) {
    const rows = await rowsOf(
      await runConfig({ ...config, rule, soup: { states } }),
      "observations",
    );
    const sums = rows.map((row) => states.reduce((sum, s) => sum + row[`state_${s}`], 0));
    expect([rows.map((row) => row.population), sums]).toEqual([populations, populations]);
  }
});

test.each([
  ["immigration", "ABA!", 1],
  ["immigration", "BBA!", 2],
  ["quadlife", "DAD!", 4],
  ["quadlife", "ABD!", 3],
])("in %s, the cells %s have a child of state %i", async (rule, rle, state) => {
  expect((await createWorld(rle, { rule })).step().get(1, 1)).toBe(state);
});

test("an electron goes round a loop of WireWorld", async () => {
  const loop = await analyzePattern(".BA2C$C4.C$.4C!", { rule: "wireworld" });
  expect(loop).toMatchObject({ outcome: "oscillating", lifespan: 0, period: 10 });
});

test("a circuit, whose population never changes, is not searched for spaceships", () => {
  const rule = readRule("wireworld", ".").rule;
  const identify = vi.spyOn(catalogueFor(rule), "identify");
  const { cells } = readSoup("soup:100x100:0.6:states=1,2,3/1_0");
  const limits = { maxGenerations: 1000, maxPopulation: 10_000 };
  const { verdict } = evaluate(cells, { rule, grid: { kind: "plane" }, limits });
  expect(verdict).toMatchObject({ outcome: "oscillating", lifespan: 92, period: 9 });
  expect(identify).not.toHaveBeenCalled();
});

test.each([
  ["2A$2A!", "xs4_33"],
  ["2B$2B!", "xs4_0_33"],
  ["2C$2C!", "xs4_33_33"],
  ["2D$2D!", "xs4_0_0_33"],
  ["AB$AB!", "xs4_03_3"],
])("in QuadLife, %s has the code %s, which gives it back", async (rle, code) => {
  for (const source of [rle, code])
    expect((await analyzePattern(source, { rule: "quadlife" })).apgcode).toBe(code);
});

test("Immigration in one colour has Life's census", async () => {
  const config = { grid: ["plane", "torus:24x24"], soup: {}, runs: 12, census: true };
  const [ours, lifes] = await Promise.all(
    ["immigration", "life"].map(async (rule) => {
      const rows = await rowsOf(await runConfig({ ...config, rule }), "census");
      return rows.map(({ condition, apgcode, count }) => [condition, apgcode, count]);
    }),
  );
  expect(ours).toEqual(lifes);
});

test("a soup's states are equally likely, and have its symmetry", async () => {
  const options = { rule: "quadlife", grid: "torus:200x200" };
  const states = (await createWorld("soup:100x100:1:D4_+4:states=1,2,4/a", options)).array();
  const shares = [1, 2, 3, 4].map((state) => states.filter((s) => s === state).length / 40_000);
  // The standard error is 0.005.
  expect(shares).toEqual([1, 1, 0, 1].map((third) => expect.closeTo(third / 3, 1.5)));
  expect(states.toReversed()).toEqual(states);
});

test("the manifest holds the table, which may not change", async () => {
  const rule = join(scratch({ "Two.rule": IMMIGRATION }), "Two.rule");
  const config = { ...SOUPS, rule, observe: { at: 30, measures: ["states"] } };
  const out = await runConfig({ ...config, runs: 2 });
  writeFileSync(rule, `${IMMIGRATION}# A comment changes nothing.`);
  await runInto(out, config, { extend: true });
  expect(resultsOf(out)).toEqual(resultsOf(await runConfig(config, { workers: 2 })));

  writeFileSync(rule, IMMIGRATION.replace("live2,any1,0", "live2,0,0"));
  await expect(runInto(out, config)).rejects.toThrow("the rule table Two has changed");
  rmSync(rule);
  const states = (await openResults(out).world(3)).step(30).array();
  const { state_2 } = (await rowsOf(out, "observations"))[2];
  expect(states.filter((state) => state === 2)).toHaveLength(state_2);
});

test("two different tables may not share a name", async () => {
  const other = IMMIGRATION.replace("live2,any1,0", "live2,0,0");
  const folder = scratch({ "a/Two.rule": IMMIGRATION, "b/Two.rule": other });
  const rule = ["a", "b"].map((name) => join(folder, name, "Two.rule"));
  await expect(runConfig({ ...SOUPS, rule })).rejects.toThrow("two different rules are named Two");
});

test("pictures take the colours of @COLORS, on Golly's background", () => {
  const palette = statePalette(readRule("immigration", ".").rule);
  expect(palette.join(" ")).toBe("48,48,48 0,114,178 230,159,0");
});

test.each([
  ["rule: immigration\nsoup: {states: [1, 3]}", "has only the states 0 to 2"],
  ["rule: immigration\nsoup: {states: [1, 1]}", "a state is listed twice"],
  ["soup:\nobserve: {at: 1, measures: states}", "needs a rule of more than two states"],
  ["rule: wireworld\nsoup:\ngrid: torus:8x8\nnoise: 0.1", "needs a rule of two states"],
])("%j is refused", async (config, cause) => {
  expect(await refusal(config)).toContain(cause);
});
