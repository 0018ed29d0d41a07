// A manifest of format 1 has no seal. An edit shows only where the tables say something else.
import { statSync } from "node:fs";
import { join } from "node:path";
import { CONDITION_COLUMNS, type Table } from "../../experiment/columns.js";
import type { Plan } from "../../experiment/plan.js";
import { conditionFields, hasIds, idOf } from "../../experiment/runs.js";
import { readCheckpoint } from "../checkpoint.js";
import { DamagedFileError } from "../files.js";
import { isFirstFormat, MANIFEST_FILE, type Manifest } from "../manifest.js";
import { recordsIn } from "../records.js";
import { bytesOf, decoded, rowLinesOf } from "../slices.js";
import { formatValue, type Value } from "../tables/csv.js";

/** Patterns come first, and a soup's row is needed to see the seed. */
const RUNS_PAST_PATTERNS = 10_000;

type Fields = Readonly<Record<string, string | undefined>>;

export function checkAgainstTables(dir: string, manifest: Manifest): void {
  if (!isFirstFormat(manifest)) return;
  const plan = manifest.experiment;
  const files = manifest.status === "complete" ? manifest.files : readCheckpoint(dir)?.files;
  for (const table of ["summary", "runs"] as const) {
    const path = join(dir, `${table}.csv`);
    const bytes = files?.[`${table}.csv`]?.bytes ?? 0;
    // A table that is missing or cut short is found out, and named, when it is read.
    if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) < bytes) continue;
    let left = plan.conditions.length + RUNS_PAST_PATTERNS;
    let header: string[] | undefined;
    for (const line of rowLinesOf(bytesOf({ path, offset: 0, bytes }))) {
      const [record = []] = recordsIn(path, `${decoded(line)}\n`);
      const fields = header && Object.fromEntries(header.map((name, i) => [name, record[i]]));
      header ??= record;
      const fault = fields && disagreement(plan, table, fields);
      if (fault) {
        throw new DamagedFileError(
          join(dir, MANIFEST_FILE),
          `it no longer describes ${table}.csv, so one of the two was edited: ${fault}`,
        );
      }
      if (left-- === 0) break;
    }
  }
}

function disagreement(plan: Plan, table: Table, found: Fields): string | null {
  const index = Number(found.condition) - 1;
  const condition = plan.conditions[index];
  if (!condition) return `it has no condition ${found.condition}`;
  const fields = conditionFields(plan, index);
  const expected: [string, Value][] = CONDITION_COLUMNS.map((column) => [column, fields[column]]);
  if (table === "summary") expected.push(["runs", condition.runs]);
  else if (hasIds(condition)) {
    expected.push(["soup_id", idOf(plan.seed, Number(found.run) - condition.firstRun)]);
  }
  const { maxGenerations } = plan.limits;
  const mustMeetLimit = found.outcome === "unsettled" && condition.grid !== "plane";
  if (mustMeetLimit || Number(found.generations) > maxGenerations) {
    expected.push(["generations", maxGenerations]);
  }
  const [column, value] = expected.find(([name, it]) => found[name] !== formatValue(it)) ?? [];
  if (column === undefined) return null;
  return `${column} in condition ${index + 1} is ${found[column] || "empty"} there, and ${value ?? "empty"} here`;
}
