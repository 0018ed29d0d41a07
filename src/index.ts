// The API for scripts, which docs/guides/api.md describes. Later releases keep every export.

export type { PatternSource } from "./api/copy-source.js";
export {
  type ExperimentOptions,
  type ExperimentResults,
  runExperiment,
} from "./api/experiments.js";
export {
  type AnalyzeManyOptions,
  type AnalyzeOptions,
  analyzeMany,
  analyzePattern,
  createWorld,
  type PatternData,
  readPattern,
} from "./api/patterns.js";
export { type FindOptions, openResults, type Results } from "./api/results.js";
export { InputError } from "./core/support/input-error.js";
export type { Table } from "./experiment/columns.js";
export type { Progress } from "./run/run.js";
export type { AnalysisOptions, LimitOptions, PatternAnalysis } from "./run/world/analysis.js";
export type { MeasureScript } from "./run/world/script.js";
export type { ReadonlyWorld, World } from "./run/world/world.js";
export type { Row } from "./store/index.js";
export type { Value } from "./store/tables/csv.js";
export type { PatternRecord } from "./store/tables/pattern-record.js";
