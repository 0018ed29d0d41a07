import { type Cells, cellsOf, isListable, populationOf } from "./cells.js";
import type { Grid } from "./grid.js";
import { LIMITS } from "./limits.js";
import type { Size } from "./notation/parse-grid.js";
import type { Rule } from "./rule.js";
import type { SoupShape } from "./soup.js";
import { InputError } from "./support/input-error.js";
import { grouped } from "./support/messages.js";
import { Tree } from "./tree/tree.js";

/** Where a frame's top left lies in Golly's coordinates, whose origin is a grid's middle cell. */
export interface Position {
  readonly x: number;
  readonly y: number;
  /**
   * The position applies on this grid and on the plane. On any other grid, the pattern is centred.
   */
  readonly holdsOn: Grid | "any";
}

/** A pattern as its source gives it, not yet placed on a grid. */
export interface Pattern {
  readonly name: string;
  /** Relative to the frame's top left. Only a large macrocell file gives a tree. */
  readonly cells: Cells | Tree;
  /** The rectangle that is centred on a grid. It may have dead borders. */
  readonly frame: Size;
  /** Each of these is null if the source does not say. */
  readonly rule: Rule | null;
  readonly grid: Grid | null;
  readonly position: Position | null;
  /** Set if the cells are of an odd generation of its own rule, whose background flashes. */
  readonly isOddGeneration?: true;
  /** Only a soup has this. */
  readonly soup?: SoupShape;
  /** Each warning names the source. */
  readonly warnings: readonly string[];
}

/** A pattern that is nothing but cells in a frame. */
export function barePattern(name: string, cells: Cells | Tree, { width, height }: Size): Pattern {
  const frame = { width, height };
  return { name, cells, frame, rule: null, grid: null, position: null, warnings: [] };
}

/** Without a position, the cells are where they lie. */
type Located = Pick<Pattern, "name" | "cells"> & Partial<Pick<Pattern, "position">>;

/** The limit on coordinates counts from the origin, not from the frame. */
export function hasListableCells({ cells, position }: Located): boolean {
  return isListable(
    cells instanceof Tree && position ? cells.moved(position.x, position.y) : cells,
  );
}

/** The cells of a pattern, for work that has to look at each of them. */
export function listCells(pattern: Located): Cells {
  const { name, cells } = pattern;
  if (hasListableCells(pattern)) return cellsOf(cells);
  const fault =
    populationOf(cells) > LIMITS.cells
      ? `is past the limit of ${grouped(LIMITS.cells)} live cells`
      : `reaches past the limit on coordinates, ${grouped(LIMITS.coordinate)} cells from the origin`;
  throw new InputError(
    `${name}: the pattern ${fault}. It can only be shown or observed, in two states.`,
  );
}
