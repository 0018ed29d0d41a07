import fc from "fast-check";
import { expect, test } from "vitest";
import { cellsOf, sortCells } from "../../src/core/cells.js";
import { planExperiment } from "../../src/experiment/load.js";
import { conditionIndexOf, drawOf, startOf, totalRuns } from "../../src/experiment/runs.js";
import { conditionsOf, load, planOf } from "./support.js";

const densitiesOf = async (density: string) =>
  (await conditionsOf(`soup: {density: ${density}}`)).map((row) => row.density);

test("an experiment with nothing but soup gets every default", async () => {
  expect(await planOf("soup:", { name: "my.sweep.yaml" })).toEqual({
    name: "my.sweep",
    seed: "1",
    limits: { maxGenerations: 100000, maxPopulation: null },
    series: { runs: 10, every: 1 },
    census: false,
    patterns: [],
    conditions: [
      {
        rule: "B3/S23",
        grid: "plane",
        start: { kind: "soup", width: 16, height: 16, density: 0.5, symmetry: "C1" },
        firstRun: 1,
        runs: 100,
      },
    ],
    expect: [],
  });
});

test("patterns come first, then soups by rule, grid, size, symmetry and density", async () => {
  const rows = await conditionsOf(`
    soup: {density: [0.4, 0.2], symmetry: [C2_4, C1], size: [8x8, 4x4]}
    grid: [torus:32x32, plane]
    rule: [highlife, life]
    patterns: [glider, block]`);
  const cross = (...lists: string[][]) =>
    lists.reduce((rows, list) => rows.flatMap((row) => list.map((item) => `${row} ${item}`)));
  const settings = cross(["B36/S23", "B3/S23"], ["torus:32x32", "plane"]);
  const shown = rows.map(({ pattern, rule, grid, soup_size, symmetry, density }) =>
    [pattern, rule, grid, soup_size, symmetry, density].filter((value) => value).join(" "),
  );
  expect(shown).toEqual([
    ...cross(["glider", "block"], settings),
    ...cross(settings, ["8x8", "4x4"], ["C2_4", "C1"], ["0.4", "0.2"]),
  ]);
});

test("runs are numbered across conditions, and soup ids start again in each", async () => {
  const plan = await planOf("patterns: [glider]\nsoup: {density: [0.1, 0.2]}\nruns: 2\nseed: s");
  const runs = Array.from({ length: totalRuns(plan) }, (_, i) => {
    const index = conditionIndexOf(plan, i + 1);
    return `${index} ${drawOf(plan, plan.conditions[index], i + 1).id}`;
  });
  expect(runs).toEqual(["0 null", "1 s_0", "1 s_1", "2 s_0", "2 s_1"]);
  expect(() => conditionIndexOf(plan, 6)).toThrow(RangeError);
});

test("a range includes its end, has no float noise, and may be part of a list", async () => {
  expect(await densitiesOf("{from: 0.1, to: 0.7, step: 0.2}")).toEqual([0.1, 0.3, 0.5, 0.7]);
  expect(await densitiesOf("[0.7%, {from: 28%, to: 29%, step: 1%}]")).toEqual([0.007, 0.28, 0.29]);
  expect(await densitiesOf("{from: 0.5, to: 0.5, step: 0.1}")).toEqual([0.5]);
  expect(await densitiesOf(`{from: 0, to: 1, step: ${1 / 6}}`)).toHaveLength(7);
});

test("any range in thousandths gives exactly its decimals", async () => {
  const part = (max: number) => fc.integer({ min: 1, max });
  await fc.assert(
    fc.asyncProperty(part(400), part(30), part(20), async (from, step, steps) => {
      const density = { from: from / 1000, to: (from + step * steps) / 1000, step: step / 1000 };
      const { plan } = await planExperiment({ soup: { density } });
      expect(plan.conditions.map(({ start }) => start.density)).toEqual(
        Array.from({ length: steps + 1 }, (_, i) => (from + i * step) / 1000),
      );
    }),
  );
});

test("a soup's default size is the largest whose image fits the grid", async () => {
  const rows = await conditionsOf("grid: torus:65x25\nsoup: {symmetry: [C1, C2_1, C4_4]}");
  expect(rows.map((row) => row.soup_size)).toEqual(["65x25", "33x13", "12x12"]);
});

test("a bare grid fits around the frame of a pattern or a soup, plus the margin", async () => {
  const rows = await conditionsOf(
    "grid: box\nmargin: 2\npatterns: [lwss]\nsoup: {size: 16x8, symmetry: C2_1}",
  );
  expect(rows.map((row) => row.grid)).toEqual(["box:9x8", "box:35x19"]);
});

test("a pattern's own rule and grid hold unless the config gives others", async () => {
  const files = { "p.rle": "x = 3, y = 1, rule = B36/S23:T10,8\n3o!" };
  const setting = async (keys: string) =>
    (await conditionsOf(`patterns: [p.rle]\n${keys}`, { files })).map((c) => `${c.rule} ${c.grid}`);
  expect(await setting("")).toEqual(["B36/S23 torus:10x8"]);
  expect(await setting("grid: plane")).toEqual(["B36/S23 plane"]);
  expect(await setting("rule: B2/S:P7,7")).toEqual(["B2/S box:7x7"]);
});

test("a pattern starts where its frame puts it", async () => {
  const plan = await planOf("grid: torus:10x9\npatterns: [{name: p, cells: [...., ..OO, ....]}]");
  expect([...sortCells(cellsOf(startOf(plan, plan.conditions[0], 1))).xy]).toEqual([5, 4, 6, 4]);
});

test("paths are relative to the config, and a glob comes in code-point order", async () => {
  const files = { "lab/lib/b.rle": "2o!", "lab/lib/B2.rle": "3o!", "lab/lib/a.rle": "o!" };
  const plan = await planOf("patterns: [lib/*.rle]\nexpect: [{ships: 0}]", {
    files,
    name: "lab/c.yaml",
  });
  expect(plan.patterns.map(({ name }) => name)).toEqual(["lib/B2.rle", "lib/a.rle", "lib/b.rle"]);
  expect(JSON.stringify(plan)).not.toContain("lifelab-");
});

test.each([
  ["soup: {density: {from: 0.1, to: 0.9, step: 0.3}}", "miss 0.9, so the range ends at 0.7"],
  ["soup:\nrule: [life, 23/3]", "conditions 1 and 2 are the same"],
  ["patterns: [glider]\nruns: 5", "c.yaml:2:7: runs has no effect"],
  ["patterns: [glider]\nmargin: 5", "margin has no effect"],
  ["soup:\ngrid: box:9x9\nmax_population: 5", "max_population has no effect"],
])("%j is run with a warning", async (config, warning) => {
  expect((await load(config)).warnings).toEqual([expect.stringContaining(warning)]);
});
