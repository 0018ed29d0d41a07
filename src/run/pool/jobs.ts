// The functions that a pool can run. Their inputs and outputs are copied between threads, so they
// must be plain data: no class instances such as trees, and no views of a buffer that is reused.
import type { RunOptions } from "../../analysis/analyzer.js";
import { type Analysis, analyze, type Subject } from "../../analysis/pattern-analysis.js";
import type { Cells } from "../../core/cells.js";
import { InputError } from "../../core/support/input-error.js";
import { at } from "../../core/support/messages.js";
import type { RunLimits, RunResult } from "../../core/verdict.js";
import { engineAt, type RunReference, replayOf, resultOf } from "../../experiment/replay.js";
import { writeStates } from "../states.js";
import { type PackedAnalysis, packedAnalysisOf } from "../world/analysis.js";
import { type ParsedOptions, placeSource, type SourceData } from "../world/source.js";

const JOBS = {
  /** All that `lifelab analyze` says of a pattern. */
  analyze(input: {
    readonly pattern: Subject;
    readonly limits: RunLimits;
    readonly options: RunOptions;
  }): Omit<Analysis, "pattern"> {
    const { pattern: _, result, ...rest } = analyze(input.pattern, input.limits, input.options);
    return { ...rest, result: withoutSeries(result) };
  },

  /** All that the API says of a source. Its errors begin with `place`. */
  analyzeSource(input: {
    readonly place: string;
    readonly source: SourceData;
    readonly options: ParsedOptions;
  }): PackedAnalysis {
    return at(input.place, () => packedAnalysisOf(placeSource(input.source, input.options)));
  },

  /** The result of one run of an experiment. */
  replay({ run, census }: { readonly run: RunReference; readonly census: boolean }): RunResult {
    return withoutSeries(resultOf(replayOf(run), census));
  },

  /** The live cells of one run of an experiment at a generation. */
  cells({ run, generation }: { readonly run: RunReference; readonly generation: number }): Cells {
    return engineAt(replayOf(run), generation).cells();
  },

  /** Writes whole grids of many runs, as bytes, into memory that is shared and so not copied. */
  states: writeStates,
};

/** A small copy of a result, with the population of generation 0 only. */
function withoutSeries(result: RunResult): RunResult {
  return {
    ...result,
    populations: result.populations.slice(0, 1),
    cycles: [],
    spaceships: result.spaceships.map(({ apgcode, motion: { period, dx, dy } }) => ({
      apgcode,
      motion: { period, dx, dy },
    })),
  };
}

export type Job = keyof typeof JOBS;
export type InputOf<J extends Job> = Parameters<(typeof JOBS)[J]>[0];
export type OutputOf<J extends Job> = ReturnType<(typeof JOBS)[J]>;

/** Several inputs of one job, which share the cost of a message between threads. */
export interface Batch<J extends Job = Job> {
  readonly job: J;
  readonly inputs: readonly InputOf<J>[];
}

export interface BatchResult<J extends Job = Job> {
  readonly outputs: readonly OutputOf<J>[];
  readonly milliseconds: number;
  /** What the input after the last output threw. An error loses its class between threads. */
  readonly failure?: { readonly error: unknown; readonly isInputError: boolean };
}

export function runBatch<J extends Job>({ job, inputs }: Batch<J>): BatchResult<J> {
  const run = JOBS[job] as (input: InputOf<J>) => OutputOf<J>;
  const started = performance.now();
  const outputs: OutputOf<J>[] = [];
  try {
    for (const input of inputs) outputs.push(run(input));
    return { outputs, milliseconds: performance.now() - started };
  } catch (error) {
    const failure = { error, isInputError: error instanceof InputError };
    return { outputs, milliseconds: performance.now() - started, failure };
  }
}
