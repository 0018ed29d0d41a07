// The kinds of start. A condition's runs, their ids, their columns and their replays all follow from
// this table. Workers call it for every run, so it imports no validator and parses nothing twice.
import { populationOf, type Start, translate } from "../core/cells.js";
import { familyFrame, familyName, memberCount, memberOf } from "../core/families/family.js";
import type { Grid } from "../core/grid.js";
import type { Size } from "../core/notation/parse-grid.js";
import { makeSoup, soupExtent } from "../core/soup.js";
import { soupReference } from "../formats/sources/soups.js";
import type { ConditionFields } from "./axes.js";
import type { Condition, FamilyStart, PatternStart, PlannedPattern, SoupStart } from "./plan.js";
import { plannedCells } from "./starts/pattern.js";

/** A plan's patterns by index, or as many of them as are needed. */
export type Patterns = Readonly<Record<number, PlannedPattern>>;

/** One run of a condition. */
export interface Draw {
  /** From 0. */
  readonly index: number;
  readonly id: string | null;
  readonly grid: Grid;
}

export interface StartKind<S> {
  /** What the conditions of this kind are called together. */
  readonly heading: string;
  /** Whether chance has a part in the start, so that each run has an id. */
  readonly seeded: boolean;
  /** Whether its runs are a sample, whose mean has an interval, and not all that there are. */
  readonly isSample: boolean;
  /** How many runs it has, with random updates or without. Null leaves that to the config's `runs`. */
  count(start: S, random: boolean): number | null;
  /** The most live cells that a run can start with. */
  mostCells(start: S, patterns: Patterns): number;
  fields(start: S, patterns: Patterns): Partial<ConditionFields>;
  /** Generation 0 of a run. */
  make(start: S, patterns: Patterns, draw: Draw): Start;
  /** What it is called in a sentence or a file. */
  name(start: S, patterns: Patterns, draw: Draw): string;
}

const pattern: StartKind<PatternStart> = {
  heading: "Patterns",
  isSample: true,
  seeded: false,
  count: (_, random) => (random ? null : 1),
  mostCells: (start, patterns) => populationOf(plannedCells(patterns[start.pattern]!)),
  fields: (start, patterns) => ({ pattern: patterns[start.pattern]!.name }),
  make: (start, patterns) =>
    translate(plannedCells(patterns[start.pattern]!), start.left, start.top),
  name: (start, patterns) => patterns[start.pattern]!.name,
};

const soup: StartKind<SoupStart> = {
  heading: "Soups",
  isSample: true,
  seeded: true,
  count: () => null,
  mostCells: (start) => areaOf(soupExtent(start)),
  fields: ({ width, height, density, symmetry }) => ({
    soup_size: `${width}x${height}`,
    density,
    symmetry,
  }),
  make: (start, _, { id, grid }) => makeSoup(id!, start, grid),
  name: (start, _, { id }) => soupReference(id!, start),
};

const family: StartKind<FamilyStart> = {
  heading: "Families",
  isSample: false,
  seeded: false,
  count: (start) => memberCount(start.family),
  mostCells: (start) => areaOf(familyFrame(start.family)),
  fields: (start) => ({ pattern: familyName(start.family) }),
  make: (start, _, { index, grid }) => memberOf(start.family, index, grid),
  name: (start, _, { index }) => `${familyName(start.family)} member ${index}`,
};

function areaOf({ width, height }: Size): number {
  return width * height;
}

const STARTS = { pattern, soup, family };

export function kindOf({ start }: Pick<Condition, "start">): StartKind<Condition["start"]> {
  return STARTS[start.kind];
}

/** Whether a condition is one fixed start, whose run is told by itself rather than summarized. */
export function isSingle(condition: Condition): boolean {
  return condition.runs === 1 && condition.start.kind === "pattern";
}
