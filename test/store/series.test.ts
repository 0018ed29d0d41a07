import { expect, test } from "vitest";
import { createEngine } from "../../src/engines/create-engine.js";
import { settingOf, startOf } from "../../src/experiment/runs.js";
import { openResults } from "../../src/store/index.js";
import { sampledGenerations } from "../../src/store/tables/series-tally.js";
import { rowsOf, runConfig } from "../support/results.js";

test("samples are every generation at first, then a few hundred at most", () => {
  expect([...sampledGenerations(3)]).toEqual([0, 1, 2, 3]);
  expect([...sampledGenerations(120).slice(99)]).toEqual([99, 100, 106, 112, 119, 120]);
  expect(sampledGenerations(100_000).length).toBe(221);
  expect(sampledGenerations(100_000_000).length).toBe(341);
});

test("series.csv keeps each condition's first runs, and always their last generation", async () => {
  const config = { patterns: ["diehard"], soup: {}, runs: 5, series: { runs: 2, every: 50 } };
  const rows = await rowsOf(await runConfig(config), "series");
  const diehard = rows.filter(({ run }) => run === 1);
  expect(diehard.map(({ generation }) => generation)).toEqual([0, 50, 100, 130]);
  expect([diehard[0].population, diehard[3].population]).toEqual([7, 0]);
  expect([...new Set(rows.map(({ run, condition }) => `${run}/${condition}`))]).toEqual([
    "1/1",
    "2/2",
    "3/2",
  ]);
});

test.each([
  // Symmetric soups leave pulsars and other cycles that do not fit four phases.
  ["plane", { soup: { size: "6x6", symmetry: "D8_1" }, max_generations: 400 }, 3],
  ["torus", { grid: "torus:12x12", soup: {}, max_generations: 5000 }, 48],
  ["limited plane", { soup: { size: "8x8" }, max_population: 70, max_generations: 3000 }, 2],
])("series-summary.csv equals stepping every run on: %s", async (_, config, period) => {
  const out = await runConfig({ ...config, runs: 120 });
  const { plan } = openResults(out);
  const runs = await rowsOf(out, "runs");
  expect(runs.some((run) => run.period % period === 0 && run.period > 0)).toBe(true);
  const { rule, grid } = settingOf(plan.conditions[0]);
  const samples = [...sampledGenerations(plan.limits.maxGenerations)];
  const isActive = (run, at) => (run.lifespan === null ? at <= run.generations : at < run.lifespan);
  const quiet = samples.findIndex((at) => !runs.some((run) => isActive(run, at)));
  const generations = quiet < 0 ? samples : samples.slice(0, quiet + 1);

  const known = generations.map(() => []);
  const engine = createEngine({ rule, grid });
  for (const run of runs) {
    engine.load(startOf(plan, plan.conditions[0], run.run));
    for (const [sample, generation] of generations.entries()) {
      if (run.lifespan === null && generation > run.generations) break;
      engine.advance(generation - engine.generation);
      known[sample].push(engine.population);
    }
  }
  const expected = known.map((values, sample) => {
    const generation = generations[sample];
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    const squares = values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
    const active = runs.filter((run) => run.lifespan === null || run.lifespan > generation);
    const figures = {
      population_mean: expect.closeTo(mean, 6),
      population_sd: expect.closeTo(Math.sqrt(squares / (values.length - 1)), 6),
      population_min: Math.min(...values),
      population_max: Math.max(...values),
    };
    return {
      condition: 1,
      generation,
      runs: values.length,
      ...(values.length === runs.length ? figures : { population_mean: null, population_sd: null }),
      active_share: expect.closeTo(active.length / runs.length, 9),
    };
  });
  expect(await rowsOf(out, "series-summary")).toMatchObject(expected);
});
