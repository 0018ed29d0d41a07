import { join } from "node:path";
import { expect, test } from "vitest";
import {
  analyzePattern,
  InputError,
  openResults,
  readPattern,
  runExperiment,
} from "../src/index.js";
import { lifelab, scratch } from "./support/cli.js";

test("analyzePattern gives what analyze --json does, and the series", async () => {
  const { series, warnings, ...record } = await analyzePattern("r-pentomino");
  expect(record).toEqual(JSON.parse(lifelab(["analyze", "r-pentomino", "--json"]).stdout));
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
