import type { RunOptions } from "../../analysis/analyzer.js";
import { analyze, type Subject } from "../../analysis/pattern-analysis.js";
import { LIMITS } from "../../core/limits.js";
import type { RunLimits } from "../../core/verdict.js";
import { type PatternRecord, toRecord } from "../../store/tables/pattern-record.js";
import { flag, optionsOf, type Schemas, whole } from "./arguments.js";

export interface LimitOptions {
  readonly maxGenerations?: number;
  readonly maxPopulation?: number;
}

export interface AnalysisOptions extends LimitOptions {
  /** Default: true. */
  readonly census?: boolean;
}

export const ANALYSIS_OPTIONS = optionsOf({
  maxGenerations: whole(0, LIMITS.generations),
  maxPopulation: whole(1, LIMITS.population),
  census: flag,
} satisfies Schemas<AnalysisOptions>);

export function limitsOf(options: LimitOptions, defaults: RunLimits): RunLimits {
  return {
    maxGenerations: options.maxGenerations ?? defaults.maxGenerations,
    maxPopulation: options.maxPopulation ?? defaults.maxPopulation,
  };
}

export interface PatternAnalysis extends PatternRecord {
  /** The population of each generation from 0 to `generations`. */
  readonly series: readonly number[];
  readonly warnings: readonly string[];
}

export function analysisOf(
  pattern: Subject & { readonly warnings: readonly string[] },
  limits: RunLimits,
  options: RunOptions,
): PatternAnalysis {
  const analysis = analyze(pattern, limits, options);
  const series = [...analysis.result.populations];
  return { ...toRecord(analysis, 1), series, warnings: [...pattern.warnings] };
}
