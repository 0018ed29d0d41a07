import { expect, test } from "vitest";
import { rowsOf, runConfig, tablesOf } from "../support/results.js";

test("the tables are the same bytes with 1, 2 and 5 workers", async () => {
  const config = {
    grid: ["plane", "torus:20x20"],
    patterns: ["glider", "diehard"],
    soup: { size: "8x8", density: [0.3, 0.5] },
    runs: 60,
    max_generations: 1000,
    series: { runs: "all" },
    census: true,
  };
  const expected = tablesOf(await runConfig(config));
  expect(Object.keys(expected)).toHaveLength(6);
  for (const workers of [2, 5])
    expect(tablesOf(await runConfig(config, { workers }))).toEqual(expected);
});

test("so are they when a chunk holds several conditions", async () => {
  const density = { from: 0.001, to: 0.3, step: 0.001 };
  const config = { grid: "torus:4x4", soup: { density }, runs: 3 };
  const out = await runConfig(config, { workers: 2 });
  expect((await rowsOf(out, "summary")).map(({ condition, runs }) => [condition, runs])).toEqual(
    Array.from({ length: 300 }, (_, i) => [i + 1, 3]),
  );
  expect(tablesOf(await runConfig(config))).toEqual(tablesOf(out));
});
