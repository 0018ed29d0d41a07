import { expect, test } from "vitest";
import { analyzerFor } from "../../src/analysis/analyzer-for.js";
import { settingOf, startOf } from "../../src/experiment/runs.js";
import { openResults } from "../../src/store/index.js";
import { rowsOf, runConfig } from "../support/results.js";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const deviation = (values) =>
  Math.sqrt(
    (mean(values.map((v) => (v - mean(values)) ** 2)) * values.length) / (values.length - 1),
  );
const near = (value) => expect.closeTo(value, 8 - Math.ceil(Math.log10(Math.abs(value))));

test("summary.csv follows from runs.csv", async () => {
  const config = { grid: "torus:20x20", soup: {}, runs: 100, max_generations: 280, series: false };
  const out = await runConfig(config);
  const runs = await rowsOf(out, "runs");
  const lifespans = runs.flatMap((run) => run.lifespan ?? []).sort((a, b) => a - b);
  const densities = runs.map((run) => run.final_density);
  const margin = (1.984216951586417 * deviation(densities)) / 10;
  expect(lifespans.length).toBeGreaterThan(51);
  expect(lifespans.length).toBeLessThan(90);
  expect(await rowsOf(out, "summary")).toMatchObject([
    {
      runs: 100,
      still: runs.filter((run) => run.outcome === "still").length,
      unsettled: 100 - lifespans.length,
      lifespan_mean: null,
      lifespan_restricted_mean: near(mean(runs.map((run) => run.lifespan ?? run.generations))),
      lifespan_min: lifespans[0],
      lifespan_median: (lifespans[49] + lifespans[50]) / 2,
      lifespan_p90: null,
      lifespan_max: lifespans.at(-1),
      longest_run: runs.find((run) => run.lifespan === lifespans.at(-1)).run,
      final_population_sd: near(deviation(runs.map((run) => run.final_population))),
      final_density_ci_low: near(mean(densities) - margin),
      final_density_ci_high: near(mean(densities) + margin),
    },
  ]);
  expect(openResults(out).has("series")).toBe(false);
});

test("where every run settles, the means are over all of them", async () => {
  const out = await runConfig({ grid: "torus:20x20", soup: {}, runs: 30, census: true });
  const lifespans = (await rowsOf(out, "runs")).map((run) => run.lifespan);
  expect(await rowsOf(out, "summary")).toMatchObject([
    {
      lifespan_mean: near(mean(lifespans)),
      lifespan_sd: near(deviation(lifespans)),
      lifespan_restricted_mean: near(mean(lifespans)),
    },
  ]);
  const [commonest] = await rowsOf(out, "census");
  expect(commonest.per_run).toEqual(near(commonest.count / 30));
});

test("a tie for the longest run goes to the lowest, across chunks", async () => {
  const out = await runConfig(
    { grid: "torus:4x4", soup: { density: 1 }, runs: 300 },
    { workers: 2 },
  );
  expect(await rowsOf(out, "summary")).toMatchObject([
    { extinct: 300, longest_run: 1, lifespan_sd: 0, lifespan_ci_low: 1, lifespan_ci_high: 1 },
  ]);
});

test("census.csv adds up the settled runs' censuses, by count and then by apgcode", async () => {
  const out = await runConfig({ soup: {}, runs: 60, max_generations: 400, census: true });
  const { plan } = openResults(out);
  const { rule, grid } = settingOf(plan.conditions[0]);
  const objects = new Map();
  let [total, settled] = [0, 0];
  for (let run = 1; run <= 60; run++) {
    const start = startOf(plan, plan.conditions[0], run);
    const { census } = analyzerFor({ rule, grid }).run(start, plan.limits, { census: true });
    if (census) settled++;
    for (const [apgcode, count] of census ?? []) {
      if (!objects.has(apgcode)) objects.set(apgcode, { apgcode, count: 0, first_run: run });
      objects.get(apgcode).count += count;
      total += count;
    }
  }
  expect(settled).toBeLessThan(60);
  const expected = [...objects.values()]
    .sort((a, b) => b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1))
    .map((row) => ({ ...row, share: near(row.count / total), per_run: null }));
  const rows = await rowsOf(out, "census");
  expect(rows).toMatchObject(expected);
  expect(rows.find((row) => row.apgcode === "xs4_33").name).toMatch(/^block$/i);
});
