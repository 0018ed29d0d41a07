// The only place that knows how older formats differ. Opening a folder changes nothing on disk: its
// manifest, totals and rows are converted as they are read. To rewrite the folder, its converted
// conditions are copied into a new one, as for an extension.
//
// Format 1 has no digest in its manifest, no totals and no growth.csv.
// Format 2 has fewer columns, other rules for empty fields, and avalanches on empty grids.
import type { Table } from "../../experiment/columns.js";
import {
  type RowMigration,
  recordedConditions,
  type SavedCondition,
  type SavedFolder,
} from "../saved.js";
import { conditionsOfFormat1 } from "./format-1.js";
import { conditionsFromFormat2, confirmCondition, rowMigrationsOf } from "./format-2.js";
import { FORMAT_VERSION } from "./manifests.js";

export function isOldFormat(format: number): boolean {
  return format < FORMAT_VERSION;
}

/** Whether a format's tables of single runs have a column that the current one has. */
export function isInFormat(column: string, format: number): boolean {
  return column !== "objects" || !isOldFormat(format);
}

/** A folder's conditions in order, as the current format has them. */
export function conditionsOf(
  folder: SavedFolder,
  signal?: AbortSignal,
  bufferBytes?: number,
): AsyncGenerator<SavedCondition, void> {
  const read = folder.format === 1 ? conditionsOfFormat1 : recordedConditions;
  const conditions = read(folder, signal, bufferBytes);
  return isOldFormat(folder.format)
    ? conditionsFromFormat2(folder, conditions, signal)
    : conditions;
}

/** What makes the rows of one of the folder's tables current, if they need it. */
export function rowMigrationOf(folder: SavedFolder, table: Table): RowMigration | undefined {
  const { plan, format } = folder;
  return isOldFormat(format) ? rowMigrationsOf(plan, plan.conditions)[table] : undefined;
}

/** The condition, ready to be copied. Null if this release may give its runs other results. */
export async function reusableCondition(
  saved: SavedCondition,
  signal?: AbortSignal,
): Promise<SavedCondition | null> {
  return saved.rowMigrations ? confirmCondition(saved, signal) : saved;
}
