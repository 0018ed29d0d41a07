// The folders in test/fixtures/format-2 were written by release 0.1.0. Never regenerate them.
import { appendFileSync, cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadExperiment } from "../../src/experiment/load.js";
import { mergeShards } from "../../src/run/merge.js";
import { runExperiment } from "../../src/run/run.js";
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
async function run(name, out, { set = [], ...options } = {}) {
  const { plan } = await loadExperiment(join(FIXTURES, `${name}.yaml`), set);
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
  test("reads as a fresh run does, and reading changes nothing", async () => {
    const [dir, fresh] = [copyOf(name, "finished"), await freshRun(name)];
    expect(openResults(dir).tables).toEqual(openResults(fresh).tables);
    for (const table of openResults(fresh).tables) {
      expect(await rowsOf(dir, table)).toEqual(await rowsOf(fresh, table));
    }
    const { messages } = await run(name, dir);
    expect(messages).toEqual([expect.stringMatching(/another version, lifelab 0.1.0.*--extend/)]);
    expect(digests(dir)).toEqual(digests(join(FIXTURES, name, "finished")));
  });

  test("resumes, merges and migrates into the bytes of a fresh run", async () => {
    const fresh = resultsOf(await freshRun(name));
    const unfinished = copyOf(name, "unfinished");
    const saved = checkpointed(unfinished);
    let summarized = 0;
    for await (const row of openSoFar(unfinished).rows("summary")) summarized += row.runs;
    expect(summarized).toBe(saved);
    expect((await run(name, unfinished)).found).toBe(saved);
    expect(resultsOf(unfinished)).toEqual(fresh);

    const out = join(scratch(), "merged");
    await mergeShards(
      [1, 2].map((i) => join(FIXTURES, name, `shard-${i}`)),
      { out },
    );
    expect(resultsOf(out)).toEqual(fresh);

    const finished = copyOf(name, "finished");
    expect((await run(name, finished, { extend: true })).found).toBe(runs);
    expect(resultsOf(finished)).toEqual(fresh);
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

test.each([
  ["dropped", "summary", "lifespan_restricted_mean", null],
  ["gun", "growth", "period", 120],
])("%s: a condition that cannot be converted is done again", async (name, table, column, old) => {
  const dir = copyOf(name, "finished");
  expect((await rowsOf(dir, table))[0][column]).toBe(old);
  expect((await run(name, dir, { extend: true })).found).toBe(0);
  expect((await rowsOf(dir, table))[0][column]).not.toBe(old);
  expect(resultsOf(dir)).toEqual(resultsOf(await freshRun(name)));
});
