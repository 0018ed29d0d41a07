import { join } from "node:path";
import { InputError } from "../core/support/input-error.js";
import { totalRuns } from "../experiment/runs.js";
import { withRelativeScripts } from "../experiment/scripts.js";
import {
  conditionsOf,
  DamagedFileError,
  isOldFormat,
  type ResultWriter,
  reusableCondition,
  runsOfShard,
  writeResults,
} from "../store/index.js";
import { TOTALS_FILE } from "../store/tables/file-names.js";
import { defaultWorkers, workersThatFit } from "./pool/worker-count.js";
import type { ReusedRuns } from "./reuse.js";
import type { FinishedRun, FolderOptions } from "./run.js";
import { RunSequence } from "./run-sequence.js";
import { Session } from "./session.js";
import { readShardSet, type ShardFolder, type ShardSet } from "./shard-set.js";

/** The memory for reading, which all shards share. */
const BUFFER_BYTES = 8 << 20;
const PROGRESS_MS = 50;

/** Joins shard folders, given in any order, into the files of an unsharded run. */
export async function mergeShards(
  dirs: readonly string[],
  options: FolderOptions,
): Promise<FinishedRun> {
  const { out: dir, force = false, signal, onProgress, onWarning } = options;
  const set = await readShardSet(dirs, options);
  const { plan, shards } = set;
  const hasOldShards = shards.some(({ format }) => isOldFormat(format));
  const migrated = hasOldShards ? await reusableRuns(set, signal) : null;
  const fill = async (writer: ResultWriter): Promise<void> => {
    for (const { seconds } of shards) writer.addSeconds(seconds);
    if (migrated) {
      // A session copies these, and does the runs between them again.
      const session = new Session(new RunSequence(plan, null), writer, migrated);
      await session.run({ workers: workersThatFit(defaultWorkers()), signal, onProgress });
    } else {
      let due = 0;
      for await (const { saved, index } of runsOfShards(set, signal)) {
        await writer.copy(saved, index, signal);
        if (performance.now() < due) continue;
        onProgress?.({ done: writer.position, total: totalRuns(plan) });
        due = performance.now() + PROGRESS_MS;
      }
    }
  };
  const request = { dir, plan: withRelativeScripts(plan, dir), shard: null, force };
  return writeResults({ ...request, signal, onWarning }, fill, { restart: true });
}

/** Yields the shards' runs in the order of the whole: by condition, and within that by shard. */
async function* runsOfShards(
  { plan, shards }: ShardSet,
  signal?: AbortSignal,
): AsyncGenerator<ReusedRuns & { readonly folder: ShardFolder }> {
  const bufferBytes = Math.max(4096, Math.floor(BUFFER_BYTES / 3 / shards.length));
  const sources = shards.map((folder) => conditionsOf(folder, signal, bufferBytes));
  let from = 0;
  for (const [index, condition] of plan.conditions.entries()) {
    for (const [i, folder] of shards.entries()) {
      const runs = runsOfShard(condition, folder.shard);
      if (runs === 0) continue;
      const { value: saved } = await sources[i]!.next();
      if (saved?.index !== index || saved.totals().runs !== runs) {
        throw new DamagedFileError(
          join(folder.dir, TOTALS_FILE),
          `it does not hold the shard's ${runs} runs of condition ${index + 1}`,
        );
      }
      yield { folder, saved, index, from, to: from + runs };
      from += runs;
    }
  }
}

/** The runs of older shards to which this release gives the same results. */
async function reusableRuns(set: ShardSet, signal?: AbortSignal): Promise<ReusedRuns[]> {
  const reusable: ReusedRuns[] = [];
  for await (const { folder, ...runs } of runsOfShards(set, signal)) {
    const saved = await reusableCondition(runs.saved, signal);
    if (saved) reusable.push({ ...runs, saved });
    else if (set.plan.observe?.scripts.length) {
      const name = `${folder.shard.index}/${folder.shard.count}`;
      throw new InputError(
        `shard ${name} in ${folder.dir} has runs that this release must do again, and a merge ` +
          `loads no scripts. Run it again with --shard ${name} and another --out.`,
      );
    }
  }
  return reusable;
}
