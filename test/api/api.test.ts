import { join } from "node:path";
import { expect, test } from "vitest";
import {
  analyzePattern,
  createWorld,
  InputError,
  openResults,
  readPattern,
  runExperiment,
} from "../../src/index.js";
import { call, scratch } from "../support/cli.js";

test("analyzePattern gives what analyze --json does, and the series", async () => {
  const { series, warnings, ...record } = await analyzePattern("r-pentomino");
  expect(record).toEqual(JSON.parse((await call(["analyze", "r-pentomino", "--json"])).stdout));
  expect([series.length, series[821], warnings]).toEqual([1106, 319, []]);
});

test("a pattern may be given as text, with any line ends", async () => {
  const text = "\ufeffx = 3, y = 3, rule = 23/36\r\nbo$2bo$3o!\r\n";
  expect(await readPattern({ text })).toMatchObject({
    rule: "B36/S23",
    population: 5,
    rle: "bo$2bo$3o!",
  });
  expect(await analyzePattern({ text }, { grid: "torus:10x8" })).toMatchObject({ period: 160 });
});

test("bad input is an InputError that names its cause", async () => {
  await expect(analyzePattern("glider", { maxGenerations: 1.5 })).rejects.toThrow(
    /maxGenerations.*1\.5/,
  );
  await expect(readPattern("no-such-pattern")).rejects.toThrow(InputError);
  await expect(readPattern("patterns/*.rle")).rejects.toThrow(/matches \d+ patterns/);
});

const REFUSALS = [
  [() => analyzePattern("glider", { max_generations: 5 }), /"max_generations".*"maxGenerations"/],
  [() => analyzePattern("glider", { colour: 1 }), /"colour" for analyzePattern. It takes rule, /],
  [() => analyzePattern("glider", { rule: 3 }), /rule takes a string, not 3/],
  [() => analyzePattern("glider", { grid: null }), /grid takes a string, not null/],
  [() => analyzePattern("glider", "torus:8x8"), /options as an object, not "torus:8x8"/],
  [() => analyzePattern("glider", new Map()), /not a Map/],
  [() => analyzePattern(), /pattern's name or path.*not undefined/],
  [() => analyzePattern(["glider"]), /not an array/],
  [() => analyzePattern(readPattern("glider")), /not a Promise/],
  [() => createWorld("glider", { gird: "torus:8x8" }), /Did you mean "grid"/],
  [() => createWorld(5), /not 5/],
  [() => readPattern({ txt: "o!" }), /Did you mean "text"/],
  [() => readPattern({}), /needs exactly one of text, cells and rows/],
  [() => readPattern({ text: Buffer.from("o!") }), /not a Uint8Array/],
  [() => readPattern({ text: "o!", name: 1 }), /name takes a string/],
  [() => readPattern("glider", { rule: "Life" }), /takes no options.*"rule"/],
  [() => createWorld("polyominoes:4"), /is a family, and createWorld takes one pattern/],
  [() => runExperiment({ soup: new Map([["density", 0.1]]) }), /config\.soup: .* no Map/],
  [() => runExperiment(null), /path of a config.*not null/],
  [() => runExperiment({}, { worker: 1 }), /Did you mean "workers"/],
  [() => runExperiment({}, { workers: "2" }), /whole number from 1, not "2"/],
  [() => runExperiment({}, { force: "no" }), /true or false/],
  [() => runExperiment({}, { out: "" }), /out takes a path/],
  [() => runExperiment({}, { signal: new AbortController() }), /not an AbortController/],
  [() => runExperiment({}, { onProgress: true }), /takes a function/],
  [() => openResults({ dir: "x" }), /takes a path, not an object/],
  [() => openResults("test/fixtures/format-1", { force: true }), /takes no options/],
];

test("an unknown option, or a value of the wrong kind, is refused by name", async () => {
  for (const [call, message] of REFUSALS) {
    const error = await (async () => call())().catch((thrown) => thrown);
    expect(error, `${message}`).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  }
});

test("a run's world is its start, and ends as its row says", async () => {
  const config = { grid: "torus:20x20", soup: { density: 0.3 }, runs: 3 };
  const results = await runExperiment(config, { out: join(scratch(), "out"), workers: 1 });
  for await (const row of results.rows("runs")) {
    const world = await results.world(row.run);
    expect(world.population).toBe(row.initial_population);
    expect(world.analyze().lifespan).toBe(row.lifespan);
    expect(world.step(row.lifespan).population).toBe(row.final_population);
  }
  await expect(results.world(4)).rejects.toThrow(/from 1 to 3, not 4/);
  expect(() => results.rows("runs.csv")).toThrow(/Did you mean "runs"/);
});

test("the worlds of a family's runs can be held side by side", async () => {
  const config = { patterns: ["fillings:2x1"] };
  const results = await runExperiment(config, { out: join(scratch(), "out"), workers: 1 });
  const worlds = await Promise.all([1, 2, 3, 4].map((run) => results.world(run)));
  expect(worlds.map((world) => [...world.cells()])).toEqual([[], [0, 0], [1, 0], [0, 0, 1, 0]]);
});

test("a world under random updates makes its run's choices, from any generation on", async () => {
  const config = { grid: "torus:12x12", soup: {}, synchrony: 0.95, runs: 4, max_generations: 5000 };
  const results = await runExperiment(config, { out: join(scratch(), "out"), workers: 1 });
  for await (const { run, lifespan, final_population } of results.rows("runs")) {
    const later = (await results.world(run)).step(5).clone();
    expect(later.analyze().lifespan).toBe(lifespan - 5);
    expect(later.step(lifespan - 5).population).toBe(final_population);
  }
});

test("runExperiment writes a folder that openResults reads, and checks the expectations", async () => {
  const out = join(scratch(), "out");
  const expecting = (lifespan: number) => ({ patterns: ["diehard"], expect: [{ lifespan }] });
  expect(await runExperiment(expecting(130), { out })).toMatchObject({ dir: out, passed: true });
  expect((await runExperiment(expecting(131), { out })).passed).toBe(false);
  const rows = [];
  for await (const row of openResults(out).rows("runs")) rows.push(row);
  expect(rows).toMatchObject([
    { pattern: "diehard", outcome: "extinct", lifespan: 130, period: null },
  ]);
});
