import { execFileSync } from "node:child_process";
import { linkSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findProgram, readTable, sharedResults } from "../report/support.js";
import { call, ROOT, scratch } from "../support/cli.js";
import { runConfig } from "../support/results.js";

const bgolly = findProgram("bgolly");

// An odd and an even side, and a pattern off its frame's centre, so that a shift of one cell shows.
const results = sharedResults({
  grid: ["plane", "torus:21x18", "box:21x18"],
  patterns: [{ name: "mine", cells: ".....OO\n....OO.\n.....O.\n.......\n......." }],
  soup: { size: "9x8" },
  runs: 1,
  seed: "replay",
});

test("the final generation of a run has the population that was recorded", async () => {
  for (const { run, final_population } of readTable(results.dir, "runs")) {
    const { stdout } = await call(["show", results.dir, "--run", run, "--generation", "final"]);
    expect(stdout.split("O").length - 1).toBe(Number(final_population));
  }
});

test.skipIf(!bgolly)("bgolly takes a run's RLE through the same populations", async () => {
  const file = join(scratch(), "run.rle");
  const series = readTable(results.dir, "series");
  for (const { run, generations } of readTable(results.dir, "runs")) {
    await call(["show", results.dir, "--run", run, "-o", file]);
    const log = execFileSync(bgolly, ["-i", "1", "-m", generations, file], { encoding: "utf8" });
    const populations = [...log.matchAll(/^[\d,]+: ([\d,]+)$/gm)].map(([, n]) =>
      n.replace(",", ""),
    );
    expect(populations).toEqual(
      series.filter((row) => row.run === run).map((row) => row.population),
    );
  }
});

test.each([
  [[], /Say which run/],
  [["--run", "1", "--flip", "1"], /has no avalanches/],
  [["--run", "7"], /no run 7. Its runs are 1 to 6/],
  [["--run", "1", "--rule", "highlife"], /--rule does not apply to a run/],
])("show DIR %j is refused", async (flags, message) => {
  const { status, stderr } = await call(["show", results.dir, ...flags]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});

test("-o spares lifelab's own files, by any path to them", async () => {
  const cwd = scratch();
  const table = join(results.dir, "runs.csv");
  const before = readFileSync(table, "utf8");
  symlinkSync(results.dir, join(cwd, "folder"));
  symlinkSync(table, join(cwd, "link.rle"));
  symlinkSync("folder/census.csv", join(cwd, "dangling.rle"));
  linkSync(table, join(cwd, "hard.rle"));
  symlinkSync("hard.rle", join(cwd, "to-hard.rle"));
  const write = (file) => call(["show", "glider", "--format", "rle", "-o", file], cwd);
  for (const file of [table, "folder/../out/manifest.json", "link.rle", "dangling.rle"]) {
    const { status, stderr } = await write(file);
    expect([status, stderr]).toEqual([1, expect.stringContaining("belongs to the results in")]);
  }
  for (const file of ["to-hard.rle", "folder/mine.rle", "runs.csv"]) {
    expect((await write(file)).status).toBe(0);
    expect(readFileSync(join(cwd, file), "utf8")).toContain("3o!");
  }
  expect(readFileSync(table, "utf8")).toBe(before);
});

const population = (text: string) => String(text.split("O").length - 1);

test("--run longest shows the run with the highest lifespan", async () => {
  const rows = readTable(results.dir, "runs");
  const { run } = rows.reduce((best, row) => (+row.lifespan > +best.lifespan ? row : best));
  const { stdout, stderr } = await call(["show", results.dir, "--run", "longest"]);
  expect(stderr).toBe(`The longest is run ${run}.\n`);
  expect(stdout).toBe((await call(["show", results.dir, "--run", run])).stdout);
});

test("random updates are replayed with the same choices", async () => {
  const config = { grid: "torus:20x20", patterns: ["acorn"], synchrony: 0.8, noise: 0.01 };
  const dir = await runConfig({ ...config, runs: 3, max_generations: 30 });
  const recorded = readTable(dir, "runs").map((row) => row.final_population);
  expect(new Set(recorded).size).toBeGreaterThan(1);
  for (const [index, final] of recorded.entries()) {
    const { stdout } = await call(["show", dir, "--run", `${index + 1}`, "--generation", "30"]);
    expect(population(stdout)).toBe(final);
  }
});

test("--flip begins one cell away from where the avalanche before ended", async () => {
  const config = { grid: "torus:24x24", soup: { density: 0.4 }, runs: 2, perturb: { flips: 12 } };
  const dir = await runConfig(config);
  const show = (...flags) => call(["show", dir, "--run", "2", ...flags]);
  const rows = readTable(dir, "avalanches").filter(({ run }) => run === "2");
  expect(rows).toHaveLength(12);
  let before = (await show("--generation", "final")).stdout;
  for (const { flip, x, y, final_population } of rows) {
    const start = (await show("--flip", flip)).stdout;
    const changed = [...start].flatMap((cell, i) => (cell === before[i] ? [] : i));
    expect(changed).toEqual([25 * y + Number(x)]);
    before = (await show("--flip", flip, "--generation", "final")).stdout;
    expect(population(before)).toBe(final_population);
  }
  expect((await show("--flip", "13")).stderr).toContain("Its flips are 1 to 12");
});

test("a run of an unfinished folder is shown, as the report on that folder suggests", async () => {
  const show = (state: string) =>
    call(["show", join(ROOT, "test/fixtures/format-2/plane", state), "--run", "1"]);
  const [unfinished, finished] = [await show("unfinished"), await show("finished")];
  expect([unfinished.status, unfinished.stdout]).toEqual([0, finished.stdout]);
  expect(finished.stdout).toContain("O");
});
