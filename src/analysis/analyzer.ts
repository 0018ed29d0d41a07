import type { Start } from "../life/cells.js";
import { type Grid, gridName } from "../life/grid.js";
import type { Rule } from "../life/rule.js";
import type { RunLimits, RunResult } from "../life/verdict.js";
import { BoundedAnalyzer } from "./bounded/bounded-analyzer.js";
import { PlaneAnalyzer } from "./plane/plane-analyzer.js";

export interface RunOptions {
  readonly census: boolean;
}

/** Runs starts to their verdicts under one rule on one grid. No run affects another's result. */
export interface Analyzer {
  run(start: Start, limits: RunLimits, options: RunOptions): RunResult;
}

/** Each holds memory in proportion to its largest run, and runs come condition by condition. */
const KEPT = 2;
let recent: { rule: Rule; grid: Grid; analyzer: Analyzer }[] = [];

/** On the plane, the rule must not have B0. */
export function analyzerFor(rule: Rule, grid: Grid): Analyzer {
  const known = recent.find(
    (entry) =>
      entry.rule.name === rule.name &&
      (entry.grid === grid || gridName(entry.grid) === gridName(grid)),
  );
  if (known) return known.analyzer;
  const analyzer =
    grid.kind === "plane" ? new PlaneAnalyzer(rule) : new BoundedAnalyzer(rule, grid);
  recent = [{ rule, grid, analyzer }, ...recent].slice(0, KEPT);
  return analyzer;
}
