import { beforeEach, expect, test, vi } from "vitest";
import { analyze } from "../../src/analysis/pattern-analysis.js";
import { progressDisplay, progressText, showingProgress } from "../../src/cli/progress.js";
import { formatTable } from "../../src/cli/table.js";
import { readPlaced } from "../../src/formats/sources/placed.js";
import { RunSequence } from "../../src/run/run-sequence.js";
import { openResults } from "../../src/store/index.js";
import { planOf, runConfig } from "../support/results.js";

beforeEach(() => () => vi.restoreAllMocks());

/** What `work` shows, if each look at the clock finds it a second on. */
async function shownBy(work) {
  let looks = 0;
  vi.spyOn(performance, "now").mockImplementation(() => 1000 * looks++);
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  await showingProgress("Working", work);
  return write.mock.calls.join("");
}

test("a computation that never yields shows its generation", async () => {
  const [acorn] = await readPlaced(["acorn"], { rule: null, grid: null }, 0);
  const shown = await shownBy(() => analyze(acorn, { maxGenerations: 9999, maxPopulation: null }));
  expect(shown).toMatch(/Working: generation [\d,]+, \d+s so far/);
});

test("work on a folder shows the share of rows read", async () => {
  const dir = await runConfig({ grid: "torus:4x4", soup: {}, runs: 5000, series: false });
  let rows = 0;
  const shown = await shownBy(async (activity) => {
    for await (const _ of activity.watch(openResults(dir)).rows("runs")) rows++;
  });
  expect([rows, shown]).toEqual([5000, expect.stringMatching(/\d+% of the 5,000 rows of runs/)]);
});

test("a wait before the first run shows too", () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "performance"] });
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const display = progressDisplay(false);
  vi.advanceTimersByTime(4000);
  display.stop();
  vi.useRealTimers();
  expect(write.mock.calls.join("")).toContain("Checking the folders");
});

test("the time left follows the share of the work, not of the runs", () => {
  const first = { done: 0, total: 100, fraction: 0 };
  expect(progressText({ done: 90, total: 100, fraction: 0.1 }, first, 2)).toBe(
    "10%, 90 of 100 runs, 45 runs/s, 18s left",
  );
  expect(progressText({ ...first, generation: 12_345 }, first, 2)).toContain("generation 12,345");
});

test("a sweep's small grids are a small share of its work", async () => {
  const sequence = new RunSequence(
    await planOf({ grid: ["torus:16x16", "torus:256x256"], soup: {}, runs: 10 }),
    null,
  );
  expect(sequence.costBefore(10) / sequence.costBefore(20)).toBeLessThan(0.02);
});

test("wide characters keep a table's columns", () => {
  expect(formatTable(["name", "n"], [["生命", "1"]])).toBe("name  n\n生命  1");
});
