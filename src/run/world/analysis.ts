import { checkCensus } from "../../analysis/evaluate.js";
import { analyze } from "../../analysis/pattern-analysis.js";
import type { Cells } from "../../core/cells.js";
import type { RunLimits } from "../../core/verdict.js";
import { type PatternRecord, toRecord } from "../../store/tables/pattern-record.js";
import type { Origin } from "./state.js";

export interface LimitOptions {
  readonly maxGenerations?: number;
  readonly maxPopulation?: number;
}

export interface AnalysisOptions extends LimitOptions {
  /** Default: true, if the rule has a census. */
  readonly census?: boolean;
}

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

/** One generation of a world, as plain data. */
export interface WorldData {
  readonly origin: Origin;
  readonly cells: Cells;
  readonly generation: number;
}

/** An analysis in the form that is quickest to copy between threads. */
export interface PackedAnalysis {
  /** All but the series. */
  readonly json: string;
  readonly populations: Int32Array | Float64Array;
}

export function packedAnalysisOf({ origin, cells, generation }: WorldData): PackedAnalysis {
  const { name, setting, id, limits, census = true, warnings } = origin;
  if (origin.census) checkCensus(setting);
  const run = { census, id, elapsed: generation };
  const analysis = analyze({ name, ...setting, cells }, limits, run);
  const populations = analysis.result.populations.slice();
  // The key of the series is there already, so that the object keeps its shape when it is filled in.
  const record = Object.assign(toRecord(analysis, 1), { series: null, warnings });
  return { json: JSON.stringify(record), populations };
}

export function unpack({ json, populations }: PackedAnalysis): PatternAnalysis {
  // A loop is several times quicker than Array.from.
  const series = new Array<number>(populations.length);
  for (let i = 0; i < series.length; i++) series[i] = populations[i]!;
  return Object.assign(JSON.parse(json), { series });
}
