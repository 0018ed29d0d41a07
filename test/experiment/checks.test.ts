import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { planExperiment } from "../../src/experiment/load.js";
import { checkExpectations } from "../../src/store/expectations.js";
import { measuredOf } from "../../src/store/expectations-text.js";
import { openResults } from "../../src/store/index.js";
import { call, scratch } from "../support/cli.js";

const CONFIG = {
  patterns: ["diehard", "r-pentomino", "blinker", { name: "=dot", rle: "o!" }],
  census: true,
  series: false,
};

async function run(expectations: object[], ...flags: string[]) {
  const config = JSON.stringify({ ...CONFIG, expect: expectations }, null, 1);
  const cwd = scratch({ "c.json": config });
  return { cwd, ...(await call(["run", "c.json", "--workers", "1", ...flags], cwd)) };
}

test("each kind of expectation is held against the right rows", async () => {
  const cases = [
    [{ where: { pattern: "r-pentomino" }, lifespan: 1103 }, "passed 1103"],
    [{ where: { pattern: "=dot" }, lifespan: 1 }, "passed 1"],
    [{ lifespan: { min: 0, max: 1103 } }, "passed 0 to 1103"],
    [{ lifespan: { max: 1102 } }, "failed 1103"],
    [{ where: { outcome: "extinct" }, period: null }, "passed empty"],
    [{ period: { min: 0 } }, "failed empty"],
    [{ where: { run: 3 }, outcome: "still" }, "failed oscillating"],
    [{ where: { condition: 1 }, lifespan_mean: 130 }, "passed 130"],
    [{ where: { outcome: "growing" }, period: 30 }, "unmatched no row"],
    [{ where: { condition: 2, apgcode: "xs4_33" }, share: "32%" }, "passed 0.32"],
    [{ where: { condition: 2, name: "BEEHIVE" }, count: 4 }, "passed 4"],
    [{ where: { pattern: "blinker" }, apgcode: "xp2_7" }, "passed xp2_7"],
    // Absent from a condition with other objects, from the first and last with none, and from all.
    [{ where: { pattern: "blinker", apgcode: "xs4_33" }, count: 0 }, "passed 0"],
    [{ where: { pattern: "diehard", name: "block" }, share: { min: 0.1 } }, "failed 0"],
    [{ where: { pattern: "=dot", apgcode: "xs4_33" }, per_run: 0 }, "passed 0"],
    [{ where: { apgcode: "xs4_33" }, count: { min: 0 } }, "passed 0 to 8"],
    [{ where: { apgcode: "xp15_4r4z4r4" }, count: 0 }, "passed 0"],
    [{ where: { pattern: "diehard" }, count: 1 }, "unmatched no row"],
  ];
  const folder = openResults(join((await run([])).cwd, "results/c"));
  const { plan } = await planExperiment({ ...CONFIG, expect: cases.map(([item]) => item) });
  const checks = await checkExpectations(folder, plan.expect);
  expect(checks.map((check) => `${check.status} ${measuredOf(check)}`)).toEqual(
    cases.map(([, result]) => result),
  );
  expect(checks[5]).toMatchObject({ rows: 4, failures: 2 });
});

describe("lifelab run", () => {
  const wrong = { where: { pattern: "r-pentomino" }, lifespan: 1104 };

  test("prints expected beside measured and exits 2, also when quiet", async () => {
    const { status, stdout, stderr, cwd } = await run([wrong], "--quiet", "--junit", "j.xml");
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).toMatch(/c\.json:\d+:\d+: lifespan .*: expected 1104, measured 1103 \(run 2\)/);
    expect(readFileSync(join(cwd, "j.xml"), "utf8")).toContain('tests="1" failures="1"');
  });

  test("checks changed expectations on a finished folder", async () => {
    const { cwd } = await run([wrong]);
    const again = await call(["run", "c.json", "--set", "expect.0.lifespan=1103"], cwd);
    expect(again.status).toBe(0);
    expect(again.stdout).toMatch(/lifespan of pattern r-pentomino +1103 +1103 +ok/);
  });

  test("exits 1 if an expectation turns out to match nothing", async () => {
    const { status, stderr } = await run([wrong, { where: { outcome: "moving" }, dx: 1 }]);
    expect(status).toBe(1);
    expect(stderr).toContain("matches nothing: runs.csv has no row with outcome moving");
  });
});
