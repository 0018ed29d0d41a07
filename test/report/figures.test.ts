import { expect, test } from "vitest";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { percent } from "../../src/core/support/messages.js";
import { overlap, placeCallouts } from "../../src/report/charts/callouts.js";
import { histogramsOf } from "../../src/report/charts/histogram.js";
import { isGeometric } from "../../src/report/charts/rulers.js";
import { survivalSteps } from "../../src/report/charts/time.js";
import { measureFinding } from "../../src/report/page/comparisons.js";
import { periodsText } from "../../src/report/page/findings.js";
import { differenceInWords, ruleInWords } from "../../src/report/page/rule-words.js";
import { sweepOf } from "../../src/report/study/design.js";
import { FINAL_POPULATION, LIFESPAN } from "../../src/report/study/measures.js";
import { Pairing } from "../../src/report/study/pairs.js";
import { compact, estimateText, figure } from "../../src/report/wording.js";
import { textOf } from "./support.js";

function soups(...conditions: [rule: string, grid: string, size: string][]) {
  const shared = { pattern: null, density: 0.5, symmetry: "C1", runs: 5, sampled: true };
  return sweepOf(
    conditions.map(([rule, grid, soup_size], i) => {
      return { ...shared, condition: i + 1, rule, ruleLabel: rule, grid, soup_size };
    }),
  );
}

test("a soup size that only follows the grid is not a swept value", () => {
  const { factors, groups } = soups(["A", "torus:8x8", "8x8"], ["A", "torus:9x9", "9x9"]);
  expect(factors.map(({ column }) => column)).toEqual(["grid"]);
  expect(groups.map(({ label }) => label)).toEqual(["torus:8x8", "torus:9x9"]);
  expect(new Pairing(groups, factors).pairs()).toEqual([]);
});

test("sizes are a scale with a line for each surface, unless two grids have one area", () => {
  const grids = (...names) => soups(...names.map((name) => ["A", name, "4x4"]));
  const { scales, groups } = grids("torus:16x16", "torus:8x8", "box:8x8", "box:16x64");
  expect(scales.map(({ numbers }) => numbers)).toEqual([[8, 16, 32]]);
  expect(groups.map(scales[0].lineOf)).toEqual(["torus", "torus", "box", "box"]);
  expect(grids("box:8x8", "box:9x9", "box:32x32", "box:16x64").scales).toEqual([]);
  expect(grids("box:8x8", "box:9x9", "box:32x32", "plane").scales).toEqual([]);
});

test("two sweeps in turn are one line each", () => {
  const shared = { rule: "A", grid: "torus:8x8", synchrony: 1, noise: 0 };
  const cases = [{ synchrony: 0.8 }, { synchrony: 0.9 }, {}, { noise: 0.1 }];
  const { scales } = sweepOf(cases.map((own, i) => ({ ...shared, ...own, condition: i + 1 })));
  const conditionsOf = ({ lines }) => lines.map((line) => line.map(({ condition }) => condition));
  expect(scales.map(conditionsOf)).toEqual([[[1, 2, 3]], [[3, 4]]]);
});

test.each([
  [[16, 32, 64], true],
  [[16, 23, 32, 45, 64], true],
  [[0, 1e-5, 1e-4, 1e-3], true],
  [[0, 1e-4, 1e-2], true],
  [[1, 2, 5, 10, 20, 50, 100], true],
  [[0.1, 0.3, 0.5], false],
  [[0, 0.1, 0.2], false],
  [[10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120, 130, 140, 150, 160], false],
])("%j is geometric: %s", (numbers, geometric) => {
  expect(isGeometric(numbers)).toBe(geometric);
});

test("paired conditions differ in one thing only", () => {
  const { groups, factors } = soups(
    ...["A", "B"].flatMap((rule) => ["plane", "box:9x9"].map((grid) => [rule, grid, "4x4"])),
  );
  const pairs = new Pairing(groups, factors).pairs();
  expect(pairs.map(({ group, baseline }) => `${group.condition}-${baseline.condition}`)).toEqual([
    "2-1",
    "3-1",
    "4-2",
    "4-3",
  ]);
});

test("the paired interval is Student's, over the soups that have both lifespans", () => {
  const { groups, factors } = soups(["A", "plane", "4x4"], ["B", "plane", "4x4"]);
  const pairing = new Pairing(groups, factors);
  for (const [soup, lifespan] of Object.entries({ 0: 0, 1: 200, 2: 3000, 3: 77 })) {
    pairing.add(1, Number(soup), lifespan);
  }
  for (const [soup, lifespan] of Object.entries({ 0: 1, 1: 202, 2: 3006, 4: 99 })) {
    pairing.add(2, Number(soup), lifespan);
  }
  // The differences 1, 2 and 6 have mean 3 and variance 7, and t is 4.302653 for two degrees.
  const [{ count, difference }] = pairing.pairs();
  expect([count, difference.mean]).toEqual([3, 3]);
  expect(difference.high).toBeCloseTo(3 + 4.302653 * Math.sqrt(7 / 3), 5);
});

const countsOf = (counts) =>
  new Map(Object.entries(counts).map(([value, n]) => [Number(value), n]));

test("runs without a lifespan hold the survival curve up", () => {
  expect(survivalSteps(countsOf({ 10: 1, 3: 2 }), 4)).toEqual([
    { x: 0, y: 1 },
    { x: 3, y: 0.5 },
    { x: 10, y: 0.25 },
  ]);
});

test("a histogram counts every run once, and a lone record does not stretch it", () => {
  const { edges, panels, beyond } = histogramsOf([countsOf({ 0: 100, 1: 100, 99: 799, 50000: 1 })]);
  const [bins] = panels;
  expect([edges[1], bins.length, bins[0], bins[49], beyond]).toEqual([2, 50, 200, 799, 1]);
});

test("histograms of far-apart lifespans share widening bins, the shorter-lived to the left", () => {
  const { log, panels } = histogramsOf([
    countsOf({ 1000: 50, 8000: 50 }),
    countsOf({ 90: 50, 200: 50 }),
  ]);
  expect(log).toBe(true);
  expect(panels.map((bins) => bins.filter(Boolean))).toEqual([
    [50, 50],
    [50, 50],
  ]);
  expect(panels[1].findLastIndex(Boolean)).toBeLessThan(panels[0].findIndex(Boolean));
});

test.each([
  [0.03, 0.97],
  [0.5, 0.97],
  [0.9, 0.03],
])("names of crowded points near (%d, %d) stay in the plot, and cover nothing", (across, down) => {
  const crowd = ["replicator", "Life", "life-without-death", "maze"].map((name, i) => ({
    name,
    across: across + 0.02 * i,
    down: Math.abs(down - 0.03 * (i % 2)),
  }));
  const placed = placeCallouts(crowd, { width: 290, height: 286 });
  for (const { box } of placed) {
    const others = placed.flatMap((other) => [other.ring, other.box]).filter((b) => b !== box);
    expect(others.filter((other) => overlap(box, other))).toEqual([]);
    expect(Math.min(box[0], box[1], 290 - box[2], 286 - box[3])).toBeGreaterThanOrEqual(0);
  }
});

test("figures are rounded for reading, but never whole numbers, and never up to all", () => {
  const figures = [1103, 1_234_567, 207.96, 0.028712, -3.5].map(figure);
  expect(figures).toEqual(["1103", "1,234,567", "208", "0.0287", "−3.5"]);
  expect([1e12, 2.5e-7, 65536].map(compact)).toEqual(["10¹²", "2.5×10⁻⁷", "65,536"]);
  expect([percent(1, 1e6), percent(999_999, 1e6)]).toEqual(["0.0001%", "99.9999%"]);
});

test("a mean has the digits that its interval bears out", () => {
  expect(estimateText({ mean: 4, low: -0.2, high: 8.2 }).range).toBe("0 to 8");
  expect(estimateText({ mean: 559.6, low: 525.1, high: 594.1 })).toEqual({
    mean: "560",
    range: "525 to 594",
  });
  expect(estimateText({ mean: 0.506, low: 0.50578, high: 0.50622 })).toEqual({
    mean: "0.5060",
    range: "0.5058 to 0.5062",
  });
});

/** Conditions whose mean lifespans are each within 10. */
function conditions(means, more = () => ({})) {
  return means.map((mean, i) => ({
    ...{
      condition: i + 1,
      label: `rule ${i}`,
      sampled: true,
      runs: 1000,
      unsettled: 0,
      growing: 0,
    },
    ...{ lifespan_mean: mean, lifespan_ci_high: mean + 10, lifespan_median: null },
    ...more(i),
  }));
}

const findingOn = (groups, quantity = LIFESPAN, grownCells = new Map()) =>
  textOf(measureFinding(groups, quantity, { pairs: [], grownCells }).text);

test.each([
  [[100, 115], "Their intervals overlap"],
  [[100, 125], "The intervals do not overlap"],
  [[100, 150, 155], "rule 1 is too close to the highest"],
  [[100, 150, 152, 155], "rule 1 and 2 are too close to the highest"],
  [[100, 155, 155], "highest for rule 1 and 2"],
  [[100, 150, 200], "stands clear of all others."],
  [[100, 105, 200], "stands clear of all others, but rule 1 is too close to the lowest to call."],
  [[100, 105, 195, 200], "the highest to call. Likewise, rule 1 is too close to the lowest."],
  [[100, ...Array(50).fill(112), 125], "Among this many conditions"],
  [[4, 200], "lowest for rule 0, at 4 (0 to 14)"],
])("means of %j are judged: %s", (means, verdict) => {
  expect(findingOn(conditions(means))).toContain(verdict);
});

test("no claim is made on a mean that lacks runs", () => {
  const censored = (unsettled) => (i) => ({ unsettled: i === 0 ? unsettled : 0 });
  const two = findingOn(conditions([12, 900], censored(995)));
  expect(two).toContain("cannot be compared");
  expect(two).toContain("For rule 0 it is unknown†, with 995 unsettled runs of 1000");
  expect(two).not.toMatch(/clear|highest|overlap/);
  const three = findingOn(conditions([12, 100, 900], censored(1)));
  expect(three).toMatch(/lowest for rule 1.* No claim is made for rule 0†/);
});

test("a final population that growing runs swell is marked, and given without them", () => {
  const groups = conditions([5], () => ({
    growing: 10,
    final_population_mean: 40,
    final_population_sd: 9,
  }));
  expect(findingOn(groups, FINAL_POPULATION, new Map([[1, 20_200]]))).toMatch(
    /40.0 cells† with 10 growing runs of 1000 .* and 20 without them/,
  );
});

test.each([
  [{ 2: 5 }, "Those that settle have no period but 2"],
  [{ 1: 3, 2: 5 }, "The commonest period is 2, and none is longer"],
  [{ 2: 5, 15: 1 }, "The commonest period is 2, and the longest 15"],
  [{ 1: 5, 2: 5, 3: 1 }, "Periods 1 and 2 are equally common, with 5 runs each; the longest is 3"],
])("periods %j in words", (counts, words) => {
  expect(periodsText(countsOf(counts))).toBe(words);
});

const rule = (text) => parseRule(text).rule;

test.each([
  [
    "B3/S23",
    "a dead cell is born with 3 live neighbours; a live cell survives with 2 or 3 live neighbours",
  ],
  ["B2/S", "a dead cell is born with 2 live neighbours; no cell survives"],
  [
    "B2-a3/S1",
    "a dead cell is born with 3, or with some arrangements of 2 live neighbours; a live cell survives with 1 live neighbour",
  ],
  [
    "B2/S34H",
    "a dead cell is born with 2 live neighbours; a live cell survives with 3 or 4 live neighbours; only the 6 hexagonal neighbours count",
  ],
])("%s in words", (text, words) => {
  expect(ruleInWords(rule(text))).toBe(words);
});

test.each([
  ["B3/S234", "a live cell survives with 4 live neighbours"],
  ["B36/S2", "a dead cell is born with 6 live neighbours; a live cell dies with 3 live neighbours"],
  ["B3-a/S23", "a dead cell is not born with some arrangements of 3 live neighbours"],
  ["B3/S23V", null],
])("how %s differs from Life", (text, words) => {
  expect(differenceInWords(rule(text), rule("life"))).toBe(words);
});
