// A start that is a family of patterns, with one run for each member.
import type { Bitmap } from "../../core/cells.js";
import {
  type Family,
  familyFrame,
  familyName,
  memberCount,
  memberOf,
} from "../../core/families/family.js";
import { memberRle } from "../../formats/member-rle.js";
import type { FixedStartColumn, StartKind } from "./kind.js";

export interface FamilyStart {
  readonly kind: "family";
  readonly family: Family;
}

const CELLS: FixedStartColumn = {
  name: "cells",
  text: true,
  needs: "a family among the patterns",
  of: ({ start }) => memberRle(start as Bitmap),
};

export const family: StartKind<FamilyStart> = {
  heading: "Families",
  seeded: false,
  isSample: false,
  fixedColumns: [CELLS],
  columns: () => [CELLS],
  fields: (start) => ({ pattern: familyName(start.family) }),
  count: (start) => memberCount(start.family),
  mostCells(start) {
    const { width, height } = familyFrame(start.family);
    return width * height;
  },
  make: (start, _, { index, grid }) => memberOf(start.family, index, grid),
  name: (start, _, { index }) => `${familyName(start.family)} member ${index}`,
};
