// What is written after a condition's last run: its `top` runs, its summaries and its totals.
import { join } from "node:path";
import { methodOf } from "../../experiment/identity.js";
import type { Plan } from "../../experiment/plan.js";
import { conditionFields } from "../../experiment/runs.js";
import type { FileRecord } from "../files/checksums.js";
import { bytesOf, rowLinesOf } from "../files/slices.js";
import { type ConditionInPlan, writeConditionRows } from "../tables/condition-rows.js";
import {
  type FileName,
  type PerFile,
  RUN_TABLES,
  TOTALS_FILE,
  WAITING_FILE,
} from "../tables/file-names.js";
import type { Extent, RowBuffer, RowBuffers } from "../tables/row-buffer.js";
import { RunWriter } from "../tables/run-writer.js";
import type { Tally, Totals } from "../tables/tally.js";
import { unwrittenRuns } from "../tables/top-runs.js";

/** The files from which a merge or an extension may have to copy a condition's rows. */
const COPIED_FILES: readonly FileName[] = [
  ...RUN_TABLES.map((table) => `${table}.csv` as const),
  "series-summary.csv",
  WAITING_FILE,
];

/** The bytes and rows that some runs take up in each of those files. */
export type Extents = PerFile<Extent>;

export function addExtents(a: Extents, b: Extents, sign: 1 | -1 = 1): Extents {
  const sum: Extents = {};
  for (const name of COPIED_FILES) {
    const [left, right] = [a[name], b[name]];
    if (!left && !right) continue;
    sum[name] = {
      bytes: (left?.bytes ?? 0) + sign * (right?.bytes ?? 0),
      rows: (left?.rows ?? 0) + sign * (right?.rows ?? 0),
    };
  }
  return sum;
}

export function extentsOf(buffers: RowBuffers): Extents {
  const extents: Extents = {};
  for (const name of COPIED_FILES) if (buffers[name]) extents[name] = buffers[name].extent();
  return extents;
}

/** A line of the totals file: the folder's part of one condition. */
export interface TotalsEntry {
  readonly condition: number;
  readonly extents: Extents;
  readonly totals: Totals;
}

export function conditionInPlan(plan: Plan, index: number): ConditionInPlan {
  return {
    method: methodOf(plan),
    condition: plan.conditions[index]!,
    fields: conditionFields(plan, index),
  };
}

/** The open condition's rows in the waiting file. They are at its end. */
export function waitingRows(
  dir: string,
  record: FileRecord | undefined,
  open: Extents,
): Iterable<string> {
  const bytes = open[WAITING_FILE]?.bytes ?? 0;
  const offset = (record?.bytes ?? 0) - bytes;
  return rowLinesOf(bytesOf({ path: join(dir, WAITING_FILE), offset, bytes }));
}

/** `written` is the size of the condition's rows so far. `waiting` are those in the waiting file. */
export function closeCondition(
  buffers: RowBuffers,
  closed: ConditionInPlan,
  tally: Tally,
  written: Extents,
  waiting: Iterable<string>,
): void {
  const totals = tally.save();
  const before = extentsOf(buffers);
  if (buffers[WAITING_FILE]) writeKeptRuns(buffers["runs.csv"]!, closed, totals, waiting);
  if (buffers["summary.csv"]) writeConditionRows(buffers, closed, tally);
  const added = addExtents(extentsOf(buffers), before, -1);
  const extents = addExtents(written, added);
  delete extents[WAITING_FILE];
  const entry: TotalsEntry = { condition: closed.fields.condition, extents, totals };
  buffers[TOTALS_FILE]!.appendRows(`${JSON.stringify(entry)}\n`, 1);
}

/** Merges the waiting rows with those of the `top` runs, in run order. */
export function writeKeptRuns(
  out: RowBuffer,
  { method, condition, fields }: ConditionInPlan,
  { top }: Totals,
  waiting: Iterable<string>,
): void {
  const writer = new RunWriter(method, condition, fields, out);
  const highest = unwrittenRuns(top).reverse();
  const writeBefore = (next: number): void => {
    while (highest.length > 0 && highest.at(-1)!.run < next) {
      const { run, values } = highest.pop()!;
      writer.writeSaved(run, values!);
    }
  };
  for (const line of waiting) {
    writeBefore(Number.parseInt(line, 10));
    out.line(line);
  }
  writeBefore(Infinity);
}
