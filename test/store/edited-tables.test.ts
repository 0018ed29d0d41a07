// Users open the tables in a spreadsheet, and save them.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mergeShards } from "../../src/run/merge.js";
import { call, scratch } from "../support/cli.js";
import {
  SPREADSHEET_CONFIG as CONFIG,
  checkpointed,
  digests,
  interruptAt,
  resultsOf,
  rowsOf,
  runConfig,
  runInto,
} from "../support/results.js";

const SUMMARIES = ["summary", "series-summary", "census", "growth", "observations-summary"];

/** Adds a column of notes to a table, and returns its new text. */
function annotate(dir, table) {
  const path = join(dir, `${table}.csv`);
  const text = readFileSync(path, "utf8").replaceAll("\n", ",my note\r\n");
  writeFileSync(path, text);
  return text;
}

const keptText = (dir, table) => readFileSync(join(dir, `${table}.kept-1.csv`), "utf8");
const keptFiles = (dir) => readdirSync(dir).filter((name) => name.includes(".kept-"));

test("changed summaries are read from the totals, and a run writes them again", async () => {
  const dir = await runConfig(CONFIG);
  const written = resultsOf(dir);
  const rows = await Promise.all(SUMMARIES.map((table) => rowsOf(dir, table)));
  const edits = SUMMARIES.map((table) => annotate(dir, table));
  const edited = digests(dir);
  expect(await Promise.all(SUMMARIES.map((table) => rowsOf(dir, table)))).toEqual(rows);
  expect(digests(dir)).toEqual(edited);

  const warnings = [];
  await runInto(dir, CONFIG, { onWarning: (warning) => warnings.push(warning) });
  expect(resultsOf(dir)).toEqual(written);
  expect(SUMMARIES.map((table) => keptText(dir, table))).toEqual(edits);
  expect(warnings).toEqual(
    SUMMARIES.map((table) => expect.stringContaining(`${table}.kept-1.csv`)),
  );

  rmSync(join(dir, "summary.csv"));
  await runInto(dir, CONFIG);
  expect(resultsOf(dir)).toEqual(written);
});

test("a changed summary blocks neither an extension nor a merge", async () => {
  const dir = await runConfig(CONFIG);
  const edit = annotate(dir, "summary");
  const larger = { ...CONFIG, runs: 14 };
  expect((await runInto(dir, larger, { extend: true })).found).toBe(26);
  expect(keptText(dir, "summary")).toBe(edit);

  const out = join(scratch(), "merged");
  const shard = await runConfig(larger, { shard: { index: 1, count: 1 } });
  await mergeShards([shard], { out });
  const second = annotate(out, "summary");
  await mergeShards([shard], { out });
  expect(keptText(out, "summary")).toBe(second);
  expect(resultsOf(out)).toEqual(resultsOf(dir));
});

/** Its second condition takes longer than any test, so an interruption always comes first. */
const LONG = {
  grid: "torus:8x8",
  soup: {},
  cases: [{ runs: 5 }, { grid: "torus:32x32", runs: 1e9 }],
};

test("an unfinished folder with a changed summary resumes", async () => {
  const dir = join(scratch(), "out");
  await interruptAt(dir, LONG, 6);
  const [saved, written] = [checkpointed(dir), readFileSync(join(dir, "summary.csv"), "utf8")];
  expect(written.trimEnd().split("\n")).toHaveLength(2);
  const edit = annotate(dir, "summary");
  await interruptAt(dir, LONG, saved + 1);
  expect(checkpointed(dir)).toBeGreaterThan(saved);
  expect(keptText(dir, "summary")).toBe(edit);
  expect(readFileSync(join(dir, "summary.csv"), "utf8")).toBe(written);
});

test("a table that is edited while an extension runs is kept", async () => {
  const dir = await runConfig(CONFIG);
  let edit = "";
  const onProgress = ({ done, total }) => {
    if (done === total) edit ||= annotate(dir, "series");
  };
  await runInto(dir, { ...CONFIG, runs: 13 }, { extend: true, onProgress });
  expect(keptText(dir, "series")).toBe(edit);
});

test("--force keeps the tables that were changed, and only those", async () => {
  const dir = await runConfig(CONFIG);
  const edits = ["runs", "census"].map((table) => annotate(dir, table));
  await runInto(dir, { ...CONFIG, census: false }, { force: true });
  expect(keptFiles(dir)).toEqual(["census.kept-1.csv", "runs.kept-1.csv"]);
  expect(["runs", "census"].map((table) => keptText(dir, table))).toEqual(edits);

  const unfinished = join(scratch(), "out");
  expect(await interruptAt(unfinished, LONG, 10)).toBe(true);
  annotate(unfinished, "runs");
  await runInto(unfinished, CONFIG, { force: true });
  expect(keptFiles(unfinished)).toEqual(["runs.kept-1.csv"]);
});

test("--force keeps every table when no manifest tells whether it was changed", async () => {
  const dir = await runConfig({ patterns: "glider", series: false });
  rmSync(join(dir, "manifest.json"));
  await runInto(dir, CONFIG, { force: true });
  expect(keptFiles(dir)).toEqual(["runs.kept-1.csv", "summary.kept-1.csv"]);
});

test("find prints nothing from a table that was sorted", async () => {
  const dir = await runConfig({ grid: "torus:4x4", soup: {}, runs: 20_000, series: false });
  const path = join(dir, "runs.csv");
  const [header, ...rows] = readFileSync(path, "utf8").trimEnd().split("\n");
  writeFileSync(path, `${[header, ...rows.reverse()].join("\n")}\n`);
  for (const flags of [[], ["--top", "3"]]) {
    expect(await call(["find", dir, ...flags])).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(/runs.csv is damaged.*spreadsheet/),
    });
  }
});
