import fc from "fast-check";
import { expect, test } from "vitest";
import { Catalogue } from "../../src/analysis/census/catalogue.js";
import { transformed } from "../../src/analysis/census/lattice.js";
import { commonName } from "../../src/analysis/census/names.js";
import { traitsOf } from "../../src/analysis/identification/traits.js";
import { boundsOf, sortCells, translate } from "../../src/core/cells.js";
import { PLANE } from "../../src/core/grid.js";
import { LIFE } from "../../src/core/rule.js";
import { symmetriesOf } from "../../src/core/rule-symmetries.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { encodeStrips, parseApgcode } from "../../src/formats/apgcode.js";
import { randomCells } from "../support/arbitraries.js";
import {
  analyze,
  arrange,
  BLINKER,
  BLOCK,
  GLIDER,
  LWSS,
  PULSAR,
  QUEEN_BEE_SHUTTLE,
  ruleOf,
} from "../support/life.js";

test.each([
  ["a bi-block", "2ob2o$2ob2o!", { xs4_33: 2 }],
  ["a traffic light", "2b3o2$o5bo$o5bo$o5bo2$2b3o!", { xp2_7: 4 }],
  ["an aircraft carrier", "2o$o2bo$2b2o!", { xs6_39c: 1 }],
  ["a ship-tie", "2o$obo$b2o$3b2o$3bobo$4b2o!", { xs12_g8o653z11: 1 }],
  ["a block on a table", "2o$2o2$4o$o2bo!", { xs10_32qr: 1 }],
  ["a pulsar", PULSAR, { xp3_co9nas0san9oczgoldlo0oldlogz1047210127401: 1 }],
])("%s is split into the objects that do not need each other", (_, rle, census) => {
  expect(analyze(arrange([rle])).census).toEqual(census);
});

test.each([
  ["a block across the corner of a torus", "torus:9x9", [["o7bo8$o7bo!"]], { xs4_33: 1 }],
  [
    "a glider circling a blinker",
    "torus:20x20",
    [[GLIDER], [BLINKER, 12, 2]],
    { xq4_153: 1, xp2_7: 1 },
  ],
  ["a ship on a torus that just holds it", "torus:8x8", [[LWSS, 1, 2]], { xq4_6frc: 1 }],
  ["a line around a torus", "torus:2x9", [["2o$2o!"]], { other: 1 }],
  ["a block in a corner", "box:9x9", [[BLOCK]], { xs4_33: 1 }],
  [
    "a table on the edge, by a block",
    "box:12x9",
    [
      ["4o$o2bo!", 1, 0],
      [BLOCK, 6, 0],
    ],
    { other: 1, xs4_33: 1 },
  ],
])("%s counts as what it would be on the plane", (_, grid, parts, census) => {
  expect(analyze(arrange(...parts), { grid }).census).toEqual(census);
});

test("cells survive being written as an apgcode and read again", () => {
  const size = fc.integer({ min: 1, max: 120 });
  fc.assert(
    fc.property(
      size,
      size,
      fc.constantFrom(0.005, 0.05, 0.5),
      fc.integer(),
      (width, height, density, seed) => {
        const cells = randomCells(seed, { width, height }, density);
        const { left, top } = boundsOf(cells);
        const read = parseApgcode(`xp2_${encodeStrips(cells)}`);
        expect(sortCells(read).xy.join()).toBe(translate(cells, -left, -top).xy.join());
      },
    ),
  );
});

test("every object has its own apgcode in every phase and orientation", () => {
  const rules = ["B3/S23", "B36/S125", "B3/S2-i34q", "B2-a/S12", "B2/S34H", "B3678/S34678"];
  const seen = new Set();
  fc.assert(
    fc.property(fc.constantFrom(...rules), fc.integer(), (name, seed) => {
      const rule = ruleOf(name);
      const soup = randomCells(seed, { width: 14, height: 14 });
      const plane = createEngine({ rule, grid: PLANE });
      for (const code of Object.keys(
        analyze(soup, { rule: name, maxGenerations: 2000, maxPopulation: 500 }).census ?? {},
      )) {
        if (seen.has(name + code) || code.length > 30) continue;
        seen.add(name + code);
        plane.load(parseApgcode(code));
        for (
          const { period } = traitsOf(rule, plane.cells());
          plane.generation < period;
          plane.advance(1)
        ) {
          for (const symmetry of symmetriesOf(rule).transforms) {
            expect(traitsOf(rule, transformed(plane.cells(), symmetry)).apgcode).toBe(code);
          }
        }
      }
    }),
    { numRuns: 100 },
  );
  expect(seen.size).toBeGreaterThan(50);
});

test("the canonical form is taken over just the symmetries of the rule", () => {
  const drift = {
    ...LIFE,
    name: "drift",
    table: Uint8Array.from({ length: 512 }, (_, i) => (i >> 5) & 1),
  };
  const withB2 = {
    ...LIFE,
    name: "mirror",
    table: LIFE.table.map((next, i) => (i === 0b101_000_000 ? 1 : next)),
  };
  const counts = [LIFE, ruleOf("B2/S34H"), ruleOf("B2/S013V"), withB2].map(
    (r) => symmetriesOf(r).transforms.length,
  );
  expect(counts).toEqual([8, 12, 8, 2]);
  expect(traitsOf(drift, arrange(["o!"]))).toMatchObject({
    apgcode: "xq1_1",
    dx: 1,
    speed: "c orthogonal",
  });
});

test("a single object has a speed, a heat and a volatility", () => {
  const pulsar = traitsOf(LIFE, arrange([PULSAR]));
  expect([pulsar.heat.toFixed(2), pulsar.volatility.toFixed(2), pulsar.speed]).toEqual([
    "42.67",
    "0.73",
    null,
  ]);
  expect(traitsOf(LIFE, arrange([GLIDER]))).toMatchObject({ speed: "c/4 diagonal", heat: 4 });
  expect(traitsOf(LIFE, arrange([LWSS]))).toMatchObject({ speed: "c/2 orthogonal", heat: 11 });
  expect(traitsOf(LIFE, arrange([BLOCK], [BLOCK, 3, 0]))).toBeNull();
});

test("names belong to Life", () => {
  expect(commonName("xs4_33", LIFE)).toBe("Block");
  expect(commonName("xs4_33", ruleOf("B36/S23"))).toBeNull();
  expect(commonName("xs4_33", ruleOf("23/3/4"))).toBeNull();
});

test.each(["xs5_33", "xp2_", "xp2_7y", "yl144_1_16_afb5", "ov_p30"])(
  "%s is refused as an apgcode",
  (code) => {
    expect(() => parseApgcode(code)).toThrow(code);
  },
);

test("an object with a wide gap in it counts the same wherever it lies on a torus", () => {
  const shuttle = arrange([QUEEN_BEE_SHUTTLE]);
  const { census } = analyze(shuttle);
  for (let shift = 0; shift < 26; shift++) {
    const moved = { xy: shuttle.xy.map((value) => (value + shift) % 26) };
    expect(analyze(moved, { grid: "torus:26x26" }).census).toEqual(census);
  }
});

test("a pattern is the same whichever copy of it was met first", () => {
  const [forwards, backwards] = [
    [0, 3, 6],
    [6, 3, 0],
  ].map((lefts) => {
    const blocks = arrange(...lefts.map((left) => [BLOCK, left, 0]));
    return new Catalogue(LIFE).identify(blocks, 1).cells;
  });
  expect(forwards).toEqual(backwards);
});
