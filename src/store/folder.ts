// Opening a result folder for reading. This changes none of its tables.
import { statSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { InputError } from "../core/support/input-error.js";
import { yieldToEventLoop } from "../core/support/progress.js";
import { columnsOf, TABLES, type Table } from "../experiment/columns.js";
import type { Plan } from "../experiment/plan.js";
import { type Row, readRows } from "./csv-reader.js";
import { changedFileError, type FileRecord, MANIFEST_FILE } from "./files/checksums.js";
import { bytesOf, PARSE_BYTES } from "./files/slices.js";
import { type CompleteManifest, type Manifest, readManifest } from "./manifest.js";
import { conditionsOf, isOldFormat, isSlowToMigrate, rowMigrationOf } from "./migrations/index.js";
import {
  isUnchanged,
  requireUnchanged,
  type SavedCondition,
  type SavedFolder,
  savedFolder,
} from "./saved.js";
import { isSummaryTable, summaryBlocks } from "./summaries.js";
import { WAITING_FILE } from "./tables/file-names.js";
import { type Block, RowBuffer } from "./tables/row-buffer.js";
import type { Totals } from "./tables/tally.js";
import { conditionInPlan, waitingRows, writeKeptRuns } from "./writing/closing.js";

export type { Row };

/** A result folder of any format. Its rows and columns are always those of the current format. */
export interface ResultFolder {
  readonly dir: string;
  readonly manifest: CompleteManifest;
  readonly plan: Plan;
  /** If it is not finished, the tables end with the saved runs of the last condition begun. */
  readonly finished: boolean;
  /** How many runs the tables cover, whether or not runs.csv keeps them. */
  readonly runs: number;
  readonly tables: readonly Table[];
  has(table: Table): boolean;
  columns(table: Table): readonly string[];
  /**
   * The number of rows that were saved, without reading them. `rows` adds the summaries of an
   * unfinished condition to these, and leaves out an old folder's avalanches on empty grids.
   */
  count(table: Table): number;
  /**
   * Streams a table; one that the folder lacks has no rows. If the file has been changed, a summary
   * table is made again from the totals, and any other throws before its first row.
   */
  rows(table: Table): AsyncIterable<Row>;
  /** The totals of each condition, over all its runs. */
  totals(): AsyncIterable<Totals & { readonly condition: number }>;
}

const ROWS_PER_YIELD = 1 << 12;

/** Opens a finished experiment. */
export function openResults(dir: string): ResultFolder {
  const manifest = requireWhole(dir);
  if (manifest.status === "complete") return resultFolder(dir, manifest);
  throw new InputError(
    `${dir} is unfinished: its experiment is still running, or was interrupted. ` +
      "Wait for it, or resume it with the command that started it, without --force.",
  );
}

/** Opens an experiment as it was at its last checkpoint. It may be finished, or still running. */
export function openSoFar(dir: string): ResultFolder {
  return resultFolder(dir, requireWhole(dir));
}

function requireWhole(dir: string): Manifest {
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
  if (manifest) return manifest;
  throw new InputError(
    `${dir} is not a result folder: ${whyNoManifest(dir)}. Name a folder that lifelab run wrote.`,
  );
}

function whyNoManifest(dir: string): string {
  const stats = statSync(dir, { throwIfNoEntry: false });
  if (!stats) return "it does not exist";
  return stats.isDirectory() ? `it has no ${MANIFEST_FILE}` : "it is a file";
}

/** Opens a folder whose manifest has already been read. */
export function resultFolder(dir: string, manifest: Manifest): ResultFolder {
  const saved = savedFolder(dir, manifest);
  if (!saved?.position) {
    throw new InputError(
      `${dir} is unfinished, and has saved no run yet; on a cluster, runs come in with the merge. ` +
        "Wait for it, or resume it with the command that started it, without --force.",
    );
  }
  const { plan, files, unsettled, seconds } = saved;
  const reader = new TableReader(saved);
  const has = (table: Table): boolean => `${table}.csv` in files;
  const timings = { finished: new Date().toISOString(), ...manifest.timings, seconds };
  return {
    dir,
    manifest: { ...manifest, status: "complete", timings, unsettled, files },
    plan,
    finished: saved.open === null,
    runs: saved.position,
    tables: TABLES.filter(has),
    has,
    columns: (table) => columnsOf(plan, table),
    count: (table) => reader.count(table),
    rows: (table) => reader.rows(table),
    totals: () => reader.totals(),
  };
}

class TableReader {
  /** The rows of runs.csv that `keep` would add if the open condition ended now. */
  private readonly pendingRuns: Block;
  /** Migrating a condition may read all of its rows, and is then done only once. */
  private migrated: SavedCondition[] | undefined;

  constructor(private readonly folder: SavedFolder) {
    const { dir, plan, files, open } = folder;
    const buffer = new RowBuffer();
    if (files[WAITING_FILE] && open?.totals.runs) {
      const condition = conditionInPlan(plan, files["summary.csv"]!.rows);
      const waiting = waitingRows(dir, files[WAITING_FILE], open.extents);
      writeKeptRuns(buffer, condition, open.totals, waiting);
    }
    this.pendingRuns = buffer.block();
  }

  count(table: Table): number {
    const pending = table === "runs" ? this.pendingRuns.rows : 0;
    return (this.folder.files[`${table}.csv`]?.rows ?? 0) + pending;
  }

  async *rows(table: Table): AsyncGenerator<Row> {
    const { folder } = this;
    const name = `${table}.csv` as const;
    const record = folder.files[name];
    if (!record) return;
    if (!isSummaryTable(table)) {
      await requireUnchanged(folder, name);
    } else if (folder.open || isOldFormat(folder.format) || !(await isUnchanged(folder, name))) {
      const columns = columnsOf(folder.plan, table);
      for await (const { bytes } of summaryBlocks(folder, table, await this.conditions())) {
        yield* readRows([Buffer.from(bytes)], folder.plan, columns);
      }
      return;
    }
    const migrate = await rowMigrationOf(folder, table);
    let count = 0;
    for (const found of readRows(this.blocksOf(table, record), folder.plan)) {
      const row = migrate ? migrate(found) : found;
      if (row) yield row;
      if (++count % ROWS_PER_YIELD === 0) await yieldToEventLoop();
    }
  }

  async *totals(): ReturnType<ResultFolder["totals"]> {
    for await (const saved of await this.conditions()) {
      yield { condition: saved.index + 1, ...saved.totals() };
    }
  }

  /** The checksum is computed again here, since another process may replace the file meanwhile. */
  private *blocksOf(table: Table, record: FileRecord): Generator<Buffer> {
    const path = join(this.folder.dir, `${table}.csv`);
    let checksum = 0;
    for (const block of bytesOf({ path, offset: 0, bytes: record.bytes }, PARSE_BYTES)) {
      checksum = crc32(block, checksum);
      yield block;
    }
    if (checksum !== record.crc32) throw changedFileError(path);
    if (table === "runs") yield Buffer.from(this.pendingRuns.bytes);
  }

  private async conditions(): Promise<AsyncIterable<SavedCondition> | SavedCondition[]> {
    if (!isSlowToMigrate(this.folder)) return conditionsOf(this.folder);
    if (!this.migrated) {
      const conditions: SavedCondition[] = [];
      for await (const saved of conditionsOf(this.folder)) conditions.push(saved);
      this.migrated = conditions;
    }
    return this.migrated;
  }
}
