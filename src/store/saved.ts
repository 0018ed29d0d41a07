// What a folder has saved, condition by condition. A merge, an extension and a migration all copy
// such conditions into a new folder, and summary tables are made again from them.
import { join } from "node:path";
import { columnsOf, type Table } from "../experiment/columns.js";
import type { Plan } from "../experiment/plan.js";
import { type Row, readRows } from "./csv-reader.js";
import { changedFileError, matchesRecord } from "./files/checksums.js";
import { bytesOf, decoded, linesOf, type Slice, startOfFile } from "./files/slices.js";
import type { Manifest } from "./manifest.js";
import { runsInFolder, runsOfShard, type Shard } from "./shards.js";
import {
  entriesOf,
  type FileName,
  type PerFile,
  TOTALS_FILE,
  WAITING_FILE,
} from "./tables/file-names.js";
import type { Extent } from "./tables/row-buffer.js";
import type { Totals } from "./tables/tally.js";
import { type Checkpoint, readCheckpoint } from "./writing/checkpoint.js";
import type { Extents, TotalsEntry } from "./writing/closing.js";

/** A whole folder or a shard: as it was finished, or else as it was at its last checkpoint. */
export interface SavedFolder extends Omit<Checkpoint, "open"> {
  readonly dir: string;
  readonly format: number;
  readonly plan: Plan;
  readonly shard: Shard | null;
  /** The condition in which an unfinished folder stopped. Null if the folder is finished. */
  readonly open: Checkpoint["open"] | null;
}

/** Where a condition's rows lie in one file, and the columns that they have there. */
export interface RowSlice extends Slice, Extent {
  readonly columns: readonly string[];
}

/** Turns a row of an older format into the current one. Null drops the row. */
export type RowMigration = (row: Row) => Row | null;

/** The runs that a folder has of one condition. */
export interface SavedCondition {
  readonly plan: Plan;
  /** The condition's index in the plan. */
  readonly index: number;
  readonly slices: PerFile<RowSlice>;
  /** They are read on each call, since the totals of all conditions may not fit in memory. */
  totals(): Totals;
  /** Only a condition of an older format has these, for the tables whose rows have changed since. */
  readonly rowMigrations?: Partial<Record<Table, RowMigration>>;
}

/** Null if the folder was stopped before its first checkpoint. */
export function savedFolder(dir: string, manifest: Manifest): SavedFolder | null {
  const { experiment: plan, shard, format_version: format } = manifest;
  if (manifest.status === "running") {
    const checkpoint = readCheckpoint(dir);
    return checkpoint && { ...checkpoint, dir, format, plan, shard };
  }
  const { files, unsettled, timings } = manifest;
  const saved = { position: runsInFolder(plan, shard), seconds: timings.seconds, files, unsettled };
  return { ...saved, dir, format, plan, shard, open: null };
}

/** Reads a file through, and tells whether it is as lifelab wrote it. */
export function isUnchanged(
  { dir, files, open }: SavedFolder,
  name: FileName,
  signal?: AbortSignal,
): Promise<boolean> {
  return matchesRecord(join(dir, name), files[name]!, open ? "prefix" : "whole", signal);
}

export async function requireUnchanged(
  folder: SavedFolder,
  name: FileName,
  signal?: AbortSignal,
): Promise<void> {
  if (!(await isUnchanged(folder, name, signal))) throw changedFileError(join(folder.dir, name));
}

/** A condition's rows in one file, migrated if they are of an older format. */
export function* rowsOfCondition(
  saved: Omit<SavedCondition, "totals">,
  name: FileName,
): Generator<Row> {
  const slice = saved.slices[name];
  if (!slice) return;
  const migrate = saved.rowMigrations?.[tableOfRows(name)];
  for (const found of readRows(bytesOf(slice), saved.plan, slice.columns)) {
    const row = migrate ? migrate(found) : found;
    if (row) yield row;
  }
}

/** The table that a file's rows belong to. Those of the waiting file are rows of runs.csv. */
export function tableOfRows(name: FileName): Table {
  return name === WAITING_FILE ? "runs" : (name.replace(/\.csv$/, "") as Table);
}

export function columnsInFile(path: string): string[] {
  return startOfFile(path).split("\n", 1)[0]!.split(",");
}

/** The conditions that totals.jsonl lists, in order, and then the one that is still open. */
export async function* recordedConditions(
  folder: SavedFolder,
  signal?: AbortSignal,
  bufferBytes?: number,
): AsyncGenerator<SavedCondition, void> {
  const { dir, plan, shard, files, open } = folder;
  await requireUnchanged(folder, TOTALS_FILE, signal);
  const locator = new RowLocator(folder);
  const path = join(dir, TOTALS_FILE);
  const parse = (line: string): TotalsEntry => JSON.parse(decoded(line));
  let latest: TotalsEntry | undefined;
  let hasCheckedSeries = false;
  let offset = 0;
  const whole = { path, offset, bytes: files[TOTALS_FILE]!.bytes };
  for (const line of linesOf(bytesOf(whole, bufferBytes))) {
    latest = parse(line);
    const { condition, extents } = latest;
    // Without totals over time, the rows of series-summary.csv are the only record of them.
    if (!latest.totals.series && files["series-summary.csv"] && !hasCheckedSeries) {
      await requireUnchanged(folder, "series-summary.csv", signal);
      hasCheckedSeries = true;
    }
    const slice = { path, offset, bytes: line.length + 1 };
    offset += slice.bytes;
    const totals = (): Totals =>
      (latest?.condition === condition ? latest : parse([...linesOf(bytesOf(slice))][0]!)).totals;
    yield { plan, index: condition - 1, slices: locator.next(extents), totals };
  }
  if (!open?.totals.runs) return;
  const index = plan.conditions.findIndex(
    (condition, i) => i >= (latest?.condition ?? 0) && runsOfShard(condition, shard) > 0,
  );
  yield { plan, index, slices: locator.last(open.extents), totals: () => open.totals };
}

/** Finds where each condition's rows lie, from the sizes of the conditions before it. */
export class RowLocator {
  private readonly tables: PerFile<{ readonly columns: string[]; offset: number }> = {};

  constructor(private readonly folder: SavedFolder) {
    for (const [name] of entriesOf(folder.files)) {
      if (name === TOTALS_FILE) continue;
      const columns =
        name === WAITING_FILE
          ? columnsOf(folder.plan, "runs")
          : columnsInFile(join(folder.dir, name));
      this.tables[name] = { columns, offset: Buffer.byteLength(`${columns.join()}\n`) };
    }
  }

  /** The rows that follow those of the previous call. */
  next(extents: Extents): PerFile<RowSlice> {
    const slices = this.slices(extents, (name) => this.tables[name]!.offset);
    for (const [name, { bytes }] of entriesOf(extents)) this.tables[name]!.offset += bytes;
    return slices;
  }

  /** The rows at the end of each file. */
  last(extents: Extents): PerFile<RowSlice> {
    return this.slices(extents, (name) => this.folder.files[name]!.bytes - extents[name]!.bytes);
  }

  private slices(extents: Extents, offsetOf: (name: FileName) => number): PerFile<RowSlice> {
    const slices: PerFile<RowSlice> = {};
    for (const [name, extent] of entriesOf(extents)) {
      const { columns } = this.tables[name]!;
      const path = join(this.folder.dir, name);
      slices[name] = { ...extent, path, offset: offsetOf(name), columns };
    }
    return slices;
  }
}
