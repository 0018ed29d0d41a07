import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { runExperiment } from "../../src/index.js";
import { scratch } from "../support/cli.js";

const run = async (config) => {
  const out = `${scratch()}/out`;
  await runExperiment({ name: "states", ...config }, { out, workers: 1 });
  return (table) => readFileSync(`${out}/${table}.csv`, "utf8");
};

test("a pattern keeps its states on the way to a worker", async () => {
  const patterns = ["AB$AB!", "xq1_03_3", { name: "embers", rle: "2B$2B!" }];
  const table = await run({ rule: "brians-brain", grid: ["plane", "torus:7x7"], patterns });
  expect(
    table("runs")
      .match(/(moving|oscillating|extinct),\d+,\d*/g)
      .sort(),
  ).toEqual([
    ...Array(2).fill("extinct,1,"),
    ...Array(2).fill("moving,0,1"),
    ...Array(2).fill("oscillating,0,7"),
  ]);
});

test.each([
  [{ synchrony: 0.5 }, "needs a rule of two states"],
  [{ noise: 0.01 }, "needs a rule of two states"],
  [{ rule: "life", patterns: ["x = 2, y = 1, rule = /2/3\nAB!"] }, "only 2 states"],
  [{ rule: "/0/3", grid: "plane" }, "has B0"],
])("%j is refused before any run", async (keys, cause) => {
  const config = { rule: "/2/3", grid: "torus:8x8", patterns: ["glider"], ...keys };
  await expect(run(config)).rejects.toThrow(cause);
});
