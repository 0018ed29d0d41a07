import fc from "fast-check";
import { expect, test } from "vitest";
import { traitsOf } from "../../src/analysis/identification/traits.js";
import { analyze } from "../../src/analysis/pattern-analysis.js";
import { translate } from "../../src/core/cells.js";
import { PLANE } from "../../src/core/grid.js";
import { conditionsOf, tabulate, WHOLE } from "../../src/core/notation/conditions.js";
import { MOORE } from "../../src/core/notation/neighbourhoods.js";
import { LIFE } from "../../src/core/rule.js";
import { DEFAULT_LIMITS } from "../../src/core/verdict.js";
import { parseApgcode } from "../../src/formats/apgcode.js";
import { toRecord } from "../../src/store/tables/pattern-record.js";
import { randomCells } from "../support/arbitraries.js";
import { REPLICATOR, SHIP_3C54 } from "../support/finds.js";
import { arrange, BLOCK, GLIDER, LWSS, PULSAR, ruleOf } from "../support/life.js";
import { fingerprint, naiveStep, pointOf, worldOf } from "../support/naive.js";

function record(cells, rule = "B3/S23", { census = true, ...limits } = {}) {
  const pattern = { ...LIFE, name: "", rule: ruleOf(rule), grid: PLANE, cells };
  return toRecord(analyze(pattern, { ...DEFAULT_LIMITS, ...limits }, { census }), 1);
}

test("well-known objects have their known traits", () => {
  expect(record(arrange([PULSAR]))).toMatchObject({
    mod: 3,
    velocity: null,
    min_population: 48,
    max_population: 72,
    box_width: 15,
    box_height: 15,
  });
  expect(record(arrange([LWSS]))).toMatchObject({
    mod: 2,
    velocity: "2c/4 orthogonal",
    min_population: 9,
    max_population: 12,
    box_width: null,
  });
  expect(record(arrange([GLIDER]))).toMatchObject({ mod: 2, min_rule: "B3aijn/S2ae3jnr" });
  expect(record(arrange(["3o!"]))).toMatchObject({ mod: 1, box_height: 3, min_rule: "B3i/S2i" });
  expect(record(arrange([BLOCK]))).toMatchObject({
    mod: 1,
    min_rule: "B/S3a",
    max_rule: "B1e2-a345678/S012345678",
  });
  expect(record(arrange([SHIP_3C54.rle]), SHIP_3C54.rule)).toMatchObject({
    velocity: "3c/54 diagonal",
    speed: "c/18 diagonal",
  });
});

test("several ships are listed with their velocities, and have no traits", () => {
  const ships = arrange([GLIDER], [GLIDER, 0, 50], [LWSS, 50, -50]);
  expect(record(ships)).toMatchObject({
    mod: null,
    apgcode: null,
    spaceships: [
      { apgcode: "xq4_153", velocity: "c/4 diagonal", count: 2 },
      { apgcode: "xq4_6frc", velocity: "2c/4 orthogonal", count: 1 },
    ],
  });
});

test("only the census tells that two blocks are no single object", () => {
  const blocks = arrange([BLOCK], [BLOCK, 9, 0]);
  expect(record(blocks).box_width).toBeNull();
  expect(record(blocks, "B3/S23", { census: false })).toMatchObject({
    census: null,
    apgcode: null,
    box_width: 11,
  });
});

test("in a Generations rule every state counts, and there is no rule range", () => {
  // Two live cells, with two dying ones behind them.
  const photon = { xy: Int32Array.of(0, 0, 1, 0, 0, 1, 1, 1), states: Uint8Array.of(1, 1, 2, 2) };
  expect(record(photon, "/2/3")).toMatchObject({
    mod: 1,
    velocity: "c orthogonal",
    heat: 6,
    min_rule: null,
  });
});

test("a replicator is unsettled, with bgolly's population", () => {
  expect(
    record(arrange([REPLICATOR.rle]), REPLICATOR.rule, { maxGenerations: 3000 }),
  ).toMatchObject({
    outcome: "unsettled",
    final_population: 768,
    collection: null,
  });
});

function phasesOf(cells, rule, period) {
  const phases = [worldOf(cells)];
  while (phases.length <= period) phases.push(naiveStep(phases.at(-1), rule, PLANE));
  return phases;
}

/** The objects that a few soups of each rule leave. */
const OBJECTS = ["B3/S23", "B36/S125", "B368/S245", "B2-a/S12", "B3/S2-i34q", "B2ce3aiy/S23-a"]
  .map(ruleOf)
  .flatMap((rule) => {
    const codes = Array.from({ length: 30 }, (_, seed) => {
      const cells = randomCells(seed, { width: 12, height: 12 });
      return Object.keys(record(cells, rule.name, { maxGenerations: 2000 }).census ?? {});
    });
    return [...new Set(codes.flat())].map((code) => ({ rule, code }));
  });

test("an object evolves alike throughout its rule range, and not one transition outside it", () => {
  const bits = fc.array(fc.nat(8191), { minLength: WHOLE.length, maxLength: WHOLE.length });
  const transitions = WHOLE.flatMap((whole, entry) =>
    [...whole.toString(2)].map((_, bit) => [entry, 1 << bit]),
  ).slice(1);
  fc.assert(
    fc.property(fc.constantFrom(...OBJECTS), bits, ({ rule, code }, choice) => {
      const cells = parseApgcode(code);
      const { period, rules } = traitsOf(rule, cells);
      const truth = phasesOf(cells, rule, period);
      const evolvesAlike = (conditions) => {
        const other = { ...LIFE, name: "", table: tabulate(conditions, MOORE) };
        const next = (world) => fingerprint(naiveStep(world, other, PLANE));
        return truth.slice(1).every((world, i) => next(truth[i]) === fingerprint(world));
      };
      const [min, max] = [rules.min, rules.max].map((name) => conditionsOf(ruleOf(name), MOORE));
      const between = min.map((letters, entry) => letters | (max[entry] & choice[entry]));
      expect([min, max, between].map(evolvesAlike)).toEqual([true, true, true]);
      expect(max[0]).toBe(0);
      for (const [entry, letter] of transitions) {
        const isFree = max[entry] & ~min[entry] & letter;
        if (!isFree) expect(evolvesAlike(between.with(entry, between[entry] ^ letter))).toBe(false);
      }
    }),
    { numRuns: 30 },
  );
});

test("heat, volatility and the box are those of the naive engine, wherever the tiles are cut", () => {
  const shift = fc.integer({ min: -30, max: 30 });
  const slow = ["xp30_w33z8kqrqk8zzzw33", "xp15_4r4z4r4"].map((code) => ({ rule: LIFE, code }));
  const objects = fc.oneof(fc.constantFrom(...OBJECTS), fc.constantFrom(...slow));
  fc.assert(
    fc.property(objects, shift, shift, ({ rule, code }, dx, dy) => {
      const cells = translate(parseApgcode(code), dx, dy);
      const { period, heat, volatility, box } = traitsOf(rule, cells);
      const phases = phasesOf(cells, rule, period);
      const lacking = (a, b) => [...a].filter((cell) => !b.has(cell)).length;
      const changes = phases.slice(1).map((b, i) => lacking(b, phases[i]) + lacking(phases[i], b));
      expect(heat).toBe(changes.reduce((a, b) => a + b) / period);
      if (code.startsWith("xq")) return;
      const ever = [...new Set(phases.flatMap((world) => [...world]))];
      const rotor = ever.filter((cell) => phases.some((world) => !world.has(cell)));
      expect(volatility).toBe(rotor.length / ever.length);
      const [xs, ys] = [0, 1].map((axis) => ever.map((cell) => pointOf(cell)[axis]));
      const span = (values) => Math.max(...values) - Math.min(...values) + 1;
      expect(box).toMatchObject({ width: span(xs), height: span(ys) });
    }),
    { numRuns: 60 },
  );
});

test("a rule that tells left from right leaves an object no isotropic range", () => {
  const table = Uint8Array.from({ length: 512 }, (_, index) => Number(index === 32));
  const traits = traitsOf({ ...LIFE, name: "east", table }, arrange(["o!"]));
  expect(traits).toMatchObject({ velocity: "c orthogonal", heat: 2, rules: null });
});
