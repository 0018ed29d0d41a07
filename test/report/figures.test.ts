import { expect, test } from "vitest";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { percent } from "../../src/core/support/messages.js";
import { AXES } from "../../src/experiment/axes.js";
import { binEdges, survivalSteps } from "../../src/report/charts/distributions.js";
import { overlap, placeLabels, ringOf } from "../../src/report/drawing/point-labels.js";
import { isGeometric } from "../../src/report/lists.js";
import { measureFinding, pairedFinding } from "../../src/report/page/comparisons.js";
import { differenceInWords, ruleInWords } from "../../src/report/page/rule-words.js";
import { ChainSpread } from "../../src/report/study/avalanches.js";
import { steepestRange } from "../../src/report/study/comparison.js";
import { sweepOf } from "../../src/report/study/design.js";
import { LIFESPAN } from "../../src/report/study/measures.js";
import { Pairing } from "../../src/report/study/pairs.js";
import { estimateText, rounded } from "../../src/report/wording.js";
import { generator, normal, textOf } from "./support.js";

/** A sweep of made-up conditions, each of which has only the fields that differ. */
function sweep(rows: object[]) {
  const folder = { plan: { seed: "1" } };
  const shared = {
    pattern: null,
    density: 0.5,
    runs: 5,
    unsettled: 0,
    sampled: true,
    folder,
    planned: { start: {} },
  };
  return sweepOf(
    rows.map((row, i) => ({ ...shared, condition: i + 1, ...row })),
    AXES,
  );
}

function soups(...conditions: [rule: string, grid: string, size: string][]) {
  return sweep(conditions.map(([rule, grid, soup_size]) => ({ rule, grid, soup_size })));
}

test("a soup size that only follows the grid is not a swept value", () => {
  const { factors, groups } = soups(["A", "torus:8x8", "8x8"], ["A", "torus:9x9", "9x9"]);
  expect(factors.map(({ column }) => column)).toEqual(["grid"]);
  expect(groups.map(({ label }) => label)).toEqual(["torus:8x8", "torus:9x9"]);
  expect(new Pairing(groups, AXES, factors).pairs()).toEqual([]);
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
  const { scales } = sweep(cases.map((own) => ({ ...shared, ...own })));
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
  const pairs = new Pairing(groups, AXES, factors).pairs();
  expect(pairs.map(({ group, baseline }) => `${group.condition}-${baseline.condition}`)).toEqual([
    "2-1",
    "3-1",
    "4-2",
    "4-3",
  ]);
});

test("the paired interval is Student's, over the soups that have both lifespans", () => {
  const { groups, factors } = soups(["A", "plane", "4x4"], ["B", "plane", "4x4"]);
  const pairing = new Pairing(groups, AXES, factors);
  for (const [soup, lifespan] of Object.entries({ 0: 0, 1: 200, 2: 3000, 3: 77 })) {
    pairing.add(groups[0], Number(soup), lifespan);
  }
  for (const [soup, lifespan] of Object.entries({ 0: 1, 1: 202, 2: 3006, 4: 99 })) {
    pairing.add(groups[1], Number(soup), lifespan);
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

test("the bins of a histogram have one round width, or widen, and reach past the longest run", () => {
  expect(binEdges(100, false)).toEqual(Array.from({ length: 22 }, (_, i) => 5 * i));
  expect(binEdges(20, true)).toEqual([0, 1, 2, 3, 4, 5, 7, 9, 12, 16, 21]);
});

test.each([
  [0.03, 0.97],
  [0.5, 0.97],
  [0.9, 0.03],
])("names of crowded points near (%d, %d) stay in the plot, and cover nothing", (across, down) => {
  const crowd = ["replicator", "Life", "life-without-death", "maze"].map((text, i) => ({
    text,
    left: 290 * (across + 0.02 * i),
    top: 286 * Math.abs(down - 0.03 * (i % 2)),
  }));
  const placed = placeLabels(crowd, { width: 290, height: 286 });
  for (const { box } of placed) {
    const others = placed.flatMap((other) => [ringOf(other), other.box]).filter((b) => b !== box);
    expect(others.filter((other) => overlap(box, other))).toEqual([]);
    expect(Math.min(box[0], box[1], 290 - box[2], 286 - box[3])).toBeGreaterThanOrEqual(0);
  }
});

test("figures are rounded for reading, but never whole numbers, and never up to all", () => {
  const figures = [1103, 1_234_567, 207.96, 0.028712, -3.5].map(rounded);
  expect(figures).toEqual(["1103", "1,234,567", "208", "0.0287", "−3.5"]);
  expect([1e12, 2.5e-7, 65536].map(rounded)).toEqual(["10¹²", "2.5×10⁻⁷", "65,536"]);
  expect([percent(1, 1e6), percent(999_999, 1e6)]).toEqual(["0.0001%", "99.9999%"]);
});

test("a mean has the digits that its interval bears out", () => {
  expect(estimateText({ mean: 4, low: -0.2, high: 8.2 }).interval).toBe("0 to 8");
  expect(estimateText({ mean: 559.6, low: 525.1, high: 594.1 })).toEqual({
    mean: "560",
    interval: "525 to 594",
  });
  expect(estimateText({ mean: 0.506, low: 0.50578, high: 0.50622 })).toEqual({
    mean: "0.5060",
    interval: "0.5058 to 0.5062",
  });
});

/** Conditions along a numeric axis, whose mean lifespans are each within `margin`. */
function lifespans(means: number[], margin = 10, more = (_: number) => ({})) {
  return sweep(
    means.map((mean, i) => ({
      ...{ synchrony: (i + 1) / 100, lifespan_mean: mean, lifespan_ci_high: mean + margin },
      ...more(i),
    })),
  );
}

function findingOn(conditions) {
  const [text, remark = ""] = measureFinding(conditions, LIFESPAN).text.split(" <small>");
  return textOf(`${text} | ${remark}`);
}

test.each([
  [[100, 115], "for synchrony 0.02. | Synchrony 0.01 and 0.02 cannot be told apart."],
  [[100, 125], /125 generations \(95% interval 115 to 135\) for synchrony 0.02. \| $/],
  [[100, 150, 200], /highest for synchrony 0.03 \(200 generations\), and lowest .*0.01 .*\| $/],
  [[100, 150, 152, 155], "highest for synchrony 0.02 to 0.04 (150 to 155 generations)"],
  [[100, 150, 152, 155], "| Synchrony 0.02 to 0.04 cannot be told apart."],
  [[200, 100, 195, 150], "| Synchrony 0.01 and 0.03 cannot be told apart."],
  [[200, 100, 195, 196, 197], "| Synchrony 0.01 and 0.03 to 0.05 cannot be told apart."],
  [
    [200, 100, 200, 150, 200],
    "| Within each of these groups, the conditions cannot be told apart.",
  ],
  [[1, 200], "is 1 generation (95%"],
  [[100, 105, 110], "is 100 to 110 generations, with no clear difference"],
  [[100, ...Array(50).fill(112), 125], "with no clear difference"],
  [[4, 200], "4 generations (95% interval 0 to 14)"],
])("means of %j are put so: %s", (means, words) => {
  expect(findingOn(lifespans(means))).toMatch(words);
});

test("a vague mean hides no difference, and is named at one end only", () => {
  const vague = (place) => (i) => (i === place ? { lifespan_ci_high: 900 } : {});
  expect(findingOn(lifespans([100, 300, 400], 10, vague(2)))).toMatch(
    /highest for synchrony 0.02 and 0.03 .* lowest for synchrony 0.01 \(/,
  );
  expect(findingOn(lifespans([100, 150, 400], 10, vague(1)))).toMatch(
    /highest for synchrony 0.03 .* lowest for synchrony 0.01 and 0.02 \(/,
  );
});

test("a paired difference is not claimed if it is only the luckiest of many", () => {
  const findingOf = (count) => {
    const conditions = lifespans(Array(count + 1).fill(100));
    const [baseline, ...others] = conditions.groups;
    const pairs = others.map((group, i) => {
      const mean = i === 0 ? 11 : 0;
      const difference = { mean, low: mean - 10, high: mean + 10 };
      return { factor: conditions.factors[0], group, baseline, difference };
    });
    return textOf(pairedFinding(conditions, pairs).text);
  };
  expect(findingOf(1)).toContain("11 generations longer with synchrony 0.02");
  expect(findingOf(10)).toContain("no clear difference");
});

test("a condition with unsettled runs is given by its lower bound, and is not ranked", () => {
  const cut = (i) => (i === 0 ? { unsettled: 1, lifespan_restricted_mean: 451.9 } : {});
  expect(findingOn(lifespans([12, 900], 10, cut))).toContain(
    "is 451+ generations for synchrony 0.01",
  );
  expect(findingOn(lifespans([12, 500, 900], 10, cut))).toMatch(
    /^Where no run is unsettled, .* lowest for synchrony 0.02 .* It is 451\+ for synchrony 0.01\.$/,
  );
});

test("the range of the steepest change holds the true one, and narrows with the doubt", () => {
  const random = generator(7);
  // The curve is steepest between its points 12 and 13, at synchrony 0.13 and 0.14.
  const curve = Array.from({ length: 25 }, (_, i) => 1000 + 500 * Math.tanh((i - 12.5) / 4));
  const rangesAt = (error) =>
    Array.from({ length: 200 }, () => {
      const means = curve.map((mean) => mean + error * normal(random));
      const [scale] = lifespans(means, 1.96 * error).scales;
      return steepestRange(scale, scale.lines[0], LIFESPAN).map(({ synchrony }) => synchrony);
    });
  const widths = [10, 1].map((error) => {
    const ranges = rangesAt(error);
    expect(ranges.filter(([from, to]) => from <= 0.13 && to >= 0.14).length).toBeGreaterThan(190);
    return Math.max(...ranges.map(([from, to]) => to - from));
  });
  expect(widths[0]).toBeLessThan(0.15);
  expect(widths[1]).toBeLessThan(0.035);
});

test.each([
  ["a straight line", [100, 200, 300, 400, 500, 600, 700]],
  ["a hump", [100, 300, 310, 310, 310, 300, 100, 90]],
])("%s has no steepest change", (_, means) => {
  const [scale] = lifespans(means).scales;
  expect(steepestRange(scale, scale.lines[0], LIFESPAN)).toBeNull();
});

test("an avalanche mean's interval allows for flips that are alike within a chain", () => {
  const random = generator(4);
  const covering = Array.from({ length: 500 }, () => {
    const chains = Array.from({ length: 30 }, (_, chain) => {
      const level = 100 + 20 * normal(random);
      return Array.from({ length: 10 + chain }, () => level + normal(random));
    });
    const spread = new ChainSpread(chains.flat().reduce((a, b) => a + b) / chains.flat().length);
    for (const [key, chain] of chains.entries()) for (const size of chain) spread.add(key, size);
    const { low, high } = spread.estimate();
    return low <= 100 && high >= 100;
  });
  expect(covering.filter(Boolean).length / 500).toBeCloseTo(0.95, 1);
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
