import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { caveatsOf } from "../../src/store/caveats.js";
import { openResults } from "../../src/store/index.js";
import { call, lifelab, scratch } from "../support/cli.js";
import { launch } from "../support/results.js";

const R_PENTOMINO = "patterns: [r-pentomino]\nexpect: [{lifespan: 1103}]";

test("a single pattern is told in words, also when nothing is recomputed", async () => {
  const cwd = scratch({ "r.yaml": R_PENTOMINO });
  const first = lifelab(["run", "r.yaml"], { cwd });
  expect(first.status).toBe(0);
  expect(first.stdout).toContain("r-pentomino stabilizes at generation 1103 with 116 cells");
  expect(first.stdout).toMatch(/lifelab report results.r\n$/);
  expect(first.stdout + first.stderr).not.toContain("\x1b");
  expect(readFileSync(join(cwd, "results/r/series.csv"), "utf8")).toContain("\n1,1,821,319\n");

  const second = await call(["run", "r.yaml"], cwd);
  expect(second.stderr).toContain("nothing was recomputed");
  expect(second.stdout).toBe(first.stdout);
});

test("--quiet leaves only warnings and errors; --junit may lie in the result folder", () => {
  const cwd = scratch({ "r.yaml": R_PENTOMINO });
  const args = ["--set", "max_generations=1000", "--out", "out", "--junit", "out/ci/junit.xml"];
  const { status, stdout, stderr } = lifelab(["run", "r.yaml", "--quiet", ...args], { cwd });
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(
    /^warning: 1 of 1 run \(100%\) is unsettled.*Raise max_generations.*\nerror: /,
  );
  expect(readFileSync(join(cwd, "out/ci/junit.xml"), "utf8")).toContain("<failure");
});

test.each([
  [["--junit", "r.yaml/junit.xml"], "cannot write r.yaml/junit.xml"],
  [["--shard", "0/3"], "I from 1 to N"],
])("%j is refused before any work", async (args, cause) => {
  const cwd = scratch({ "r.yaml": R_PENTOMINO });
  const { status, stderr } = await call(["run", "r.yaml", ...args], cwd);
  expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
  expect(readdirSync(cwd)).toEqual(["r.yaml"]);
});

test("--dry-run lists the conditions and writes nothing", async () => {
  const cwd = scratch({ "a.yaml": "soup: {density: [0.2, 0.3]}\nruns: 1500" });
  const { stdout } = await call(["run", "a.yaml", "--dry-run"], cwd);
  expect(stdout).toMatch(/2 +B3\/S23 +plane +16x16 +0\.3 +C1 +1500\n\na: 2 conditions, 3,000 runs/);
  expect(existsSync(join(cwd, "results"))).toBe(false);
});

test("a closed pipe is no error", async () => {
  const cwd = scratch({ "r.yaml": R_PENTOMINO });
  const run = launch(["run", "r.yaml"], { cwd });
  run.child.stdout.destroy();
  run.child.stderr.destroy();
  expect((await run.ended).status).toBe(0);
  expect(openResults(join(cwd, "results/r")).count("runs")).toBe(1);
});

test("warnings name the limit that stopped runs, and a table too long for a spreadsheet", () => {
  const manifest = (rows) => ({
    experiment: {
      conditions: [{ runs: rows }],
      limits: { maxGenerations: 10, maxPopulation: null },
    },
    unsettled: { max_generations: 0, max_population: 1 },
    files: { "runs.csv": { rows } },
  });
  expect(caveatsOf(manifest(1_048_575))).toEqual([
    expect.stringMatching(/\(0\.000095%\).*Raise max_population/),
  ]);
  expect(caveatsOf(manifest(1_048_576))[1]).toMatch(/^runs.csv has 1,048,577 rows/);
});
