import { join } from "node:path";
import { expect, test } from "vitest";
import { cellsOf } from "../../src/core/cells.js";
import { replayOfRun } from "../../src/experiment/replay.js";
import { openResults as openWorlds } from "../../src/index.js";
import { joinResults } from "../../src/report/study/join.js";
import { openResults } from "../../src/store/index.js";
import { conditionsOf, refusal } from "../experiment/support.js";
import { call, scratch } from "../support/cli.js";
import { ruleOf } from "../support/life.js";
import { fingerprint, naiveStep, worldOf } from "../support/naive.js";
import { naiveRandomStep } from "../support/naive-choices.js";
import { planOf, resultsOf, rowsOf, runConfig, runInto } from "../support/results.js";

const SOUPS = { grid: "torus:12x12", soup: {}, runs: 6, max_generations: 300, series: false };
const pick = (rows, ...columns) => rows.map((row) => columns.map((column) => row[column]));

test("one step gives the density of the binomial formula", async () => {
  const binomial = (n, k) => (k === 0 ? 1 : (binomial(n - 1, k - 1) * n) / k);
  const [d, synchrony, noise] = [0.4, 0.8, 0.01];
  for (const [rule, n] of [
    ["B3/S23", 8],
    ["B3/S23H", 6],
    ["B3/S23V", 4],
  ]) {
    const out = await runConfig({
      ...{ rule, grid: "torus:256x256", soup: { density: d }, runs: 20, synchrony, noise },
      chances: { S23: 0.7, B2: 0.25, S4: 1, B14: 0.003 },
      observe: { at: 1 },
    });
    const mean = (chances) =>
      chances.reduce((sum, p, k) => sum + p * binomial(n, k) * d ** k * (1 - d) ** (n - k), 0);
    const ruled = (1 - d) * mean([0, 0.003, 0.25, 1, 0.003]) + d * mean([0, 0, 0.7, 0.7, 1]);
    const updated = synchrony * ruled + (1 - synchrony) * d;
    const [{ observed_density_mean }] = await rowsOf(out, "summary");
    // The standard error is about 0.0005.
    const expected = updated * (1 - noise) + (1 - updated) * noise;
    expect(Math.abs(observed_density_mean - expected), rule).toBeLessThan(0.002);
  }
});

test("a run ends at the first generation in which no cell can change", async () => {
  const config = {
    ...SOUPS,
    grid: "torus:8x8",
    runs: 24,
    max_generations: 60,
    chances: { S2: 0.9 },
  };
  const plan = await planOf(config);
  const rows = await rowsOf(await runConfig(config), "runs");
  for (const { run, outcome, lifespan } of rows) {
    const replay = replayOfRun(plan, run);
    const canChange = (world) =>
      ["B3/S23", "B3/S3"].some(
        (name) => fingerprint(naiveStep(world, ruleOf(name), replay.grid)) !== fingerprint(world),
      );
    let [world, generation] = [worldOf(cellsOf(replay.start)), 0];
    for (; generation <= 60 && canChange(world); generation++)
      world = naiveRandomStep(world, replay, replay.id, generation);
    const expected = world.size === 0 ? "extinct" : "still";
    const isSettled = generation + Math.min(world.size, 1) <= 60;
    expect([outcome, lifespan]).toEqual(isSettled ? [expected, generation] : ["unsettled", null]);
  }
  expect(new Set(rows.map(({ outcome }) => outcome)).size).toBe(3);
});

test("an empty grid is not extinct while a birth on 0 has a chance", async () => {
  const out = await runConfig({
    ...SOUPS,
    soup: { density: 0 },
    runs: 1,
    chances: { B0: [0, 1e-9] },
  });
  expect(pick(await rowsOf(out, "runs"), "outcome")).toEqual([["extinct"], ["unsettled"]]);
});

test("chances of 0 and 1 are an ordinary rule, with its verdicts and one run of a pattern", async () => {
  const starts = { ...SOUPS, patterns: "blinker" };
  const swept = await rowsOf(
    await runConfig({ ...starts, chances: { S2: [0, 1], B6: [0, 1] } }),
    "runs",
  );
  const rule = ["B3/S3", "B36/S3", "B3/S23", "B36/S23"];
  const plain = await rowsOf(await runConfig({ ...starts, rule }), "runs");
  expect(swept.map(({ rule, chance_S2, chance_B6, ...row }) => row)).toEqual(
    plain.map(({ rule, ...row }) => row),
  );
  expect(swept[3]).toMatchObject({ rule: "B3/S23", chance_S2: 1, chance_B6: 1, period: 2 });
});

test("keys are swept after noise, and cases and --set override them one by one", async () => {
  const config =
    "soup:\ngrid: torus:8x8\nchances: {s32: [0.5, 90%], B6: [0, 0.1]}\nnoise: [0, 0.2]\n";
  const rows = await conditionsOf(config);
  expect(Object.keys(rows[0]).slice(-3)).toEqual(["noise", "chance_S23", "chance_B6"]);
  expect(pick(rows, "noise", "chance_S23", "chance_B6").slice(1, 5).join(" ")).toBe(
    "0,0.5,0.1 0,0.9,0 0,0.9,0.1 0.2,0.5,0",
  );
  const cases = `soup:\ngrid: torus:8x8\nchances: {B6: 0.1}
cases: [{chances: {S23: 0.5}}, {chances: {S2: 0.6, B6: 0.3}}, {rule: B3/S3}, {rule: life}]`;
  const columns = ["chance_B6", "chance_S23", "chance_S2"];
  expect(pick(await conditionsOf(cases), ...columns)).toEqual([
    [0.1, 0.5, null],
    [0.3, null, 0.6],
    [0.1, null, 0],
    [0.1, 1, 1],
  ]);
  const set = await conditionsOf(cases, { set: ["chances.B6=0.7"] });
  expect(pick(set, "chance_B6").flat()).toEqual([0.7, 0.7, 0.7, 0.7]);
});

test.each([
  ["chances: {S23: 0.5}\ngrid: plane", "2:11: chances.S23 needs a bounded grid"],
  [
    "chances: {S23: 0.5}\nrule: B2-a/S12",
    "2:11: chances.S23 needs a rule that is written with counts",
  ],
  ["chances: {S23: 0.5}\nrule: 23/3/4", "2:11: chances.S23 needs a rule of two states"],
  ["chances: {S23: 0.5}\nrule: bosco", "2:11: chances.S23 needs a rule of two states on the 3x3"],
  ["chances: {S23: 0.5, S34: 1}", "2:21: S3 is in both S23 and S34"],
  ["chances: {S23: 0.5, s32: 1}", "2:21: S2 is in both S23 and s32"],
  ["chances: {B9: 0.5}", "2:11: chances.B9 needs 9 neighbours, and a cell has 8"],
  ["chances: {B25: 0}\nrule: B2/S1V", "2:11: chances.B25 needs 5 neighbours, and a cell has 4"],
  ["chances: {B3/S23: 0.5}", '2:11: "B3/S23" is not B or S followed by counts'],
  ["chances: {S23: 1.5}", "2:16: chances.S23"],
  ["chances: 0.5", "2:10: chances: expected keys and values"],
  ["chances: {S23: 0.5}\nperturb: {flips: 1}", "3:1: perturb needs settled ash"],
  ["expect: {where: {chance_S2: 1}, lifespan: 1}", "needs the key S2 under chances"],
  ["keep: {chance_S2: 1}", "needs the key S2 under chances"],
])("%j is refused", async (keys, message) => {
  const grid = keys.includes("grid") ? "" : "\ngrid: torus:32x32";
  expect(await refusal(`soup:\n${keys}${grid}`)).toContain(message);
});

test("the order of the keys changes no run", async () => {
  const [a, b] = [
    { S2: 0.9, B6: 0.2 },
    { B6: 0.2, S2: 0.9 },
  ];
  const rows = await rowsOf(await runConfig({ ...SOUPS, chances: a }), "runs");
  expect(await rowsOf(await runConfig({ ...SOUPS, chances: b }), "runs")).toEqual(rows);
});

test("extending and more workers give the bytes of a fresh run", async () => {
  const small = { ...SOUPS, census: true, observe: { at: [5, 300], measures: "damage" } };
  const large = { ...small, chances: { S23: [0.9, 1], B6: [0, 0.5, 1] } };
  const out = await runConfig(small);
  await runInto(out, { ...small, chances: { B6: [0, 1], S23: [0.9, 1] } }, { extend: true });
  await runInto(out, large, { extend: true });
  expect(resultsOf(out)).toEqual(resultsOf(await runConfig(large, { workers: 2 })));
});

test("a world takes up a run with its choices, also in a clone", async () => {
  const out = await runConfig({
    ...SOUPS,
    chances: { S23: 0.95, B6: 0.3 },
    observe: { at: 15 },
    max_generations: 2000,
  });
  const { population } = (await rowsOf(out, "observations"))[3];
  const world = (await openWorlds(out).world(4)).step(7);
  expect(world.clone().step(8).population).toBe(population);
  expect(world.analyze().lifespan).toBe((await rowsOf(out, "runs"))[3].lifespan - 7);
});

test("beside another folder, one without chances has the rule's own", async () => {
  const dirs = [
    await runConfig(SOUPS),
    await runConfig({ ...SOUPS, chances: { S23: 0.9, B6: 0.1 } }),
  ];
  const rows = [];
  for await (const row of joinResults(dirs.map(openResults)).rows("summary")) rows.push(row);
  expect(pick(rows, "chance_S23", "chance_B6")).toEqual([
    [1, 0],
    [0.9, 0.1],
  ]);
});

test("expect, keep, find, analyze and show know the chances", async () => {
  const config = `grid: torus:12x12\nsoup:\nruns: 3\nchances: {S23: [0.9, 1]}
keep: {chance_S23: {max: 0.95}}\nexpect: {where: {chance_S23: 0.9}, extinct: 3}`;
  const cwd = scratch({ "c.yaml": config });
  const run = await call(["run", "c.yaml", "--out", "out", "--workers", "1"], cwd);
  expect([run.status, run.stdout]).toEqual([0, expect.stringContaining("chance S23")]);
  const found = await call(["find", "out", "--where", "chance_S23<1"], cwd);
  expect([found.status, found.stdout]).toEqual([0, expect.stringContaining("chance_S23")]);
  const rows = await rowsOf(join(cwd, "out"), "runs");
  expect(pick(rows, "run").flat()).toEqual([1, 2, 3]);
  const { lifespan } = rows[1];
  const analysis = await call(["analyze", "out", "--run", "2", "--json"], cwd);
  expect(JSON.parse(analysis.stdout)).toMatchObject({ outcome: "extinct", lifespan });
  const shown = async (generation) =>
    (
      await call(
        ["show", "out", "--run", "2", "--generation", `${generation}`, "--format", "rle"],
        cwd,
      )
    ).stdout;
  expect(await shown(lifespan - 1)).toMatch(/^x = [1-9]/m);
  expect(await shown(lifespan)).toContain("x = 0");
});
