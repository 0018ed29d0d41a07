// B0 on the plane, where a pattern is the cells that differ from the background.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { cellsOf, forEachStretch } from "../../src/core/cells.js";
import { PLANE } from "../../src/core/grid.js";
import { reversalOf } from "../../src/core/rule-background.js";
import { treeOfStretches } from "../../src/core/tree/convert.js";
import { createEngine, createFarEngine } from "../../src/engines/create-engine.js";
import { HashPlane } from "../../src/engines/hashlife/hash-plane.js";
import { writeRle } from "../../src/formats/write-rle.js";
import { randomCells } from "../support/arbitraries.js";
import { scratch } from "../support/cli.js";
import { HAS_BGOLLY } from "../support/golly.js";
import { ruleOf } from "../support/life.js";
import { fingerprint, naiveStep, worldOf } from "../support/naive.js";
import "../support/seed.js";

const digits = (all: string) => fc.subarray([...all]).map((some) => some.join(""));
const totalistic = (counts: string, suffix: string) =>
  fc.tuple(digits(counts), digits(`0${counts}`)).map(([b, s]) => `B0${b}/S${s}${suffix}`);
const map = (bytes: number) =>
  fc.uint8Array({ minLength: bytes, maxLength: bytes }).map((table) => {
    table[0] |= 128;
    return `MAP${Buffer.from(table).toString("base64").replaceAll("=", "")}`;
  });
const NOTATIONS = {
  totalistic: totalistic("12345678", ""),
  isotropic: fc.tuple(digits("4567"), digits("5678")).map(([b, s]) => `B01e2-a3ik${b}/S2ce4-w${s}`),
  hexagonal: totalistic("123456", "H"),
  "von Neumann": totalistic("1234", "V"),
  MAP: fc.oneof(map(64), map(16), map(4)),
};

const soupOf = (seed: number) => randomCells(seed, { left: 8, top: -20, width: 11, height: 9 });
const keyOf = (cells) => fingerprint(worldOf(cells));

test.each(Object.entries(NOTATIONS))("tiles and HashLife step %s rules naively", (_, names) => {
  const property = fc.property(names, fc.integer(), fc.nat(3), (name, seed, elapsed) => {
    const [rule, start] = [ruleOf(name), soupOf(seed)];
    const last = elapsed + 20 + (seed & 1);
    let world = worldOf(start);
    for (let g = elapsed; g < last; g++) world = naiveStep(world, rule, PLANE, g);

    for (const create of [createEngine, createFarEngine]) {
      const engine = create({ rule, grid: PLANE });
      engine.load(start, undefined, elapsed);
      engine.advance(last - elapsed);
      expect(keyOf(engine.cells())).toBe(fingerprint(world));
    }
    const hashed = new HashPlane(rule, 2 ** 16);
    hashed.load(
      treeOfStretches((visit) => forEachStretch(start, visit)),
      elapsed,
    );
    while (hashed.generation < last)
      hashed.step(hashed.longestStep(last - hashed.generation), Infinity);
    expect(keyOf(cellsOf(hashed.tree()))).toBe(fingerprint(world));
  });
  fc.assert(property, { numRuns: 4 });
});

test("HashLife keeps single steps from even and from odd generations apart", () => {
  const [rule, start] = [ruleOf("B013/S2"), soupOf(1)];
  const hashed = new HashPlane(rule, 2 ** 16);
  for (const generation of [0, 1, 2]) {
    hashed.load(
      treeOfStretches((visit) => forEachStretch(start, visit)),
      generation,
    );
    hashed.step(1, Infinity);
    const expected = naiveStep(worldOf(start), rule, PLANE, generation);
    expect(keyOf(cellsOf(hashed.tree()))).toBe(fingerprint(expected));
  }
});

test("an odd generation evolves as generation 0 of the rule's reversal, which has a name", () => {
  const property = fc.property(fc.oneof(...Object.values(NOTATIONS)), (name) => {
    const [rule, world] = [ruleOf(name), worldOf(soupOf(1))];
    fc.pre(rule.table[511] === 0);
    const reversal = ruleOf(reversalOf(rule).name);
    expect(naiveStep(world, reversal, PLANE, 0)).toEqual(naiveStep(world, rule, PLANE, 1));
    expect(naiveStep(world, reversal, PLANE, 1)).toEqual(naiveStep(world, rule, PLANE, 2));
  });
  fc.assert(property, { numRuns: 30 });
});

test.skipIf(!HAS_BGOLLY).each(Object.entries(NOTATIONS))(
  "%s rules have bgolly's populations, also from a file of an odd generation",
  (_, names) => {
    const property = fc.property(names, fc.integer(), fc.nat(1), (name, seed, generation) => {
      const setting = { rule: ruleOf(name), grid: PLANE };
      const cells = soupOf(seed);
      const folder = scratch({ "in.rle": writeRle({ ...setting, cells, generation }) });
      const flags = ["-a", "QuickLife", "-i", "1", "-m", "100", join(folder, "in.rle")];
      const { stdout } = spawnSync("bgolly", flags, { encoding: "utf8" });
      const theirs = [...stdout.matchAll(/^\d+: ([\d,]+)$/gm)].map(
        ([, n]) => +n.replaceAll(",", ""),
      );
      expect(theirs.length).toBeGreaterThanOrEqual(100);
      const engine = createEngine(setting);
      engine.load(cells, undefined, generation);
      const ours = theirs.map((_, i) => {
        engine.advance(Math.min(i, 1));
        return engine.population;
      });
      expect(ours).toEqual(theirs);
    });
    fc.assert(property, { numRuns: Number(process.env.LIFELAB_GOLLY_RUNS ?? 4) });
  },
);
