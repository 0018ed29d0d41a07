import { expect, test } from "vitest";
import { translate } from "../../src/core/cells.js";
import { parseApgcode } from "../../src/formats/apgcode.js";
import {
  analyze,
  arrange,
  BLINKER,
  BLOCK,
  GLIDER,
  LWSS,
  layOn,
  PULSAR,
  QUEEN_BEE_SHUTTLE,
} from "../support/life.js";

const SURFACES = [
  "cylinder:60x60",
  "torus:60+7x60",
  "torus:60x60-11",
  "klein:60*x60",
  "klein:60x60*",
  "klein:60*+1x60",
  "cross:60x60",
  "sphere:60",
];
const EATER = "2o$obo$2bo$2b2o!";
const CARRIER = "2o$o2bo$2b2o!";
const BI_BLOCK = "2ob2o$2ob2o!";

test.each(SURFACES)("an object across a seam of %s is the same object", (grid) => {
  for (const rle of [EATER, CARRIER, BI_BLOCK, PULSAR, QUEEN_BEE_SHUTTLE]) {
    const { census } = analyze(arrange([rle]));
    const places = [
      [-1, 25],
      [-2, 26],
      [58, 20],
      [55, 31],
    ];
    if (!grid.startsWith("cylinder")) places.push([20, -1], [24, -2], [18, 58]);
    if (/^(torus|klein)/.test(grid)) places.push([-2, -1], [58, 58]);
    for (const [x, y] of places)
      expect(analyze(layOn(grid, arrange([rle, x, y])), { grid }).census).toEqual(census);
  }
});

test.each([
  ["a glider that comes back mirrored", "klein:20*x20", [[GLIDER, 5, 5]], { xq4_153: 1 }],
  ["a ship that comes back mirrored", "cross:20x20", [[LWSS, 5, 3]], { xq4_6frc: 1 }],
  ["a ship that comes back turned", "sphere:24", [[LWSS, 12, 6]], { xq4_6frc: 1 }],
  [
    "a ship that passes a blinker",
    "cylinder:20x16",
    [
      [LWSS, 5, 2],
      [BLINKER, 8, 12],
    ],
    { xq4_6frc: 1, xp2_7: 1 },
  ],
  ["a cell that makes a block with its own images", "sphere:9", [["o!"]], { other: 1 }],
  ["a line around a Klein bottle", "klein:2*x9", [[BLOCK]], { other: 1 }],
  ["a table on a cylinder's edge", "cylinder:12x9", [["4o$o2bo!", -2, 0]], { other: 1 }],
])("%s, on %s", (_, grid, parts, census) => {
  expect(analyze(layOn(grid, arrange(...parts)), { grid }).census).toEqual(census);
});

test("a ship in pieces that comes back mirrored is one ship", () => {
  const code = "xq7_3nw17862z6952";
  const grid = "klein:30*x30";
  for (const x of [-4, 9])
    expect(analyze(layOn(grid, translate(parseApgcode(code), x, -3)), { grid }).census).toEqual({
      [code]: 1,
    });
});

test("in a Generations rule a ship keeps apgsearch's code, on the plane and across seams", () => {
  const [rule, code] = ["23/3/4", "xq6_4bmsz011_ak8z2_a"];
  const ship = parseApgcode(code, { states: 4, fades: true });
  expect(analyze(ship, { rule }).census).toEqual({ [code]: 1 });
  for (const grid of ["torus:20x20", "klein:20x20*", "torus:20+3x20"]) {
    const cells = layOn(grid, translate(ship, -2, -3));
    expect(analyze(cells, { rule, grid }).census).toEqual({ [code]: 1 });
  }
});
