import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Argv } from "yargs";
import { SURFACES } from "../core/grid.js";
import { LIMITS } from "../core/limits.js";
import { type GridSpec, parseGrid } from "../core/notation/parse-grid.js";
import type { ParsedRule } from "../core/notation/parse-rule.js";
import { InputError } from "../core/support/input-error.js";
import { at } from "../core/support/messages.js";
import { findBuiltIn } from "../formats/sources/built-ins.js";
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
    rule: textFlag(
      "rule",
      "B3/S23, a name, or a .rule or .rules file [default: the pattern's, else Life]",
    ),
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

/** Refuses a result folder that is named as a pattern. */
export function checkIsPattern(reference: string): void {
  if (findBuiltIn(reference) || !existsSync(join(reference, "manifest.json"))) return;
  throw new InputError(
    `${reference} is a result folder. Say which run, as in --run 1 or --run longest.`,
  );
}

/** Refuses these flags beside `--run`. */
export function checkNoPatternFlags(flags: PatternFlags): void {
  const given = (["rule", "grid", "margin"] as const).find((name) => flags[name] !== undefined);
  if (!given) return;
  throw new InputError(
    `--${given} does not apply to a run, which has its own. ` +
      "To vary it, save the run with lifelab show -o FILE.rle, and name that file.",
  );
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
