import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { placedOf } from "../../src/analysis/cells/shape.js";
import { canonicalCode } from "../../src/analysis/census/canonical-code.js";
import { Catalogue } from "../../src/analysis/census/catalogue.js";
import { CommonAsh } from "../../src/analysis/census/common-ash.js";
import { transformed } from "../../src/analysis/census/lattice.js";
import { CellStepper } from "../../src/analysis/census/separation/cell-stepper.js";
import { sortCells, translate } from "../../src/core/cells.js";
import { LIFE } from "../../src/core/rule.js";
import { symmetriesOf } from "../../src/core/rule-symmetries.js";
import { listenToProgress } from "../../src/core/support/progress.js";
import { createPlaneEngine } from "../../src/engines/create-engine.js";
import { encodeStrips } from "../../src/formats/apgcode.js";
import { randomCells } from "../support/arbitraries.js";
import { lifelab, scratch } from "../support/cli.js";
import { analyze, arrange, BLOCK, QUEEN_BEE_SHUTTLE, ruleOf } from "../support/life.js";

const symmetries = symmetriesOf(LIFE).transforms;

test("the census of three million cells in one piece needs little memory", () => {
  const cwd = scratch({
    "dense.yaml":
      "{rule: life-without-death, grid: torus:2048x2048, soup: {density: 0.3}, runs: 1, census: true}",
    "peak.cjs": `process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS));`,
  });
  const env = { ...process.env, NODE_OPTIONS: "--require ./peak.cjs" };
  const { stdout, stderr } = lifelab(["run", "dense.yaml", "--workers", "1"], { cwd, env });
  expect(stdout).toMatch(/^other +1 /m);
  const peaks = Array.from(stderr.matchAll(/^peak (\d+)/gm), ([, kilobytes]) => kilobytes / 1024);
  expect(peaks.length).toBeGreaterThan(0);
  expect(Math.max(...peaks)).toBeLessThan(500);
});

test("a long census reports its progress", () => {
  const stages = new Set();
  onTestFinished(listenToProgress((stage) => stages.add(stage)));
  const soup = randomCells(1, { width: 512, height: 512 });
  analyze(soup, { rule: "life-without-death", grid: "torus:512x512" });
  expect(stages).toContain("census");
});

test("each oscillator of a large cluster is followed through its own period only", () => {
  // Periods 30 and 8, linked by a row of blocks.
  const eight = "3o$3o$3o$3b3o$3b3o$3b3o!";
  const blocks = Array.from({ length: 300 }, (_, i) => [BLOCK, 25 + 3 * i, 5]);
  const cells = arrange([QUEEN_BEE_SHUTTLE, 2, 2], [eight, 928, 3], ...blocks);
  const { census } = analyze(cells);
  expect(census.xs4_33).toBe(300);
  const step = vi.spyOn(CellStepper.prototype, "step");
  onTestFinished(() => step.mockRestore());
  const onGrid = analyze(translate(cells, 0, 4), { grid: "box:950x24" });
  expect([onGrid.verdict.period, onGrid.census]).toEqual([120, census]);
  expect(step.mock.calls.length).toBeLessThan(120);
});

const phaseOf = (cells, population = cells.xy.length / 2) => ({
  population,
  cells: vi.fn(() => cells),
  hasAll: () => true,
});

test("phases that are sure to be oversized are not even listed", () => {
  const [wide, heavy] = [
    phaseOf({ xy: Int32Array.of(0, 0, 300, 300) }),
    phaseOf({ xy: new Int32Array() }, 6401),
  ];
  const phases = [heavy, ...Array(100).fill(wide)];
  expect(canonicalCode("p101", phases, symmetries)).toBe("ov_p101");
  expect([wide.cells.mock.calls.length, heavy.cells.mock.calls.length]).toEqual([1, 0]);
});

test("the phases that are skipped never hold the shortest spelling", () => {
  const sides = fc.integer({ min: 1, max: 60 });
  fc.assert(
    fc.property(
      fc.nat(),
      sides,
      sides,
      fc.constantFrom(0.03, 0.2, 0.9),
      (seed, width, height, density) => {
        const phases = [0, 1, 2]
          .map((i) => randomCells(seed + i, { width, height }, density))
          .filter((cells) => cells.xy.length > 0);
        fc.pre(phases.length > 0);
        const [best] = phases
          .flatMap((cells) => symmetries.map((s) => encodeStrips(transformed(cells, s))))
          .sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
        expect(
          canonicalCode(
            "p3",
            phases.map((cells) => phaseOf(cells)),
            symmetries,
          ),
        ).toBe(`xp3_${best}`);
      },
    ),
    { numRuns: 40 },
  );
});

test("a small shape is the same object wherever it lies and however it is listed", () => {
  for (const width of [6, 90]) {
    const cells = randomCells(width, { width, height: 7 });
    const moved = placedOf(
      translate(transformed(sortCells(transformed(cells, [0, 1, 1, 0])), [0, 1, 1, 0]), -45, 33),
    );
    expect(moved.shape).toBe(placedOf(cells).shape);
  }
});

test.each(["B3/S23", "B36/S125", "B3/S013"])(
  "the short cut through %s ash gives the full split, or nothing",
  (name) => {
    const catalogue = new Catalogue(ruleOf(name));
    const [ash, plane] = [new CommonAsh(catalogue), createPlaneEngine(catalogue.rule)];
    const codes = (species) => species.map(({ apgcode }) => apgcode).sort();
    let found = 0;
    for (let seed = 0; seed < 60; seed++) {
      plane.load(randomCells(seed, { left: seed - 40, width: 12, height: 12 }));
      plane.advance(300);
      if (!plane.isAsleep || plane.population === 0) continue;
      const whole = codes(catalogue.recognise(plane.cells(), 2).objects);
      const clusters = ash.objectsOf(plane, 2);
      if (!clusters) continue;
      found++;
      expect(codes(clusters.map(({ shape }) => catalogue.recognise(shape, 2)))).toEqual(whole);
      expect(clusters.every(({ cells }) => plane.hasAll(cells, 0, 0))).toBe(true);
    }
    expect(found).toBeGreaterThan(10);
  },
);
