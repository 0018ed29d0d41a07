import { boundsOf, exactPopulationOf, type LiveCells, type Rectangle } from "../../core/cells.js";
import type { Grid } from "../../core/grid.js";
import type { Rule } from "../../core/rule.js";
import { Focuser } from "./focus.js";
import { grow, union } from "./rectangle.js";

export interface Framing {
  /** Dead cells around what is shown of the plane. */
  readonly margin: number;
  /** Keep escaping spaceships in view. */
  readonly whole: boolean;
}

export interface View {
  readonly area: Rectangle;
  readonly shipsLeftOut: number;
}

const ONE_CELL: Rectangle = { left: 0, top: 0, width: 1, height: 1 };

/** One view for all the given states: a bounded grid in full, or where they are on the plane. */
export function viewOf(
  { rule, grid }: { readonly rule: Rule; readonly grid: Grid },
  states: Iterable<LiveCells>,
  { margin, whole }: Framing,
): View {
  if (grid.kind !== "plane") {
    return { area: { left: 0, top: 0, width: grid.width, height: grid.height }, shipsLeftOut: 0 };
  }
  const focuser = whole ? null : new Focuser(rule);
  let staying: Rectangle | null = null;
  let flying: Rectangle | null = null;
  let shipsLeftOut = 0;
  for (const cells of states) {
    if (Number(exactPopulationOf(cells)) === 0) continue;
    const focus = focuser?.focus(cells) ?? {
      view: boundsOf(cells),
      flying: false,
      shipsLeftOut: 0,
    };
    if (focus.flying) flying = union(flying, focus.view);
    else staying = union(staying, focus.view);
    shipsLeftOut = focus.shipsLeftOut;
  }
  return { area: grow(staying ?? flying ?? ONE_CELL, margin), shipsLeftOut };
}
