import { z } from "zod";
import { cellArrayOf, populationOf } from "../core/cells.js";
import { gridName } from "../core/grid.js";
import { LIMITS } from "../core/limits.js";
import { parseGrid } from "../core/notation/parse-grid.js";
import { listCells } from "../core/pattern.js";
import { checkRuleOnGrid, typedGrid } from "../core/placement.js";
import { InputError } from "../core/support/input-error.js";
import { parseOptionsFor } from "../formats/sources/placed.js";
import { readRule } from "../formats/sources/rules.js";
import { encodeRleBody } from "../formats/write-rle.js";
import type { InputOf } from "../run/pool/jobs.js";
import { mapWithLabels, type PoolOptions } from "../run/pool/pool.js";
import {
  type AnalysisOptions,
  type PatternAnalysis,
  packedAnalysisOf,
  unpack,
  type WorldData,
} from "../run/world/analysis.js";
import {
  ANALYSIS_OPTIONS,
  abortSignal,
  check,
  checkOptions,
  NO_OPTIONS,
  optionsOf,
  type Schemas,
  text,
  whole,
} from "../run/world/arguments.js";
import { type ParsedOptions, patternOf, placeSource } from "../run/world/source.js";
import { type World, worldOf } from "../run/world/world.js";
import { copySource, type PatternSource } from "./copy-source.js";

export interface AnalyzeOptions extends AnalysisOptions {
  readonly rule?: string;
  readonly grid?: string;
  readonly margin?: number;
}

const ANALYZE_OPTIONS = optionsOf({
  rule: text,
  grid: text,
  margin: whole(0, LIMITS.gridSide),
  ...ANALYSIS_OPTIONS.shape,
} satisfies Schemas<Omit<AnalyzeOptions, keyof AnalysisOptions>>);

/** The verdict and census of one pattern, computed on the calling thread. */
export async function analyzePattern(
  source: PatternSource,
  options: AnalyzeOptions = {},
): Promise<PatternAnalysis> {
  return unpack(packedAnalysisOf(await readPlaced("analyzePattern", source, options)));
}

export interface AnalyzeManyOptions extends AnalyzeOptions {
  /** Default: one for each core. */
  readonly workers?: number;
  /** Stops the work, even in the middle of a run. The loop then throws the signal's reason. */
  readonly signal?: AbortSignal;
}

const ANALYZE_MANY_OPTIONS = optionsOf({
  ...ANALYZE_OPTIONS.shape,
  workers: whole(1),
  signal: abortSignal,
} satisfies Schemas<Omit<AnalyzeManyOptions, keyof AnalyzeOptions>>);

/** A string is refused, although it is iterable: its letters are no patterns. */
const SOURCES = z.custom(
  (it) =>
    typeof it === "object" && it !== null && (Symbol.iterator in it || Symbol.asyncIterator in it),
  "an array of sources, or another iterable of them",
);

/** A script may call `analyzeMany` in a loop, so its quickest calls should start no threads. */
const THREADS_AFTER_MS = 100;

/** What `analyzePattern` gives for each source, in order, computed on every core. */
export async function* analyzeMany(
  sources: Iterable<PatternSource> | AsyncIterable<PatternSource>,
  options: AnalyzeManyOptions = {},
): AsyncGenerator<PatternAnalysis, void, undefined> {
  check("analyzeMany", sources, SOURCES);
  checkOptions("analyzeMany", options, ANALYZE_MANY_OPTIONS);
  const { workers, signal, ...rest } = options;
  const parsed = parseOptions(rest);
  const reading = parseOptionsFor(parsed.typed);
  let index = 0;
  const entryOf = async (source: PatternSource): Promise<[null, InputOf<"analyzeSource">]> => {
    const place = `sources[${index++}]`;
    try {
      const copy = await copySource("analyzeMany", source, reading);
      return [null, { place, source: copy, options: parsed }];
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${place}: ${error.message}`) : error;
    }
  };
  // A signal cannot interrupt a run on the calling thread.
  const pool: PoolOptions = { workers, signal, threadsAfterMs: signal ? 0 : THREADS_AFTER_MS };
  for await (const [, packed] of mapWithLabels("analyzeSource", sources, entryOf, pool)) {
    yield unpack(packed);
  }
}

/** A pattern to step, read and change. The limits and `census` are those of its `analyze`. */
export async function createWorld(
  source: PatternSource,
  options: AnalyzeOptions = {},
): Promise<World> {
  const { origin, cells, generation } = await readPlaced("createWorld", source, options);
  return worldOf(origin, cells, generation);
}

export interface PatternData {
  readonly name: string;
  /** Null where the source does not say. */
  readonly rule: string | null;
  readonly grid: string | null;
  /** The size of the frame, which may have dead borders. */
  readonly width: number;
  readonly height: number;
  readonly population: number;
  /** x, y, x, y and so on, from the frame's top left. */
  readonly cells: Int32Array;
  readonly rle: string;
  readonly warnings: readonly string[];
}

export async function readPattern(
  source: PatternSource,
  options: Record<string, never> = {},
): Promise<PatternData> {
  checkOptions("readPattern", options, NO_OPTIONS);
  const pattern = patternOf(await copySource("readPattern", source, {}), {
    rule: null,
    grid: null,
  });
  const { name, rule, grid, frame, warnings } = pattern;
  const cells = listCells(pattern);
  const setting = { rule: rule?.name ?? null, grid: grid && gridName(grid) };
  return {
    name,
    ...setting,
    ...frame,
    population: populationOf(cells),
    // The list may be a World's own.
    cells: cellArrayOf(structuredClone(cells)),
    rle: encodeRleBody(cells),
    warnings,
  };
}

async function readPlaced(
  owner: string,
  source: PatternSource,
  options: AnalyzeOptions,
): Promise<WorldData> {
  checkOptions(owner, options, ANALYZE_OPTIONS);
  const parsed = parseOptions(options);
  return placeSource(await copySource(owner, source, parseOptionsFor(parsed.typed)), parsed);
}

function parseOptions({ rule, grid, margin = 0, ...rest }: AnalyzeOptions): ParsedOptions {
  const typed = {
    rule: rule === undefined ? null : readRule(rule, "."),
    grid: grid === undefined ? null : parseGrid(grid),
  };
  const chosen = typedGrid(typed);
  if (typed.rule && chosen) checkRuleOnGrid(typed.rule.rule, chosen);
  return { ...rest, typed, margin, warnings: typed.rule?.warnings ?? [] };
}
