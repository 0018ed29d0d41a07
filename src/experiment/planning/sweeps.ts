// A sweep is a set of values to combine. A config has one, or one for each of its `cases`. A case's
// keys override those of the top level, which override the defaults.
import { STANDARD_SOUP } from "../../core/soup.js";
import { CHANCE_AXES, type ChanceColumn } from "../axes.js";
import { type Swept, single } from "../config/range.js";
import { type Config, DEFAULTS } from "../config/schema.js";
import type { SoupConfig, SweepConfig } from "../config/sweep-schema.js";
import type { Path } from "../config/tree.js";
import type { Context } from "./context.js";

export interface Soups extends Pick<SoupConfig, "size" | "states"> {
  readonly density: Swept<number>;
  readonly symmetry: readonly string[];
}

export interface Sweep extends Pick<SweepConfig, "rule" | "grid" | "patterns"> {
  readonly soup: Soups | false;
  readonly margin: number;
  readonly runs: number;
  /** The chances that the config sets. */
  readonly chances: readonly (readonly [ChanceColumn, Swept<number>])[];
  /** Errors point into the case for the keys that it has, and otherwise to the top level. */
  readonly context: Context;
}

export function sweepsOf(config: Config, context: Context): Sweep[] {
  if (!config.cases) return [sweepOf(config, {}, context)];
  return config.cases.map((item, index) => {
    const pathOf = (path: Path): Path => (hasKey(item, path) ? ["cases", index, ...path] : path);
    return sweepOf(config, item, {
      ...context,
      place: (...path) => context.place(...pathOf(path)),
      keyPlace: (...path) => context.keyPlace(...pathOf(path)),
    });
  });
}

function hasKey(item: SweepConfig, [key, inner]: Path): boolean {
  if (key === "soup" && inner !== undefined) return inner in (item.soup || {});
  return key === undefined || key in item;
}

function sweepOf(top: SweepConfig, item: SweepConfig, context: Context): Sweep {
  const keys = { ...top, ...item };
  const { rule, grid, patterns, margin = 0, runs = DEFAULTS.runs } = keys;
  const {
    size,
    states,
    density = [single(STANDARD_SOUP.density)],
    symmetry = ["C1"],
  }: SoupConfig = { ...top.soup, ...item.soup };
  return {
    rule,
    grid,
    patterns,
    soup: Boolean(keys.soup) && { size, density, symmetry, states },
    margin,
    runs,
    chances: CHANCE_AXES.flatMap(({ column }) => {
      const swept = keys[column];
      return swept ? [[column, swept] as const] : [];
    }),
    context,
  };
}

export function hasRuleRange({ rule }: Sweep): boolean {
  return rule?.some((item) => typeof item !== "string") ?? false;
}
