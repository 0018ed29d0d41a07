import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseGrid } from "../../src/core/notation/parse-grid.js";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { LIFE } from "../../src/core/rule.js";
import { analyzePattern, createWorld, InputError } from "../../src/index.js";
import { keyOf, naiveStep, worldOf } from "../support/naive.js";

test("stepping, setting and cloning in any order agree with a naive world", async () => {
  const place = fc.integer({ min: 0, max: 4 });
  const actions = fc.array(fc.tuple(fc.constantFrom("step", "set", "get", "clone"), place, place));
  const grids = fc.constantFrom("plane", "torus:33x5", "box:5x6", "klein:6*x5");
  await fc.assert(
    fc.asyncProperty(grids, actions, async (grid, actions) => {
      let world = await createWorld("r-pentomino", { grid });
      let [cells, generation] = [worldOf({ xy: world.cells() }), 0];
      for (const [action, x, y] of actions) {
        if (action === "get") expect(world.get(x, y)).toBe(+cells.has(keyOf(x, y)));
        if (action === "set") {
          world.set(x, y, (x + y) % 2);
          cells[(x + y) % 2 ? "add" : "delete"](keyOf(x, y));
        }
        if (action === "clone") {
          const original = world;
          world = original.clone();
          original.set(x, y, 1).step();
        }
        if (action === "step") {
          world.step(x);
          for (let i = 0; i < x; i++, generation++) cells = naiveStep(cells, LIFE, parseGrid(grid));
        }
        expect([world.generation, world.population]).toEqual([generation, cells.size]);
        expect(worldOf({ xy: world.cells() })).toEqual(cells);
      }
    }),
    { numRuns: 30 },
  );
});

test("many worlds of several settings, stepped in turn, keep their own cells", async () => {
  const settings = Array.from({ length: 24 }, (_, i) => ({
    rule: ["B3/S23", "B36/S23", "B34/S34"][i % 3],
    grid: i % 4 ? "torus:9x9" : "plane",
  }));
  const worlds = await Promise.all(settings.map((options) => createWorld("r-pentomino", options)));
  const expected = worlds.map((world) => worldOf({ xy: world.cells() }));
  for (let round = 0; round < 3; round++) {
    for (const [i, { rule, grid }] of settings.entries()) {
      worlds[i].step();
      expected[i] = naiveStep(expected[i], parseRule(rule).rule, parseGrid(grid));
      if (i % 5 === round) {
        worlds[i].set(0, 0, 1);
        expected[i].add(keyOf(0, 0));
      }
    }
  }
  expect(worlds.map((world) => worldOf({ xy: world.cells() }))).toEqual(expected);
});

test("clones that are stepped and dropped take no memory, within one loop too", async () => {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const world = await createWorld("glider", { grid: "torus:8x8" });
  const heapAfter = (clones: number) => {
    for (let i = 0; i < clones; i++) world.clone().step();
    collect();
    return process.memoryUsage().heapUsed;
  };
  const before = heapAfter(1000);
  expect(heapAfter(20_000) - before).toBeLessThan(1e6);
});

test("a world's RLE is the same world, and its analysis starts from where it is", async () => {
  const world = await createWorld("r-pentomino", { grid: "box:40x30" });
  const { lifespan } = world.analyze();
  const text = world.step(20).rle();
  expect((await createWorld({ text })).cells()).toEqual(world.cells());
  expect(world.analyze()).toEqual({ ...(await analyzePattern({ text })), pattern: "r-pentomino" });
  expect(world.analyze().lifespan).toBe(lifespan - 20);
  expect(world.analyze({ maxGenerations: 3 }).outcome).toBe("unsettled");
});

test("in a Generations rule a cell has any of the rule's states", async () => {
  const world = await createWorld({ text: "2o!" }, { rule: "345/2/4" });
  expect([...world.cells().states]).toEqual([1, 1]);
  world.set(9, 0, 2).step();
  expect([world.get(0, 0), world.get(0, 1), world.get(9, 0)]).toEqual([2, 1, 3]);
  const copy = await createWorld({ text: world.clone().set(9, 0, 2).rle() });
  expect([...copy.cells().states]).toEqual([1, 1, 2, 2, 2, 1, 1]);
  expect(() => world.set(0, 0, 4)).toThrow(/from 0 to 3/);
});

test("get reads across a joined edge, and nothing beyond a dead one", async () => {
  const corner = async (grid: string) => (await createWorld("block", { grid })).set(7, 0, 1);
  expect((await corner("torus:8x6")).get(-1, 6)).toBe(1);
  expect((await corner("box:8x6")).get(-1, 6)).toBe(0);
});

test("a world goes to far generations, and can be read, changed and cloned there", async () => {
  const glider = await createWorld({ text: "bo$2bo$3o!" });
  const [x, y] = glider.cells();
  const far = glider.step(4e12).clone().set(0, 0, 1);
  expect([far.population, far.get(x + 1e12, y + 1e12)]).toEqual([6, 1]);
  expect([far.step(4).population, far.get(x + 1e12 + 1, y + 1e12 + 1)]).toEqual([5, 1]);
  expect(far.rle()).toContain("bo$2bo$3o!");
  expect(() => far.cells()).toThrow(/too far away to list/);
});

test.each([
  [(world) => world.step(-1), /step takes a whole number from 0/],
  [(world) => world.step(1e8 + 1), /cannot go past generation 100,000,000/],
  [(world) => world.step("3"), /not "3"/],
  [(world) => world.get(1), /whole numbers, not 1 and undefined/],
  [(world) => world.get(1e9, 0), /too far outside/],
  [(world) => world.set(8, 0, 1), /\(8, 0\) is outside torus:8x8/],
  [(world) => world.set(0, 0, 2), /from 0 to 1, not 2/],
  [(world) => world.set(0, 0, true), /not true/],
  [(world) => world.analyze({ limit: 1 }), /unknown option "limit"/],
])("%s is refused, and changes nothing", async (call, message) => {
  const world = await createWorld("glider", { grid: "torus:8x8" });
  expect(() => call(world)).toThrow(InputError);
  expect(() => call(world)).toThrow(message);
  expect([world.generation, world.population]).toEqual([0, 5]);
});
