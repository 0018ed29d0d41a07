// The only place that knows how older formats differ. Opening a folder changes nothing on disk: its
// manifest, totals and rows are converted as they are read. To rewrite the folder, its converted
// conditions are copied into a new one, as for an extension.
//
// Format 1 has no digest in its manifest, no totals and no growth.csv.
// Format 2 has fewer columns, other rules for empty fields, avalanches on empty grids, absolute
// paths, and no record of what its scripts import.
import type { Table } from "../../experiment/columns.js";
import {
  type RowMigration,
  recordedConditions,
  type SavedCondition,
  type SavedFolder,
} from "../saved.js";
import { conditionsOfFormat1 } from "./format-1.js";
import { conditionsFromFormat2 } from "./format-2.js";
import { FORMAT_VERSION } from "./manifests.js";
import { emptyPartialMeans, rowMigrationsOf } from "./rows.js";

export function isOldFormat(format: number): boolean {
  return format < FORMAT_VERSION;
}

/** Whether a format's tables of single runs have a column that the current one has. */
export function isInFormat(column: string, format: number): boolean {
  return column !== "objects" || !isOldFormat(format);
}

/** Whether `conditionsOf` may read rows or replay runs, so that its result is worth keeping. */
export function isSlowToMigrate({ format, plan, unsettled }: SavedFolder): boolean {
  const needsRuns = format === 1 || !!plan.perturb || plan.census || unsettled.max_population > 0;
  return isOldFormat(format) && needsRuns;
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
export async function rowMigrationOf(
  folder: SavedFolder,
  table: Table,
): Promise<RowMigration | undefined> {
  const { plan, format } = folder;
  if (!isOldFormat(format)) return undefined;
  const migrate = rowMigrationsOf(plan, plan.conditions)[table];
  const mayExplode = plan.observe && plan.conditions.some(({ grid }) => grid === "plane");
  if (table !== "runs" || !mayExplode) return migrate;
  const emptied = await emptyPartialMeans(folder);
  return migrate ? (row) => migrate(emptied(row)) : emptied;
}
