import { type Cells, type Rectangle, translate } from "../../core/cells.js";
import type { Grid } from "../../core/grid.js";
import { listCells, type Pattern } from "../../core/pattern.js";
import { peerWarnings } from "../../core/peers.js";
import {
  checkRuleOnGrid,
  chooseSetting,
  placePattern,
  type TypedSetting,
  typedGrid,
} from "../../core/placement.js";
import type { Rule } from "../../core/rule.js";
import type { Tree } from "../../core/tree/tree.js";
import { readPatterns } from "./patterns.js";

/** A pattern ready to run. Its cells and frame are in the coordinates of its grid. */
export interface PlacedPattern<C extends Cells | Tree = Cells> {
  readonly name: string;
  readonly rule: Rule;
  readonly grid: Grid;
  readonly cells: C;
  readonly frame: Rectangle;
  readonly warnings: readonly string[];
}

/** Reads and places every pattern, or lists all that fail. Paths start from the working folder. */
export function readPlaced(
  references: readonly string[],
  typed: TypedSetting,
  margin: number,
): Promise<PlacedPattern[]> {
  return readPlacedBy(place, references, typed, margin);
}

/** `place` or `placeAsItIs`. */
export type Placer<C extends Cells | Tree> = (
  pattern: Pattern,
  typed: TypedSetting,
  margin: number,
) => PlacedPattern<C>;

export async function readPlacedBy<C extends Cells | Tree>(
  placer: Placer<C>,
  references: readonly string[],
  typed: TypedSetting,
  margin: number,
): Promise<PlacedPattern<C>[]> {
  const grid = typedGrid(typed);
  if (typed.rule && grid) checkRuleOnGrid(typed.rule.rule, grid);
  const placed: PlacedPattern<C>[] = [];
  await readPatterns(references, ".", {
    ignoreGrid: grid !== null,
    typedStates: typed.rule ? [typed.rule.rule.states] : [],
    check: (pattern) => placed.push(placer(pattern, typed, margin)),
  });
  return placed;
}

export function place(pattern: Pattern, typed: TypedSetting, margin: number): PlacedPattern {
  const placed = placeAsItIs(pattern, typed, margin);
  return { ...placed, cells: listCells(placed) };
}

/** A tree stays one, and so may be of any size, in a rule that HashLife runs. */
export function placeAsItIs(
  pattern: Pattern,
  typed: TypedSetting,
  margin: number,
): PlacedPattern<Cells | Tree> {
  const setting = chooseSetting(pattern, typed);
  const { grid, left, top } = placePattern(pattern, setting.grid, margin);
  const moved = translate(pattern.cells, left, top);
  const cells = setting.rule.states > 2 ? listCells({ name: pattern.name, cells: moved }) : moved;
  const frame = { left, top, ...pattern.frame };
  const warnings = [...pattern.warnings, ...peerWarnings(setting.rule, grid, pattern.soup)];
  return { name: pattern.name, rule: setting.rule, grid, cells, frame, warnings };
}
