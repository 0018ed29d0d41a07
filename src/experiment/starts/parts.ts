// A start that is a family of arrangements, with one run for each combination of its parts' values.
import { cellsOf, translate } from "../../core/cells.js";
import { Arrangement, axesOf, combinationsOf, PART_KEYS, type Part } from "./arrangement.js";
import { FAMILY_TRAITS, memberColumns } from "./family.js";
import type { StartColumn, StartKind } from "./kind.js";
import { cachedByContent, plannedCells } from "./pattern.js";

export interface PartsStart {
  readonly kind: "parts";
  readonly name: string;
  /** For each part, an index into the plan's patterns. */
  readonly patterns: readonly number[];
  readonly parts: readonly Part[];
  /** The position on the grid of the parts' (0, 0). */
  readonly left: number;
  readonly top: number;
  readonly mostCells: number;
}

/** Matches the name of any column that a part can add to runs.csv. */
export const PART_COLUMN: RegExp = new RegExp(`^part[1-9]\\d*_(${PART_KEYS.join("|")})$`);

function partColumns({ parts }: PartsStart): StartColumn[] {
  return axesOf(parts)
    .filter(({ count }) => count > 1)
    .map(({ part, key, valueIn }) => ({
      name: `part${part + 1}_${key}`,
      of: ({ index }) => (key === "flip" ? String(valueIn(index) === 1) : valueIn(index)),
    }));
}

const arrangementOf = cachedByContent((start: PartsStart, patterns, rule) => {
  const cells = patterns.map((pattern) => cellsOf(plannedCells(pattern)));
  return new Arrangement(start.parts, cells, rule);
});

export const parts: StartKind<PartsStart> = {
  ...FAMILY_TRAITS,
  columns: (start, method) => [...partColumns(start), ...memberColumns(method)],
  fields: ({ name }) => ({ pattern: name }),
  count: (start) => combinationsOf(start.parts),
  mostCells: ({ mostCells }) => mostCells,
  make: (start, patterns, { index, rule }) =>
    translate(arrangementOf(start, patterns, rule).member(index), start.left, start.top),
  name: ({ name }, _, { index }) => `${name} member ${index}`,
};
