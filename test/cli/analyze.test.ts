import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { COLUMNS } from "../../src/experiment/columns.js";
import { call, lifelab, scratch } from "../support/cli.js";
import { FIVE_SHIPS, SHIP_P146808 } from "../support/finds.js";
import { GLIDER } from "../support/patterns.js";

/** Only standard input needs a process of its own. */
async function records(args, options = {}) {
  const line = ["analyze", ...args, "--json"];
  const { stdout, stderr } = options.input ? lifelab(line, options) : await call(line, options.cwd);
  return {
    stderr,
    rows: stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  };
}

test("the verdict, census and traits are told in words", async () => {
  const { status, stdout, stderr } = await call(["analyze", "r-pentomino", "pulsar", "xq4_153"]);
  const [pentomino, pulsar, glider] = stdout.split("\n\n");
  expect([status, stderr]).toEqual([0, ""]);
  expect(pentomino).toContain("r-pentomino stabilizes at generation 1103 with 116 cells.");
  expect(pentomino).toContain("peak 319 at generation 821");
  expect(pentomino).toMatch(/25 objects\n +8 +Block +xs4_33\n +6 +Glider +xq4_153\n/);
  expect(pulsar).toMatch(/heat +42\.67\n +volatility +0\.73\n/);
  expect(glider).toMatch(/speed +c\/4 diagonal/);
});

test("--json has the columns of runs.csv, then the census and traits", async () => {
  const [diehard, glider] = (await records(["diehard", "glider"])).rows;
  expect(Object.keys(glider)).toEqual([
    ...COLUMNS.runs,
    "census",
    "apgcode",
    "speed",
    "heat",
    "volatility",
    "mod",
    "velocity",
    "min_population",
    "max_population",
    "box_width",
    "box_height",
    "min_rule",
    "max_rule",
    "growth",
    "spaceships",
    "collection",
  ]);
  expect(diehard).toMatchObject({
    run: 1,
    outcome: "extinct",
    lifespan: 130,
    period: null,
    heat: null,
  });
  expect(diehard.census).toEqual({});
  expect(glider).toMatchObject({ run: 2, outcome: "moving", dx: 1, dy: 1, census: { xq4_153: 1 } });
});

test("growth and collections are told in words, and --no-census leaves the objects out", async () => {
  const cwd = scratch({ "five.rle": `x = 0, y = 0, rule = ${FIVE_SHIPS.rule}\n${FIVE_SHIPS.rle}` });
  const { stdout, stderr } = await call(["analyze", "gosper-glider-gun", "five.rle"], cwd);
  expect(stdout).toMatch(/growth +1 source\n +gun, period 30 +yl30_1_5_74055a/);
  expect(stdout).toMatch(/reason +.* only every 261080820 generations\n/);
  for (const velocity of ["(10,2)c/324", "(8,2)c/260", "(6,2)c/196", "(4,2)c/132", "(8,6)c/460"])
    expect(stdout).toContain(velocity);
  expect(stderr).toContain("No limit is that high");
  expect((await records(["glider", "--no-census"])).rows).toMatchObject([{ census: null, mod: 2 }]);
});

test("one object whose period is past the limit is not called several", async () => {
  const { stdout } = await call(["analyze", "pulsar", "--max-generations", "2"]);
  expect(stdout).toMatch(/reason +it repeats, but only every 3 generations\n/);
});

test("a ship of period 146,808 is its own mirror image half way", async () => {
  const flags = ["--rule", SHIP_P146808.rule, "--max-generations", "400000"];
  expect((await records([SHIP_P146808.rle, ...flags])).rows[0]).toMatchObject({
    outcome: "moving",
    lifespan: 0,
    period: 146_808,
    mod: 73_404,
    speed: "c/2 orthogonal",
  });
});

test("a family gives a line or an item for each member", async () => {
  const { rows, stderr } = await records(["block", "polyominoes:4..5", "--max-generations", "500"]);
  expect(rows.map(({ run }) => run)).toEqual(Array.from({ length: 18 }, (_, i) => i + 1));
  expect(rows[17]).toMatchObject({ condition: 3, pattern: "polyominoes:5" });
  expect(rows.filter(({ cells }) => cells === "2o$2o!")).toMatchObject([{ apgcode: "xs4_33" }]);
  expect(stderr).toMatch(/^warning: 1 member of polyominoes:5 did not settle.*\n$/);
  expect((await call(["analyze", "fillings:2x1"])).stdout).toMatch(
    /^! is empty.\n(.* dies out.*\n){3}$/,
  );
});

test("standard input keeps its place among the patterns", async () => {
  const input = gzipSync("x = 3, y = 1, rule = B36/S23:T9,8\r\n3o");
  const { rows, stderr } = await records(["block", "-", "tub"], { input });
  expect(rows.map((row) => row.pattern)).toEqual(["block", "stdin", "tub"]);
  expect(rows[1]).toMatchObject({ rule: "B36/S23", grid: "torus:9x8", period: 2 });
  expect(stderr).toBe("");
});

test("--rule takes sentences, and a bare --grid the frame plus --margin", async () => {
  const cwd = scratch({ "seeds.rules": "All live cells die. A cell with 2 neighbours is born." });
  const { rows } = await records(
    ["blinker", "--rule", "seeds.rules", "--grid", "box", "--margin", "2"],
    {
      cwd,
    },
  );
  expect(rows[0]).toMatchObject({ rule: "B2/S", grid: "box:7x5" });
});

test("a limit leaves a pattern unsettled, and the warning names its flag", async () => {
  const { rows, stderr } = await records(["r-pentomino", "--max-generations", "1104"]);
  expect(rows[0]).toMatchObject({ outcome: "unsettled", generations: 1104, census: null });
  expect(stderr).toContain("Raise --max-generations");
});

test("nothing is analyzed until every pattern is read and fits", async () => {
  const cwd = scratch({ "a.rle": GLIDER, "b.rle": "10o!", "c.rle": "hello" });
  const { status, stdout, stderr } = await call(["analyze", "*.rle", "--grid", "torus:4x4"], cwd);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/b\.rle: the pattern of 10x1 does not fit.*\n.*c\.rle:1:1/);
});

// Node takes about a millisecond for each module. Unbundled, these commands load hundreds.
test.each([
  ["analyze r-pentomino", 60],
  ["run a.yaml --quiet", 90],
])("%s loads fewer than %i modules", (line, most) => {
  const cwd = scratch({
    "a.yaml": "patterns: [block]",
    "count.cjs": `process.on("exit", () => {
      if (!require("node:worker_threads").isMainThread) return;
      const session = new (require("node:inspector").Session)();
      let count = 0;
      session.connect();
      session.on("Debugger.scriptParsed", ({ params }) => (count += /\\.[cm]?js$/.test(params.url)));
      session.post("Debugger.enable");
      console.error(count);
    });`,
  });
  const env = { ...process.env, NODE_OPTIONS: "--require ./count.cjs" };
  const count = Number(lifelab(line.split(" "), { cwd, env }).stderr);
  expect(count).toBeGreaterThan(5);
  expect(count).toBeLessThan(most);
});

test("a flag without effect gets the warning that its key gets in a config", async () => {
  const flags = ["glider", "--margin", "3", "--max-population", "9", "--grid"];
  expect((await records([...flags, "plane"])).stderr).toMatch(
    /^warning: --margin has no effect.*\n$/,
  );
  expect((await records([...flags, "torus"])).stderr).toMatch(
    /^warning: --max-population has no .*\n$/,
  );
});
