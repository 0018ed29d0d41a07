// Writing files so that a crash at any moment leaves something to resume from.
import { closeSync, constants, fdatasync, ftruncateSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { crc32 } from "node:zlib";
import { WriteError, writing } from "../../core/support/write-error.js";
import { columnsOf, type Table } from "../../experiment/columns.js";
import type { Plan } from "../../experiment/plan.js";
import { csvText } from "../tables/row-buffer.js";
import type { FileRecord } from "./checksums.js";
import { type Content, replaceFile } from "./replace-file.js";

/** Where an unfinished folder keeps its lock, checkpoint and spool. */
export const WORK_FOLDER = ".lifelab";

export const RESUME = "run the command again, without --force, to resume";

/** Like `writing`, but a failure advises the user to resume. */
export function saving<T>(path: string, action: () => T): T {
  return writing(path, action, RESUME);
}

const EMPTY: FileRecord = { rows: 0, bytes: 0, crc32: 0 };
/** One call to write takes less than 2 GB. */
const LARGEST_WRITE = 2 ** 30;

export function headerOf(plan: Plan, table: Table): Buffer {
  return Buffer.from(csvText([columnsOf(plan, table)]));
}

/** A file that is only appended to. It keeps its own record up to date. */
export class OutputFile {
  private readonly descriptor: number;

  /** Whatever the file holds beyond `record` is dropped. */
  constructor(
    readonly path: string,
    public record: FileRecord = EMPTY,
  ) {
    this.descriptor = saving(path, () => openSync(path, constants.O_WRONLY | constants.O_CREAT));
    saving(path, () => ftruncateSync(this.descriptor, record.bytes));
  }

  append(bytes: Uint8Array, rows = 0): void {
    const before = this.record;
    let digest = before.crc32;
    for (let done = 0; done < bytes.length; ) {
      const rest = bytes.subarray(done, done + LARGEST_WRITE);
      const at = before.bytes + done;
      const written = saving(this.path, () => writeSync(this.descriptor, rest, 0, rest.length, at));
      digest = crc32(rest.subarray(0, written), digest);
      done += written;
    }
    this.record = { rows: before.rows + rows, bytes: before.bytes + bytes.length, crc32: digest };
  }

  /** Resolves once all that was appended would survive a power cut. */
  async flush(): Promise<void> {
    await promisify(fdatasync)(this.descriptor).catch((error: unknown) => {
      throw new WriteError(this.path, error, RESUME);
    });
  }

  close(): void {
    saving(this.path, () => closeSync(this.descriptor));
  }
}

/** Replaces a file of a locked result folder. A power cut leaves either the old file or the new. */
export function saveFile(dir: string, name: string, content: Content): Promise<void> {
  const options = { durable: true, draftFolder: join(dir, WORK_FOLDER), next: RESUME };
  return replaceFile(join(dir, name), content, options);
}
