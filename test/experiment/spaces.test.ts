import { expect, test } from "vitest";
import { conditionTable } from "../../src/cli/result-tables.js";
import { columnsOf } from "../../src/experiment/columns.js";
import { planExperiment } from "../../src/experiment/load.js";
import { conditionFields } from "../../src/experiment/runs.js";
import { RunSequence } from "../../src/run/run-sequence.js";
import { planOf, rowsOf, runConfig } from "../support/results.js";

async function listed(config, ...columns) {
  const plan = await planOf(config);
  return plan.conditions.map(({ runs }, index) => {
    const fields = { ...conditionFields(plan, index), runs };
    return columns.map((column) => fields[column]).join(" ");
  });
}

test("each case overrides the top level, a soup key by key, and is swept", async () => {
  const config = {
    grid: "torus:8x8",
    soup: { size: "4x4", density: 0.2 },
    runs: 5,
    cases: [
      {},
      { grid: "box:9x9", runs: 2, soup: { density: [0.3, 0.4] } },
      { soup: false, patterns: ["block"], noise: [0, 0.5] },
    ],
  };
  expect(await listed(config, "grid", "pattern", "soup_size", "density", "noise", "runs")).toEqual([
    "torus:8x8  4x4 0.2 0 5",
    "box:9x9  4x4 0.3 0 2",
    "box:9x9  4x4 0.4 0 2",
    "torus:8x8 block   0 1",
    "torus:8x8 block   0.5 5",
  ]);
  const tooSmall = { ...config, cases: [{}, { soup: { size: "9x9" } }] };
  await expect(planOf(tooSmall)).rejects.toThrow(/^config.cases\[1\].soup.size: /);
  await expect(planOf({ cases: [{ soup: {} }, { runs: 2 }] })).rejects.toThrow(
    "config.cases[1]: there is nothing to run",
  );
});

test("ranges take a step or a factor, and may stand in lists", async () => {
  const grid = [
    "plane",
    { torus: [3, { from: 16, to: 70, factor: 2 }] },
    { box: { from: 4, to: 5 } },
  ];
  expect(await listed({ grid, patterns: "block" }, "grid")).toEqual([
    ...["plane", "torus:3x3", "torus:16x16", "torus:32x32", "torus:64x64", "box:4x4", "box:5x5"],
  ]);
  const noise = [0, { from: 1e-6, to: 1e-3, factor: 10 }];
  expect(await listed({ grid: "torus:8x8", soup: {}, noise }, "noise")).toEqual([
    "0",
    "0.000001",
    "0.00001",
    "0.0001",
    "0.001",
  ]);
  const size = { from: 1, to: 4, factor: 1.3 };
  expect(await listed({ soup: { size } }, "soup_size")).toEqual(["1x1", "2x2", "3x3", "4x4"]);
  const both = { soup: { density: { from: 0.1, to: 1, step: 0.1, factor: 2 } } };
  await expect(planOf(both)).rejects.toThrow("not both");
});

test("chances vary after density, and only those that are set become columns", async () => {
  const config = { grid: "torus:8x8", soup: { density: [0.2, 0.4] }, synchrony: [0.5, 1] };
  expect(await listed(config, "density", "synchrony")).toEqual([
    "0.2 0.5",
    "0.2 1",
    "0.4 0.5",
    "0.4 1",
  ]);
  expect(columnsOf(await planOf(config), "runs").slice(-2)).toEqual([
    "peak_generation",
    "synchrony",
  ]);
});

test("a range of rules brings lambda, and no series", async () => {
  const config = { rule: { min: "B3/S23", max: "B38/S238" }, grid: "torus:6x6", soup: {}, runs: 2 };
  const out = await runConfig(config);
  expect((await rowsOf(out, "summary")).map(({ rule, lambda }) => [rule, lambda * 512])).toEqual([
    ["B3/S23", 140],
    ["B38/S23", 141],
    ["B3/S238", 141],
    ["B38/S238", 142],
  ]);
  expect(await rowsOf(out, "series")).toEqual([]);
  const onThePlane = await planExperiment({ ...config, grid: "plane" });
  expect(onThePlane.warnings.join()).toMatch(/explode.*max_population.*max_generations/);
  const withB0 = { ...config, grid: "plane", rule: { min: "B3/S", max: "B03/S" } };
  expect((await planOf(withB0)).conditions.map(({ rule }) => rule)).toEqual(["B3/S", "B03/S"]);
  const all = { min: "B/S", max: "B012345678/S012345678" };
  await expect(planOf({ ...config, rule: all, soup: { density: [0.1, 0.2] } })).rejects.toThrow(
    /524,288 conditions.*add sample/,
  );
});

test("a dry run of half of all Life-like rules lists only the first", async () => {
  const rule = { min: "B/S", max: "B12345678/S012345678" };
  const plan = await planOf({ rule, grid: "torus:8x8", soup: {} });
  const lines = conditionTable(plan, () => 1).split("\n");
  expect([lines.length, lines.at(-1)]).toEqual([62, "... and 131,012 more"]);
});

test("a family's runs are not the config's to set, and too many are told how to sample", async () => {
  const noisy = { patterns: "polyplets:3", grid: "torus:8x8", synchrony: 0.5, runs: 9 };
  expect((await planExperiment(noisy)).warnings.join()).toContain("one run for each member");
  const rule = { min: "B3/S23", max: "B3678/S238" };
  await expect(planOf({ patterns: "fillings:6x6", rule })).rejects.toThrow(
    /1,099,511,627,776 runs.*rules with sample: 1000, or sample a family with soup/,
  );
});

test("a family is a condition with a run for each member", async () => {
  const out = await runConfig({
    cases: [{ patterns: "polyominoes:4..5" }, { patterns: "fillings:3x3", grid: ["torus", "box"] }],
  });
  expect(await rowsOf(out, "summary")).toMatchObject([
    { pattern: "polyominoes:4", runs: 5, still: 4, lifespan_mean: 3.2 },
    { pattern: "polyominoes:5", runs: 12, extinct: 5, lifespan_max: 1103 },
    { grid: "torus:3x3", runs: 512, extinct: 386, lifespan_mean: 0.916015625 },
    { grid: "box:3x3", runs: 512, extinct: 362, oscillating: 2, lifespan_max: 6 },
  ]);
  expect((await rowsOf(out, "runs"))[17 + 0b000_010_001]).toMatchObject({
    cells: "o$bo!",
    soup_id: null,
  });
  const { warnings } = await planExperiment({ patterns: "polyplets:3", rule: "B2/S34H" });
  expect(warnings.join()).toContain("not isotropic");
});

test("progress weighs a run by its grid", async () => {
  const plan = await planOf({ grid: ["torus:16x16", "torus:256x256"], soup: {} });
  const sequence = new RunSequence(plan, null);
  expect(sequence.costBefore(100) / sequence.costBefore(200)).toBeLessThan(0.02);
});
