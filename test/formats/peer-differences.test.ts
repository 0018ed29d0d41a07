import { execFileSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { sortCells } from "../../src/core/cells.js";
import { hasB0 } from "../../src/core/rule.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { parsePattern } from "../../src/formats/read.js";
import { analyzePattern, runExperiment } from "../../src/index.js";
import { call, scratch } from "../support/cli.js";
import { evolveInGolly, HAS_BGOLLY } from "../support/golly.js";
import { GLIDER, placed } from "../support/patterns.js";

const file = (rule, size = "x = 3, y = 3") => `${size}, rule = ${rule}\n${GLIDER}\n`;

const FILES = [
  [file("B0123478/S01234678:T12,12"), "Golly runs its complement"],
  [file("B013/S25:P12,12"), "beyond a box's edge"],
  [file("B3/S23:P12,12", "x = 0, y = 0"), null],
  [file("B3/S23:T12,12", "x = 1, y = 1"), null],
  [file("B013/S2:T12,12"), null],
  [`#CXRLE Pos=0,0 Gen=18\n${file("B013/S2:T12,12")}`, null],
  [`#CXRLE Pos=0,0 Gen=7\n${file("B3/S23:T12,12", "x = 0, y = 0")}`, null],
  [file("B3/S23", "x = 0, y = 0"), null],
];

test.each([
  ...FILES,
  [file("B2-4/S"), "is read as in Golly"],
  [file("B3/S2-3"), null],
  [file("vote"), null],
  // bgolly runs these three as they are written.
  [file("R2,C0,M0,S0..24,B0..3,NM:T12,12"), null],
  [file("R2,C0,M0,S3..5,B0..3,NM:P12,12"), null],
  [file("R2,C3,M0,S3..5,B0..3,NM:T12,12"), null],
  [file("R5,C0,M0,S3..15,B3..8,NM:T8,8"), "Golly makes it larger"],
  [file("23/03/3:T12,12"), "Golly does not run it at all"],
])("%j has the warning %j", async (text, warning) => {
  const { warnings } = await analyzePattern({ text }, { maxGenerations: 4 });
  expect(warnings).toEqual(warning ? [expect.stringContaining(warning)] : []);
});

test.each([
  ["B3/S2-4", /B3\/S24 for the rule that Golly reads, or B3\/S234 for a range/],
  ["b3–5/s1-3:T8,8", /b35\/s13 .* b345\/s123 /],
  ["Conway--", /B3\/S23 .* B3\/S2-ei3 /],
])("the typed rule %s is refused with both readings", async (rule, readings) => {
  await expect(analyzePattern("glider", { rule })).rejects.toThrow(readings);
});

test.each(["Majority", "Conway--"])("LifeViewer's rule %s is refused in a file", async (rule) => {
  await expect(analyzePattern({ text: file(rule) })).rejects.toThrow("is ambiguous");
});

function quickLifePopulation(text, end) {
  const args = ["-m", `${end}`, `${scratch({ "in.rle": text })}/in.rle`];
  return Number(execFileSync("bgolly", args, { encoding: "utf8" }).trim().split(": ").at(-1));
}

describe.skipIf(!HAS_BGOLLY)("bgolly differs just where there is a warning", () => {
  test.each(FILES)("%j", (text, warning) => {
    const { rule, grid, cells } = placed(parsePattern(text, "p"));
    const engine = createEngine({ rule, grid });
    engine.load(cells);
    engine.advance(2);
    const end = Number(/Gen=(\d+)/.exec(text)?.[1] ?? 0) + 2;
    // Only QuickLife runs every B0 rule, and only HashLife writes where the cells are.
    const agrees = hasB0(rule)
      ? quickLifePopulation(text, end) === engine.cells().xy.length / 2
      : placed(parsePattern(evolveInGolly(text, end), "g")).cells.xy.join() ===
        sortCells(engine.cells()).xy.join();
    expect(agrees).toBe(warning === null);
  });
});

const TYPED = [
  ["glider", "majority", "plane", "LifeViewer"],
  ["glider", "antilife", "torus:8x8", "complement"],
  ["soup:a_0", "B2/S34H", "plane", "apgsearch 5 mirrors"],
];

test.each(TYPED)(
  "%s in %s on %s warns in analyze and show",
  async (pattern, rule, grid, warning) => {
    const args = [pattern, "--rule", rule, "--grid", grid];
    expect((await call(["analyze", ...args, "--max-generations", "4"])).stderr).toContain(warning);
    expect((await call(["show", ...args])).stderr).toContain(warning);
  },
);

test.each(TYPED)("%s in %s on %s warns in an experiment", async (pattern, rule, grid, warning) => {
  const start = pattern === "glider" ? { patterns: [pattern] } : { soup: {}, runs: 2 };
  const config = { name: "peers", rule, grid, max_generations: 4, ...start };
  const { warnings } = await runExperiment(config, { out: `${scratch()}/out`, workers: 1 });
  expect(warnings.filter((text) => text.includes(warning))).toHaveLength(1);
});
