// A start that is a random block of cells, different for each run.
import { makeSoup, soupExtent } from "../../core/soup.js";
import { soupReference } from "../../formats/sources/soups.js";
import type { StartKind } from "./kind.js";

export interface SoupStart {
  readonly kind: "soup";
  /** The size of the random block, before symmetry is applied. */
  readonly width: number;
  readonly height: number;
  readonly density: number;
  readonly symmetry: string;
  /** Left out if all live cells get state 1. */
  readonly states?: readonly number[];
}

export const soup: StartKind<SoupStart> = {
  heading: "Soups",
  seeded: true,
  isSample: true,
  fields: ({ width, height, density, symmetry, states }) => ({
    soup_size: `${width}x${height}`,
    density,
    symmetry,
    // A spreadsheet could take two states with a comma between them for a decimal.
    ...(states && { soup_states: states.join(" ") }),
  }),
  count: () => null,
  mostCells(start) {
    const { width, height } = soupExtent(start);
    return width * height;
  },
  make: (start, _, { id, grid }) => makeSoup(id!, start, grid),
  name: (start, _, { id }) => soupReference(id!, start),
};
