// lifelab records the size and checksum of each file that it writes, so that any later change shows.
import { statSync } from "node:fs";
import { crc32 } from "node:zlib";
import { InputError } from "../../core/support/input-error.js";
import { yieldToEventLoop } from "../../core/support/progress.js";
import { bytesOf } from "./slices.js";

export const MANIFEST_FILE = "manifest.json";

export interface FileRecord {
  /** The number of rows, without the header. */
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
      `${path} is damaged: ${damage}. Restore it from a copy, or run the experiment again with ` +
        "--force, which keeps changed tables under other names.",
    );
  }
}

/** The error for a file that does not match its record. */
export function changedFileError(path: string): DamagedFileError {
  if (sizeOf(path) === null) return new DamagedFileError(path, "it is missing");
  const cause = path.endsWith(".csv") ? ", probably because a spreadsheet saved it" : "";
  return new DamagedFileError(path, `it has changed since lifelab wrote it${cause}`);
}

/** A file of an unfinished folder may be longer than its record, so only its start is compared. */
export type Coverage = "whole" | "prefix";

export async function matchesRecord(
  path: string,
  record: FileRecord,
  coverage: Coverage,
  signal?: AbortSignal,
): Promise<boolean> {
  const size = sizeOf(path);
  if (size === null || (coverage === "whole" ? size !== record.bytes : size < record.bytes)) {
    return false;
  }
  let checksum = 0;
  for (const block of bytesOf({ path, offset: 0, bytes: record.bytes })) {
    checksum = crc32(block, checksum);
    await yieldToEventLoop(signal);
  }
  return checksum === record.crc32;
}

/** The checksum of the first `bytes` of a file. It blocks the thread while it reads them. */
export function checksumOf(path: string, bytes: number): number {
  let checksum = 0;
  for (const block of bytesOf({ path, offset: 0, bytes })) checksum = crc32(block, checksum);
  return checksum;
}

function sizeOf(path: string): number | null {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? stats.size : null;
}
