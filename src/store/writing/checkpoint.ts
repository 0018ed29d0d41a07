import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { changedFileError, type FileRecord } from "../files/checksums.js";
import { saveFile, WORK_FOLDER } from "../files/output-file.js";
import type { Unsettled } from "../manifest.js";
import type { PerFile } from "../tables/file-names.js";
import type { Totals } from "../tables/tally.js";
import type { Extents } from "./closing.js";

export const CHECKPOINT_FILE: string = join(WORK_FOLDER, "checkpoint.json");

/** What an unfinished folder has safely on disk. Its files may hold more, which a resume drops. */
export interface Checkpoint {
  /** The number of runs whose rows are in the files. */
  readonly position: number;
  /** The time spent running so far. */
  readonly seconds: number;
  readonly files: PerFile<FileRecord>;
  readonly unsettled: Unsettled;
  /** The open condition, which is the one that `position` falls in: its runs so far. */
  readonly open: { readonly totals: Totals; readonly extents: Extents };
}

export async function writeCheckpoint(dir: string, checkpoint: Checkpoint): Promise<void> {
  const text = JSON.stringify(checkpoint);
  await saveFile(dir, CHECKPOINT_FILE, [`{"crc32":${crc32(text)},"checkpoint":${text}}\n`]);
}

export function readCheckpoint(dir: string): Checkpoint | null {
  const path = join(dir, CHECKPOINT_FILE);
  if (!existsSync(path)) return null;
  const found = /^\{"crc32":(\d+),"checkpoint":(.*)\}\n$/s.exec(readFileSync(path, "utf8"));
  if (!found || crc32(found[2]!) !== Number(found[1])) {
    throw changedFileError(path);
  }
  return JSON.parse(found[2]!);
}
