import { expect, test } from "vitest";
import { runConfig, tablesOf } from "../support/results.js";

test("the tables are the same bytes with 1, 2 and 5 workers", async () => {
  const config = {
    grid: ["plane", "torus:20x20"],
    patterns: ["glider", "diehard"],
    soup: { size: "8x8", density: [0.3, 0.5] },
    runs: 200,
    max_generations: 1000,
    series: { runs: "all" },
    census: true,
  };
  const expected = tablesOf(await runConfig(config));
  expect(Object.keys(expected)).toHaveLength(5);
  for (const workers of [2, 5])
    expect(tablesOf(await runConfig(config, { workers }))).toEqual(expected);
});
