import { expect, test } from "vitest";
import { BoundedAnalyzer } from "../../src/analysis/bounded/bounded-analyzer.js";
import { gridOf } from "../../src/core/grid.js";
import { LIFE } from "../../src/core/rule.js";
import { createBoundedEngine } from "../../src/engines/create-engine.js";
import { arrange, BLINKER, BLOCK, GLIDER } from "../support/life.js";

test("a limit of 0 generations leaves all but an empty grid unsettled", () => {
  const limits = { maxGenerations: 0, maxPopulation: null };
  const verdictOf = (start) =>
    new BoundedAnalyzer(createBoundedEngine(LIFE, gridOf("torus", 6))).run(start, limits, {
      census: true,
    }).verdict;
  for (const rle of [BLOCK, BLINKER, GLIDER, "o!"]) {
    expect(verdictOf(arrange([rle]))).toMatchObject({ outcome: "unsettled", stoppedAt: 0 });
  }
  expect(verdictOf({ xy: new Int32Array() })).toEqual({ outcome: "extinct", lifespan: 0 });
});
