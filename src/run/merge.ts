import { join } from "node:path";
import { yieldToEventLoop } from "../core/support/yield.js";
import { totalRuns } from "../experiment/runs.js";
import { claimFolder } from "../store/claim.js";
import { DamagedFileError } from "../store/files.js";
import { piecesOf } from "../store/holdings.js";
import { runsOfShard } from "../store/shards.js";
import { TOTALS_FILE } from "../store/tables/file-names.js";
import { ResultWriter } from "../store/writer.js";
import type { FinishedRun, FolderOptions } from "./run.js";
import { readShardSet, type ShardSet } from "./shard-set.js";

/** For reading all shards together, however many they are. */
const BUFFER_BYTES = 8 << 20;
const BREATH_MS = 50;

/** Joins shard folders, given in any order, into the files of an unsharded run. */
export async function mergeShards(
  dirs: readonly string[],
  options: FolderOptions,
): Promise<FinishedRun> {
  const { out: dir, force = false, signal, onWarning } = options;
  const set = await readShardSet(dirs, options);
  const claim = await claimFolder({ dir, plan: set.plan, shard: null, force, signal, onWarning });
  if (claim.state === "complete") return { dir, manifest: claim.manifest, reused: true };
  let writer: ResultWriter | undefined;
  try {
    writer = await ResultWriter.start(dir, claim.manifest);
    claim.lock.removeDeadLocks();
    const total = totalRuns(set.plan);
    let due = 0;
    for await (const _ of copyShards(set, writer, signal)) {
      if (performance.now() < due) continue;
      options.onProgress?.({ done: writer.position, total });
      await yieldToEventLoop(signal);
      claim.lock.confirm();
      due = performance.now() + BREATH_MS;
    }
    return { dir, manifest: await writer.complete(), reused: false };
  } finally {
    claim.lock.release();
    writer?.close();
  }
}

/** Each condition's slices follow each other in shard order. Yields after each. */
async function* copyShards(
  { plan, shards }: ShardSet,
  writer: ResultWriter,
  signal?: AbortSignal,
): AsyncGenerator<void> {
  const bufferBytes = Math.max(4096, Math.floor(BUFFER_BYTES / 3 / shards.length));
  const sources = shards.map((folder) => piecesOf({ ...folder, plan }, signal, bufferBytes));
  for (const [index, condition] of plan.conditions.entries()) {
    for (const [i, { dir, shard }] of shards.entries()) {
      const runs = runsOfShard(condition, shard);
      if (runs === 0) continue;
      const { value: piece } = await sources[i]!.next();
      if (piece?.index !== index || piece.totals().runs !== runs) {
        throw new DamagedFileError(
          join(dir, TOTALS_FILE),
          `it does not hold the shard's ${runs} runs of condition ${index + 1}`,
        );
      }
      await writer.copy(piece, index, signal);
      yield;
    }
  }
  for (const { seconds } of shards) writer.credit(seconds);
}
