import { cellArrayOf, populationOf } from "../core/cells.js";
import { gridName } from "../core/grid.js";
import { LIMITS } from "../core/limits.js";
import { parseGrid } from "../core/notation/parse-grid.js";
import { listCells, type Pattern } from "../core/pattern.js";
import { InputError } from "../core/support/input-error.js";
import { quote } from "../core/support/messages.js";
import { DEFAULT_LIMITS } from "../core/verdict.js";
import type { ParseOptions } from "../formats/pattern-text.js";
import { parsePattern } from "../formats/read.js";
import { namesFamily, readPatterns } from "../formats/sources/patterns.js";
import { type PlacedPattern, parseOptionsFor, place } from "../formats/sources/placed.js";
import { readRule } from "../formats/sources/rules.js";
import { encodeRleBody } from "../formats/write-rle.js";
import {
  ANALYSIS_OPTIONS,
  type AnalysisOptions,
  analysisOf,
  limitsOf,
  type PatternAnalysis,
} from "../run/world/analysis.js";
import {
  check,
  checkOptions,
  NO_OPTIONS,
  optionsOf,
  plainObject,
  type Schemas,
  text,
  whole,
} from "../run/world/arguments.js";
import { type World, worldOf } from "../run/world/world.js";

/** What the command line takes for a pattern, or the text of a pattern file. */
export type PatternSource = string | TextSource;

interface TextSource {
  readonly text: string;
  readonly name?: string;
}

const SOURCE_OBJECT = plainObject("a pattern's name or path, or { text }");
const TEXT_SOURCE = optionsOf({ text, name: text } satisfies Schemas<TextSource>);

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
  const pattern = await placeSource("analyzePattern", source, options);
  return analysisOf(pattern, limitsOf(options, DEFAULT_LIMITS), { census: options.census ?? true });
}

/** A pattern at generation 0. The limits and `census` are those of its `analyze`. */
export async function createWorld(
  source: PatternSource,
  options: AnalyzeOptions = {},
): Promise<World> {
  const { name, rule, grid, cells, warnings } = await placeSource("createWorld", source, options);
  const limits = limitsOf(options, DEFAULT_LIMITS);
  return worldOf(
    { name, setting: { rule, grid }, id: undefined, limits, census: options.census, warnings },
    cells,
  );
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
  checkSource("readPattern", source);
  checkOptions("readPattern", options, NO_OPTIONS);
  const pattern = await readSource(source, {});
  const { name, rule, grid, frame, warnings } = pattern;
  const cells = listCells(pattern);
  const setting = { rule: rule?.name ?? null, grid: grid && gridName(grid) };
  return {
    name,
    ...setting,
    ...frame,
    population: populationOf(cells),
    cells: cellArrayOf(cells),
    rle: encodeRleBody(cells),
    warnings,
  };
}

async function placeSource(
  owner: string,
  source: PatternSource,
  options: AnalyzeOptions,
): Promise<PlacedPattern> {
  checkSource(owner, source);
  checkOptions(owner, options, ANALYZE_OPTIONS);
  const { margin = 0 } = options;
  const rule = options.rule === undefined ? null : readRule(options.rule, ".");
  const typed = { rule, grid: options.grid === undefined ? null : parseGrid(options.grid) };
  const pattern = place(await readSource(source, parseOptionsFor(typed)), typed, margin);
  return { ...pattern, warnings: [...(rule?.warnings ?? []), ...pattern.warnings] };
}

function checkSource(owner: string, source: unknown): void {
  if (typeof source === "string") {
    if (!namesFamily(source)) return;
    throw new InputError(
      `${quote(source)} is a family, and ${owner} takes one pattern. Use runExperiment.`,
    );
  }
  check(owner, source, SOURCE_OBJECT);
  checkOptions(`the source of ${owner}`, source, TEXT_SOURCE);
  check("text", (source as TextSource).text, text);
}

async function readSource(source: PatternSource, options: ParseOptions): Promise<Pattern> {
  if (typeof source !== "string")
    return parsePattern(source.text, source.name ?? "pattern", options);
  const patterns = await readPatterns([source], ".", options);
  if (patterns.length === 1) return patterns[0]!;
  throw new InputError(`"${source}" matches ${patterns.length} patterns. Name one at a time.`);
}
