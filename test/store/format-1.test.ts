// The folders in test/fixtures/format-1* were written by the first release. Never regenerate them.
// format-1-states holds one experiment: finished, interrupted within a condition, and in two shards.
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { expect, test } from "vitest";
import { mergeShards } from "../../src/run/merge.js";
import { openResults, openSoFar, runsOfShard } from "../../src/store/index.js";
import { call, ROOT, scratch } from "../support/cli.js";
import { checkpointed, digests, rowsOf, runConfig, runInto, tablesOf } from "../support/results.js";

const PATTERNS = join(ROOT, "test/fixtures/format-1");
const KEPT = join(ROOT, "test/fixtures/format-1-states");
const CONFIG = JSON.parse(readFileSync(join(KEPT, "config.json"), "utf8"));

function copyOf(name) {
  const dir = join(scratch(), name);
  cpSync(join(KEPT, name), dir, { recursive: true });
  return dir;
}

function edit(path, from, to) {
  const text = readFileSync(path, "utf8");
  expect(text).toMatch(from);
  writeFileSync(path, text.replace(from, to));
}

test("a folder of format version 1 opens", async () => {
  const runs = await rowsOf(PATTERNS, "runs");
  expect(runs).toHaveLength(24);
  expect(runs[0]).toMatchObject({ pattern: "r-pentomino", lifespan: 1103, dx: null });
  expect(runs[3]).toMatchObject({ pattern: '=Größe, "x"', dx: -1 });
});

test("it reads as the fresh run that its manifest alone gives", async () => {
  const cwd = scratch();
  cpSync(join(PATTERNS, "manifest.json"), join(cwd, "manifest.json"));
  expect((await call(["run", "manifest.json", "--out", "again"], cwd)).status).toBe(0);
  for (const table of openResults(PATTERNS).tables) {
    expect(await rowsOf(PATTERNS, table)).toEqual(await rowsOf(join(cwd, "again"), table));
  }
});

test("runs are dealt to shards as its shard folders assume", () => {
  const shardOf = (firstRun) =>
    [1, 2, 3].find((index) => runsOfShard({ firstRun, runs: 1 }, { index, count: 3 }));
  expect(Array.from({ length: 12 }, (_, i) => shardOf(i + 1)).join("")).toBe("123231123312");
});

test("resuming and merging give the tables of a fresh run, growth.csv included", async () => {
  const fresh = tablesOf(await runConfig(CONFIG));
  expect(fresh).toMatchObject(digests(join(KEPT, "finished"), /^(runs|series).csv/));

  const unfinished = copyOf("unfinished");
  const saved = checkpointed(unfinished);
  expect((await runInto(unfinished, CONFIG)).found).toBe(saved);
  expect(tablesOf(unfinished)).toEqual(fresh);
  expect(await rowsOf(unfinished, "growth")).toMatchObject([{ kind: "gun", period: 30 }]);

  const out = join(scratch(), "merged");
  const { manifest } = await mergeShards([join(KEPT, "shard-2"), join(KEPT, "shard-1")], { out });
  expect(tablesOf(out)).toEqual(fresh);
  expect(manifest.unsettled).toEqual(openResults(join(KEPT, "finished")).manifest.unsettled);
});

test("a finished folder is left as it is, and an unfinished one can be read so far", async () => {
  const dir = copyOf("finished");
  await runInto(dir, CONFIG);
  expect(digests(dir)).toEqual(digests(join(KEPT, "finished")));

  const soFar = openSoFar(join(KEPT, "unfinished"));
  let runs = 0;
  for await (const row of soFar.rows("summary")) runs += row.runs;
  expect(runs).toBe(checkpointed(join(KEPT, "unfinished")));
});

test("an extension redoes only the conditions whose series totals it needs, twice over", async () => {
  const dir = copyOf("finished");
  const wider = { ...CONFIG, soup: { ...CONFIG.soup, density: [0.2, 0.3, 0.5] } };
  expect((await runInto(dir, wider, { extend: true })).found).toBe(52);
  expect(tablesOf(dir)).toEqual(tablesOf(await runConfig(wider)));

  const longer = { ...wider, runs: 27 };
  const { found, notices } = await runInto(dir, longer, { extend: true });
  expect(found).toBe(2 + 25);
  expect(notices).toEqual([expect.stringMatching(/reusing 27 runs.*Redoing 50 runs/)]);
  expect(tablesOf(dir)).toEqual(tablesOf(await runConfig(longer)));
});

test("a migration that is interrupted leaves the folder as it was", async () => {
  const dir = copyOf("finished");
  const stop = new AbortController();
  const running = runInto(dir, CONFIG, {
    extend: true,
    signal: stop.signal,
    onWarning: () => stop.abort(),
  });
  await expect(running).rejects.toThrow("aborted");
  expect(digests(dir)).toEqual(digests(join(KEPT, "finished")));
});

test("a table that a spreadsheet saved is named, and the manifest is not blamed", async () => {
  const dir = copyOf("finished");
  const summary = await rowsOf(dir, "summary");
  edit(join(dir, "summary.csv"), /,/g, ";");
  expect(await rowsOf(dir, "summary")).toEqual(summary);
  edit(join(dir, "runs.csv"), /,/g, ";");
  await expect(rowsOf(dir, "summary")).rejects.toThrow(/runs.csv is damaged.*spreadsheet/);
});

test("a changed series-summary.csv cannot be made again, even after a migration", async () => {
  const dir = copyOf("finished");
  await runInto(dir, CONFIG, { extend: true });
  edit(join(dir, "series-summary.csv"), /\n/g, "\r\n");
  await expect(rowsOf(dir, "series-summary")).rejects.toThrow("series-summary.csv is damaged");
  await expect(runInto(dir, CONFIG)).rejects.toThrow("series-summary.csv is damaged");
});

test.each([
  [/"rule":"B3\/S23"/, '"rule":"B36/S23"', "rule in condition 1 is B3/S23 there"],
  [/"seed": "a,b"/, '"seed": "c"', "soup_id in condition 3"],
  [/"density":0.3/, '"density":0.4', "density in condition 3"],
  [/"density":0.3/, '"density":"x"', "experiment.conditions[2].start.density"],
  [/"grid":"plane"/, '"grid":"flat"', "condition 1 cannot run"],
])("a manifest without a digest is compared with its tables: %s", (from, to, cause) => {
  const dir = copyOf("finished");
  edit(join(dir, "manifest.json"), from, to);
  expect(() => openResults(dir)).toThrow(cause);
});

/** As another version would have left the table: with a further column, and its record to match. */
function widen(dir, records) {
  const path = join(dir, "runs.csv");
  const text = readFileSync(path, "utf8").replaceAll("\n", ",extra\n");
  writeFileSync(path, text);
  Object.assign(records["runs.csv"], { bytes: Buffer.byteLength(text), crc32: crc32(text) });
}

test("a table with other columns is neither resumed nor merged", async () => {
  const unfinished = copyOf("unfinished");
  const path = join(unfinished, ".lifelab/checkpoint.json");
  const { checkpoint } = JSON.parse(readFileSync(path, "utf8"));
  widen(unfinished, checkpoint.files);
  const text = JSON.stringify(checkpoint);
  writeFileSync(path, `{"crc32":${crc32(text)},"checkpoint":${text}}\n`);
  const before = digests(unfinished);
  await expect(runInto(unfinished, CONFIG)).rejects.toThrow('column 22 is "extra"');
  expect(digests(unfinished)).toEqual(before);

  const shard = copyOf("shard-1");
  const manifest = JSON.parse(readFileSync(join(shard, "manifest.json"), "utf8"));
  widen(shard, manifest.files);
  writeFileSync(join(shard, "manifest.json"), JSON.stringify(manifest));
  const merging = mergeShards([shard, join(KEPT, "shard-2")], { out: join(scratch(), "out") });
  await expect(merging).rejects.toThrow('column 22 is "extra"');
});
