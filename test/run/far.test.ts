import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { planExperiment } from "../../src/experiment/load.js";
import { readTable, runInto } from "../report/support.js";
import { call, ROOT, scratch } from "../support/cli.js";

/** A macrocell file of 4^levels beacons, of 8 cells in even generations and 6 in odd ones. */
const beacons = (levels: number) =>
  [
    "[M2]",
    "**$**$..**$..**$",
    ...Array.from({ length: levels }, (_, i) => `${i + 4}${` ${i + 1}`.repeat(4)}`),
  ].join("\n");

test("a pattern of 10^13 cells is observed, and replayed from a small manifest", async () => {
  const root = scratch({ "many.mc": beacons(20) });
  const observe = { at: [0, 1, 1e15], measures: ["width", "births", "clusters", "damage"] };
  const dir = await runInto(root, { patterns: ["many.mc"], observe });
  const [even, odd, width] = [8 * 4 ** 20, 6 * 4 ** 20, 2 ** 23 - 4].map(String);
  expect(readTable(dir, "observations").map((row) => [row.population, row.width])).toEqual([
    [even, width],
    [odd, width],
    [even, width],
  ]);
  expect(readTable(dir, "observations")[1]).toMatchObject({ births: "", clusters: "", damage: "" });
  expect(readTable(dir, "runs")).toMatchObject([
    { outcome: "unsettled", generations: "0", initial_population: even },
  ]);
  expect(readFileSync(join(dir, "series.csv"), "utf8")).toContain(`\n1,1,0,${even}\n`);
  expect(statSync(join(dir, "manifest.json")).size).toBeLessThan(10_000);

  const show = async (...source) =>
    (await call(["show", ...source, "--generation", "3", "--format", "mc"], root)).stdout;
  const direct = await show("many.mc");
  rmSync(join(root, "many.mc"));
  expect(direct).toContain(`Population ${odd}\n`);
  expect(await show(dir, "--run", "1")).toBe(direct);
});

test.each([
  [20, {}, /past the limit of 10,000,000 live cells. It can only be shown or observed/],
  [20, { observe: { at: 1 }, rule: "345/2/4" }, /in two states/],
  [30, { observe: { at: 1 } }, /over 2\^53 cells/],
])("4^%i beacons with %j are refused before any run", async (levels, keys, message) => {
  const root = scratch({ "many.mc": beacons(levels) });
  await expect(planExperiment({ patterns: ["many.mc"], ...keys }, root)).rejects.toThrow(message);
});

test("the limit on coordinates counts from the origin, however small or wide the pattern", async () => {
  const root = scratch({
    "apart.rle": "#CXRLE Pos=-750000000,0\n2o1500000000b2o$2o1500000000b2o!",
  });
  const show = (...args) => call(["show", ...args], root);
  await show("glider", "--generation", "1e12", "-o", "far.mc");
  await show("apart.rle", "-o", "apart.mc");

  const refusal = /far.mc: the pattern reaches past the limit on coordinates/;
  expect((await show("far.mc", "--rule", "23/3/3")).stderr).toMatch(refusal);
  await expect(planExperiment({ patterns: ["far.mc"] }, root)).rejects.toThrow(refusal);
  const dir = await runInto(root, { patterns: ["far.mc"], observe: { at: 4 } });
  expect((await show(dir, "--run", "1", "--format", "rle")).stdout).toContain(
    "Pos=250000000000,250000000000\n",
  );

  const { plan } = await planExperiment({ patterns: ["apart.mc"] }, root);
  expect(plan.patterns).toEqual([{ name: "apart.mc", rle: "2o1500000000b2o$2o1500000000b2o!" }]);
});

test("a gun, a puffer and a breeder grow with exponents of 1, 1 and 2", async () => {
  const config = join(ROOT, "experiments/growth-exponents.yaml");
  const observe = async (...flags) => {
    const out = join(scratch(), "out");
    const nearer = ["--set", "observe.at=[1e7, 1e8]", ...flags];
    const { stderr } = await call([
      "run",
      config,
      ...nearer,
      "--out",
      out,
      "--workers",
      "1",
      "--quiet",
    ]);
    return { stderr, rows: readTable(out, "observations") };
  };
  const { stderr, rows } = await observe();
  expect(stderr).toBe("");
  expect((await observe("--set", "max_generations=100000")).rows).toEqual(rows);
  const exponents = ["1", "2", "3"].map((run) => {
    const [before, last] = rows.filter((row) => row.run === run);
    return Math.log10(last.population / before.population).toFixed(2);
  });
  expect(exponents).toEqual(["1.00", "1.00", "2.00"]);
});

test("what is observed does not depend on max_generations", async () => {
  const config = {
    rule: ["B3/S23", "B34/S34", "/2/3"],
    patterns: ["gosper-gun", "r-pentomino"],
    max_population: 400,
    observe: { at: [0, 100, 1e5], measures: ["births", "width"] },
  };
  const [low, high] = [
    await runInto(scratch(), { ...config, max_generations: 2 }),
    await runInto(scratch(), { ...config, max_generations: 20_000 }),
  ];
  const rows = readTable(low, "observations");
  expect(readTable(high, "observations")).toEqual(rows);
  const last = rows.filter(({ generation }) => generation === "100000");
  const runs = readTable(low, "runs");
  const isGunInLife = runs.map(
    ({ rule, pattern }) => rule === "B3/S23" && pattern === "gosper-gun",
  );
  expect(last[isGunInLife.indexOf(true)]).toMatchObject({ population: "16713", births: "" });
  expect(last.map(({ population }) => population)).toContain("");
  // A run's mean is empty if any of its values is missing.
  for (const name of ["population", "births"]) {
    expect(runs.map((run) => run[`observed_${name}`] === "")).toEqual(
      last.map((row) => row[name] === ""),
    );
  }
});
