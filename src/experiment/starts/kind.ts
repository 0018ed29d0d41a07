// What a kind of start must say about itself. Runs, ids, columns and replays all follow from this.
// Workers use the kinds for every run, so a kind imports no validator and parses nothing twice.
import type { Start } from "../../core/cells.js";
import type { Grid } from "../../core/grid.js";
import type { Rule } from "../../core/rule.js";
import type { ConditionFields } from "../axes.js";
import type { Value } from "../columns.js";
import type { Trial } from "../measures.js";
import type { Method, PlannedPattern } from "../plan.js";

/** A plan's patterns by index, or as many of them as are needed. */
export type Patterns = Readonly<Record<number, PlannedPattern>>;

/** Which run of a condition is meant. */
export interface Draw {
  /** From 0. */
  readonly index: number;
  readonly id: string | null;
  readonly rule: Rule;
  readonly grid: Grid;
}

/** A column that a start adds to runs.csv. It is empty in the rows of other starts. */
export interface StartColumn {
  readonly name: string;
  /** Text must be ASCII, without commas or quotes. */
  of(trial: Trial): Value;
}

/** A column whose name is the same in every experiment, so that a config can be checked against it. */
export interface FixedStartColumn extends StartColumn {
  readonly text?: true;
  /** What an experiment needs to have the column, for an error message. */
  readonly needs: string;
}

/** `S` is what a condition stores of a start of this kind. */
export interface StartKind<S> {
  /** The heading over conditions of this kind. */
  readonly heading: string;
  /** Whether the start is random, so that each run has an id. */
  readonly seeded: boolean;
  /** Whether its runs are a sample, whose mean has an interval, and not all that there are. */
  readonly isSample: boolean;
  /** Every column with a fixed name that `columns` may return. */
  readonly fixedColumns?: readonly FixedStartColumn[];
  /** The columns that this start adds to runs.csv. */
  columns?(start: S, method: Method): readonly StartColumn[];
  /** Its values in the condition columns. */
  fields(start: S, patterns: Patterns): Partial<ConditionFields>;
  /** The number of runs, or null if the config's `runs` decides. */
  count(start: S, hasRandomUpdates: boolean): number | null;
  /** The most live cells that a run can start with. */
  mostCells(start: S, patterns: Patterns): number;
  /** Generation 0 of a run. */
  make(start: S, patterns: Patterns, draw: Draw): Start;
  /** What a run's start is called in a sentence or a file. */
  name(start: S, patterns: Patterns, draw: Draw): string;
}
