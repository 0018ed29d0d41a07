import { closeSync, openSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { Table } from "../experiment/columns.js";
import type { Plan } from "../experiment/plan.js";
import { InputError } from "../life/input-error.js";

/** A shard holds its conditions' totals in place of the tables that summarize them. */
export const TOTALS_FILE = "totals.jsonl";

export type FileName = `${Table}.csv` | typeof TOTALS_FILE;

export const FILE_NAMES: readonly FileName[] = [
  "runs.csv",
  "summary.csv",
  "series.csv",
  "series-summary.csv",
  "census.csv",
  TOTALS_FILE,
];

export type PerFile<T> = Partial<Record<FileName, T>>;

/** What was written to a file, so that any later change to it shows. */
export interface FileRecord {
  /** Without the header. */
  readonly rows: number;
  readonly bytes: number;
  readonly crc32: number;
}

export function entriesOf<T>(perFile: PerFile<T>): [FileName, T][] {
  return FILE_NAMES.filter((name) => name in perFile).map((name) => [name, perFile[name]!]);
}

/** The files that a plan gives, whole or as a shard. */
export function filesOf(plan: Pick<Plan, "series" | "census">, sharded: boolean): FileName[] {
  const wanted: Record<FileName, boolean> = {
    "runs.csv": true,
    "summary.csv": !sharded,
    "series.csv": plan.series !== false,
    "series-summary.csv": plan.series !== false && !sharded,
    "census.csv": plan.census && !sharded,
    [TOTALS_FILE]: sharded,
  };
  return FILE_NAMES.filter((name) => wanted[name]);
}

export class DamagedFileError extends InputError {
  constructor(
    readonly path: string,
    readonly damage: string,
  ) {
    super(
      `${path} is damaged: ${damage}. Restore it from a copy, or run the experiment again with --force.`,
    );
  }
}

/** An unfinished file may go on past its record: rows that came after the last checkpoint. */
export type Extent = "whole" | "prefix";

export function checkSize(path: string, record: FileRecord, extent: Extent): void {
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  if (size === undefined) throw new DamagedFileError(path, "it is missing");
  if (size < record.bytes || (size > record.bytes && extent === "whole")) {
    throw new DamagedFileError(path, `it has ${size} bytes where lifelab wrote ${record.bytes}`);
  }
}

export function checkDigest(path: string, record: FileRecord, digest: number): void {
  if (digest !== record.crc32) {
    throw new DamagedFileError(path, "its content has changed since lifelab wrote it");
  }
}

/** Reads the files through and compares them with their records. */
export async function verifyFiles(
  dir: string,
  records: PerFile<FileRecord>,
  extent: Extent,
  signal?: AbortSignal,
): Promise<void> {
  const buffer = Buffer.allocUnsafe(1 << 20);
  for (const [name, record] of entriesOf(records)) {
    const path = join(dir, name);
    checkSize(path, record, extent);
    const descriptor = openSync(path, "r");
    try {
      let digest = 0;
      for (let left = record.bytes; left > 0; left -= buffer.length) {
        const read = readSync(descriptor, buffer, 0, Math.min(left, buffer.length), null);
        digest = crc32(buffer.subarray(0, read), digest);
        await breathe(signal);
      }
      checkDigest(path, record, digest);
    } finally {
      closeSync(descriptor);
    }
  }
}

/** Lets signals and timers in, amid work that would otherwise never leave the thread. */
export async function breathe(signal?: AbortSignal): Promise<void> {
  await new Promise(setImmediate);
  signal?.throwIfAborted();
}
