// Verdicts, objects and worlds of B0 rules on the plane.
import { existsSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { evaluate } from "../../src/analysis/evaluate.js";
import { PLANE } from "../../src/core/grid.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { analyzePattern, createWorld } from "../../src/index.js";
import { refusal } from "../experiment/support.js";
import { randomCells } from "../support/arbitraries.js";
import { lifelab } from "../support/cli.js";
import { ruleOf } from "../support/life.js";
import { keyOf, naiveStep, worldOf } from "../support/naive.js";
import { naivePlaneVerdict } from "../support/naive-verdict.js";
import { rowsOf, runConfig } from "../support/results.js";
import { SCALE } from "../support/scale.js";
import "../support/seed.js";

const KNIGHTSHIP = "/usr/share/golly/Patterns/Life-Like/p168-knightship.rle";
/** A spaceship of period 4 in B026/S1. */
const SHIP = { text: "x = 2, y = 4, rule = B026/S1\no$bo2$bo!" };

test.each([
  ["B013568/S01", "extinct"],
  ["B013468/S02", "ships"],
  ["B026/S1", "ships"],
  ["B017/S1", "oscillating"],
  ["B0123478/S01234678", "still"],
  ["B013-a468/S02", "oscillating"],
  ["B012/S1H", "oscillating"],
  ["B01/S1V", "oscillating"],
])("soups in %s have the naive verdict, among them %s", (name, wanted) => {
  const rule = ruleOf(name);
  const seen = [];
  for (let seed = 0; seed < 20 * SCALE; seed++) {
    const cells = randomCells(seed, { width: 3 + (seed % 7), height: 6 });
    const limits = { maxGenerations: 300, maxPopulation: 150 };
    const { verdict } = evaluate(cells, { rule, grid: PLANE, limits, census: true });
    const plane = createEngine({ rule, grid: PLANE });
    const worlds = [];
    for (plane.load(cells); plane.generation < 301 && plane.population <= 150; plane.advance(1))
      worlds.push(worldOf(plane.cells()));
    const truth = worlds.length === 301 ? naivePlaneVerdict(worlds, rule, 60) : null;
    if (!truth || truth.lifespan > 180) continue;
    expect(verdict, `seed ${seed}`).toMatchObject(truth);
    seen.push(verdict.ships ? "ships" : verdict.outcome);
  }
  expect(seen).toContain(wanted);
});

test("cells that differ from a flashing background in every generation have period 2", async () => {
  // Every cell takes the opposite of its state.
  const block = await analyzePattern("block", { rule: "B012345678/S" });
  expect(block).toMatchObject({ outcome: "oscillating", period: 2, apgcode: "xp2_33", heat: 0 });
});

test("with S8, antilife has the verdicts of Life", async () => {
  const analysis = await analyzePattern("r-pentomino", { rule: "antilife" });
  expect(analysis).toMatchObject({
    lifespan: 1103,
    period: 2,
    ships: 6,
    final_population: 116,
    warnings: [],
  });
});

// These are the codes that apgsearch's library gives for the same objects.
test.each([
  ["B013568/S01", "xq2_16"],
  ["B013468/S02", "xq2_69"],
  ["B013568/S01", "xq168_ajg6z3"],
])("in %s, %s has that code from either parity", async (rule, apgcode) => {
  const world = await createWorld(apgcode, { rule });
  expect([1, 1].map((steps) => world.step(steps).analyze().apgcode)).toEqual([apgcode, apgcode]);
});

test.skipIf(!existsSync(KNIGHTSHIP))("Eppstein's knightship has period 168", async () => {
  const analysis = await analyzePattern(KNIGHTSHIP);
  expect(analysis).toMatchObject({
    period: 168,
    speed: "(8,7)c/168 oblique",
    apgcode: "xq168_ajg6z3",
  });
});

test("growth has an even period", async () => {
  const out = await runConfig({
    rule: "B0156/S2",
    soup: { size: "4x4" },
    runs: 30,
    max_generations: 1000,
    max_population: 4000,
    census: true,
  });
  const rows = await rowsOf(out, "growth");
  expect(rows).toContainEqual(
    expect.objectContaining({ kind: "puffer", period: 2, velocity: "c/2 orthogonal" }),
  );
  const growing = (await rowsOf(out, "runs")).filter(({ outcome }) => outcome === "growing");
  expect(growing.filter(({ period }) => period % 2 === 1)).toEqual([]);
});

test("a world keeps its generation's parity through set, clone and its RLE", async () => {
  const rule = ruleOf("B013468/S02");
  const actions = fc.array(fc.tuple(fc.constantFrom("step", "set", "clone", "rle"), fc.nat(3)), {
    minLength: 6,
  });
  const property = fc.asyncProperty(actions, async (actions) => {
    let world = await createWorld("r-pentomino", { rule: rule.name });
    let [cells, generation] = [worldOf({ xy: world.cells() }), 0];
    for (const [action, n] of actions) {
      if (action === "set") cells.add(keyOf(n, 1)) && world.set(n, 1, 1);
      if (action === "clone") world = world.clone();
      if (action === "rle" && cells.size > 0) world = await createWorld({ text: world.rle() });
      for (let i = 0; i < n; i++) cells = naiveStep(cells, rule, PLANE, generation++);
      expect(worldOf({ xy: world.step(n).cells() })).toEqual(cells);
    }
  });
  await fc.assert(property, { numRuns: 15 });
});

test("a ship is the same object from an odd generation, and far away", async () => {
  const { apgcode, period, velocity, heat } = await analyzePattern(SHIP);
  expect([apgcode, period]).toEqual(["xq4_1a", 4]);
  const world = (await createWorld(SHIP)).step();
  expect(world.analyze()).toMatchObject({ lifespan: 0, apgcode, period, velocity, heat });
  const { population } = world;
  expect(world.clone().step(4e9).population).toBe(population);
  expect(world.step(4e9 + 3).population).toBe(3);
});

test("show writes an odd generation so that it is read as one, and only on the plane", () => {
  for (const format of ["rle", "mc"]) {
    const input = lifelab(["show", "-", "--generation", "3", "--format", format], {
      input: SHIP.text,
    }).stdout;
    const { stdout, stderr } = lifelab(["analyze", "-", "--json"], { input });
    expect(JSON.parse(stdout)).toMatchObject({
      rule: "B01234568/S013457",
      outcome: "moving",
      lifespan: 0,
      period: 4,
    });
    expect(stderr).toContain("odd generation of B026/S1");
    if (format === "mc") continue;
    expect(lifelab(["analyze", "-", "--grid", "torus:20x20"], { input }).stderr).toContain(
      "save an even generation",
    );
  }
});

test("births and deaths are those of the cells that differ from the background", async () => {
  const patterns = [{ name: "ship", rle: SHIP.text }];
  const out = await runConfig({
    patterns,
    observe: { at: [1, 2, 1e9 + 1], measures: ["births", "deaths"] },
  });
  const worlds = [worldOf({ xy: (await createWorld(SHIP)).cells() })];
  for (const g of [0, 1]) worlds.push(naiveStep(worlds[g], ruleOf("B026/S1"), PLANE, g));
  const lacking = (a, b) => [...a].filter((key) => !b.has(key)).length;
  const rows = [1, 2, 1].map((g) => ({
    births: lacking(worlds[g], worlds[g - 1]),
    deaths: lacking(worlds[g - 1], worlds[g]),
  }));
  expect(await rowsOf(out, "observations")).toMatchObject(rows);
});

test.each([
  ["soup:\nrule: antilife\ncensus: true", "has no census on the plane"],
  ["soup:\nrule: B01/S1V\ncensus: true", "has no census on the plane"],
  ["soup:\nrule: B03/S23/C3", "only with two states"],
  ["patterns: collisions:glider+block\nrule: B03/S23", "which has B0"],
])("%j is refused", async (config, cause) => {
  expect(await refusal(config)).toContain(cause);
});
