import type { Argv } from "yargs";
import { type Cells, type Rectangle, translate } from "../life/cells.js";
import type { Grid } from "../life/grid.js";
import { LIMITS } from "../life/limits.js";
import { at } from "../life/messages.js";
import type { ParsedRule } from "../life/notation/parse-rule.js";
import { type GridSpec, parseGrid } from "../life/parse-grid.js";
import type { Pattern } from "../life/pattern.js";
import {
  checkRuleOnGrid,
  chooseSetting,
  placePattern,
  type TypedSetting,
  typedGrid,
} from "../life/placement.js";
import type { Rule } from "../life/rule.js";
import { readPatterns } from "../sources/patterns.js";
import { flag, integerFlag, textFlag } from "./flags.js";
import { warn } from "./terminal.js";

export interface PatternFlags {
  readonly rule?: string | undefined;
  readonly grid?: GridSpec | undefined;
  readonly margin?: number | undefined;
}

/** A pattern ready to run. Its cells and frame are in the coordinates of its grid. */
export interface PlacedPattern {
  readonly name: string;
  readonly rule: Rule;
  readonly grid: Grid;
  readonly cells: Cells;
  readonly frame: Rectangle;
}

/** Adds `--rule`, `--grid` and `--margin`. */
export function withPatternFlags(parser: Argv): Argv<PatternFlags> {
  return parser.options({
    rule: textFlag("rule", "B3/S23, a name or a .rules file [default: the pattern's, else Life]"),
    grid: flag(
      "grid",
      "plane, torus:WxH, box:WxH, or torus or box to fit [default: the pattern's, else plane]",
      (text) => at("--grid", () => parseGrid(text)),
    ),
    margin: integerFlag("margin", "Dead cells around the pattern in a fitted torus or box", {
      min: 0,
      max: LIMITS.gridSide,
    }),
  });
}

/** Reads and places every pattern, or lists all that fail, and prints their warnings. */
export async function loadPatterns(
  references: readonly string[],
  flags: PatternFlags,
): Promise<PlacedPattern[]> {
  const rule = flags.rule === undefined ? null : await readRuleFlag(flags.rule);
  const typed = { rule, grid: flags.grid ?? null };
  const grid = typedGrid(typed);
  if (rule && grid) checkRuleOnGrid(rule.rule, grid);

  const placed: PlacedPattern[] = [];
  const patterns = await readPatterns(references, ".", {
    ignoreGrid: grid !== null,
    check: (pattern) => placed.push(place(pattern, typed, flags.margin ?? 0)),
  });
  for (const read of [rule, ...patterns]) read?.warnings.forEach(warn);
  return placed;
}

async function readRuleFlag(text: string): Promise<ParsedRule & { warnings: string[] }> {
  // The reader of sentences is several modules that most starts do without.
  const { readRule } = await import("../sources/rules.js");
  return at("--rule", () => readRule(text, "."));
}

function place(pattern: Pattern, typed: TypedSetting, margin: number): PlacedPattern {
  const setting = chooseSetting(pattern, typed);
  const { grid, left, top } = placePattern(pattern, setting.grid, margin);
  const cells = translate(pattern.cells, left, top);
  const frame = { left, top, ...pattern.frame };
  return { name: pattern.name, rule: setting.rule, grid, cells, frame };
}
