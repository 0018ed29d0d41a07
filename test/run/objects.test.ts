// Experiments with objects: collisions, parts, and each member's own census.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test } from "vitest";
import { cellsOf } from "../../src/core/cells.js";
import { LIFE } from "../../src/core/rule.js";
import { planExperiment } from "../../src/experiment/load.js";
import { spellSought } from "../../src/experiment/planning/spelling.js";
import { replayOfRun, resultOf } from "../../src/experiment/replay.js";
import { decodeRleBody } from "../../src/formats/rle-body.js";
import { builtInNames, readBuiltIn } from "../../src/formats/sources/built-ins.js";
import { mergeShards } from "../../src/run/merge.js";
import { call, ROOT, scratch } from "../support/cli.js";
import { naiveShape, naiveSymmetries } from "../support/naive-collisions.js";
import { spelling, statefulWorldOf } from "../support/naive-generations.js";
import { planOf, resultsOf, rowsOf, runConfig, runInto } from "../support/results.js";

const csv = (text) => parse(text, { columns: true });

describe("collisions", () => {
  test("the four reference families match member for member, and one collision leaves an eater", async () => {
    const reference = csv(readFileSync(join(ROOT, "test/fixtures/collisions.csv")));
    const patterns = [...new Set(reference.map(({ pair }) => `collisions:${pair}`))];
    const cwd = scratch({ "c.yaml": `patterns: [${patterns.join(", ")}]\ncensus: true` });
    expect((await call(["run", "c.yaml", "--out", "out"], cwd)).status).toBe(0);
    const runs = csv(readFileSync(join(cwd, "out/runs.csv")));
    const symmetries = naiveSymmetries(LIFE);
    const facts = ({ pattern, pair, cells, outcome, lifespan, final_population }) => {
      const shape = naiveShape(statefulWorldOf(decodeRleBody(cells)), symmetries);
      return [pattern ?? `collisions:${pair}`, shape, outcome, lifespan, final_population].join();
    };
    expect(runs.map(facts).sort()).toEqual(reference.map(facts).sort());
    const ofGliders = runs.filter(({ condition }) => condition === "1");
    expect(ofGliders).toHaveLength(71);
    expect(ofGliders.filter(({ outcome }) => outcome === "extinct")).toHaveLength(28);

    const found = csv(
      (await call(["find", "out", "--has", "eater", "--where", "condition=1"], cwd)).stdout,
    );
    expect(found).toMatchObject([{ objects: "xs7_178c:1", final_population: "7" }]);
    const shown = await call(["show", "out", "--run", found[0].run, "--format", "rle"], cwd);
    expect(shown.stdout).toContain(found[0].cells);

    const lines = (await call(["analyze", "collisions:glider+block", "--json"])).stdout
      .trim()
      .split("\n");
    expect(lines.map((line) => JSON.parse(line).cells)).toEqual(
      runs.filter(({ condition }) => condition === "2").map(({ cells }) => cells),
    );
  });

  test("each rule of a range has its own members", async () => {
    const patterns = "collisions:glider+block";
    const ranged = await runConfig({
      patterns,
      rule: { min: "B3-q/S23", max: "B3/S23" },
      max_generations: 9,
    });
    const rows = await rowsOf(ranged, "runs");
    const cellsIn = (all, rule) => all.filter((row) => row.rule === rule).map(({ cells }) => cells);
    const alone = await rowsOf(await runConfig({ patterns, max_generations: 9 }), "runs");
    expect(cellsIn(rows, "B3/S23")).toEqual(cellsIn(alone, "B3/S23"));
    expect(cellsIn(rows, "B3-q/S23")).toContain("2o$2ob3o$3bo$4bo!");
    expect(cellsIn(rows, "B3/S23")).not.toContain("2o$2ob3o$3bo$4bo!");
  });

  test("a name may hold a plus sign, and the plan holds no absolute path", async () => {
    const folder = scratch({
      "a+b.rle": "x = 3, y = 3\nbo$2bo$3o!",
      a: "2o$2o!",
      "b.rle+block": "2o$2o!",
    });
    const planned = async (patterns) => (await planExperiment({ patterns }, folder)).plan;
    const plan = await planned(`collisions: 2o$2o! + ${join(folder, "a+b.rle")}`);
    expect(plan.conditions).toMatchObject([
      { runs: 6, start: { name: "collisions:2o$2o!+a+b.rle" } },
    ]);
    expect(JSON.stringify(plan)).not.toContain(folder);
    await expect(planned("collisions:a+b.rle+block")).rejects.toThrow("this may mean");
  });

  test.each([
    [{ patterns: "collisions:block+blinker" }, "neither object moves"],
    [{ patterns: "collisions:glider+r-pentomino" }, "r-pentomino is no still life"],
    [{ patterns: "collisions:glider+gosper-gun" }, "gosper-gun is no still life"],
    [{ patterns: "collisions:glider+block", rule: ["life", "seeds"] }, "spaceship in rule B2/S"],
    [{ patterns: "collisions:glider+block", grid: "torus:32x32" }, "collide on the plane"],
    [{ patterns: [{ collisions: "glider+block" }] }, "no space after the colon"],
    [{ patterns: { polyominoes: 4 } }, "no space after the colon"],
    [{ patterns: "collisions:glider" }, "name two patterns"],
    [{ patterns: "collisions:glider+glider+glider" }, "use parts"],
    [{ patterns: "collisions:glider+blok" }, 'Did you mean "block"'],
    [{ patterns: "collisions:glider+polyominoes:4" }, "is a family"],
    [
      { patterns: "collisions:glider+2o99999b2o$2o99999b2o!" },
      "the limit for objects of their size",
    ],
    [{ patterns: "collisions:glider+x = 2, y = 2, rule = B36/S23\n2o$2o!" }, "Say which rule"],
  ])("%j is refused", (config, cause) => expect(planOf(config)).rejects.toThrow(cause));
});

describe("parts", () => {
  const arranged = (...parts) => ({ patterns: { name: "p", parts } });
  const startOf = (plan, run) => spelling(statefulWorldOf(cellsOf(replayOfRun(plan, run).start)));
  function spelled(rle, left = 0, top = 0) {
    const { xy, states } = decodeRleBody(rle);
    return spelling(statefulWorldOf({ xy: xy.map((it, i) => it + (i & 1 ? top : left)), states }));
  }

  test.each([
    [{}, "bo$2bo$3o!"],
    [{ advance: 1 }, "obo$b2o$bo!"],
    [{ flip: true }, "bo$o$3o!"],
    [{ turn: 90 }, "o$obo$2o!"],
    [{ turn: -90 }, "b2o$obo$2bo!"],
    [{ advance: 1, flip: true, turn: 90 }, "b2o$2o$2bo!"],
  ])("a glider with %j is %s", async (keys, rle) => {
    const fixed = await planOf(arranged({ pattern: "glider", at: [-7, 3], ...keys }));
    expect(startOf(fixed, 1)).toBe(spelled(rle, -7, 3));
    const swept = await planOf(arranged({ pattern: "glider", at: [-7, [0, 3]], ...keys }));
    expect(startOf(swept, 2)).toBe(spelled(rle, -7, 3));
  });

  test("parts that overlap give their union, and the later one's states", async () => {
    const block = { pattern: "block" };
    expect(startOf(await planOf(arranged(block, { ...block, at: [1, 0] })), 1)).toBe(
      spelled("3o$3o!"),
    );
    const states = {
      ...arranged({ pattern: "AB!" }, { pattern: "AB!", at: [[1, 2], 0] }),
      rule: "/2/3",
    };
    expect(startOf(await planOf(states), 1)).toBe(spelled("2AB!"));
  });

  test("a part is advanced in each condition's rule", async () => {
    const rule = { min: "B3/S23", max: "B36/S23" };
    const plan = await planOf({ ...arranged({ pattern: "3o2$3o!", advance: [0, 1] }), rule });
    expect([2, 4].map((run) => startOf(plan, run))).toEqual(
      ["bo$bo2$bo$bo!", "bo$bo$bo$bo$bo!"].map((rle) => spelled(rle.replaceAll("b", ""))),
    );
  });

  test("on a bounded grid, all members share one centred frame", async () => {
    const config = arranged({ pattern: "block" }, { pattern: "block", at: [[-4, 4], 0] });
    const plan = await planOf({ ...config, grid: "box:12x4" });
    expect(startOf(plan, 1)).toBe(spelled("2o2b2o$2o2b2o!", 1, 1));
    expect(startOf(plan, 2)).toBe(spelled("2o2b2o$2o2b2o!", 5, 1));
    await expect(planOf({ ...config, grid: "box:9x4" })).rejects.toThrow("10x2 does not fit");
  });

  test("each value that varies is a column, the last varying fastest, and keep can test them", async () => {
    const config = arranged(
      { pattern: "block", turn: [90] },
      {
        pattern: "glider",
        at: [-10, { from: -14, to: -12, step: 2 }],
        flip: [false, true],
        advance: [3, 0],
      },
    );
    const rows = await rowsOf(await runConfig(config), "runs");
    expect(Object.keys(rows[0]).slice(-4)).toEqual([
      "cells",
      "part2_y",
      "part2_flip",
      "part2_advance",
    ]);
    expect(rows.map((row) => Object.values(row).slice(-3).join())).toEqual(
      [-14, -12].flatMap((y) =>
        ["false,3", "false,0", "true,3", "true,0"].map((rest) => `${y},${rest}`),
      ),
    );
    const kept = await runConfig({ ...config, keep: { part2_y: { min: -13 }, part2_flip: "yes" } });
    expect(await rowsOf(kept, "runs")).toEqual(rows.slice(6));
    await expect(planOf({ ...config, keep: { part1_turn: 90 } })).rejects.toThrow("part1_turn");
  });

  test("a billion members take no room, and any of them can be made", async () => {
    const plan = await planOf(arranged({ pattern: "o!", at: [{ from: 0, to: 999_999_999 }, 5] }));
    expect(plan.conditions[0].runs).toBe(1e9);
    expect(JSON.stringify(plan).length).toBeLessThan(1000);
    expect([...replayOfRun(plan, 1e9).start.xy]).toEqual([999_999_999, 5]);
  });

  test("a list and a range of the same values are the same experiment", async () => {
    const planWith = (advance) => planOf(arranged({ pattern: "glider", advance }));
    expect(await planWith([0, 2, { from: 4, to: 8, step: 2 }])).toEqual(
      await planWith({ from: 0, to: 8, step: 2 }),
    );
  });

  test.each([
    [{ turn: 45 }, {}, "no multiple of a right angle"],
    [{ at: [1, 2, 3] }, {}, "expected [x, y]"],
    [{ at: [1e9, 0] }, {}, "limit on coordinates"],
    [
      {
        at: [
          { from: 0, to: 9e6 },
          { from: 0, to: 9e6 },
        ],
      },
      {},
      "runs are past the limit",
    ],
    [
      { pattern: "r-pentomino", advance: 9999 },
      { rule: "B1/S012345678" },
      "grows past 200,000 cells",
    ],
    [{ advance: 1 }, { rule: "B03/S23", grid: "torus:9x9" }, "has B0"],
  ])("%j with %j is refused", async (part, keys, cause) => {
    await expect(planOf({ ...arranged({ pattern: "glider", ...part }), ...keys })).rejects.toThrow(
      cause,
    );
  });
});

test("workers, shards, an extension and a manifest all give the same bytes", async () => {
  const parts = [
    { pattern: "block" },
    { pattern: "glider", at: [-6, { from: -9, to: -4 }], advance: [0, 1] },
  ];
  const patterns = ["polyominoes:4", "collisions:glider+blinker", { name: "p", parts }];
  const config = { patterns, census: true, keep: [{ top: 3 }, { has: "block" }] };
  const whole = await runConfig(config);
  const expected = resultsOf(whole);
  const cwd = scratch();
  expect(
    (await call(["run", join(whole, "manifest.json"), "--out", "again", "--workers", "2"], cwd))
      .status,
  ).toBe(0);
  expect(resultsOf(join(cwd, "again"))).toEqual(expected);

  const shards = [];
  for (const index of [1, 2]) shards.push(await runConfig(config, { shard: { index, count: 2 } }));
  await mergeShards(shards, { out: join(cwd, "merged") });
  expect(resultsOf(join(cwd, "merged"))).toEqual(expected);

  const smaller = await runConfig({ ...config, patterns: patterns.slice(1).reverse() });
  expect((await runInto(smaller, config, { extend: true })).notices[0]).toContain(
    "reusing 24 runs",
  );
  expect(resultsOf(smaller)).toEqual(expected);
});

test("objects is the run's census, commonest first", async () => {
  const config = {
    patterns: "polyominoes:5",
    census: true,
    expect: { where: { objects: "xs4_33 xp2_7:2" }, ships: 0 },
  };
  const rows = await rowsOf(await runConfig(config), "runs");
  expect(rows.find(({ lifespan }) => lifespan === 1103).objects).toBe(
    "xs4_33:8 xq4_153:6 xp2_7:4 xs6_696:4 xs5_253:1 xs6_356:1 xs7_2596:1",
  );
  expect((await planOf(config)).expect[0].where.objects).toBe("xp2_7:2 xs4_33:1");
});

test("has takes every built-in pattern that is an object, and no other", async () => {
  for (const name of builtInNames()) {
    if (!/still life|oscillator|spaceship/.test(readBuiltIn(name).kind)) {
      expect(() => spellSought(name)).toThrow("is no object");
      continue;
    }
    const { census } = resultOf(replayOfRun(await planOf({ patterns: name }), 1), true);
    expect([...census]).toEqual([[spellSought(name).apgcode, 1]]);
  }
  const kept = await runConfig({ patterns: ["glider", "loafer"], keep: { has: "loafer" } });
  expect(await rowsOf(kept, "runs")).toMatchObject([{ pattern: "loafer" }]);
});
