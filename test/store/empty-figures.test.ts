// A figure is right, or it is empty.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { resultTables } from "../../src/cli/result-tables.js";
import { caveatsOf } from "../../src/store/caveats.js";
import { checkExpectations } from "../../src/store/expectations.js";
import { explainCheck } from "../../src/store/expectations-text.js";
import { openResults } from "../../src/store/index.js";
import { Tally } from "../../src/store/tables/tally.js";
import { call, scratch } from "../support/cli.js";
import { rowsOf, runConfig } from "../support/results.js";

const printed = async (out) => (await resultTables(openResults(out))).join("\n\n");
const sum = (values) => values.reduce((total, value) => total + value, 0);
const NO_MEAN = {
  lifespan_mean: null,
  lifespan_sd: null,
  lifespan_ci_low: null,
  lifespan_ci_high: null,
};
const TORUS = { grid: "torus:50x50", soup: { density: 0.5 }, runs: 1000, series: false };
/** About half of these soups pass the limit. */
const EXPLODING = { rule: "B34/S34", soup: { size: "6x6" }, runs: 20, max_population: 100 };

describe("unsettled runs", () => {
  test("leave no mean lifespan when observing ends them early", async () => {
    const out = await runConfig({ ...TORUS, observe: { at: 200 } });
    expect(await rowsOf(out, "summary")).toMatchObject([
      { ...NO_MEAN, unsettled: 976, final_density_mean: expect.closeTo(0.074, 3) },
    ]);
    const text = await printed(out);
    expect(text).toContain("density at the limit (generation 200)");
    expect(text).toMatch(/ 199\+ /);
    expect(text).not.toMatch(/167\.8|final density/);
  });

  test("count at the limit in the restricted mean, which is explained once", async () => {
    const out = await runConfig({ ...TORUS, max_generations: 500 }, { workers: 2 });
    expect(await rowsOf(out, "summary")).toMatchObject([
      { ...NO_MEAN, lifespan_restricted_mean: 451.135 },
    ]);
    const text = await printed(out);
    expect(text).toMatch(/ 451\+ /);
    expect(text.match(/lower bound/g)).toHaveLength(1);
  });

  test("are marked in a table of single runs", async () => {
    const out = await runConfig({ patterns: ["r-pentomino", "block"], max_generations: 100 });
    expect(await printed(out)).toMatch(/r-pentomino +unsettled +121 at the limit/);
  });

  test("count where max_population stopped them", async () => {
    const out = await runConfig(EXPLODING, { workers: 2 });
    const runs = await rowsOf(out, "runs");
    const [summary] = await rowsOf(out, "summary");
    expect(summary.unsettled).toBeGreaterThan(1);
    expect(summary.unsettled).toBeLessThan(19);
    expect(summary.lifespan_restricted_mean).toBe(
      sum(runs.map((run) => run.lifespan ?? run.generations)) / 20,
    );
    expect(await printed(out)).toMatch(/population at the limit\n/);
  });

  test("have no restricted mean if the totals do not say where they stopped", async () => {
    const folder = openResults(await runConfig(EXPLODING));
    const tally = new Tally(folder.plan);
    for await (const { crowdedGenerations, ...totals } of folder.totals()) tally.merge(totals);
    expect(tally.restrictedMeanLifespan()).toBeNull();
    expect(tally.save()).not.toHaveProperty("crowdedGenerations");
  });

  test("empty series-summary.csv from the generation after the first has stopped", async () => {
    const out = await runConfig(EXPLODING);
    const stopped = (await rowsOf(out, "runs")).filter((run) => run.outcome === "unsettled");
    const first = Math.min(...stopped.map((run) => run.generations));
    const rows = await rowsOf(out, "series-summary");
    expect(rows.at(-1).generation).toBeGreaterThan(first);
    for (const { generation, population_mean, population_max, active_share } of rows) {
      expect(population_mean === null).toBe(generation > first);
      expect(population_max === null).toBe(generation > first);
      expect(active_share).toBeGreaterThan(0);
    }
  });

  test("let no expectation pass that they could overturn", async () => {
    const out = await runConfig({
      ...TORUS,
      runs: 50,
      max_generations: 500,
      census: true,
      expect: [
        { lifespan_mean: { max: 500 } },
        { lifespan_max: { max: 500 } },
        { where: { name: "pulsar" }, count: 0 },
        { where: { name: "block" }, per_run: { min: 1 } },
        { lifespan_max: { min: 300 } },
        { where: { name: "block" }, count: { min: 1 } },
      ],
    });
    const checks = await checkExpectations(openResults(out));
    expect(checks.map(({ status }) => status).join(" ")).toBe(
      "failed failed failed failed passed passed",
    );
    for (const check of checks.slice(0, 4)) {
      expect(explainCheck(check)).toContain("unsettled runs leave the true figure unknown");
    }
  });

  test("are no cause to raise the limit under noise", async () => {
    const config = { grid: "torus:32x32", soup: {}, runs: 3, max_generations: 20 };
    const warnings = async (noise) =>
      caveatsOf(openResults(await runConfig({ ...config, noise })).manifest);
    expect(await warnings(0.01)).toEqual([]);
    expect(await warnings([0, 0.01])).toEqual([
      expect.stringMatching(/^3 of 3 runs without noise .* Raise max_generations/),
    ]);
  });
});

test("a growing run is left out of both mean lifespans", async () => {
  const out = await runConfig({ patterns: ["gosper-glider-gun"], series: false });
  expect(await rowsOf(out, "summary")).toMatchObject([
    { growing: 1, lifespan_mean: null, lifespan_restricted_mean: null },
  ]);
});

describe("observed means", () => {
  test("are empty where a run exploded", async () => {
    const observe = { at: [0, 1, 3000], measures: ["births"] };
    const out = await runConfig({ ...EXPLODING, runs: 6, series: false, observe });
    const rows = await rowsOf(out, "observations-summary");
    const [number, late] = [expect.any(Number), rows[2]];
    expect(rows.slice(0, 2)).toMatchObject([
      { runs: 6, population_mean: number, births_mean: null },
      { runs: 6, population_mean: number, births_mean: number },
    ]);
    expect(late.runs).toBeGreaterThan(0);
    expect(late).toMatchObject({ population_mean: null, population_sd: null, births_mean: null });
    expect(await rowsOf(out, "summary")).toMatchObject([
      { observed_population_mean: null, observed_births_mean: null, observed_births_ci_high: null },
    ]);
    expect(await printed(out)).toContain("A mean is empty where a run exploded");
  });

  test("are empty only for the measures that a large run lacks", async () => {
    const observe = { at: [10, 10_000], measures: ["clusters"] };
    const out = await runConfig({ patterns: ["gosper-gun"], max_population: 500, observe });
    expect(await rowsOf(out, "summary")).toMatchObject([
      { observed_population_mean: expect.any(Number), observed_clusters_mean: null },
    ]);
    expect(await printed(out)).toContain("A mean is empty where a run exploded");
  });

  test("do not miss the births that generation 0 cannot have", async () => {
    const observe = { at: [0, 1], measures: ["births"] };
    const out = await runConfig({ patterns: ["blinker", "block"], observe });
    expect((await rowsOf(out, "summary")).map((row) => row.observed_births_mean)).toEqual([2, 0]);
    expect(await printed(out)).not.toContain("exploded");
    // So few generations are shown one by one.
    expect(await printed(out)).toMatch(/blinker +0 +3\nblinker +1 +3 +2\n/);
  });
});

describe("chains of avalanches", () => {
  test("that end on an empty grid are counted", async () => {
    const config = { grid: "torus:32x32", soup: {}, runs: 4, perturb: { flips: 20000 } };
    const out = await runConfig(config, { workers: 2 });
    const sizes = (await rowsOf(out, "avalanches")).map((row) => row.size);
    expect(await rowsOf(out, "summary")).toMatchObject([
      {
        chains_emptied: 4,
        chains_cut: 0,
        avalanche_size_mean: expect.closeTo(sum(sizes) / sizes.length, 5),
      },
    ]);
    expect(sizes.length).toBeLessThan(2000);
    expect(await printed(out)).toContain(
      "4 of 4 chains of avalanches ended early: 4 on an empty grid.",
    );
  });

  test("that an unsettled avalanche cuts leave no means", async () => {
    const out = await runConfig({
      grid: "torus:64x64",
      soup: { density: 0.12 },
      runs: 4,
      max_generations: 1500,
      perturb: { flips: 3000 },
    });
    const cut = (await rowsOf(out, "avalanches")).filter((row) => row.outcome === "unsettled");
    expect(await rowsOf(out, "summary")).toMatchObject([
      { chains_cut: cut.length, avalanche_duration_mean: null, avalanche_size_mean: null },
    ]);
    expect(await printed(out)).toContain(`${cut.length} at an avalanche that did not settle`);
  });
});

describe("the summarizing tables", () => {
  test("gain columns only after those that they had", async () => {
    const config = { grid: "torus:6x6", patterns: ["polyominoes:3"], soup: {}, runs: 1, noise: 0 };
    const out = await runConfig({ ...config, observe: { at: 1 }, perturb: { flips: 1 } });
    const columns = (table) => openResults(out).columns(table).join();
    expect(columns("runs")).toMatch(
      /peak_generation,noise,cells,observed_population,observed_density$/,
    );
    expect(columns("summary")).toMatch(/final_density_ci_high,noise,observed_population_mean,/);
    expect(columns("summary")).toMatch(
      /avalanche_size_mean,lifespan_restricted_mean,chains_emptied,chains_cut$/,
    );
    expect((await rowsOf(out, "runs")).map(({ cells }) => cells !== null)).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("end with the condition columns", async () => {
    const out = await runConfig({
      grid: "torus:16x16",
      soup: { density: 0.4 },
      runs: 5,
      noise: 0,
      census: true,
      observe: { at: 1000 },
    });
    const fields = {
      pattern: null,
      rule: "B3/S23",
      grid: "torus:16x16",
      soup_size: "16x16",
      density: 0.4,
      symmetry: "C1",
      noise: 0,
    };
    for (const table of ["series-summary", "observations-summary", "census"]) {
      const [row] = await rowsOf(out, table);
      expect(Object.entries(row).slice(-7)).toEqual(Object.entries(fields));
    }
    expect(openResults(out).columns("growth").slice(-7)).toEqual(Object.keys(fields));
  });

  test.each(["2/13/21", "B13/S2/C21"])("spell the rule %s so that it is no date", async (rule) => {
    const out = await runConfig({
      rule: ["2/13/21", "life", "B2/S/C3H"],
      grid: "torus:8x8",
      soup: {},
      runs: 2,
      max_generations: 10,
      keep: [{ where: { rule } }],
      expect: [{ where: { rule }, runs: 2 }],
    });
    const rules = async (table) => (await rowsOf(out, table)).map((row) => row.rule);
    expect(await rules("summary")).toEqual(["B13/S2/C21", "B3/S23", "B2/S/C3H"]);
    expect(await rules("runs")).toEqual(["B13/S2/C21", "B13/S2/C21"]);
    expect(await checkExpectations(openResults(out))).toMatchObject([
      { status: "passed", rows: 1 },
    ]);
    expect((await call(["find", out, "--where", `rule=${rule}`])).stdout.split("\n")).toHaveLength(
      4,
    );
    const file = join(scratch(), "start.rle");
    await call(["show", out, "--run", "1", "-o", file]);
    expect(readFileSync(file, "utf8")).toContain("rule = 2/13/21");
  });
});
