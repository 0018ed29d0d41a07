import { hash } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { analyzerFor } from "../../src/analysis/analyzer-for.js";
import { forEachCell } from "../../src/core/cells.js";
import { gridOf } from "../../src/core/grid.js";
import { LIFE } from "../../src/core/rule.js";
import { makeSoup } from "../../src/core/soup.js";
import { generationsOf } from "../../src/core/verdict.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { anyRules, randomCells } from "../support/arbitraries.js";
import { boundedGrids } from "../support/grids.js";
import { arrange, BLINKER, BLOCK, ruleOf } from "../support/life.js";
import { cellsIn, fingerprint, naiveStep, worldOf } from "../support/naive.js";
import { naiveRandomStep } from "../support/naive-choices.js";

const EMPTY = { xy: new Int32Array() };
const limitOf = (maxGenerations: number) => ({ maxGenerations, maxPopulation: null });
const chance = fc.oneof(
  fc.constantFrom(0, 1, 0.5, 0.9, 1e-3, 0.25, 0.4999),
  fc.nat(1000).map((n) => n / 1000),
);

function expectDocumentedSteps(setting, seed: number, elapsed: number) {
  const cells = randomCells(seed, setting.grid);
  const engine = createEngine(setting);
  engine.load(cells, `s_${seed}`, elapsed);
  engine.advance(2);
  engine.advance(1);
  let world = worldOf(cells);
  for (let i = 0; i < 3; i++) world = naiveRandomStep(world, setting, `s_${seed}`, elapsed + i);
  expect(engine.population).toBe(world.size);
  expect(fingerprint(worldOf(engine.cells()))).toBe(fingerprint(world));
}

test("the choices are those of the documented generator, from any generation on", () => {
  const settings = fc.record({
    rule: anyRules,
    grid: boundedGrids(fc.integer({ min: 1, max: 70 }), fc.integer({ min: 1, max: 45 })),
    chances: fc.record({ synchrony: chance, noise: chance }),
  });
  fc.assert(fc.property(settings, fc.integer(), fc.nat(), expectDocumentedSteps), { numRuns: 40 });
  const chances = { synchrony: 0.877, noise: 1e-3 };
  expectDocumentedSteps({ rule: LIFE, grid: gridOf("torus", 300, 230), chances }, 1, 0);
});

test("chances by counts follow the documented generator, in each neighbourhood", () => {
  const uncertain = fc.constantFrom(0.5, 0.9, 1e-3, 0.25, 0.4999, 0.997);
  const settings = fc.constantFrom(["", 8], ["H", 6], ["V", 4]).chain(([suffix, most]) => {
    const counts = fc.subarray([..."012345678"].slice(0, most + 1));
    const some = fc.shuffledSubarray([..."012345678"].slice(0, most + 1), { minLength: 2 });
    const byCounts = fc
      .tuple(some, some, uncertain, uncertain, uncertain)
      .map(([b, s, p, q, r]) => [
        { cells: `B${b.join("")}/S${suffix}`, chance: p },
        { cells: `B/S${s[0]}${suffix}`, chance: q },
        { cells: `B/S${s.slice(1).join("")}${suffix}`, chance: r },
      ]);
    return fc.record({
      rule: fc
        .tuple(counts, counts)
        .map(([b, s]) => ruleOf(`B${b.join("")}/S${s.join("")}${suffix}`)),
      grid: boundedGrids(fc.integer({ min: 1, max: 70 }), fc.integer({ min: 1, max: 45 })),
      chances: fc.record({
        synchrony: fc.constantFrom(1, 0.7),
        noise: fc.constantFrom(0, 0.01),
        byCounts,
      }),
    });
  });
  fc.assert(fc.property(settings, fc.integer(), fc.nat(), expectDocumentedSteps), { numRuns: 15 });
  const chances = { synchrony: 1, noise: 0, byCounts: [{ cells: "B/S23", chance: 0.99 }] };
  expectDocumentedSteps({ rule: LIFE, grid: gridOf("torus", 100, 90), chances }, 1, 0);
});

test("the generator never changes", () => {
  const chances = { synchrony: 0.9, noise: 0.01 };
  const engine = createEngine({ rule: LIFE, grid: gridOf("torus", 300, 250), chances });
  engine.load(EMPTY, "fixed_0");
  engine.advance(50);
  expect(hash("sha1", fingerprint(worldOf(engine.cells())))).toMatchInlineSnapshot(
    `"a2e00579fcd098b8c94e75c99785f75ae3f5f2fc"`,
  );
});

describe.each([
  { synchrony: 0.9, noise: 0 },
  { synchrony: 0.3, noise: 0 },
  { synchrony: 1, noise: 0.003 },
  { synchrony: 1, noise: 0.41 },
])("the choices of %j", (chances) => {
  const [width, height, runs, generations] = [100, 40, 12, 40];
  const size = width * height;
  const p = chances.noise || chances.synchrony;
  // From an empty grid, the cells that come alive are those chosen.
  const rule = chances.noise ? LIFE : ruleOf("B0/S");
  const engine = createEngine({ rule, grid: gridOf("torus", width, height), chances });
  const scores = new Float32Array(runs * generations * size).fill(-Math.sqrt(p / (1 - p)));
  for (let frame = 0; frame < runs * generations; frame++) {
    engine.load(EMPTY, `soup_${Math.floor(frame / generations)}`, frame % generations);
    engine.advance(1);
    forEachCell(engine.cells(), (x, y) => {
      scores[frame * size + y * width + x] = Math.sqrt((1 - p) / p);
    });
  }
  const deviations = (term: (i: number) => number, count: number) => {
    let sum = 0;
    for (let i = 0; i < count; i++) sum += term(i);
    return Math.abs(sum) / Math.sqrt(count);
  };

  test("have their chance", () => {
    expect(deviations((i) => scores[i], scores.length)).toBeLessThan(4);
  });

  test.each(
    Object.entries({
      "the cell to the east": 1,
      "the cell to the south": width,
      "the cell to the south-east": width + 1,
      "the cell to the south-west": width - 1,
      "the next bit of a word": Math.ceil(width / 32),
      "the next lane": (height / 4) * width,
      "the next generation": size,
      "the generation after that": 2 * size,
      "the next run": generations * size,
      "the next run a generation earlier": (generations - 1) * size,
    }),
  )("do not correlate with %s", (_, lag) => {
    expect(deviations((i) => scores[i] * scores[i + lag], scores.length - lag)).toBeLessThan(4);
  });
});

// From a plain simulator: the mean density over generations 1000 to 2000, and its standard error.
test.each([
  [0.5, 0, 0.38502, 0.00022],
  [0.8, 0, 0.20771, 0.00133],
  [0.88, 0, 0.09854, 0.00502],
  [0.95, 0, 0.03568, 0.00294],
  [1, 0.01, 0.13617, 0.00187],
  [1, 0.1, 0.36183, 0.00007],
])("Life at synchrony %d and noise %d has a density of %d", (synchrony, noise, density, error) => {
  const [grid, runs] = [gridOf("torus", 50), 200];
  const analyzer = analyzerFor({ rule: LIFE, grid, chances: { synchrony, noise } });
  let sum = 0;
  for (let run = 0; run < runs; run++) {
    const id = `density_${run}`;
    const soup = makeSoup(id, { ...grid, density: 0.5, symmetry: "C1" }, grid);
    const { populations } = analyzer.run(soup, limitOf(2000), { census: false, id });
    for (let g = 1000; g <= 2000; g++) sum += populations[Math.min(g, populations.length - 1)];
  }
  expect(Math.abs(sum / (runs * 1001 * 2500) - density)).toBeLessThan(4 * error);
});

test("without noise a run ends in the first state that the rule leaves unchanged", () => {
  const outcomes = new Set();
  const rules = fc.oneof(anyRules, fc.constant(LIFE));
  const grids = boundedGrids(fc.integer({ min: 2, max: 7 }));
  fc.assert(
    fc.property(rules, grids, fc.integer(), (rule, grid, seed) => {
      const setting = { rule, grid, chances: { synchrony: 0.7, noise: 0 } };
      const worlds = [worldOf(randomCells(seed, grid))];
      const rests = (world) => fingerprint(naiveStep(world, rule, grid)) === fingerprint(world);
      while (worlds.length < 80 && !rests(worlds.at(-1))) {
        worlds.push(naiveRandomStep(worlds.at(-1), setting, "a", worlds.length - 1));
      }
      const run = (limit: number) =>
        analyzerFor(setting).run(cellsIn(worlds[0]), limitOf(limit), { census: false, id: "a" });
      const lifespan = worlds.length - 1;
      let enough = 70;
      if (lifespan < enough) {
        const truth = worlds[lifespan].size
          ? { outcome: "still", lifespan, period: 1, ships: null }
          : { outcome: "extinct", lifespan };
        enough = generationsOf(truth);
        outcomes.add(truth.outcome);
        for (const limit of [enough, 200]) expect(run(limit).verdict).toEqual(truth);
      }
      if (enough === 0) return;
      const { verdict, populations } = run(enough - 1);
      expect(verdict).toMatchObject({ outcome: "unsettled", stoppedAt: enough - 1 });
      expect([...populations]).toEqual(worlds.slice(0, enough).map((world) => world.size));
    }),
    { numRuns: 30 },
  );
  expect(outcomes).toEqual(new Set(["still", "extinct"]));
});

test("still lifes are counted, noise never settles, and sure chances are the ordinary run", () => {
  const run = (rle: string, synchrony: number, noise: number) =>
    analyzerFor({ rule: LIFE, grid: gridOf("torus", 8), chances: { synchrony, noise } }).run(
      arrange([rle, 2, 2]),
      limitOf(100),
      { census: true, id: "a" },
    );
  expect(run(BLOCK, 0.5, 0).census).toEqual(new Map([["xs4_33", 1]]));
  expect(run(BLOCK, 0.5, 1e-9).verdict.outcome).toBe("unsettled");
  expect(run(BLINKER, 0, 0).verdict.outcome).toBe("unsettled");
  expect(run(BLINKER, 1, 0).verdict).toMatchObject({ outcome: "oscillating", period: 2 });
});
