import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { boundsOf, cellsOf, forEachStretch, sortCells, translate } from "../../src/core/cells.js";
import { PLANE } from "../../src/core/grid.js";
import { LIFE } from "../../src/core/rule.js";
import { makeSoup } from "../../src/core/soup.js";
import { listenToProgress } from "../../src/core/support/progress.js";
import { treeOfStretches, treeWithFlip } from "../../src/core/tree/convert.js";
import { FarPlane } from "../../src/engines/hashlife/far-plane.js";
import { HashPlane } from "../../src/engines/hashlife/hash-plane.js";
import { Plane } from "../../src/engines/plane/plane.js";
import { readBuiltIn } from "../../src/formats/sources/built-ins.js";
import { arrange, BLINKER, GLIDER, GOSPER_GUN, R_PENTOMINO, ruleOf } from "../support/life.js";
import { RULE_FAMILIES } from "../support/random-rules.js";
import "../support/seed.js";

/** Hartmut Holzwart's, of 200 cells. */
const SPACEFILLER =
  "20b3o3b3o$19bobbo3bobbo$4o18bo3bo18b4o$o3bo17bo3bo17bo3bo$o8bo12bo3bo12bo8bo$bobbobboobbo25bobboobbobbo$6bo5bo7b3o3b3o7bo5bo$6bo5bo8bo5bo8bo5bo$6bo5bo8b7o8bo5bo$bobbobboobbobboo4bo7bo4boobbobboobbobbo$o8bo3boo4b11o4boo3bo8bo$o3bo9boo17boo9bo3bo$4o11b19o11b4o$16bobo11bobo$19b11o$19bo9bo$20b9o$24bo$20b3o3b3o$22bo3bo$$21b3ob3o$21b3ob3o$20bobooboobo$20b3o3b3o$21bo5bo!";

const soup = (id, side) =>
  cellsOf(makeSoup(id, { width: side, height: side, density: 0.4, symmetry: "C1" }, PLANE));
const treeOf = (start) => treeOfStretches((visit) => forEachStretch(start, visit));
const bytes = (cells) => Buffer.from(sortCells(cells).xy.buffer).toString("base64");

function after(engine, start, generations) {
  engine.load(start);
  engine.advance(generations);
  return engine;
}

function hashed(rule, start, generations, cap = 2 ** 20) {
  const plane = new HashPlane(rule, cap);
  plane.load(treeOf(start), 0);
  while (plane.generation < generations) {
    expect(plane.step(plane.longestStep(generations - plane.generation), Infinity)).toBe(true);
  }
  return plane;
}

test.each(Object.entries(RULE_FAMILIES))("HashLife agrees with tiles in %s rules", (_, rules) => {
  const offset = fc.integer({ min: -70, max: 70 });
  fc.assert(
    fc.property(rules, offset, offset, fc.nat(70), (text, x, y, generations) => {
      const [rule, start] = [ruleOf(text), translate(soup(text, 12), x, y)];
      const expected = after(new Plane(rule), start, generations).cells();
      const tree = hashed(rule, start, generations).tree();
      expect(bytes(cellsOf(tree))).toBe(bytes(expected));
      expect(tree.bounds()).toEqual(boundsOf(expected));
    }),
    { numRuns: 4 },
  );
});

test("a table that is collected again and again gives the same cells", () => {
  const [start, cap] = [soup("collect", 100), 4096];
  const plane = hashed(LIFE, start, 1500, cap);
  expect(plane.futures).toBeGreaterThan(5 * cap);
  expect(bytes(cellsOf(plane.tree()))).toBe(bytes(after(new Plane(LIFE), start, 1500).cells()));
});

test("populations are exact past 2^53", () => {
  // This rule copies a cell to its eight neighbours, modulo 2. Each lone one among the generation's
  // binary digits multiplies the population by 8, and a pair of ones by 24, as in generation 3.
  const generation = Number.parseInt(`11${"01".repeat(22)}`, 2);
  const plane = after(new FarPlane(ruleOf("B1357/S1357")), { xy: Int32Array.of(0, 0) }, generation);
  expect(plane.exactPopulation()).toBe(24n * 8n ** 22n);
  expect(treeWithFlip(plane.tree(), 2 ** 50, 7).exactPopulation()).toBe(24n * 8n ** 22n + 1n);
  expect(plane.bounds().width).toBe(2 * generation + 1);
  expect(() => plane.cells()).toThrow("too many to list");
});

test("a spacefiller follows the formula in Golly's file of it", () => {
  const plane = after(new FarPlane(LIFE), arrange([SPACEFILLER]), 1e15 - 4);
  for (const constant of [511n, 608n, 563n, 580n]) {
    expect(plane.exactPopulation()).toBe(((BigInt(plane.generation) + 17n) ** 2n + constant) / 4n);
    plane.advance(1);
  }
});

test("a gun fires a glider every 30 generations, up to 10^15", () => {
  const near = after(new Plane(LIFE), arrange([GOSPER_GUN]), 1000).population;
  const far = after(new FarPlane(LIFE), arrange([GOSPER_GUN]), 1e15);
  expect([far.generation, far.population]).toEqual([1e15, near + (5 * (1e15 - 1000)) / 30]);
});

test("a puffer leaves the tiles, though its ash makes that ever dearer", () => {
  const plane = after(new FarPlane(LIFE), readBuiltIn("puffer-train").pattern.cells, 1e6);
  expect(plane.spentOnTiles).toBeLessThan(5e6);
});

test("chaos and near generations stay on the tiles", () => {
  for (const [start, generations] of [
    [soup("near", 300), 5000],
    [arrange([GOSPER_GUN]), 10_000],
  ]) {
    expect(after(new FarPlane(LIFE), start, generations).hashed).toBeNull();
  }
});

test("a glider is followed out of 32 bits, in any steps", () => {
  const plane = after(new FarPlane(LIFE), arrange([GLIDER]), 1e15 - 8);
  for (let i = 0; i < 8; i++) plane.advance(1);
  expect(plane.bounds()).toEqual({ left: 2.5e14, top: 2.5e14, width: 3, height: 3 });
  expect(() => plane.cells()).toThrow("too far away to list");
});

function expectSameState(far, tiles) {
  expect(bytes(far.cells())).toBe(bytes(tiles.cells()));
  expect([far.generation, far.population]).toEqual([tiles.generation, tiles.population]);
  expect(far.bounds()).toEqual(boundsOf(tiles.cells()));
}

test("the move from tiles to HashLife never shows", () => {
  const [far, tiles] = [new FarPlane(LIFE), new Plane(LIFE)];
  for (const engine of [far, tiles]) engine.load(arrange([GOSPER_GUN]));
  const holders = [0, 3, 2000, 60_001, 1, 77].map((generations) => {
    for (const engine of [far, tiles]) engine.advance(generations);
    expectSameState(far, tiles);
    return far.holder.constructor;
  });
  expect(holders).toEqual([Plane, Plane, Plane, HashPlane, HashPlane, HashPlane]);
});

test("the move back to tiles never shows", () => {
  const [far, tiles] = [new FarPlane(LIFE), new Plane(LIFE)];
  for (const start of [arrange([R_PENTOMINO]), treeOf(soup("choice", 40)), arrange([BLINKER])]) {
    for (const engine of [far, tiles]) engine.load(start);
    for (const generations of [3, 200, 1, 77]) {
      // As when a trial begins, but with no credit for one.
      far.holder = far.tree();
      for (const engine of [far, tiles]) engine.advance(generations);
      expectSameState(far, tiles);
      expect(far.holder).toBeInstanceOf(Plane);
    }
  }
  expect(far.hashed.futures).toBeGreaterThan(0);
});

test("progress counts on from where the tiles take over again", () => {
  const far = after(new FarPlane(LIFE), arrange([R_PENTOMINO]), 640);
  const shown = [];
  onTestFinished(listenToProgress((_, generation) => shown.push(generation)));
  far.holder = far.tree();
  far.advance(320);
  expect(far.holder).toBeInstanceOf(Plane);
  expect(shown.at(-1)).toBe(960);
});

test("an explosion is given up long before its cells alone would fill the table", () => {
  const plane = new FarPlane(ruleOf("B2/S"), 2 ** 14);
  expect(() => after(plane, soup("explodes", 30), 1e12)).toThrow("outgrown the table");
  expect(plane.tree().size).toBeLessThan(2 ** 13);
});

test("what outgrows the table goes on in tiles, or is refused if that would never end", () => {
  const [seeds, start] = [ruleOf("B2/S"), soup("explodes", 400)];
  const near = after(new FarPlane(seeds, 4096), treeOf(start), 300);
  expect(bytes(near.cells())).toBe(bytes(after(new Plane(seeds), start, 300).cells()));
  expect(() => near.advance(1e12)).toThrow("outgrown the table of 4,096 quadtree nodes");
});
