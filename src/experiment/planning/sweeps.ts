// A sweep is a set of values to combine. A config has one, or one for each of its `cases`. A case's
// keys override those of the top level, which override the defaults.
import { parseCounts } from "../../core/notation/counts.js";
import { STANDARD_SOUP } from "../../core/soup.js";
import { at } from "../../core/support/messages.js";
import { CHANCE_AXES, type ChanceColumn } from "../axes.js";
import { single, type Values } from "../config/range.js";
import { type Config, DEFAULTS } from "../config/schema.js";
import type { SoupConfig, SweepConfig } from "../config/sweep-schema.js";
import type { Path } from "../config/tree.js";
import type { Context } from "./context.js";

export interface Soups extends Pick<SoupConfig, "size" | "states"> {
  readonly density: Values<number>;
  readonly symmetry: readonly string[];
}

export interface SweptChance {
  readonly column: ChanceColumn;
  /** Its key in the config. */
  readonly path: readonly string[];
  readonly values: Values<number>;
}

export interface Sweep extends Pick<SweepConfig, "rule" | "grid" | "patterns"> {
  readonly soup: Soups | undefined;
  readonly margin: number;
  readonly runs: number;
  /** The chances that the config sets. */
  readonly chances: readonly SweptChance[];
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
  if ((key === "soup" || key === "chances") && inner !== undefined)
    return inner in (item[key] || {});
  return key === undefined || key in item;
}

function sweepOf(top: SweepConfig, item: SweepConfig, context: Context): Sweep {
  const keys = { ...top, ...item };
  const { rule, grid, patterns, margin = 0, runs = DEFAULTS.runs } = keys;
  const {
    size,
    states,
    density = single(STANDARD_SOUP.density),
    symmetry = ["C1"],
  }: SoupConfig = { ...top.soup, ...item.soup };
  return {
    rule,
    grid,
    patterns,
    soup: keys.soup ? { size, density, symmetry, states } : undefined,
    margin,
    runs,
    chances: [
      ...CHANCE_AXES.flatMap(({ column }) => {
        const values = keys[column];
        return values ? [{ column, path: [column], values }] : [];
      }),
      ...countChancesOf(top, item, context),
    ],
    context,
  };
}

/** A case overrides `chances` key by key, however it spells the key. */
function countChancesOf(top: SweepConfig, item: SweepConfig, { keyPlace }: Context): SweptChance[] {
  const [general, own] = [top, item].map(({ chances = {} }) =>
    Object.entries(chances).map(([key, values]): SweptChance => {
      const counts = at(keyPlace("chances", key), () => parseCounts(key));
      return { column: `chance_${counts}`, path: ["chances", key], values };
    }),
  );
  const isOverridden = ({ column }: SweptChance): boolean =>
    own!.some((each) => each.column === column);
  return [...general!.filter((each) => !isOverridden(each)), ...own!];
}

export function hasRuleRange({ rule }: Sweep): boolean {
  return rule?.some((item) => typeof item !== "string") ?? false;
}
