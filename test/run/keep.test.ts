import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { replayOfRun, resultOf } from "../../src/experiment/replay.js";
import { mergeShards } from "../../src/run/merge.js";
import { findRuns } from "../../src/run/search.js";
import { openResults, openSoFar } from "../../src/store/index.js";
import { call, scratch } from "../support/cli.js";
import { interruptAt, planOf, resultsOf, rowsOf, runConfig, runInto } from "../support/results.js";

const CONFIG = { grid: "torus:14x14", soup: { density: [0.2, 0.4] }, runs: 150, census: true };
const KEEP = [
  { lifespan: { min: 300 } },
  { where: { density: 0.2 }, has: "boat" },
  { top: 7, by: "final_population" },
  { top: 2, outcome: "extinct" },
];

const all = mkdtempSync(join(tmpdir(), "lifelab-"));
let rows = [];
let withBoat = [];
beforeAll(async () => {
  await runInto(all, CONFIG);
  rows = await rowsOf(all, "runs");
  const plan = await planOf(CONFIG);
  withBoat = rows.filter(({ run }) => resultOf(replayOfRun(plan, run), true).census.has("xs5_253"));
});
afterAll(() => rmSync(all, { recursive: true }));

const highest = (some, by, count) => some.toSorted((a, b) => b[by] - a[by]).slice(0, count);

test("keep leaves the rows that meet any item, and every other table whole", async () => {
  const config = { ...CONFIG, keep: KEEP };
  const out = await runConfig(config, { workers: 2 });
  const wanted = [1, 2].flatMap((condition) => {
    const own = rows.filter((row) => row.condition === condition);
    const extinct = own.filter(({ outcome }) => outcome === "extinct");
    return [
      ...own.filter((row) => row.lifespan >= 300 || (condition === 1 && withBoat.includes(row))),
      ...highest(own, "final_population", 7),
      ...highest(extinct, "lifespan", 2),
    ];
  });
  expect(await rowsOf(out, "runs")).toEqual(rows.filter((row) => wanted.includes(row)));
  const others = ({ "runs.csv": _, "totals.jsonl": __, ...rest }) => rest;
  expect(others(resultsOf(out))).toEqual(others(resultsOf(all)));

  const shards = [1, 2].map((index) => join(scratch(), `${index}`));
  for (const [i, dir] of shards.entries()) {
    await runInto(dir, config, { shard: { index: i + 1, count: 2 } });
  }
  const merged = join(scratch(), "merged");
  await mergeShards(shards, { out: merged });
  expect(resultsOf(merged)).toEqual(resultsOf(out));
});

test("an unfinished folder reads as the experiment that has just its runs", async () => {
  const config = { ...CONFIG, soup: {}, runs: 100_000, keep: KEEP.slice(2), observe: { at: 9 } };
  const out = join(scratch(), "out");
  expect(await interruptAt(out, config, 30)).toBe(true);
  const soFar = openSoFar(out);
  expect(soFar.finished).toBe(false);
  const same = openResults(await runConfig({ ...config, runs: soFar.runs }));
  for (const table of same.tables) {
    const read = [];
    for await (const row of soFar.rows(table)) read.push(row);
    expect(read).toEqual(await rowsOf(same.dir, table));
    // The only condition is unfinished, so none of its summaries has been saved.
    expect(soFar.count(table)).toBe(same.columns(table)[0] === "run" ? read.length : 0);
  }
});

test.each([
  [{ keep: [], expect: [{ lifespan: 1 }] }, "lacks the runs that keep leaves out"],
  [{ keep: [{ by: "lifespan" }] }, "top, which is missing"],
  [{ keep: [{ top: 1, by: "outcome" }] }, "holds text"],
  [{ keep: [{ top: 1, by: "lifespam" }] }, 'Did you mean "lifespan"?'],
  [{ keep: [{ has: "toadd" }] }, "has no object named"],
  [{ keep: [{ has: "toad" }], rule: "B36/S23" }, "Write the apgcode: xp2_7e"],
  [{ keep: [{ density: 0.3 }] }, "this item matches nothing"],
  [{ keep: [{ observed_births: 1 }] }, "needs observe, with births"],
  [{ keep: [{}] }, "says nothing"],
])("%j is refused", async (keys, cause) => {
  await expect(planOf({ ...CONFIG, ...keys })).rejects.toThrow(cause);
});

test("find gives runs.csv's own lines, by test, object and rank", async () => {
  const lines = readFileSync(join(all, "runs.csv"), "utf8").split("\n");
  const csvOf = (some) => `${[0, ...some.map(({ run }) => run)].map((i) => lines[i]).join("\n")}\n`;
  const find = (...args) => call(["find", all, ...args]);
  expect((await find("--has", "Boat")).stdout).toBe(csvOf(withBoat));
  const still = withBoat.filter((row) => row.outcome === "still" && row.lifespan > 20);
  const tests = ["--where", "outcome = Still", "--where", "lifespan>20"];
  expect((await find(...tests, "--has", "xs5_253", "--by", "lifespan", "--top", "3")).stdout).toBe(
    csvOf(highest(still, "lifespan", 3)),
  );
  expect(await find("--where", "lifespan=>5")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("unknown comparison =>"),
  });
});

test("a sorted search takes a page at a time, and loses no tie between pages", async () => {
  const folder = openResults(await runConfig({ patterns: "fillings:13x1", max_generations: 6 }));
  const table = await rowsOf(folder.dir, "runs");
  const counting = { ...folder, rows: vi.fn(folder.rows) };
  const found = [];
  for await (const { run } of findRuns(counting, { tests: [], by: "lifespan" })) {
    found.push([run, counting.rows.mock.calls.length]);
  }
  const sorted = table.toSorted((a, b) => (b.lifespan ?? -1) - (a.lifespan ?? -1));
  expect(found).toEqual(sorted.map(({ run }, i) => [run, i < 5000 ? 1 : 2]));
});

test("analyze gives a run's row again, and the longest run's", async () => {
  const [longest] = highest(rows, "lifespan", 1);
  const { stdout } = await call(["analyze", all, "--run", "longest", "--json"]);
  expect(JSON.parse(stdout)).toMatchObject(longest);
  expect((await call(["analyze", all])).stderr).toContain("Say which run");
});
