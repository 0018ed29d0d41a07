import { describe, expect, test } from "vitest";
import { planExperiment } from "../../src/experiment/load.js";
import { planOf } from "./support.js";

const CLEAN = `rule: B36/S23
grid: torus:64x64
patterns:
  - r-pentomino
soup:
  size: 16x16
  density: 0.2
  symmetry: D4_+1
runs: 1000
census: true
`;
const AS_OBJECT = {
  rule: "B36/S23",
  grid: "torus:64x64",
  patterns: ["r-pentomino"],
  soup: { size: "16x16", density: 0.2, symmetry: "D4_+1" },
  runs: 1000,
  census: true,
};
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");

describe("the same experiment gives the same plan", () => {
  test.each([
    ["B36/S23", "HighLife"],
    ["B36/S23", "[23/36]"],
    ["torus:64x64", "Torus:64X64"],
    ["torus:64x64", "torus:64 x 64"],
    ["B36/S23\ngrid: torus:64x64", "b36s23:T64,64"],
    ["\n  - r-pentomino", " R-Pentomino"],
    ["r-pentomino", '{name: r-pentomino, rle: "b2o$2o$bo"}'],
    ["r-pentomino", "name: r-pentomino\n    cells: |\n      .OO\n      OO.\n      .O."],
    ["r-pentomino", "name: r-pentomino\n    cells: |\n      .##\n      ##.\n      .#."],
    ["r-pentomino", '{name: r-pentomino, cells: [".##", "##.", ".#."]}'],
    ["r-pentomino", '{name: r-pentomino, rle: "x = 3, y = 3\\nb2o$2o$bo!"}'],
    ["0.2", "20%"],
    ["0.2", "20 %"],
    ["0.2", ".20"],
    ["0.2", "2e-1"],
    ["0.2", "0.20000000000000004"],
    ["0.2", "{from: 0.2, to: 0.2, step: 1}"],
    ["D4_+1", "d4_+1"],
    ["1000", "1_000"],
    ["1000", "1e3"],
    ["1000", "1000.0"],
    ["1000", '"1000"'],
    ["true", "Yes"],
  ])("%j written as %j", async (clean, other) => {
    const { ruleNames, ...plan } = await planOf(CLEAN.replace(clean, other));
    expect(plan).toEqual(await planOf(CLEAN));
    expect(ruleNames).toEqual(other === "HighLife" ? { "B36/S23": other } : undefined);
  });

  test.each([
    ["a BOM and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
    ["CR alone", CLEAN.replaceAll("\n", "\r")],
    ["UTF-16LE", utf16(CLEAN)],
    ["UTF-16BE", utf16(CLEAN).swap16()],
    ["a Latin-1 comment", Buffer.from(`# Größe\n${CLEAN}`, "latin1")],
    ["no-break spaces", CLEAN.replaceAll(" ", "\u00a0")],
    ["document markers", `%YAML 1.1\n---\n${CLEAN}---\n`],
    ["JSON indented with tabs", JSON.stringify(AS_OBJECT, null, "\t")],
    ["JSON on one line", JSON.stringify({ $schema: "x.json", ...AS_OBJECT })],
    [
      "defaults spelled out",
      `${CLEAN}name: c\nseed: 1\nmargin: 0\nmax_generations: 1e5\nmax_population: 200000\n` +
        "series: {runs: 10, every: 1}\nexpect: []",
    ],
  ])("with %s", async (_, config) => {
    expect(await planOf(config)).toEqual(await planOf(CLEAN));
  });

  test("from a script's object", async () => {
    const { plan } = await planExperiment({ ...AS_OBJECT, name: "c", seed: undefined });
    expect(plan).toEqual(await planOf(CLEAN));
  });
});

test("max_population: 200000 is not the default where ten times the start is more", async () => {
  const limit = async (size: string) =>
    (await planOf(`soup: {size: ${size}}\nmax_population: 200000`)).limits.maxPopulation;
  expect([await limit("16x16"), await limit("500x500")]).toEqual([null, 200000]);
});

describe("a seed is kept exactly as typed", () => {
  const numeric = ["12e45678", "12345678901234567890", "1.0", "1.10", "-0", "true"];
  test.each([...numeric, "010", "0x10", "1_000", "null", "No", "2024-01-02", "Größe"])(
    "%s in YAML and in --set",
    async (seed) => {
      expect((await planOf(`soup:\nseed: ${seed}`)).seed).toBe(seed);
      expect((await planOf("soup:", { set: [`seed=${seed}`] })).seed).toBe(seed);
    },
  );

  test.each(numeric)("%s in JSON", async (seed) => {
    expect((await planOf(`{"soup":{},"seed":${seed}}`, { name: "c.json" })).seed).toBe(seed);
  });
});

test("aliases and merge keys are written out", async () => {
  const { expect: expectations } = await planOf(`
    patterns: [&g glider]
    expect:
      - &base {where: {pattern: *g}, period: 4}
      - {<<: *base, period: 8}`);
  expect(expectations.map(({ where, expected }) => [where.pattern, expected])).toEqual([
    ["glider", 4],
    ["glider", 8],
  ]);
});
