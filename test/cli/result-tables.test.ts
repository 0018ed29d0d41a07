import { expect, test } from "vitest";
import { resultTables } from "../../src/cli/result-tables.js";
import { formatTable } from "../../src/cli/table.js";
import { estimateText } from "../../src/report/wording.js";
import { openResults } from "../../src/store/index.js";
import { rowsOf, runConfig } from "../support/results.js";

const printed = async (dir: string) => (await resultTables(openResults(dir))).join("\n\n");

test("a mean has the digits that the page gives it, and a small one is not shown as zero", async () => {
  const dir = await runConfig({ grid: "torus:32x32", soup: { density: [0.4, 0.9] }, runs: 300 });
  const lines = (await printed(dir)).split("\n").slice(2);
  const rows = await rowsOf(dir, "summary");
  expect(lines).toHaveLength(2);
  rows.forEach(({ lifespan_mean: mean, lifespan_ci_low: low, lifespan_ci_high: high }, i) => {
    const fields = lines[i].trim().split(/ +/);
    expect(fields[2]).toBe(estimateText({ mean, low, high }).mean);
    expect(fields.at(-1) / rows[i].final_density_mean).toBeCloseTo(1, 2);
  });
});

test("the observed mean of a family is exact, and has no margin", async () => {
  const patterns = ["polyominoes:4..5"];
  for (const at of [[0, 1], { from: 0, to: 9 }]) {
    expect(await printed(await runConfig({ patterns, observe: { at } }))).not.toContain("±");
  }
});

test("decimal points stand in line", () => {
  expect(formatTable(["n"], [["451+"], ["1.25"], ["12"]])).toBe("     n\n451+\n  1.25\n 12");
});
