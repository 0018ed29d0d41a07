import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cellsOf } from "../../src/core/cells.js";
import { replayOfRun } from "../../src/experiment/replay.js";
import { openResults } from "../../src/store/index.js";
import { call, scratch } from "../support/cli.js";
import { keyOf, naiveStep } from "../support/naive.js";
import { naiveRandomStep } from "../support/naive-choices.js";
import { naiveGenerationsStep, statefulWorldOf } from "../support/naive-generations.js";
import { runConfig } from "../support/results.js";
import { readTable } from "./support.js";

const python = ["python3", "/usr/bin/python3"].find(
  (program) => spawnSync(program, ["-c", "import numpy"]).status === 0,
);

function readArray(path: string) {
  const bytes = readFileSync(path);
  const start = 10 + bytes.readUInt16LE(8);
  const [, shape] = /'shape': \((.*)\)/.exec(bytes.toString("latin1", 10, start));
  return { shape: shape.split(",").map(Number), cells: bytes.subarray(start) };
}

/** A run's cells at a generation, row by row, by the plain steppers. */
function plainFrame(replay, generation: number) {
  const { rule, grid, chances, id } = replay;
  let world = statefulWorldOf(cellsOf(replay.start));
  for (let g = 0; g < generation; g++) {
    const live = new Set(world.keys());
    if (rule.states > 2) world = naiveGenerationsStep(world, rule, grid);
    else {
      const next = chances ? naiveRandomStep(live, replay, id, g) : naiveStep(live, rule, grid);
      world = new Map([...next].map((key) => [key, 1]));
    }
  }
  const stateAt = (_, i) => world.get(keyOf(i % grid.width, Math.floor(i / grid.width))) ?? 0;
  return Array.from({ length: grid.width * grid.height }, stateAt);
}

const SOUPS = { grid: "torus:9x7", soup: { density: [0.3, 0.5] }, runs: 4, max_generations: 30 };

test.each([
  ["rules and grids", { ...SOUPS, rule: ["life", "B36/S23"], grid: ["box:35x3", "klein:6*x5"] }],
  ["patterns", { grid: "torus:7x6", patterns: ["glider", "polyominoes:4"], max_generations: 30 }],
  ["random updates", { ...SOUPS, synchrony: [0.7, 1], noise: [0, 0.02] }],
  ["a Generations rule", { ...SOUPS, rule: "B2/S345/C200" }],
  ["kept runs", { ...SOUPS, soup: { density: [0.4, 1] }, runs: 40, keep: [{ top: 3 }] }],
])("the states of %s are those of a plain stepper", async (_, config) => {
  const dir = await runConfig(config);
  const { plan } = openResults(dir);
  for (const at of ["0,1,5", "3,final,2"]) {
    const { stdout } = await call(["export", dir, "--to", "npy", "--at", at]);
    const paths = plan.conditions.map((_, i) => join(dir, `export/states-${i + 1}.npy`));
    expect(stdout.trim().split("\n")).toEqual(paths);
    paths.forEach((path, index) => {
      const runs = readTable(dir, "runs").filter(({ condition }) => +condition === index + 1);
      const { shape, cells } = readArray(path);
      const { width, height } = replayOfRun(plan, plan.conditions[index].firstRun).grid;
      expect(shape).toEqual([runs.length, 3, height, width]);
      const expected = runs.flatMap(({ run, lifespan, generations }) =>
        at.split(",").flatMap((name) => {
          const generation = name === "final" ? lifespan || generations : name;
          return plainFrame(replayOfRun(plan, +run), +generation);
        }),
      );
      expect([...cells]).toEqual(expected);
    });
  }
});

test.skipIf(!python)(
  "numpy.load reads an array of many tasks, and NumPy steps it alike",
  async () => {
    // A task ends after a megabyte, which here is in the middle of a run.
    const config = { grid: "torus:100x70", soup: {}, runs: 200, max_generations: 1, series: false };
    const dir = await runConfig(config);
    const path = (await call(["export", dir, "--to", "npy", "--at", "0,1,2,3"])).stdout.trim();
    const script = `
import sys, numpy as np
a = np.load(sys.argv[1])
before = a[:, :-1]
count = sum(np.roll(before, (y, x), (2, 3)) for y in (-1, 0, 1) for x in (-1, 0, 1)) - before
print(a.dtype, a.shape, np.array_equal(a[:, 1:], (count == 3) | ((count == 2) & (before == 1))))
print(*a[:, 0].sum(axis=(1, 2)))`;
    expect(execFileSync(python, ["-c", script, path], { encoding: "utf8" }).split("\n")).toEqual([
      "uint8 (200, 4, 70, 100) True",
      readTable(dir, "runs")
        .map((row) => row.initial_population)
        .join(" "),
      "",
    ]);
  },
);

test("the states of an earlier export with more conditions are removed", async () => {
  const [many, out] = [await runConfig(SOUPS), scratch()];
  const one = await runConfig({ ...SOUPS, soup: {} });
  const flags = ["--to", "npy", "--at", "0", "--out", out];
  await call(["export", many, one, ...flags]);
  const third = readFileSync(join(out, "export/states-3.npy"));
  await call(["export", one, ...flags]);
  expect(readdirSync(join(out, "export"))).toEqual(["states-1.npy"]);
  expect(readFileSync(join(out, "export/states-1.npy"))).toEqual(third);
});

const HUGE = { grid: "torus:4096x4096", patterns: ["block"], series: false };
const MANY = Array.from({ length: 3000 }, (_, i) => i).join();

test.each([
  [/on the plane/, { patterns: ["block"] }, ["--to", "npy", "--at", "0"]],
  [/would take 51 GB, and the limit is 50 GB/, HUGE, ["--to", "npy", "--at", MANY]],
  [/keep selected none/, { ...SOUPS, keep: [] }, ["--to", "npy", "--at", "0"]],
])("an export is refused before any work: %s", async (message, config, flags) => {
  const dir = await runConfig(config);
  const { status, stderr } = await call(["export", dir, ...flags]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(existsSync(join(dir, "export"))).toBe(false);
});

test.each([
  [/--to npy needs the generations/, ["--to", "npy"]],
  [/--at is only for states/, ["--at", "0"]],
  [/--at takes a whole number .* or final, not "0-5"/, ["--to", "npy", "--at", "0-5"]],
  [/--at takes a whole number/, ["--to", "npy", "--at", "1.5"]],
])("flags that make no sense are refused: %s", async (message, flags) => {
  const { status, stderr } = await call(["export", scratch(), ...flags]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
});
