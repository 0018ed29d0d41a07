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
import { type Rule, takesTrees } from "../../core/rule.js";
import type { Tree } from "../../core/tree/tree.js";
import { optionsForTyped, type ParseOptions } from "../pattern-text.js";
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

/** Tells the parsers which of a file's rule and grid are replaced by typed ones. */
export function parseOptionsFor(typed: TypedSetting): ParseOptions {
  return {
    ignoreGrid: typedGrid(typed) !== null,
    ...optionsForTyped(typed.rule ? [typed.rule.rule] : []),
  };
}

/** Reads and places the patterns that a command line names. One error lists all that fail. */
export async function readPlaced(
  references: readonly string[],
  typed: TypedSetting,
  margin: number,
): Promise<PlacedPattern[]> {
  return (await readPlacedOfAnySize(references, typed, margin)).map(listed);
}

/** Like `readPlaced`, but in a two-state 3x3 rule a tree is not converted to a list. */
export async function readPlacedOfAnySize(
  references: readonly string[],
  typed: TypedSetting,
  margin: number,
): Promise<PlacedPattern<Cells | Tree>[]> {
  const grid = typedGrid(typed);
  if (typed.rule && grid) checkRuleOnGrid(typed.rule.rule, grid);
  const placed: PlacedPattern<Cells | Tree>[] = [];
  await readPatterns(references, ".", {
    ...parseOptionsFor(typed),
    fromShell: true,
    check: (pattern) => placed.push(placeOfAnySize(pattern, typed, margin)),
  });
  return placed;
}

export function place(pattern: Pattern, typed: TypedSetting, margin: number): PlacedPattern {
  return listed(placeOfAnySize(pattern, typed, margin));
}

function listed(placed: PlacedPattern<Cells | Tree>): PlacedPattern {
  return { ...placed, cells: listCells(placed) };
}

function placeOfAnySize(
  pattern: Pattern,
  typed: TypedSetting,
  margin: number,
): PlacedPattern<Cells | Tree> {
  const setting = chooseSetting(pattern, typed);
  const { grid, left, top } = placePattern(pattern, setting.grid, margin);
  const moved = translate(pattern.cells, left, top);
  const cells = takesTrees(setting.rule) ? moved : listCells({ name: pattern.name, cells: moved });
  const frame = { left, top, ...pattern.frame };
  const warnings = [...pattern.warnings, ...peerWarnings(setting.rule, grid, pattern.soup)];
  return { name: pattern.name, rule: setting.rule, grid, cells, frame, warnings };
}
