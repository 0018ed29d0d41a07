import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { analyzerFor } from "../../src/analysis/analyzer-for.js";
import {
  avalancheStart,
  avalanches,
  flippedCell,
} from "../../src/analysis/observation/avalanches/chain.js";
import { TiledAsh } from "../../src/analysis/observation/avalanches/tiled-ash.js";
import { forEachCell } from "../../src/core/cells.js";
import { gridOf } from "../../src/core/grid.js";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { LIFE } from "../../src/core/rule.js";
import { cellAt } from "../../src/core/seams.js";
import { createAvalancheEngine } from "../../src/engines/create-engine.js";
import { readPlaced } from "../../src/formats/sources/placed.js";
import { anyRules, randomCells } from "../support/arbitraries.js";
import { arrange } from "../support/life.js";
import { gridsOf } from "../support/observing.js";
import { SCALE } from "../support/scale.js";

// A world is a byte for each cell, row by row: chains are too long for the sets of naive.ts.
function worldOf(start, { width, height }) {
  const world = Buffer.alloc(width * height);
  forEachCell(start, (x, y) => world.writeUInt8(1, y * width + x));
  return world;
}

function stepperOf({ rule, grid }) {
  const neighbours = Int32Array.from({ length: 9 * grid.width * grid.height }, (_, i) => {
    const [cell, dx, dy] = [Math.floor(i / 9), (i % 3) - 1, Math.floor((i % 9) / 3) - 1];
    const place = cellAt(grid, (cell % grid.width) + dx, Math.floor(cell / grid.width) + dy);
    return place ? place[1] * grid.width + place[0] : -1;
  });
  return (world: Buffer) =>
    world.map((state, cell) => {
      let index = 0;
      for (let i = 9 * cell; i < 9 * cell + 9; i++) {
        index = 2 * index + +(neighbours[i] >= 0 && world[neighbours[i]] === 1);
      }
      if (state < 2 && rule.table[index]) return 1;
      return state === 0 ? 0 : (state + 1) % rule.states;
    });
}

const populationOf = (world: Buffer) => world.reduce((sum, cell) => sum + Math.sign(cell), 0);
const countDifferences = (a: Buffer, b: Buffer) => populationOf(a.map((cell, i) => cell ^ b[i]));

/** Every generation up to the first that comes again, and any later one by the period. */
function naiveRun(start, rule, step, maxGenerations: number) {
  const worlds = [];
  const seen = new Map<string, number>();
  for (let world = start; worlds.length <= maxGenerations; world = step(world)) {
    const isExtinct = populationOf(world) === 0 && !rule.table[0];
    const key = world.toString("latin1");
    const lifespan = isExtinct ? worlds.length : seen.get(key);
    seen.set(key, worlds.length);
    worlds.push(world);
    if (lifespan === undefined) continue;
    const period = isExtinct ? null : worlds.length - 1 - lifespan;
    const outcome = isExtinct ? "extinct" : period === 1 ? "still" : "oscillating";
    const at = (g: number) =>
      worlds[g < lifespan ? g : lifespan + ((g - lifespan) % (period ?? 1))];
    return { outcome, lifespan, period, at };
  }
  return { outcome: "unsettled", lifespan: null, period: null, at: (g: number) => worlds[g] };
}

function* naiveChain({ setting, start, id, limits: { maxGenerations } }, flips: number) {
  const { rule, grid } = setting;
  const step = stepperOf(setting);
  let calm = naiveRun(worldOf(start, grid), rule, step, maxGenerations);
  for (let flip = 1; flip <= flips && ["still", "oscillating"].includes(calm.outcome); flip++) {
    const [x, y] = flippedCell(id, flip, setting.grid);
    const flipped = Buffer.from(calm.at(calm.lifespan));
    flipped[y * grid.width + x] = +!flipped[y * grid.width + x];
    const run = naiveRun(flipped, rule, step, maxGenerations);
    const { outcome, lifespan: duration, period, at } = run;
    const finalPopulation = populationOf(at(duration ?? maxGenerations));
    const row = {
      flip,
      x,
      y,
      outcome,
      duration,
      period,
      size: null,
      damage: null,
      finalPopulation,
    };
    if (duration !== null) {
      row.size = 0;
      for (let g = 0; g < duration; g++) row.size += countDifferences(at(g), at(g + 6));
      row.damage = countDifferences(at(duration), calm.at(calm.lifespan + duration));
    }
    yield { row, start: at(0) };
    calm = run;
  }
}

function runOf(setting, start, id: string, maxGenerations: number) {
  const limits = { maxGenerations, maxPopulation: null };
  const { verdict } = analyzerFor(setting).run(start, limits, { census: false });
  return { setting, start, id, verdict, limits };
}

function expectNaive(run, flips: number) {
  const rows = [...avalanches(run, flips)];
  expect(rows).toEqual([...naiveChain(run, flips)].map(({ row }) => row));
  return rows;
}

test("in any rule, on any surface and under any limit, a chain is the naive one", () => {
  const limits = fc.constantFrom(1, 2, 3, 6, 7, 12, 40, 150);
  fc.assert(
    fc.property(
      anyRules,
      gridsOf([1, 2, 3, 4, 5]),
      fc.integer(),
      limits,
      (rule, grid, seed, limit) => {
        expectNaive(runOf({ rule, grid }, randomCells(seed, grid), `${seed}`, limit), 12);
      },
    ),
    { numRuns: 40 * SCALE },
  );
});

test("in rules that leave ash, a chain across tiles and seams is the naive one", () => {
  const rules = fc.constantFrom(
    "B3/S23",
    "B36/S125",
    "B3678/S34678",
    "B2n3/S23-q",
    "B0123478/S01234678",
  );
  const grids = gridsOf([7, 15, 16, 17, 31, 32, 33]);
  fc.assert(
    fc.property(rules, grids, fc.integer(), (name, grid, seed) => {
      const setting = { rule: parseRule(name).rule, grid };
      expectNaive(runOf(setting, randomCells(seed, grid, 0.3), `${seed}`, 400), 15);
    }),
    { numRuns: 20 * SCALE },
  );
});

test("in a Generations rule too", () => {
  const setting = { rule: parseRule("12345/3/4").rule, grid: gridOf("box", 12, 10) };
  const rows = [1, 2, 3, 4].flatMap((seed) =>
    expectNaive(runOf(setting, randomCells(seed, setting.grid, 0.5), `${seed}`, 500), 15),
  );
  expect(rows.some(({ damage }) => damage > 1)).toBe(true);
});

test.each([
  ["glider", 20, 20, 80],
  ["glider", 35, 14, 280],
  ["pentadecathlon", 40, 36, 15],
  ["pulsar", 48, 30, 3],
])("a %s on a %ix%i torus goes on beside the flips", async (name, width, height, period) => {
  const grid = gridOf("torus", width, height);
  const [{ cells }] = await readPlaced([name], { rule: null, grid }, 0);
  const rows = ["a", "b", "c"].flatMap((id) =>
    expectNaive(runOf({ rule: LIFE, grid }, cells, id, 1000), 12),
  );
  expect(rows.map((row) => row.period)).toContain(period);
});

test("digests that mislead change no value", () => {
  const setting = { rule: LIFE, grid: gridOf("torus", 24, 18) };
  const [sound, misled] = [0, 1].map(
    () => new TiledAsh(setting, createAvalancheEngine(LIFE, setting.grid)),
  );
  const { disturbed } = misled.engine;
  Object.defineProperty(misled.engine, "digest", {
    get: () => disturbed.digests[disturbed.phase] & 30,
  });
  const plainly = vi.spyOn(misled, "disturbPlainly");
  const glider = { xy: Int32Array.of(1, 0, 2, 1, 0, 2, 1, 2, 2, 2) };
  for (let flip = 0; flip < 200; flip++) {
    if (flip % 10 === 0) for (const ash of [sound, misled]) ash.load(glider, 288);
    const [x, y] = flippedCell("misled", flip, setting.grid);
    expect(misled.disturb(x, y, 10_000)).toEqual(sound.disturb(x, y, 10_000));
  }
  expect(plainly).toHaveBeenCalled();
});

test("an avalanche's start is the chain's state just after the flip", () => {
  const grid = gridOf("torus", 20);
  const run = runOf({ rule: LIFE, grid }, randomCells(5, grid), "start", 1000);
  for (const { row, start } of naiveChain(run, 8)) {
    expect(worldOf(avalancheStart(run, row.flip), grid)).toEqual(start);
  }
});

test("a chain ends with an avalanche that does not settle", () => {
  const run = runOf({ rule: LIFE, grid: gridOf("torus", 20) }, arrange(["2o$2o!"]), "start", 1);
  expect([...avalanches(run, 5)].map(({ outcome }) => outcome)).toEqual(["unsettled"]);
  expect(avalancheStart(run, 2)).toBeNull();
});

test("a chain ends when its grid is empty", () => {
  const setting = { rule: LIFE, grid: gridOf("torus", 12) };
  const run = runOf(setting, arrange(["2o$2o!"]), "start", 1000);
  const populations = [...avalanches(run, 20_000)].map(({ finalPopulation }) => finalPopulation);
  expect(populations.length).toBeGreaterThan(1);
  expect(populations.indexOf(0)).toBe(populations.length - 1);
  expect(avalancheStart(run, populations.length)).not.toBeNull();
  expect(avalancheStart(run, populations.length + 1)).toBeNull();
  expect([...avalanches(runOf(setting, arrange(["o!"]), "start", 1000), 5)]).toEqual([]);
});

test("the flips are fixed, and even", () => {
  // printf 'life_0/flip/1' | sha256sum
  expect(flippedCell("life_0", 1, gridOf("torus", 100, 60))).toEqual([46, 4]);
  const counts = Array(15).fill(0);
  for (let flip = 1; flip <= 15_000; flip++) {
    const [x, y] = flippedCell("even", flip, gridOf("box", 5, 3));
    counts[5 * y + x]++;
  }
  // The 0.1% point of chi-square with 14 degrees of freedom.
  expect(counts.reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0)).toBeLessThan(36.1);
});
