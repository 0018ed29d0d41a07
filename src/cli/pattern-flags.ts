import type { Argv } from "yargs";
import type { Cells } from "../core/cells.js";
import { SURFACES } from "../core/grid.js";
import { LIMITS } from "../core/limits.js";
import { type GridSpec, parseGrid } from "../core/notation/parse-grid.js";
import type { ParsedRule } from "../core/notation/parse-rule.js";
import { at } from "../core/support/messages.js";
import type { Tree } from "../core/tree/tree.js";
import { type PlacedPattern, type Placer, readPlacedBy } from "../formats/sources/placed.js";
import { readRule } from "../formats/sources/rules.js";
import { flag, integerFlag, textFlag } from "./flags.js";
import { warn } from "./terminal.js";

export interface PatternFlags {
  readonly rule?: string | undefined;
  readonly grid?: GridSpec | undefined;
  readonly margin?: number | undefined;
}

/** Adds `--rule`, `--grid` and `--margin`. */
export function withPatternFlags(parser: Argv): Argv<PatternFlags> {
  return parser.options({
    rule: textFlag("rule", "B3/S23, a name or a .rules file [default: the pattern's, else Life]"),
    grid: flag(
      "grid",
      `plane, or ${SURFACES.join(", ")}: with a size, as in torus:64x48, or bare to fit [default: the pattern's, else plane]`,
      (text) => at("--grid", () => parseGrid(text)),
    ),
    margin: integerFlag("margin", "Dead cells around the pattern in a fitted grid", {
      min: 0,
      max: LIMITS.gridSide,
    }),
  });
}

/** Reads and places every pattern, or lists all that fail, and prints their warnings. */
export async function loadPatternsBy<C extends Cells | Tree>(
  placer: Placer<C>,
  references: readonly string[],
  flags: PatternFlags,
): Promise<PlacedPattern<C>[]> {
  const typed = readTypedSetting(flags);
  const placed = await readPlacedBy(placer, references, typed, flags.margin ?? 0);
  warnOnceEach([typed.rule, ...placed]);
  return placed;
}

export function readTypedSetting(flags: PatternFlags): {
  rule: (ParsedRule & { warnings: string[] }) | null;
  grid: GridSpec | null;
} {
  const rule = flags.rule === undefined ? null : at("--rule", () => readRule(flags.rule!, "."));
  return { rule, grid: flags.grid ?? null };
}

export function warnOnceEach(read: readonly ({ warnings: readonly string[] } | null)[]): void {
  for (const text of new Set(read.flatMap((each) => each?.warnings ?? []))) warn(text);
}
