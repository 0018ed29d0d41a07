// Larger than Life against Golly. The contract test holds its engine against the naive stepper.
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { gridOf, PLANE } from "../../src/core/grid.js";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { centreFrame } from "../../src/core/placement.js";
import { createPlaneEngine } from "../../src/engines/create-engine.js";
import { writeRle } from "../../src/formats/write-rle.js";
import { randomCells } from "../support/arbitraries.js";
import { scratch } from "../support/cli.js";
import { HAS_BGOLLY, populationsOf, runInGolly } from "../support/golly.js";
import { BUG } from "../support/larger-than-life.js";
import { arrange, ruleOf } from "../support/life.js";

const SCALE = Number(process.env.LIFELAB_GOLLY_RUNS ?? 1);

// Golly 3.3 lacks these notations. The populations of generations 1 and 10 are from bgolly as built
// from Golly's source at commit 34de86c7.
test.each([
  ["R3,C2,S14-22,30,B15-18,21", 285, 26],
  ["R4,C3,S12-20,B13-16,NN", 352, 269],
  ["R4,C2,S20-32,B21-26,NC", 268, 64],
  ["R4,C2,S15-24,B16-20,N2", 285, 16],
  ["R3,C2,S7-12,B8-10,NB", 302, 90],
  ["R3,C2,S7-12,B8-10,ND", 296, 271],
  ["R5,C2,S6-10,B7-8,N+", 284, 283],
  ["R5,C2,S6-10,B7-8,NX", 223, 216],
  ["R3,C4,S7-12,B8-10,N*", 381, 235],
  ["R3,C2,S7-12,B8-10,N#", 311, 196],
  ["R3,C0,M0,S90..140,B80..100,NG", 277, 13],
  ["R3,C0,M1,S90..140,B80..100,NG", 277, 35],
  ["R16,C2,S16000-26000,B9000-20000,NG", 593, 3095],
  ["R3,C2,S11-18,B12-15,NH", 316, 58],
  ["R3,C2,S5-9,B6-7,NA", 306, 305],
  ["R4,C2,S4-6,B4-5,N3", 284, 413],
  ["R2,C2,S11-18,B12-15,NL", 293, 74],
  ["R2,C2,S11-18,B12-15,NL:T30,26", 293, 122],
  ["R2,C2,S2-4,B3,N@891891", 272, 400],
  ["R2,C2,S3-5,B4-5,N@f31a40L", 290, 289],
  ["R1,C2,S4-7,B5-6,NW123401323", 176, 188],
  ["R1,C2,S10-40,B18-30,NW0810080a850a081008L", 284, 688],
  ["R1,C4,S3-12,B4-9,NW1a3401321,012A", 455, 492],
  ["R1,C3,S8-12,B10-14,NW111101111,120:P30,26", 579, 521],
  ["R2,C0,M1,S2..9,B5..8,NW1111112221129211222111111", 167, 616],
  ["R1,C2,S1,B2,N3", 209, 33],
])("%s has Golly's populations", (notation, first, tenth) => {
  const parsed = parseRule(notation);
  const [rule, grid, size] = [parsed.rule, parsed.grid ?? PLANE, { width: 24, height: 24 }];
  const cells = randomCells(1, { ...size, ...centreFrame(size, grid) });
  const populations = populationsOf({ rule, grid, cells }, 10);
  expect([populations[1], populations[10]]).toEqual([first, tenth]);
});

test("only the cells near a change are stepped", () => {
  const plane = createPlaneEngine(ruleOf("bosco"));
  const blocks = Array.from({ length: 100 }, (_, i) => ["6o$6o$6o$6o$6o$6o!", 100 * i + 200]);
  plane.load(arrange([BUG], ...blocks));
  plane.advance(3);
  const before = plane.tileUpdates;
  plane.advance(100);
  expect(plane.tileUpdates - before).toBeLessThanOrEqual(4 * 100);
  expect(plane.population).toBeGreaterThan(3600);
});

describe.skipIf(!HAS_BGOLLY)("bgolly has the same populations", () => {
  const share = (min: number, max: number) => fc.double({ min, max, noNaN: true });
  const rules = fc
    .tuple(
      fc.integer({ min: 1, max: 12 }),
      fc.constantFrom(..."MNC"),
      fc.constantFrom(0, 0, 3, 255),
    )
    .chain((parts) => fc.tuple(fc.constant(parts), share(0.15, 0.3), share(0.1, 0.4)))
    .map(([[range, shape, states], least, span]) => {
      const cells = shape === "N" ? 2 * range * (range + 1) : 3 * range * (range + 1);
      const counts = (more: number) =>
        `${Math.ceil(least * cells)}..${Math.ceil((least + more) * cells)}`;
      return ruleOf(`R${range},C${states},M1,S${counts(span)},B${counts(span / 2)},N${shape}`);
    })
    .filter(({ reach }) => reach > 1);
  const side = fc.integer({ min: 24, max: 150 });

  test.each(["plane", "torus", "box"])("in random rules on the %s", (kind) => {
    fc.assert(
      fc.property(rules, side, side, fc.integer(), (rule, width, height, seed) => {
        const grid = kind === "plane" ? PLANE : gridOf(kind, width, height);
        const start = { rule, grid, cells: randomCells(seed, { width, height: 24 }) };
        const path = join(scratch({ "in.rle": writeRle(start) }), "in.rle");
        const { populations } = runInGolly(path, 30, "Larger than Life");
        expect(populationsOf(start, 30)).toEqual(populations);
      }),
      { numRuns: 8 * SCALE, endOnFailure: true, unbiased: true },
    );
  });
});
