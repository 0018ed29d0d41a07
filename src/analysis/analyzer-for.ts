import { type BoundedGrid, gridName } from "../core/grid.js";
import { type Rule, ruleKey } from "../core/rule.js";
import { type Chances, chancesOf, type Setting } from "../core/setting.js";
import type { BoundedEngine } from "../engines/bounded-engine.js";
import { createBoundedEngine, sharingKey } from "../engines/create-engine.js";
import type { Analyzer } from "./analyzer.js";
import { BoundedAnalyzer } from "./bounded/bounded-analyzer.js";
import { RandomAnalyzer } from "./bounded/random-analyzer.js";
import { TinyAnalyzer } from "./bounded/tiny-analyzer.js";
import { skippingLargeTrees } from "./plane/large-trees.js";
import { PlaneAnalyzer } from "./plane/plane-analyzer.js";

/**
 * Only this many analyzers are cached: each holds memory in proportion to its largest run, and runs
 * come condition by condition.
 */
const KEPT = 2;

function recentCache<T>(): (key: string, create: () => T) => T {
  let recent: { key: string; value: T }[] = [];
  return (key, create) => {
    const entry = recent.find((known) => known.key === key) ?? { key, value: create() };
    recent = [entry, ...recent.filter((known) => known !== entry)].slice(0, KEPT);
    return entry.value;
  };
}

const bySetting = recentCache<Analyzer>();
/** All the rules of a sweep share a bounded engine, which takes long to make. */
const byGrid = recentCache<{ engine: BoundedEngine; analyzer: Analyzer }>();

const keyOf = (grid: Setting["grid"], chances: Chances | undefined): string =>
  `${gridName(grid)} ${JSON.stringify(chances)}`;

export function analyzerFor(setting: Setting): Analyzer {
  const { rule, grid } = setting;
  const chances = chancesOf(setting);
  return bySetting(`${ruleKey(rule)} ${keyOf(grid, chances)}`, () =>
    grid.kind === "plane"
      ? skippingLargeTrees(new PlaneAnalyzer(rule))
      : boundedAnalyzer(rule, grid, chances),
  );
}

function boundedAnalyzer(rule: Rule, grid: BoundedGrid, chances: Chances | undefined): Analyzer {
  const shared = byGrid(`${sharingKey(rule)} ${keyOf(grid, chances)}`, () => {
    const engine = createBoundedEngine(rule, grid, chances);
    return { engine, analyzer: new (chances ? RandomAnalyzer : BoundedAnalyzer)(engine) };
  });
  const general: Analyzer = {
    run(start, limits, options) {
      shared.engine.rule = rule;
      return shared.analyzer.run(start, limits, options);
    },
  };
  return chances ? general : new TinyAnalyzer(rule, grid, general);
}
