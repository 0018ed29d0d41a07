import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { runExperiment } from "../../src/run/run.js";
import { openResults } from "../../src/store/index.js";
import { BIN, lifelab, scratch } from "../support/cli.js";
import { checkpointed, digests, launch, planOf, tablesOf } from "../support/results.js";

const CONFIG = {
  grid: "torus:16x16",
  soup: { size: "6x6", density: [0.3, 0.5] },
  runs: 700,
  series: { runs: "all", every: 8 },
  census: true,
};

/** A folder with the config, and a module that Node loads into each of lifelab's workers. */
function setUp(inWorkers = "") {
  const cwd = scratch({
    "a.json": JSON.stringify(CONFIG),
    "preload.mjs": `import { isMainThread } from "node:worker_threads";
      if (!isMainThread) { ${inWorkers} }`,
  });
  const NODE_OPTIONS = `--import=${pathToFileURL(join(cwd, "preload.mjs"))}`;
  return { cwd, out: join(cwd, "results/a"), env: { ...process.env, NODE_OPTIONS } };
}

/**
 * A worker looks at the clock before each run unless runs are very short, which gives a hold on its
 * pace. This clock gains a millisecond a look, so that none seems short on any machine.
 */
const beforeEachRun = (action) => `const now = performance.now.bind(performance);
  let runs = 0;
  performance.now = () => { runs++; ${action}; return now() + runs; };`;
const PAUSE = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10)";
const SLOW = beforeEachRun(PAUSE);

describe("the same command ends with an undisturbed run's tables", () => {
  const reference = mkdtempSync(join(tmpdir(), "lifelab-"));
  beforeAll(async () => void (await runExperiment(await planOf(CONFIG), { out: reference })));
  afterAll(() => rmSync(reference, { recursive: true }));

  async function expectResumes(out) {
    const saved = checkpointed(out);
    expect(saved).toBeGreaterThan(0);
    expect(() => openResults(out)).toThrow("is unfinished");
    const reports = [];
    await runExperiment(await planOf(CONFIG), {
      out,
      onProgress: ({ done }) => reports.push(done),
    });
    expect(reports[0]).toBeGreaterThanOrEqual(saved);
    expect(tablesOf(out)).toEqual(tablesOf(reference));
    expect(readdirSync(out)).not.toContain(".lifelab");
  }

  test("after SIGKILL, twice, with other workers", async () => {
    const { cwd, out, env } = setUp(SLOW);
    for (const workers of ["1", "3"]) {
      const before = checkpointed(out);
      const run = launch(["run", "a.json", "--workers", workers], { cwd, env });
      await run.until(() => checkpointed(out) > before);
      expect((await run.stop("SIGKILL")).signal).toBe("SIGKILL");
    }
    await expectResumes(out);
  });

  test.skipIf(process.platform === "win32")("after a failed write", async () => {
    // The limit is met only after a checkpoint, since the workers are slow until there is one.
    const { cwd, out, env } = setUp(`const fs = await import("node:fs");
      const path = "results/a/.lifelab/checkpoint.json";
      const hasSavedRuns = () => fs.existsSync(path) && /"position":[1-9]/.test(fs.readFileSync(path));
      ${beforeEachRun(`if (!hasSavedRuns()) ${PAUSE}`)}`);
    const limited = ['ulimit -f 200 && exec "$@"', "sh", process.execPath, BIN, "run", "a.json"];
    const { status, stderr } = spawnSync("sh", ["-c", ...limited], { cwd, env, encoding: "utf8" });
    expect(status).toBe(1);
    expect(stderr).toMatch(/error: cannot write .*\.csv: file too large.*resume\.\n$/);
    await expectResumes(out);
  });

  test("after a worker dies", async () => {
    const { cwd, out, env } = setUp(beforeEachRun("if (runs === 1000) process.exit(7)"));
    const { status, stderr } = lifelab(["run", "a.json", "--workers", "1"], { cwd, env });
    expect(status).toBe(1);
    expect(stderr).toMatch(/error: a worker stopped: .*7.*resume\.\n$/);
    await expectResumes(out);
  });
});

test("a folder in use, or damaged while unfinished, is refused and left as it was", async () => {
  const { cwd, out, env } = setUp(SLOW);
  const plan = await planOf(CONFIG);
  const run = launch(["run", "a.json", "--workers", "1"], { cwd, env });
  await run.until(() => checkpointed(out) > 0);
  for (const force of [false, true]) {
    await expect(runExperiment(plan, { out, force })).rejects.toThrow(`process ${run.child.pid}`);
  }
  await run.stop("SIGKILL");

  truncateSync(join(out, "series.csv"), 40);
  const butTheLock = /^(?!.*lock\+)/;
  const before = digests(out, butTheLock);
  await expect(runExperiment(plan, { out })).rejects.toThrow("series.csv is damaged");
  expect(digests(out, butTheLock)).toEqual(before);
  writeFileSync(join(out, ".lifelab/checkpoint.json"), "{}");
  await expect(runExperiment(plan, { out })).rejects.toThrow("checkpoint.json is damaged");
});

test("a signal stops an endless run, and the runs that overtook it are kept", async () => {
  const config =
    "rule: seeds\ngrid: torus:256x256\nmax_generations: 1e8\nruns: 1\nsoup: {density: [0.3, 0, 1]}";
  const cwd = scratch({ "a.yaml": config });
  const first = launch(["run", "a.yaml", "--workers", "2", "--out", "out"], { cwd });
  await first.until(() => first.stderr().includes("Running"));
  await first.until(() =>
    readdirSync(join(cwd, "out/.lifelab")).some((name) => /^spool-\d-3/.test(name)),
  );
  expect(await first.stop("SIGINT")).toMatchObject({
    status: 130,
    stderr: expect.stringContaining("to resume"),
  });

  const second = launch(["run", "a.yaml", "--out", "out"], { cwd });
  await second.until(() => second.stderr().includes("3 runs, 2 already done"));
  expect((await second.stop("SIGTERM")).status).toBe(143);
});
