// The folders in test/fixtures/format-2 were written by release 0.1.0. Never regenerate them.
import {
  appendFileSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { loadExperiment } from "../../src/experiment/load.js";
import { mergeShards } from "../../src/run/merge.js";
import { runExperiment } from "../../src/run/run.js";
import { checkExpectations } from "../../src/store/expectations.js";
import { openResults, openSoFar } from "../../src/store/index.js";
import { lifelab, ROOT, scratch } from "../support/cli.js";
import { checkpointed, digests, resultsOf, rowsOf } from "../support/results.js";

const FIXTURES = join(ROOT, "test/fixtures/format-2");

function copyOf(name, state) {
  const dir = join(scratch(), state);
  cpSync(join(FIXTURES, name, state), dir, { recursive: true });
  return dir;
}

/** Runs a fixture's config into a folder. Gives what was said, and how many runs were found done. */
async function run(name, out, { set = [], project = FIXTURES, ...options } = {}) {
  const { plan } = await loadExperiment(join(project, `${name}.yaml`), set);
  const said = { dir: out, messages: [], found: null };
  const say = (message) => said.messages.push(message);
  const onProgress = ({ done }) => (said.found ??= done);
  await runExperiment(plan, {
    out,
    workers: 1,
    onWarning: say,
    onNotice: say,
    onProgress,
    ...options,
  });
  return said;
}

const freshRun = async (name, options) => (await run(name, join(scratch(), "out"), options)).dir;

describe.each([
  ["bounded", 22],
  ["plane", 14],
  ["observed", 12],
])("%s", (name, runs) => {
  const fresh = mkdtempSync(join(tmpdir(), "lifelab-"));
  beforeAll(async () => void (await run(name, fresh)));
  afterAll(() => rmSync(fresh, { recursive: true }));

  test("reads as a fresh run does, and reading changes nothing", async () => {
    const dir = copyOf(name, "finished");
    expect(openResults(dir).tables).toEqual(openResults(fresh).tables);
    for (const table of openResults(fresh).tables) {
      expect(await rowsOf(dir, table)).toEqual(await rowsOf(fresh, table));
    }
    const { messages } = await run(name, dir);
    expect(messages).toEqual([expect.stringMatching(/another version, lifelab 0.1.0.*--extend/)]);
    expect(digests(dir)).toEqual(digests(join(FIXTURES, name, "finished")));
  });

  test("resumes, merges and migrates into the bytes of a fresh run", async () => {
    const unfinished = copyOf(name, "unfinished");
    const saved = checkpointed(unfinished);
    let summarized = 0;
    for await (const row of openSoFar(unfinished).rows("summary")) summarized += row.runs;
    expect(summarized).toBe(saved);
    expect((await run(name, unfinished)).found).toBe(saved);
    expect(resultsOf(unfinished)).toEqual(resultsOf(fresh));

    const out = join(scratch(), "merged");
    await mergeShards(
      [1, 2].map((i) => join(FIXTURES, name, `shard-${i}`)),
      { out },
    );
    expect(resultsOf(out)).toEqual(resultsOf(fresh));

    const finished = copyOf(name, "finished");
    expect((await run(name, finished, { extend: true })).found).toBe(runs);
    expect(resultsOf(finished)).toEqual(resultsOf(fresh));
    expect(openResults(finished).manifest.format_version).toBe(3);
    for (const dir of [unfinished, out, finished]) {
      expect(readFileSync(join(dir, "manifest.json"), "utf8")).not.toContain("/tmp/project");
    }
  });

  test("extends into the bytes of a fresh run", async () => {
    const dir = copyOf(name, "finished");
    expect((await run(name, dir, { set: ["runs=9"], extend: true })).found).toBe(runs);
    expect(resultsOf(dir)).toEqual(resultsOf(await freshRun(name, { set: ["runs=9"] })));
  });
});

test("a family's runs gain their objects on reading, resuming, merging and extending", async () => {
  const fresh = await freshRun("members");
  const finished = copyOf("members", "finished");
  expect(readFileSync(join(finished, "runs.csv"), "utf8")).not.toContain("objects");
  const rows = await rowsOf(finished, "runs");
  expect(rows).toEqual(await rowsOf(fresh, "runs"));
  expect(rows.filter(({ objects }) => objects === "xp2_7:4")).toHaveLength(4);

  const unfinished = copyOf("members", "unfinished");
  expect((await run("members", unfinished)).found).toBe(1);
  expect((await run("members", finished, { extend: true })).found).toBe(13);
  const out = join(scratch(), "merged");
  await mergeShards(
    [1, 2].map((i) => join(FIXTURES, "members", `shard-${i}`)),
    { out },
  );
  for (const dir of [unfinished, finished, out]) expect(resultsOf(dir)).toEqual(resultsOf(fresh));
});

test("biased means are empty, and flips of an empty grid do not count", async () => {
  const dir = join(FIXTURES, "bounded/finished");
  const [emptied, cut, generations] = await rowsOf(dir, "summary");
  expect(readFileSync(join(dir, "avalanches.csv"), "utf8").match(/^\d+,1,/gm)).toHaveLength(40);
  expect(emptied).toMatchObject({ unsettled: 1, lifespan_mean: null, avalanches: 3 });
  expect(cut).toMatchObject({ chains_cut: 1, avalanche_size_mean: null });
  expect(generations).toMatchObject({ rule: "B13/S2/C21", avalanches: 0, chains_emptied: 6 });
});

test("observed runs that max_population stopped are done again", async () => {
  const fresh = resultsOf(await freshRun("exploding"));
  const dir = copyOf("exploding", "finished");
  expect((await rowsOf(dir, "summary"))[1].observed_population_mean).toBeNull();
  // The file has means over only the generations before a run exploded.
  const means = (await rowsOf(dir, "runs")).map((row) => row.observed_population);
  expect(means).toEqual([null, null, 15, 6, null, null, null, null]);
  const { messages } = await run("exploding", dir, { extend: true });
  expect(messages.at(-1)).toContain(
    "Redoing 8 runs, since this release may give them other results",
  );
  expect(resultsOf(dir)).toEqual(fresh);

  const out = join(scratch(), "merged");
  await mergeShards(
    [1, 2].map((i) => join(FIXTURES, "exploding", `shard-${i}`)),
    { out },
  );
  expect(resultsOf(out)).toEqual(fresh);
});

test("shards of two releases merge", async () => {
  const second = await freshRun("bounded", { shard: { index: 2, count: 2 } });
  const out = join(scratch(), "merged");
  await mergeShards([join(FIXTURES, "bounded/shard-1"), second], { out });
  expect(resultsOf(out)).toEqual(resultsOf(await freshRun("bounded")));
});

test("an extension that the older release began keeps its runs", async () => {
  const dir = await freshRun("plane", { set: ["runs=2"] });
  cpSync(join(FIXTURES, "plane/unfinished"), join(dir, ".lifelab-extension"), { recursive: true });
  expect((await run("plane", dir, { extend: true })).found).toBe(10);
  const fresh = await freshRun("plane");
  expect(resultsOf(dir)).toEqual(resultsOf(fresh));
  expect(readdirSync(dir)).toEqual(readdirSync(fresh));
});

test("report and export leave the tables alone, and a migration keeps an edited summary", async () => {
  const dir = copyOf("bounded", "finished");
  appendFileSync(join(dir, "summary.csv"), "a note\n");
  const before = resultsOf(dir);
  expect(lifelab(["report", dir]).status).toBe(0);
  expect(lifelab(["export", dir, "--to", "csv-excel"]).status).toBe(0);
  expect(readFileSync(join(dir, "export/summary.excel.csv"), "utf8")).toContain("B13/S2/C21");
  expect(resultsOf(dir)).toEqual(before);
  await run("bounded", dir, { extend: true });
  expect(readFileSync(join(dir, "summary.kept-1.csv"), "utf8")).toContain("a note");
  expect(existsSync(join(dir, "report.html"))).toBe(false);
});

test("a condition whose stopped runs keep has dropped is done again", async () => {
  const dir = copyOf("dropped", "finished");
  expect((await rowsOf(dir, "summary"))[0].lifespan_restricted_mean).toBeNull();
  expect((await run("dropped", dir, { extend: true })).found).toBe(0);
  expect((await rowsOf(dir, "summary"))[0].lifespan_restricted_mean).toBeGreaterThan(0);
  expect(resultsOf(dir)).toEqual(resultsOf(await freshRun("dropped")));
});

test("a gun that was given half its period has all of it, read or rewritten", async () => {
  const dir = copyOf("gun", "finished");
  expect(readFileSync(join(dir, "growth.csv"), "utf8")).toContain(",gun,120,");
  expect(await rowsOf(dir, "growth")).toMatchObject([{ period: 240 }]);
  expect((await run("gun", dir, { extend: true })).found).toBe(1);
  expect(resultsOf(dir)).toEqual(resultsOf(await freshRun("gun")));
});

test("a pattern's absolute path is shown nowhere, and its config still extends the folder", async () => {
  const dir = copyOf("absolute", "finished");
  const merged = join(scratch(), "merged");
  await mergeShards([join(FIXTURES, "absolute/shard-1")], { out: merged });
  for (const each of [dir, merged]) {
    const folder = openResults(each);
    expect(JSON.stringify(folder.manifest)).not.toContain("/tmp/project");
    for (const table of ["runs", "summary", "series-summary"]) {
      expect(await rowsOf(each, table)).toMatchObject([{ pattern: "line.rle" }]);
    }
    expect(await checkExpectations(folder)).toMatchObject([{ status: "passed" }]);
  }

  // The project is moved, but its config names the file by a path with the same ending.
  const project = scratch({ "shapes/line.rle": "x = 3, y = 1\n3o!" });
  const config = readFileSync(join(FIXTURES, "absolute.yaml"), "utf8");
  const moved = config.replaceAll("/tmp/project", project.replaceAll("\\", "/"));
  writeFileSync(join(project, "absolute.yaml"), moved);
  const fresh = await freshRun("absolute", { project });
  expect((await run("absolute", dir, { project, extend: true })).found).toBe(1);
  expect(resultsOf(dir)).toEqual(resultsOf(fresh));
  expect(await rowsOf(dir, "runs")).toMatchObject([{ pattern: "shapes/line.rle" }]);
});

test("runs whose script had imports that were not recorded are not mixed with new ones", async () => {
  const project = scratch({ "scale.mjs": "export const scale = 100;" });
  for (const name of ["importing.yaml", "scaled.mjs"])
    cpSync(join(FIXTURES, name), join(project, name));
  const [one, two] = [1, 2].map((i) => join(FIXTURES, "importing", `shard-${i}`));
  const merged = join(scratch(), "merged");
  await mergeShards([one, two], { out: merged });
  // A new name would be written into the manifest, which must not gain the imports with it.
  await run("importing", merged, { project, set: ["name=other"] });

  const more = { project, set: ["runs=5"] };
  const fresh = resultsOf(await freshRun("importing", more));
  for (const dir of [copyOf("importing", "finished"), merged]) {
    const { messages } = await run("importing", dir, { ...more, extend: true });
    expect(messages.at(-1)).toMatch(/Redoing 4 runs, since .* that its script imports/);
    expect(resultsOf(dir)).toEqual(fresh);
  }

  const newer = await freshRun("importing", { project, shard: { index: 2, count: 2 } });
  for (const dirs of [
    [one, newer],
    [newer, one],
  ]) {
    const merging = mergeShards(dirs, { out: join(scratch(), "mixed") });
    await expect(merging).rejects.toThrow(/shard 1\/2 in .* has no record of the files/);
  }
});
