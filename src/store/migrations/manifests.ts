// How the manifests of older formats differ from the current one.
import { join } from "node:path";
import { checkRuleOnGrid } from "../../core/placement.js";
import { checkSoup } from "../../core/soup.js";
import { InputError } from "../../core/support/input-error.js";
import { orElse } from "../../core/support/or-else.js";
import { EXTRA_AXES } from "../../experiment/axes.js";
import { CONDITION_COLUMNS, type Table, type Value } from "../../experiment/columns.js";
import type { Condition, Plan } from "../../experiment/plan.js";
import { conditionFields, hasIds, idOf, settingOf } from "../../experiment/runs.js";
import { isFamily } from "../../experiment/starts.js";
import { type Row, readRows } from "../csv-reader.js";
import { checksumOf } from "../files/checksums.js";
import { bytesOf } from "../files/slices.js";
import type { Manifest } from "../manifest.js";
import { savedFolder } from "../saved.js";
import { type FileName, filesOf, TOTALS_FILE } from "../tables/file-names.js";

export const FORMAT_VERSION = 3;

/** Patterns come first in runs.csv, and only a soup's row shows the seed. */
const ROWS_PAST_PATTERNS = 10_000;

/** The files that the folder has once it is finished. */
export function filesOfManifest({ experiment, shard, format_version }: Manifest): FileName[] {
  const names = filesOf(experiment, shard !== null);
  if (format_version > 1) return names;
  return names.filter((name) => name !== "growth.csv" && (name !== TOTALS_FILE || shard));
}

/** Format 2 listed `cells` with the extra axes, under another key. The starts now declare it. */
export function currentPlan(stored: Plan & { readonly optionalColumns?: readonly string[] }): Plan {
  const { optionalColumns, ...plan } = stored;
  if (!optionalColumns) return stored;
  const extraAxes = EXTRA_AXES.filter((axis) => optionalColumns.includes(axis));
  return extraAxes.length > 0 ? { ...plan, extraAxes } : plan;
}

/** Whether the manifest must have `seal` and `columns`. */
export function hasDigest({ format_version }: Pick<Manifest, "format_version">): boolean {
  return format_version > 1;
}

/**
 * Finds an edit in a manifest that has no digest: a condition that cannot run, or one that the
 * tables describe differently. The result is a clause for a message.
 */
export function findEditWithoutDigest(dir: string, manifest: Manifest): string | null {
  const plan = manifest.experiment;
  for (const [index, condition] of plan.conditions.entries()) {
    const cause = whyItCannotRun(condition);
    if (cause) return `its condition ${index + 1} cannot run (${cause})`;
  }
  const files = savedFolder(dir, manifest)?.files;
  for (const table of ["summary", "runs"] as const) {
    const [path, record] = [join(dir, `${table}.csv`), files?.[`${table}.csv`]];
    if (!record) continue;
    // A table that has itself changed says nothing about the manifest. It is named when it is read.
    const difference = orElse(null, () => {
      const rows = readRows(bytesOf({ path, offset: 0, bytes: record.bytes }), plan);
      const found = firstDifference(plan, table, rows);
      return found && checksumOf(path, record.bytes) === record.crc32 ? found : null;
    });
    if (difference)
      return `it has been edited, and no longer describes ${table}.csv: ${difference}`;
  }
  return null;
}

function whyItCannotRun(condition: Condition): string | null {
  const { chances, start } = condition;
  if (chances || isFamily(condition)) return "format 1 had none of its kind";
  try {
    const { rule, grid } = settingOf(condition);
    if ("fit" in grid) return "its grid has no size";
    checkRuleOnGrid(rule, grid);
    if (start.kind === "soup") checkSoup(start, grid);
    return null;
  } catch (error) {
    if (error instanceof InputError) return error.message.replace(/\.$/, "");
    throw error;
  }
}

function firstDifference(plan: Plan, table: Table, rows: Iterable<Row>): string | null {
  let left = plan.conditions.length + ROWS_PAST_PATTERNS;
  for (const row of rows) {
    const difference = differenceOfRow(plan, table, row);
    if (difference || left-- === 0) return difference;
  }
  return null;
}

function differenceOfRow(plan: Plan, table: Table, row: Row): string | null {
  const index = Number(row.condition) - 1;
  const condition = plan.conditions[index];
  if (!condition) return `it has no condition ${row.condition}`;
  const fields = conditionFields(plan, index);
  const expected: [string, Value][] = CONDITION_COLUMNS.map((column) => [column, fields[column]]);
  if (table === "summary") expected.push(["runs", condition.runs]);
  else if (hasIds(condition)) {
    expected.push(["soup_id", idOf(plan.seed, Number(row.run) - condition.firstRun)]);
  }
  const { maxGenerations } = plan.limits;
  const mustMeetLimit = row.outcome === "unsettled" && condition.grid !== "plane";
  if (mustMeetLimit || Number(row.generations) > maxGenerations) {
    expected.push(["generations", maxGenerations]);
  }
  const [column, value] = expected.find(([name, wanted]) => row[name] !== wanted) ?? [];
  if (column === undefined) return null;
  return `${column} in condition ${index + 1} is ${row[column] ?? "empty"} there, and ${value ?? "empty"} here`;
}
