// A start that is every collision of two objects in the condition's rule, with one run for each.
import { collisionsOf } from "../../analysis/collisions.js";
import { decodeRleBody } from "../../formats/rle-body.js";
import { FAMILY_TRAITS } from "./family.js";
import type { StartKind } from "./kind.js";
import { cachedByContent, plannedCells } from "./pattern.js";

/** The members are not stored. Each thread that needs them searches for them again. */
export interface CollisionsStart {
  readonly kind: "collisions";
  readonly name: string;
  /** The two objects, as indices into the plan's patterns. */
  readonly patterns: readonly number[];
  readonly members: number;
  readonly mostCells: number;
}

const membersOf = cachedByContent((_: CollisionsStart, patterns, rule) =>
  collisionsOf(
    rule,
    patterns.map((pattern) => ({ name: pattern.name, cells: plannedCells(pattern) })),
  ),
);

export const collisions: StartKind<CollisionsStart> = {
  ...FAMILY_TRAITS,
  fields: ({ name }) => ({ pattern: name }),
  count: ({ members }) => members,
  mostCells: ({ mostCells }) => mostCells,
  make: (start, patterns, { index, rule }) =>
    decodeRleBody(membersOf(start, patterns, rule)[index]!),
  name: ({ name }, _, { index }) => `${name} member ${index}`,
};
