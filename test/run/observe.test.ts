import { appendFileSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { planExperiment } from "../../src/experiment/load.js";
import { engineAt, replayOfRun } from "../../src/experiment/replay.js";
import { mergeShards } from "../../src/run/merge.js";
import { caveatsOf } from "../../src/store/caveats.js";
import { checkExpectations } from "../../src/store/expectations.js";
import { openResults, openSoFar } from "../../src/store/index.js";
import { call, scratch } from "../support/cli.js";
import { planOf, resultsOf, rowsOf, runConfig, runInto } from "../support/results.js";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const sd = (values) =>
  Math.sqrt(mean(values.map((value) => (value - mean(values)) ** 2)) / (1 - 1 / values.length));

test("means and deviations are those of the rows, and the same bytes however runs are divided", async () => {
  const folder = scratch({
    "tilt.mjs": "export default (w) => (w.generation === 3 ? null : -w.population / 7e9);",
  });
  const measures = ["births", "entropy", join(folder, "tilt.mjs")];
  const config = {
    grid: "torus:9x8",
    patterns: ["glider"],
    soup: {},
    synchrony: [1, 0.8],
    runs: 14,
    observe: { at: [0, 3, { from: 10, to: 80, factor: 2 }], measures, runs: "all" },
  };
  const out = await runConfig(config);
  const [seen, runs] = [await rowsOf(out, "observations"), await rowsOf(out, "runs")];
  expect(runs).toHaveLength(1 + 3 * 14);
  expect(seen).toHaveLength(runs.length * 6);
  expect(caveatsOf(openResults(out).manifest)).toEqual([]);
  const { plan } = openResults(out);
  for (const { run, generation, population } of seen.filter((_, i) => i % 5 === 0)) {
    expect(engineAt(replayOfRun(plan, run), generation).population).toBe(population);
  }

  const expectStatistics = (row, prefix, rows, column) => {
    const values = rows.map((each) => each[column]).filter((value) => value !== null);
    const unit = Math.max(1e-30, ...values.map(Math.abs));
    if (values.length === 0) expect(row[prefix.mean]).toBeNull();
    else expect(row[prefix.mean] / unit).toBeCloseTo(mean(values) / unit, 8);
    if (prefix.sd && values.length > 1)
      expect(row[prefix.sd] / unit).toBeCloseTo(sd(values) / unit, 7);
  };
  const both = (name) => ({ mean: `${name}_mean`, sd: `${name}_sd` });
  for (const name of ["population", "density", "births", "entropy", "tilt"]) {
    for (const row of runs) {
      const own = seen.filter(({ run }) => run === row.run);
      expectStatistics(row, { mean: `observed_${name}` }, own, name);
    }
    for (const row of await rowsOf(out, "observations-summary")) {
      const own = seen.filter(
        (it) => it.condition === row.condition && it.generation === row.generation,
      );
      expectStatistics(row, both(name), own, name);
    }
    for (const row of await rowsOf(out, "summary")) {
      const own = runs.filter(({ condition }) => condition === row.condition);
      expectStatistics(row, both(`observed_${name}`), own, `observed_${name}`);
    }
  }

  const shards = [1, 2, 3].map((index) => join(scratch(), `${index}`));
  for (const [i, dir] of shards.entries()) {
    await runInto(dir, config, { shard: { index: i + 1, count: 3 } });
  }
  const merged = join(scratch(), "merged");
  await mergeShards(shards, { out: merged });
  expect(resultsOf(merged)).toEqual(resultsOf(out));
});

test("the population alone is the same as beside other measures, also past the verdict", async () => {
  const config = {
    patterns: ["r-pentomino", "gosper-gun", "diehard", "pulsar", "acorn"],
    max_population: 400,
    max_generations: 2000,
    observe: { at: [0, 129, 130, 1104, 2001, 5003] },
  };
  const alone = await runConfig(config);
  const beside = await runConfig({ ...config, observe: { ...config.observe, measures: "width" } });
  const rows = await rowsOf(alone, "observations");
  expect(await rowsOf(beside, "observations")).toMatchObject(rows);
  expect(rows.at(-1)).toEqual({ run: 5, condition: 5, generation: 5003, population: 792 });
  expect(caveatsOf(openResults(alone).manifest)[0]).toContain("Raise max_population");
});

test("expectations reach every new table", async () => {
  const out = await runConfig({
    grid: "torus:8x8",
    patterns: ["blinker"],
    soup: { density: 1 },
    runs: 2,
    observe: { at: [0, 1], measures: ["deaths"] },
    max_generations: 500,
    perturb: { flips: 1 },
    expect: [
      { where: { density: 1, generation: 0 }, density: 1, density_mean: 1 },
      { where: { pattern: "blinker", generation: 1 }, deaths: 2, runs: 1 },
      { where: { density: 1 }, observed_population: 32, avalanches: 0 },
      { where: { pattern: "blinker" }, avalanches: 1 },
      { where: { pattern: "blinker", flip: 1 }, run: 1, duration: 1000 },
    ],
  });
  const checks = await checkExpectations(openResults(out));
  expect(checks.map(({ expectation, status }) => `${expectation.table} ${status}`).sort()).toEqual([
    "avalanches failed",
    "avalanches passed",
    "observations passed",
    "observations passed",
    "observations-summary passed",
    "observations-summary passed",
    "runs passed",
    "summary passed",
    "summary passed",
  ]);
});

test("rows past what a chunk holds go through files, in order", async () => {
  const config = {
    rule: "B34/S34",
    grid: "torus:16x16",
    soup: {},
    runs: 2,
    max_generations: 400_000,
    series: { runs: "all" },
  };
  const out = await runConfig(config, { workers: 2 });
  expect(statSync(join(out, "series.csv")).size).toBeGreaterThan(2 * 2 ** 22);
  const lines = readFileSync(join(out, "series.csv"), "utf8").split("\n").slice(1, -1);
  expect(lines).toHaveLength(openResults(out).count("series"));
  const isInPlace = (line, i) => line.startsWith(`${i < 400_001 ? 1 : 2},1,${i % 400_001},`);
  expect(lines.every(isInPlace)).toBe(true);
  expect(readdirSync(out)).not.toContain(".lifelab");
});

test("a script that throws names its place, keeps the runs before, and is pinned by its digest", async () => {
  const cwd = scratch({
    "picky.mjs": `export default (world) => {
      if (world.population === 4) throw new Error("not that");
      return 1;
    };`,
    "a.yaml": "patterns: [fillings:2x2]\nobserve: {at: 0, measures: ./picky.mjs}",
  });
  const run = (...args) => call(["run", ...args, "--workers", "1"], cwd);
  const { status, stderr } = await run("a.yaml");
  expect(status).toBe(1);
  expect(stderr).toMatch(/run 16: picky.mjs:2: at generation 0, .*not that/);
  expect(openSoFar(join(cwd, "results/a")).runs).toBe(15);

  const manifest = ["results/a/manifest.json", "--out", "again"];
  expect((await run(...manifest)).stderr).toContain("add --allow-scripts");
  appendFileSync(join(cwd, "picky.mjs"), "\n");
  expect((await run(...manifest, "--allow-scripts")).stderr).toContain("picky.mjs has changed");
  expect((await run("a.yaml")).stderr).toMatch(
    /different experiment: the script .*picky.mjs has changed/,
  );
});

const TORUS = { grid: "torus:8x8", soup: {} };

test.each([
  [{ soup: {}, observe: { at: 1, measures: "entropy" } }, "bounded grids alone"],
  [{ ...TORUS, observe: { at: 1, measures: "width" } }, "on the plane alone"],
  [{ ...TORUS, observe: { at: 1, measures: "entrophy" } }, 'Did you mean "entropy"?'],
  [{ ...TORUS, observe: { at: 1, measures: "./none.js" } }, "./none.js cannot be read"],
  [{ ...TORUS, observe: { at: 1, measures: "./births.js" } }, "births is taken"],
  [{ ...TORUS, observe: { at: 1e9 } }, "Only two-state rules on the plane"],
  [{ ...TORUS, observe: { at: { from: 0, to: 3e6 } } }, "past the limit of 4,000,000"],
  [{ ...TORUS, observe: { at: { from: 0, to: 9, factor: 2 } } }, "cannot start at 0"],
  [{ ...TORUS, observe: {} }, "observe.at: this key is missing"],
  [{ soup: {}, noise: [0, 0.1] }, "noise needs a bounded grid"],
  [{ ...TORUS, rule: "345/2/4", synchrony: 0.5 }, "a rule of two states"],
  [{ soup: {}, perturb: { flips: 1 } }, "not the plane"],
  [{ ...TORUS, synchrony: 0.5, perturb: { flips: 1 } }, "Drop synchrony, noise and chances"],
  [{ ...TORUS, expect: [{ duration: 1 }] }, "which needs perturb"],
  [{ ...TORUS, expect: [{ observed_births_mean: 1 }] }, "needs observe, with births"],
])("%j is refused", async (config, cause) => {
  await expect(planOf(config)).rejects.toThrow(cause);
});

test.each([
  [{ soup: {}, runs: 1e5, series: { runs: "all" } }, true],
  [{ grid: "torus:32x32", soup: {}, rule: "B34/S34", max_generations: 1e7 }, true],
  [{ grid: "torus:32x32", soup: {}, max_generations: 1e6 }, false],
  [{ grid: "torus:32x32", soup: {}, rule: "highlife", max_generations: 1e6 }, false],
  [{ soup: {}, runs: 1e9 }, false],
])("a huge series.csv is foretold of %j: %s", async (config, isHuge) => {
  const { warnings } = await planExperiment(config);
  expect(warnings.some((warning) => warning.startsWith("series.csv will be huge"))).toBe(isHuge);
});
