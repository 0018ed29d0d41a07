import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runExperiment } from "../../src/run/run.js";
import { checkExpectations } from "../../src/store/expectations.js";
import { openResults, writeDerivedFile } from "../../src/store/index.js";
import { scratch } from "../support/cli.js";
import { digests, planOf, rowsOf, runConfig } from "../support/results.js";

const CONFIG = { grid: "torus:8x8", soup: {}, runs: 20, census: true };
const rerun = async (out, changes = {}, options = {}) =>
  runExperiment(await planOf({ ...CONFIG, ...changes }), { out, workers: 1, ...options });

function edit(path, from, to) {
  writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
}

async function expectRefusal(out, cause, changes = {}, options = {}) {
  const before = digests(out);
  await expect(rerun(out, changes, options)).rejects.toThrow(cause);
  expect(digests(out)).toEqual(before);
}

test("a complete folder is reused, under another name and other expectations too", async () => {
  const out = await runConfig(CONFIG);
  writeFileSync(join(out, "notes.txt"), "mine");
  const before = digests(out);
  expect((await rerun(out)).reused).toBe(true);
  expect(digests(out)).toEqual(before);
  expect((await rerun(out, { name: "new", expect: [{ runs: 20 }] })).reused).toBe(true);
  expect(openResults(out).plan).toMatchObject({ name: "new", expect: [{ column: "runs" }] });

  edit(join(out, "manifest.json"), /"lifelab_version": ".*"/, '"lifelab_version": "0.0.1"');
  const warnings = [];
  await rerun(out, {}, { onWarning: (warning) => warnings.push(warning) });
  expect(warnings).toEqual([expect.stringContaining("lifelab 0.0.1")]);
});

test("anything else is refused with the cause, and left as it was", async () => {
  const out = await runConfig(CONFIG);
  await expectRefusal(out, "seed was 1 and is now 2", { seed: 2 });
  await expectRefusal(out, "not shard 1/2", {}, { shard: { index: 1, count: 2 } });
  edit(join(out, "runs.csv"), "torus:8x8", "torus:9x9");
  await expectRefusal(out, /runs.csv is damaged: it has changed.*spreadsheet/);
  await expect(rowsOf(out, "runs")).rejects.toThrow("runs.csv is damaged");
  appendFileSync(join(out, "runs.csv"), "\n");
  await expectRefusal(out, /runs.csv is damaged: it has changed/);
  rmSync(join(out, "runs.csv"));
  await expectRefusal(out, "runs.csv is damaged: it is missing");
  edit(join(out, "manifest.json"), '"format_version": 3', '"format_version": 4');
  await expectRefusal(out, "format_version 4, which is newer");
  edit(join(out, "manifest.json"), /"conditions".*/s, "");
  await expectRefusal(out, "manifest.json is damaged");
  expect((await rerun(out, {}, { force: true })).reused).toBe(false);

  await expectRefusal(scratch({ "thesis.tex": "" }), "it holds thesis.tex");
  await expectRefusal(scratch({ "manifest.json": "{}" }), "is not lifelab's", {}, { force: true });
  await expectRefusal(scratch({ "runs.csv": "km\n5\n" }), "is not lifelab's", {}, { force: true });
});

test("--force removes lifelab's stale files and keeps the user's", async () => {
  const out = await runConfig(CONFIG);
  mkdirSync(join(out, "export"));
  mkdirSync(join(out, "charts"));
  const mine = ["charts/mine.svg", "export/mine.csv", "notes.txt"];
  const ours = ["charts/time.svg", "export/results.xlsx", "export/summary.csv"];
  for (const name of mine) writeFileSync(join(out, name), "<svg/>");
  for (const name of ours) {
    await writeDerivedFile(out, name, async (file) => file.write("<svg/>"), expect.unreachable);
  }
  appendFileSync(join(out, "export/summary.csv"), "a note of the user's");
  await rerun(out, { census: false, series: false }, { force: true });
  expect(Object.keys(digests(out))).toEqual(
    [
      ...mine,
      "manifest.json",
      "export/summary.csv",
      "runs.csv",
      "summary.csv",
      "totals.jsonl",
    ].sort(),
  );
});

test("--force removes nothing from a folder that lifelab never wrote", async () => {
  const theirs = {
    "export/summary.csv": "a,b\n",
    "export/results.xlsx": "PK",
    "charts/lifespan.svg": '<svg class="marks"/>',
    "report.html": '<meta name="generator" content="lifelab 0.1.0">',
  };
  const out = scratch(theirs);
  const before = digests(out);
  await rerun(out, {}, { force: true });
  expect(digests(out)).toMatchObject(before);
  await rerun(out, { seed: 2 }, { force: true });
  expect(digests(out)).toMatchObject(before);
});

test("a saved search is the user's, and tables without a manifest are said to be replaced", async () => {
  const out = await runConfig(CONFIG);
  const found = scratch({ "runs.csv": readFileSync(join(out, "runs.csv"), "utf8") });
  await expectRefusal(found, "runs.csv is not lifelab's", {}, { force: true });
  rmSync(join(out, "manifest.json"));
  await expectRefusal(out, "--force to replace the tables there");
  expect((await rerun(out, {}, { force: true })).reused).toBe(false);
});

test("an edited manifest is not believed", async () => {
  const out = await runConfig(CONFIG);
  const path = join(out, "manifest.json");
  const text = readFileSync(path, "utf8");
  for (const [from, to, cause] of [
    ["B3/S23", "B36/S23", "edited since lifelab wrote it"],
    ['"seed": "1"', '"seed": "2"', "edited since lifelab wrote it"],
    ['"density":0.5', '"density":"x"', "conditions[0].start.density"],
    [/"seal": ".*",/, "", '"seal" is missing'],
    ['"format_version": 3', '"format_version": 1', "is damaged"],
  ]) {
    writeFileSync(path, text.replace(from, to));
    expect(() => openResults(out)).toThrow(cause);
  }
  writeFileSync(path, JSON.stringify(JSON.parse(text), null, 4));
  expect(openResults(out).runs).toBe(20);
});

test("an object counts 0 only where some run could have left it", async () => {
  const statusOf = async (config) =>
    (await checkExpectations(openResults(await runConfig({ census: true, ...config })))).map(
      ({ status }) => status,
    );
  const none = (apgcode) => ({ where: { apgcode }, count: 0 });
  const expectations = [none("xs4_33"), none("ov_s100"), none("yl144_1_16_af")];
  expect(await statusOf({ patterns: "acorn", max_generations: 9, expect: expectations })).toEqual([
    "failed",
    "failed",
    "failed",
  ]);
  expect(await statusOf({ patterns: "glider", expect: expectations })).toEqual([
    "passed",
    "passed",
    "passed",
  ]);
});
