// A family is every small pattern of a kind. It is never listed: a member is made from its number.

import type { Bitmap } from "../cells.js";
import { type Grid, gridName, gridOf } from "../grid.js";
import { checkSize, type GridSpec, type Size } from "../notation/parse-grid.js";
import { InputError } from "../support/input-error.js";
import { at } from "../support/messages.js";
import { Animals, BY_CORNERS, BY_EDGES } from "./animals.js";
import { Fillings } from "./fillings.js";

export type AnimalKind = "polyominoes" | "polyplets";

/** A family is plain JSON, so that it can be stored in a plan. */
export type Family =
  | { readonly kind: "fillings"; readonly width: number; readonly height: number }
  | { readonly kind: AnimalKind; readonly cells: number };

/**
 * How many there are of 1, 2, 3 and more cells, as far as lifelab goes: OEIS A000105 and A030222.
 * A plan needs them at once, and the search takes seconds to find the last.
 */
export const ANIMAL_COUNTS: Readonly<Record<AnimalKind, readonly number[]>> = {
  polyominoes: [
    1, 1, 2, 5, 12, 35, 108, 369, 1285, 4655, 17_073, 63_600, 238_591, 901_971, 3_426_576,
    13_079_255,
  ],
  polyplets: [1, 2, 5, 22, 94, 524, 3031, 18_770, 118_133, 758_381, 4_915_652],
};

export function familyName(family: Family): string {
  if (family.kind !== "fillings") return `${family.kind}:${family.cells}`;
  return `fillings:${family.width}x${family.height}`;
}

export function memberCount(family: Family): number {
  if (family.kind === "fillings") return 2 ** (family.width * family.height);
  return ANIMAL_COUNTS[family.kind][family.cells - 1]!;
}

/** The smallest frame that holds each member. */
export function familyFrame(family: Family): Size {
  if (family.kind === "fillings") return { width: family.width, height: family.height };
  const { kind, cells } = family;
  return { width: cells, height: kind === "polyplets" ? cells : Math.ceil(cells / 2) };
}

/** The grid that a family runs on, which each member must fit. */
export function familyGrid(family: Family, grid: GridSpec, margin: number): Grid {
  const { width, height } = familyFrame(family);
  if ("fit" in grid) {
    const fitted = gridOf(grid.kind, width + 2 * margin, height + 2 * margin);
    at(`${familyName(family)}: the ${grid.kind} around it`, () => checkSize(fitted));
    return fitted;
  }
  if (grid.kind === "plane" || (width <= grid.width && height <= grid.height)) return grid;
  throw new InputError(
    `${familyName(family)}: its members need ${width}x${height} cells, and do not fit on ` +
      `${gridName(grid)}. Use a larger grid, or a bare "${grid.kind}" to take their size.`,
  );
}

/** A bitmap that is drawn afresh for each member, so that a run allocates nothing. */
export type Canvas = { -readonly [key in keyof Bitmap]: Bitmap[key] };

/** The members of one family, by their numbers from 0. */
export interface Members {
  /** The bitmap is valid until the next call. The caller sets its `left` and `top`. */
  at(index: number): Canvas;
}

const known = new Map<string, Members>();
let latest: { family: Family; members: Members } | undefined;

function membersOf(family: Family): Members {
  if (latest?.family === family) return latest.members;
  const members =
    known.get(familyName(family)) ??
    (family.kind === "fillings"
      ? new Fillings(family)
      : new Animals(family.cells, family.kind === "polyplets" ? BY_CORNERS : BY_EDGES));
  known.set(familyName(family), members);
  latest = { family, members };
  return members;
}

/**
 * The member of a number from 0, centred on the grid like a pattern of its size. The bitmap is
 * overwritten by the next call for this family.
 */
export function memberOf(family: Family, index: number, grid: Grid): Bitmap {
  const member = membersOf(family).at(index);
  member.left = grid.kind === "plane" ? 0 : (grid.width >> 1) - (member.width >> 1);
  member.top = grid.kind === "plane" ? 0 : (grid.height >> 1) - (member.height >> 1);
  return member;
}
