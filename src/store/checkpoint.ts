import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import type { Extents } from "./closing.js";
import { saveFile, WORK_FOLDER } from "./disk.js";
import { DamagedFileError, type FileRecord } from "./files.js";
import type { Unsettled } from "./manifest.js";
import type { PerFile } from "./tables/file-names.js";
import type { Totals } from "./tables/tally.js";

export const CHECKPOINT_FILE: string = join(WORK_FOLDER, "checkpoint.json");

/** How far an unfinished folder is known to be good. */
export interface Checkpoint {
  /** The number of runs whose rows are in the files. */
  readonly position: number;
  readonly seconds: number;
  readonly files: PerFile<FileRecord>;
  readonly unsettled: Unsettled;
  /** The runs so far of the condition that `position` falls in. */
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
    throw new DamagedFileError(path, "its content has changed since lifelab wrote it");
  }
  return JSON.parse(found[2]!);
}
