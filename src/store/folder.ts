import { statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/support/input-error.js";
import { columnsOf, TABLES, type Table, TEXT_COLUMNS } from "../experiment/columns.js";
import type { Plan } from "../experiment/plan.js";
import { conditionFields, totalRuns } from "../experiment/runs.js";
import type { TotalsEntry } from "./closing.js";
import { checkSize, verifyFile } from "./files.js";
import { checkAgainstTables } from "./format-1/check.js";
import { type CompleteManifest, MANIFEST_FILE, type Manifest, readManifest } from "./manifest.js";
import { readRecords, recordsIn } from "./records.js";
import { bytesOf, decoded, linesOf } from "./slices.js";
import { parseNumberField, protectText, type Value } from "./tables/csv.js";
import { entriesOf, type PerFile, TOTALS_FILE } from "./tables/file-names.js";
import type { Block } from "./tables/row-buffer.js";
import type { Totals } from "./tables/tally.js";

/** A row by column name: numbers as numbers, text as the user wrote it, null for an empty field. */
export type Row = Readonly<Record<string, Value>>;

/** A result folder, for reading. */
export interface ResultFolder {
  readonly dir: string;
  readonly manifest: CompleteManifest;
  readonly plan: Plan;
  /** If not, the tables end with the last condition that was begun, as far as it has come. */
  readonly finished: boolean;
  /** How many runs the tables cover, whether or not runs.csv keeps them. */
  readonly runs: number;
  readonly tables: readonly Table[];
  has(table: Table): boolean;
  columns(table: Table): readonly string[];
  /** The number of rows, without reading them. */
  count(table: Table): number;
  /** Streams a table; one that the folder lacks has no rows. Throws if the file was changed. */
  rows(table: Table): AsyncIterable<Row>;
  /** Those of each condition, over all its runs. Format 1, which has no `keep`, has none. */
  totals(): AsyncIterable<Totals & { readonly condition: number }>;
}

export function openResults(dir: string): ResultFolder {
  const manifest = requireWhole(dir);
  if (manifest.status === "complete") return resultFolder(dir, manifest);
  throw new InputError(
    `${dir} is unfinished: its experiment is still running, or was interrupted. ` +
      "Wait for it, or resume it with the command that started it.",
  );
}

/** The manifest of a folder that is no shard. */
export function requireWhole(dir: string): Manifest {
  const manifest = requireManifest(dir);
  if (!manifest.shard) return manifest;
  const { index, count } = manifest.shard;
  throw new InputError(
    `${dir} holds only shard ${index}/${count} of an experiment. Join the shards first, with lifelab merge.`,
  );
}

/** The manifest of a result folder of any kind: also of a shard, or of an unfinished run. */
export function requireManifest(dir: string): Manifest {
  const manifest = readManifest(dir);
  if (!manifest) {
    throw new InputError(
      `${dir} is not a result folder: ${whyNoManifest(dir)}. Name a folder that lifelab run wrote.`,
    );
  }
  checkAgainstTables(dir, manifest);
  return manifest;
}

function whyNoManifest(dir: string): string {
  const stats = statSync(dir, { throwIfNoEntry: false });
  if (!stats) return "it does not exist";
  return stats.isDirectory() ? `it has no ${MANIFEST_FILE}` : "it is a file";
}

/** How far an unfinished folder has come, and the rows that follow those in its files. */
interface SoFar {
  readonly runs: number;
  readonly closing: PerFile<Block>;
}

/** For a folder whose manifest is at hand. */
export function resultFolder(dir: string, manifest: CompleteManifest, soFar?: SoFar): ResultFolder {
  const { experiment: plan, files } = manifest;
  const closing = soFar?.closing ?? {};
  for (const [name, record] of soFar ? [] : entriesOf(files)) {
    checkSize(join(dir, name), record, "whole");
  }
  const has = (table: Table): boolean => `${table}.csv` in files;
  return {
    dir,
    manifest,
    plan,
    finished: !soFar,
    runs: soFar?.runs ?? totalRuns(plan),
    tables: TABLES.filter(has),
    has,
    columns: (table) => manifest.columns?.[`${table}.csv`] ?? columnsOf(plan, table),
    count: (table) => (files[`${table}.csv`]?.rows ?? 0) + (closing[`${table}.csv`]?.rows ?? 0),
    rows: (table) => readRows(dir, manifest, table, closing[`${table}.csv`]),
    totals: () => readTotals(dir, manifest, closing[TOTALS_FILE]),
  };
}

async function* readRows(
  dir: string,
  manifest: CompleteManifest,
  table: Table,
  closing?: Block,
): AsyncGenerator<Row> {
  const record = manifest.files[`${table}.csv`];
  if (!record) return;
  const path = join(dir, `${table}.csv`);
  let toRow: RowReader | undefined;
  for await (const batch of readRecords(path, record)) {
    for (const fields of batch) {
      if (toRow) yield toRow(fields);
      else toRow = rowReader(fields, manifest.experiment);
    }
  }
  if (closing) yield* recordsIn(path, Buffer.from(closing.bytes).toString()).map(toRow!);
}

async function* readTotals(
  dir: string,
  { files }: CompleteManifest,
  closing?: Block,
): ReturnType<ResultFolder["totals"]> {
  const record = files[TOTALS_FILE];
  if (!record) return;
  const path = join(dir, TOTALS_FILE);
  await verifyFile(path, record, "prefix");
  const parts = [
    bytesOf({ path, offset: 0, bytes: record.bytes }),
    [Buffer.from(closing?.bytes ?? [])],
  ];
  for (const part of parts) {
    for (const line of linesOf(part)) {
      const { condition, totals }: TotalsEntry = JSON.parse(decoded(line));
      yield { condition, ...totals };
    }
  }
}

type RowReader = (fields: readonly string[]) => Row;

function rowReader(columns: readonly string[], plan: Plan): RowReader {
  // A user's own text may start with ' too, so the plan decides what a field stands for.
  const seedIsProtected = protectText(plan.seed) !== plan.seed;
  const conditionAt = columns.indexOf("condition");
  const patternOf = (fields: readonly string[]): string | null =>
    conditionFields(plan, Number(fields[conditionAt]) - 1).pattern;
  const readers = columns.map((column): ((field: string, fields: readonly string[]) => Value) => {
    if (column === "pattern") {
      return (field, fields) => (field.startsWith("'") ? patternOf(fields) : field);
    }
    if (column === "soup_id" && seedIsProtected) return (field) => field.slice(1);
    return TEXT_COLUMNS.has(column) ? (field) => field : parseNumberField;
  });
  // Copies of one object share its shape, which objects built key by key lose past a dozen keys.
  const empty: Row = Object.fromEntries(columns.map((column) => [column, null]));
  return (fields) => {
    const row = { ...empty };
    for (let i = 0; i < columns.length; i++) {
      const field = fields[i];
      if (field) row[columns[i]!] = readers[i]!(field, fields);
    }
    return row;
  };
}
