import { closeSync, openSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { InputError } from "../core/support/input-error.js";
import { yieldToEventLoop } from "../core/support/yield.js";
import { entriesOf, type PerFile } from "./tables/file-names.js";

export const MANIFEST_FILE = "manifest.json";

/** What was written to a file, so that any later change to it shows. */
export interface FileRecord {
  /** Without the header. */
  readonly rows: number;
  readonly bytes: number;
  readonly crc32: number;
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
export type Coverage = "whole" | "prefix";

export function checkSize(path: string, record: FileRecord, coverage: Coverage): void {
  const size = statSync(path, { throwIfNoEntry: false })?.size;
  if (size === undefined) throw new DamagedFileError(path, "it is missing");
  if (size < record.bytes || (size > record.bytes && coverage === "whole")) {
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
  coverage: Coverage,
  signal?: AbortSignal,
): Promise<void> {
  for (const [name, record] of entriesOf(records)) {
    await verifyFile(join(dir, name), record, coverage, signal);
  }
}

export async function verifyFile(
  path: string,
  record: FileRecord,
  coverage: Coverage,
  signal?: AbortSignal,
): Promise<void> {
  checkSize(path, record, coverage);
  const buffer = Buffer.allocUnsafe(Math.min(record.bytes, 1 << 20));
  const descriptor = openSync(path, "r");
  try {
    let digest = 0;
    for (let left = record.bytes; left > 0; left -= buffer.length) {
      const read = readSync(descriptor, buffer, 0, Math.min(left, buffer.length), null);
      digest = crc32(buffer.subarray(0, read), digest);
      await yieldToEventLoop(signal);
    }
    checkDigest(path, record, digest);
  } finally {
    closeSync(descriptor);
  }
}
