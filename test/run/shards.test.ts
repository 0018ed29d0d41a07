import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeShards } from "../../src/run/merge.js";
import { runExperiment } from "../../src/run/run.js";
import { runsOfShard } from "../../src/store/index.js";
import { call, lifelab, scratch } from "../support/cli.js";
import { planOf, runConfig, tablesOf } from "../support/results.js";

const CONFIG = {
  grid: ["plane", "torus:12x12"],
  patterns: ["glider", "diehard"],
  soup: { size: "8x8" },
  runs: 40,
  max_generations: 200,
  census: true,
};

const shardsOf = (count) => Array.from({ length: count }, (_, i) => ({ index: i + 1, count }));
const runShards = (config, count) =>
  Promise.all(shardsOf(count).map((shard) => runConfig(config, { shard })));

test("a condition's runs are shared out whole and evenly", () => {
  const counts = fc.integer({ min: 1, max: 50 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 2e9 }), fc.nat(500), counts, (firstRun, runs, count) => {
      const parts = shardsOf(count).map((shard) => runsOfShard({ firstRun, runs }, shard));
      expect(parts.reduce((sum, part) => sum + part)).toBe(runs);
      expect(Math.max(...parts) - Math.min(...parts)).toBeLessThanOrEqual(2);
    }),
  );
});

test.each([2, 3, 4])("no one of %d shards gets all patterns of a slow rule", (count) => {
  for (const shard of shardsOf(count)) {
    let slow = 0;
    for (let i = 0; i < 1200; i++) slow += runsOfShard({ firstRun: 1 + i * count, runs: 1 }, shard);
    expect(Math.abs(slow - 1200 / count)).toBeLessThan(10);
  }
});

test.each([
  [[1, 4], CONFIG],
  [[3], { patterns: ["glider", "diehard"] }],
])("%j shards merge, in any order, into the files of one run", async (counts, config) => {
  const whole = await runConfig(config);
  const { unsettled, files } = JSON.parse(readFileSync(join(whole, "manifest.json"), "utf8"));
  for (const count of counts) {
    const out = join(scratch(), "merged");
    const { manifest } = await mergeShards((await runShards(config, count)).reverse(), { out });
    expect(tablesOf(out)).toEqual(tablesOf(whole));
    expect(manifest).toMatchObject({ unsettled, files, shard: null });
  }
});

test("merge names the shards to run again, and writes nothing", async () => {
  const [one, two, three] = await runShards(CONFIG, 3);
  const out = join(scratch(), "merged");
  const refuses = (dirs, cause) => expect(mergeShards(dirs, { out })).rejects.toThrow(cause);
  await refuses([one, three], "shard 2/3 is missing");
  await refuses([one, two, two, three], "shard 2/3 is repeated");

  const shard = { index: 2, count: 3 };
  await refuses([one, await runConfig({ ...CONFIG, seed: 2 }, { shard }), three], "seed was 1");

  const stop = new AbortController();
  const unfinished = join(scratch(), "unfinished");
  const options = { out: unfinished, shard, signal: stop.signal, onProgress: () => stop.abort() };
  await expect(runExperiment(await planOf(CONFIG), options)).rejects.toThrow("aborted");
  await refuses([one, unfinished, three], /shard 2\/3 in .* is unfinished/);

  const damaged = join(scratch(), "damaged");
  cpSync(two, damaged, { recursive: true });
  const rows = readFileSync(join(two, "runs.csv"), "utf8");
  writeFileSync(join(damaged, "runs.csv"), rows.replace("B3/S23", "B3/S24"));
  await refuses([one, damaged, three], /shard 2\/3 in .* is damaged/);
  expect(existsSync(out)).toBe(false);
  await expect(mergeShards([one, two, three], { out: two, force: true })).rejects.toThrow(
    "both a shard",
  );
});

test("a shard skips the expectations, and merge checks them", async () => {
  const cwd = scratch({ "a.yaml": "patterns: [diehard]\nexpect: [{lifespan: 131}]" });
  expect((await call(["run", "a.yaml", "--shard", "1/1", "--out", "part"], cwd)).status).toBe(0);
  const { status, stderr } = lifelab(["merge", "part", "--out", "all"], { cwd });
  expect(status).toBe(2);
  expect(stderr).toMatch(/131.*130/);
});

test("shards that differ in their labels merge under those of shard 1, in any order", async () => {
  const dirs = await Promise.all(
    shardsOf(2).map((shard) =>
      runConfig({ patterns: "glider", name: `n${shard.index}` }, { shard }),
    ),
  );
  const warnings = [];
  const options = { out: join(scratch(), "merged"), onWarning: (it) => warnings.push(it) };
  const { manifest } = await mergeShards(dirs.reverse(), options);
  expect(manifest.experiment.name).toBe("n1");
  expect(warnings).toEqual([expect.stringContaining("shard 1 are used")]);
});
