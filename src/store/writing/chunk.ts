import type { FileRecord } from "../files/checksums.js";
import type { Unsettled } from "../manifest.js";
import type { PerFile } from "../tables/file-names.js";
import type { Block } from "../tables/row-buffer.js";
import type { Totals } from "../tables/tally.js";
import type { Extents } from "./closing.js";

/** Positions `from` up to but not including `to`, in the sequence of a folder's runs. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/**
 * The results of consecutive runs, ready to append. A chunk holds any number of whole conditions,
 * with their summaries, followed by at most one part of a condition.
 */
export interface Chunk extends Span {
  /** If a run gave too many rows for memory, the first are in a file and the rest in `blocks`. */
  readonly overflows: PerFile<Overflow>;
  readonly blocks: PerFile<Block>;
  readonly unsettled: Unsettled;
  readonly partial: PartialCondition | null;
}

/** A file of rows in the work folder. */
export interface Overflow extends FileRecord {
  readonly name: string;
}

export const OVERFLOW_PREFIX = "overflow-";

export interface PartialCondition {
  /** The condition's index in the plan. */
  readonly index: number;
  /** How many runs the folder gets of this condition in all. */
  readonly runsInAll: number;
  readonly totals: Totals;
  readonly extents: Extents;
}
