// For each kind of start, chooses the rule and the grid that apply, and places the start on that grid.

import { boundsOf, NO_CELLS } from "../../core/cells.js";
import { type Family, familyGrid } from "../../core/families/family.js";
import { type Grid, gridName } from "../../core/grid.js";
import type { GridSpec, Size } from "../../core/notation/parse-grid.js";
import { barePattern, type Pattern } from "../../core/pattern.js";
import { chooseSetting, placePattern, type TypedSetting } from "../../core/placement.js";
import { checkSoup, checkSoupStates, largestSoup, soupExtent } from "../../core/soup.js";
import { InputError } from "../../core/support/input-error.js";
import type { Condition } from "../plan.js";
import { plannedRule } from "../rule-tables.js";
import type { Soups, Sweep } from "./sweeps.js";

export type PlacedStart = Pick<Condition, "rule" | "table" | "grid" | "start">;

export interface StartPlacer {
  /** `place` is where in the config an error points if the rule and the grid do not go together. */
  (setting: TypedSetting & { readonly place: string | null }): PlacedStart[];
  /** Whether each rule of a range needs a call of its own. Otherwise they share their starts. */
  readonly dependsOnRule?: boolean;
}

/** Gives a pattern's index in the plan's patterns, and adds it to them if it is new. */
export type PatternIndex = (pattern: Pattern) => number;

export function patternPlacer(
  { pattern, place }: { readonly pattern: Pattern; readonly place: string },
  indexOf: PatternIndex,
  { margin, context: { problems } }: Sweep,
): StartPlacer {
  const index = indexOf(pattern);
  const bounds = boundsOf(pattern.cells);
  return (setting) => {
    const chosen = problems.attempt(setting.place ?? place, () => chooseSetting(pattern, setting));
    const placed =
      chosen && problems.attempt(place, () => placePattern(pattern, chosen.grid, margin));
    if (!placed) return [];
    const { grid, left, top } = placed;
    const { width, height } = pattern.frame;
    const start = {
      kind: "pattern",
      pattern: index,
      left: left + bounds.left,
      top: top + bounds.top,
      ...(grid.kind === "plane" && { frame: { left, top, width, height } }),
    } as const;
    return [{ ...plannedRule(chosen.rule), grid: gridName(grid), start }];
  };
}

export function familyPlacer(family: Family, place: string, sweep: Sweep): StartPlacer {
  const { problems } = sweep.context;
  return (setting) => {
    const chosen = problems.attempt(setting.place ?? place, () => chooseSetting(null, setting));
    const grid =
      chosen && problems.attempt(place, () => familyGrid(family, chosen.grid, sweep.margin));
    if (!grid) return [];
    return [
      { ...plannedRule(chosen.rule), grid: gridName(grid), start: { kind: "family", family } },
    ];
  };
}

export function soupPlacer(soup: Soups, { margin, context }: Sweep): StartPlacer {
  const { problems, place } = context;
  const densities = soup.density.all();
  const sizes = soup.size?.all() ?? [null];
  return (setting) => {
    const chosen = problems.attempt(setting.place ?? place("soup"), () =>
      chooseSetting(null, setting),
    );
    if (!chosen) return [];
    const { states } = soup;
    problems.attempt(place("soup", "states"), () => checkSoupStates({ states }, chosen.rule));
    const startsOf = (size: Size | null, symmetry: string): PlacedStart[] => {
      const grid = gridForSoup(chosen.grid, size, symmetry, margin);
      const { width, height } = size ?? largestSoup(grid, symmetry);
      return densities.map((density) => {
        const start = {
          kind: "soup",
          width,
          height,
          density,
          symmetry,
          ...(states && { states }),
        } as const;
        checkSoup(start, grid);
        return { ...plannedRule(chosen.rule), grid: gridName(grid), start };
      });
    };
    return sizes.flatMap((size) =>
      soup.symmetry.flatMap(
        (symmetry) => problems.attempt(place("soup", "size"), () => startsOf(size, symmetry)) ?? [],
      ),
    );
  };
}

/** A grid without a size is fitted around the soup, as it is around a pattern. */
function gridForSoup(grid: GridSpec, size: Size | null, symmetry: string, margin: number): Grid {
  if (!("fit" in grid)) return grid;
  if (!size) {
    throw new InputError(
      `neither the soup nor the ${grid.kind} has a size. Write grid: ${grid.kind}:64x64, or give soup a size.`,
    );
  }
  const frame = soupExtent({ ...size, symmetry, density: 0 });
  return placePattern(barePattern("the soup", NO_CELLS, frame), grid, margin).grid;
}
