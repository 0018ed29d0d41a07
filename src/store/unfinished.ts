// An unfinished folder as it would be if its experiment ended at the last checkpoint.

import { join } from "node:path";
import { InputError } from "../core/support/input-error.js";
import { conditionFields } from "../experiment/runs.js";
import { type Checkpoint, readCheckpoint } from "./checkpoint.js";
import { closeCondition } from "./closing.js";
import { checkSize } from "./files.js";
import { type ResultFolder, requireWhole, resultFolder } from "./folder.js";
import type { CompleteManifest, RunningManifest } from "./manifest.js";
import { entriesOf, type PerFile, TOTALS_FILE, WAITING_FILE } from "./tables/file-names.js";
import { type Block, blocksOf, rowBuffers } from "./tables/row-buffer.js";
import { Tally } from "./tables/tally.js";
import { waitingRows } from "./writer.js";

/** Opens a whole experiment's folder, finished or not. It may still be running. */
export function openSoFar(dir: string): ResultFolder {
  const manifest = requireWhole(dir);
  if (manifest.status === "complete") return resultFolder(dir, manifest);
  const checkpoint = readCheckpoint(dir);
  if (!checkpoint?.position) {
    throw new InputError(
      `${dir} is unfinished, and has saved no run yet; on a cluster, runs come in with the merge. ` +
        "Wait for it, or resume it with the command that started it.",
    );
  }
  const { position, files, unsettled, seconds } = checkpoint;
  for (const [name, record] of entriesOf(files)) checkSize(join(dir, name), record, "prefix");
  const timings = { ...manifest.timings, finished: new Date().toISOString(), seconds };
  const soFar: CompleteManifest = { ...manifest, status: "complete", timings, unsettled, files };
  const closing = closingBlocks(dir, manifest, checkpoint);
  return resultFolder(dir, soFar, { runs: position, closing });
}

/** The rows that the condition in progress would get if it had no more runs. */
function closingBlocks(
  dir: string,
  { experiment: method }: RunningManifest,
  { files, open }: Checkpoint,
): PerFile<Block> {
  if (open.totals.runs === 0) return {};
  const tally = new Tally(method);
  // Format 1 lacks some totals, which no summary needs.
  tally.merge(Object.assign({ crowded: 0, furthest: 0, largest: 0, growth: [] }, open.totals));
  const index = files["summary.csv"]!.rows;
  const closed = {
    method,
    condition: method.conditions[index]!,
    fields: conditionFields(method, index),
  };
  const buffers = rowBuffers([...entriesOf(files).map(([name]) => name), TOTALS_FILE]);
  const waiting = waitingRows(dir, files[WAITING_FILE], open.extents);
  closeCondition(buffers, closed, tally, open.extents, waiting);
  return blocksOf(buffers);
}
