// How the manifests of older formats differ from the current one.
import { join } from "node:path";
import { checkRuleOnGrid } from "../../core/placement.js";
import { checkSoup } from "../../core/soup.js";
import { InputError } from "../../core/support/input-error.js";
import { orElse } from "../../core/support/or-else.js";
import { nameOfPath, shareableNames } from "../../core/support/paths.js";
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

/**
 * How many rows are checked beyond one for each condition. An edited seed shows only in a soup's row,
 * and those follow the rows of patterns.
 */
const ROWS_PAST_PATTERNS = 10_000;

/** The files that the folder has once it is finished. */
export function filesOfManifest({ experiment, shard, format_version }: Manifest): FileName[] {
  const names = filesOf(experiment, shard !== null);
  if (format_version > 1) return names;
  return names.filter((name) => name !== "growth.csv" && (name !== TOTALS_FILE || shard));
}

/** An older manifest's plan. `wanted` is the experiment that the folder is opened for, if any. */
export function currentPlan(
  stored: Plan & { readonly optionalColumns?: string[] },
  wanted?: Plan,
): Plan {
  // Format 2 listed `cells` with the extra axes, under another key. The starts now declare it.
  const { optionalColumns, ...plan } = stored;
  const extraAxes = EXTRA_AXES.filter((axis) => optionalColumns?.includes(axis));
  return withShareableNames(extraAxes.length > 0 ? { ...plan, extraAxes } : plan, wanted);
}

/**
 * A pattern with an absolute path is now named from its config's folder, which a manifest does not
 * record. So it takes the name that it has in `wanted`, or else its name from the current folder.
 */
function withShareableNames(plan: Plan, wanted?: Plan): Plan {
  const namesOf = (some?: Plan): string[] => some?.patterns.map(({ name }) => name) ?? [];
  const [fromHere, known] = [shareableNames(namesOf(plan), "."), new Set(namesOf(wanted))];
  const rename = (name: string): string => nameOfPath(name, known) ?? fromHere(name);
  const renamed = <T>(column: string, value: T): T | string =>
    column === "pattern" && typeof value === "string" ? rename(value) : value;
  const { patterns, expect, keep } = plan;
  return {
    ...plan,
    patterns: patterns.map((pattern) => ({ ...pattern, name: rename(pattern.name) })),
    expect: expect.map((each) => ({
      ...each,
      where: Object.fromEntries(
        Object.entries(each.where).map(([key, it]) => [key, renamed(key, it)]),
      ),
    })),
    ...(keep && {
      keep: keep.map((item) => ({
        ...item,
        tests: item.tests.map(([key, it]) => [key, renamed(key, it)] as const),
      })),
    }),
  };
}

/**
 * Whether a script of `now` imports files that `before` has no record of, as in format 2. They may
 * have changed since, so the runs of the two plans must not be mixed.
 */
export function lacksImports(before: Plan, now: Plan): boolean {
  const unknown = before.observe?.scripts.filter(({ imports }) => !imports) ?? [];
  return unknown.some(({ name }) =>
    now.observe?.scripts.some((script) => script.name === name && script.imports?.length),
  );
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
