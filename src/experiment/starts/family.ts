// A start that is every small pattern of a kind, with one run for each member. The other kinds of
// family share its columns.
import { sortedCensus } from "../../analysis/pattern-analysis.js";
import { populationOf } from "../../core/cells.js";
import {
  type Family,
  familyFrame,
  familyName,
  memberCount,
  memberOf,
} from "../../core/families/family.js";
import type { Census } from "../../core/verdict.js";
import { memberRle } from "../../formats/member-rle.js";
import type { Method } from "../plan.js";
import type { FixedStartColumn, StartKind } from "./kind.js";

export interface FamilyStart {
  readonly kind: "family";
  readonly family: Family;
}

/** The RLE of more cells may not fit in one field of a spreadsheet. */
const MOST_SPELLED_CELLS = 2000;

const CELLS: FixedStartColumn = {
  name: "cells",
  text: true,
  needs: "a family among the patterns",
  of: ({ start }) =>
    "xy" in start && populationOf(start) > MOST_SPELLED_CELLS ? null : memberRle(start),
};

const OBJECTS: FixedStartColumn = {
  name: "objects",
  text: true,
  needs: "a family among the patterns, and census: true",
  of: ({ result }) => objectsText(result.census),
};

/** "xs4_33:2 xq4_153:1": from the highest count, and then by code, as census.csv is sorted. */
export function objectsText(census: Census | null): string | null {
  const entries = sortedCensus(census) ?? [];
  return entries.map(([apgcode, count]) => `${apgcode}:${count}`).join(" ") || null;
}

export function memberColumns({ census }: Method): FixedStartColumn[] {
  return census ? [CELLS, OBJECTS] : [CELLS];
}

/** What every kind of family says of itself. */
export const FAMILY_TRAITS = {
  heading: "Families",
  seeded: false,
  isSample: false,
  fixedColumns: [CELLS, OBJECTS],
  columns: (_: unknown, method: Method) => memberColumns(method),
} as const;

export const family: StartKind<FamilyStart> = {
  ...FAMILY_TRAITS,
  fields: (start) => ({ pattern: familyName(start.family) }),
  count: (start) => memberCount(start.family),
  mostCells(start) {
    const { width, height } = familyFrame(start.family);
    return width * height;
  },
  make: (start, _, { index, grid }) => memberOf(start.family, index, grid),
  name: (start, _, { index }) => `${familyName(start.family)} member ${index}`,
};
