import fc from "fast-check";
import { expect, test } from "vitest";
import { collisionsOf } from "../../src/analysis/collisions.js";
import { PLANE } from "../../src/core/grid.js";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { LIFE, ruleOf } from "../../src/core/rule.js";
import { parseApgcode } from "../../src/formats/apgcode.js";
import { decodeRleBody } from "../../src/formats/rle-body.js";
import { findBuiltIn } from "../../src/formats/sources/built-ins.js";
import { cellsIn } from "../support/naive.js";
import {
  naiveCollisions,
  naiveMotion,
  naiveShape,
  naiveSymmetries,
} from "../support/naive-collisions.js";
import {
  naiveGenerationsStep,
  randomStates,
  statefulWorldOf,
} from "../support/naive-generations.js";
import { SCALE } from "../support/scale.js";

const objectOf = (name) => ({
  name,
  cells: findBuiltIn(name)?.pattern.cells ?? decodeRleBody(name),
});

/** Gives the number of members. */
function compare(rule, objects, symmetries = naiveSymmetries(rule)) {
  const [first, second] = objects.map(({ cells }) => statefulWorldOf(cells));
  const expected = naiveCollisions(first, second, rule, symmetries);
  if (expected.length === 0) {
    expect(() => collisionsOf(rule, objects)).toThrow("cannot meet");
    return 0;
  }
  const members = collisionsOf(rule, objects);
  const shapes = members.map((rle) => naiveShape(statefulWorldOf(decodeRleBody(rle)), symmetries));
  expect(shapes.sort()).toEqual(expected);
  expect(collisionsOf(rule, objects.toReversed())).toEqual(members);
  return members.length;
}

const LIFE_SYMMETRIES = naiveSymmetries(LIFE);

test.each([
  ["a ship with sparks", "lwss", "toad"],
  ["an object with a gap that a glider can enter", "glider", "2o$2o9$9b2o$9b2o!"],
  ["a ship that overtakes a slower one", "lwss", "loafer"],
])("%s collides as brute force finds", (_, ...names) => {
  expect(compare(LIFE, names.map(objectOf), LIFE_SYMMETRIES)).toBeGreaterThan(10);
});

test("objects of a hexagonal rule collide in its twelve orientations", () => {
  // This is B2o/S2m34H.
  const { rule } = parseRule(
    "MAPEUQAMyIAVXcRRAAzIgBVdwCIVXcAAP/uAIhVdwAA/+4AADP/iAB37gAAM/+IAHfuiAB37gAA7oiIAHfuAADuiA",
  );
  const [ship, oscillator] = ["xq4_3oe", "xp2_16"].map((name) => ({
    name,
    cells: parseApgcode(name),
  }));
  expect(naiveSymmetries(rule)).toHaveLength(12);
  expect(compare(rule, [ship, oscillator])).toBeGreaterThan(0);
  expect(compare(rule, [ship, ship])).toBeGreaterThan(0);
});

test("objects of a rule with a longer reach interact from further away", () => {
  const { rule } = parseRule("R2,C2,S6-9,B7-8");
  const objects = ["xq3_6fppe", "xs9_777"].map((name) => ({ name, cells: parseApgcode(name) }));
  expect(compare(rule, objects, LIFE_SYMMETRIES)).toBeGreaterThan(0);
});

/** The first object that a tiny soup becomes, from a seed on. */
function objectIn(rule, seed, mustMove) {
  for (let tries = 0; tries < 3000; tries++) {
    let world = statefulWorldOf(
      randomStates(seed + tries, { width: 4, height: 2 + (tries % 3) }, rule.states),
    );
    for (let i = 0; i < tries % 5; i++) world = naiveGenerationsStep(world, rule, PLANE);
    const motion = world.size > 0 && world.size <= 12 && naiveMotion(world, rule, 8);
    if (!motion || (mustMove && motion.dx === 0 && motion.dy === 0)) continue;
    return {
      name: "object",
      cells: { ...cellsIn(new Set(world.keys())), states: Uint8Array.from(world.values()) },
    };
  }
  return null;
}

const mirrored = (index) => (index & 0o222) | ((index & 0o444) >> 2) | ((index & 0o111) << 2);

/** The rule with the given transitions reversed. */
function changed(rule, indices) {
  const table = rule.table.map((next, index) => next ^ Number(indices.includes(index)));
  return ruleOf(`${rule.name} but for ${indices}`, table, rule.states);
}

test.each([
  ["HighLife", parseRule("B36/S23").rule, 8],
  ["an isotropic rule", parseRule("B2-a/S12").rule, 8],
  ["a rule with ships at the speed of light", parseRule("B2/S").rule, 8],
  ["a Generations rule", parseRule("345/2/4").rule, 8],
  ["a rule with one mirror", changed(LIFE, [0o707 | 0o040, mirrored(0o707 | 0o040), 0o577]), 2],
  ["a rule without symmetry", changed(LIFE, [0o763]), 1],
])("random objects of %s collide as brute force finds", (_, rule, order) => {
  const symmetries = naiveSymmetries(rule);
  expect(symmetries).toHaveLength(order);
  let members = 0;
  fc.assert(
    fc.property(fc.nat(1e9), fc.nat(1e9), fc.boolean(), (seedA, seedB, bothMove) => {
      const objects = [objectIn(rule, seedA, true), objectIn(rule, seedB, bothMove)];
      if (!objects.includes(null)) members += compare(rule, objects, symmetries);
    }),
    { numRuns: 2 * SCALE, endOnFailure: true },
  );
  expect(members).toBeGreaterThan(0);
});

test("members are sorted by their RLE, whatever phase and orientation the objects are given in", () => {
  const members = collisionsOf(LIFE, ["glider", "block"].map(objectOf));
  expect(members).toEqual([
    "2o$b2ob2o$o3b2o!",
    "2o2b2o$b2ob2o$o!",
    "2o$b2o$o3b2o$4b2o!",
    "4b2o$2o2b2o$b2o$o!",
    "2o$2o$3b3o$3bo$4bo!",
    "2o$2o2$2b3o$2bo$3bo!",
  ]);
  expect(collisionsOf(LIFE, ["block", "2o$b2o$o!"].map(objectOf))).toEqual(members);
});
