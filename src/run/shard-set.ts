// Checks that some folders are all the shards of one experiment: each once, finished and unchanged.
import { existsSync, realpathSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../core/support/input-error.js";
import { describeDifference, labelsOf } from "../experiment/identity.js";
import type { Plan } from "../experiment/plan.js";
import {
  DamagedFileError,
  lacksImports,
  requireManifest,
  type SavedFolder,
  type Shard,
  savedFolder,
  verifyFolder,
  versionWarning,
} from "../store/index.js";
import type { FolderOptions } from "./run.js";

export interface ShardFolder extends SavedFolder {
  readonly shard: Shard;
}

export interface ShardSet {
  /** That of shard 1, so that the order of the arguments does not decide the name and expectations. */
  readonly plan: Plan;
  /** In the order of their indices. */
  readonly shards: readonly ShardFolder[];
}

type FoundShard = Pick<ShardFolder, "dir" | "plan" | "shard">;

const MOST_PROBLEMS = 20;

/** Throws one error that lists all that is wrong. */
export async function readShardSet(
  dirs: readonly string[],
  { out, signal, onWarning }: FolderOptions,
): Promise<ShardSet> {
  const shards: ShardFolder[] = [];
  const dirsByIndex = new Map<number, string>();
  const problems = new Set<string>();
  const warnings = new Map<string, string | null>();
  let first: FoundShard | undefined;
  let planOfShard1: Plan | undefined;
  for (const dir of dirs) {
    try {
      const manifest = requireManifest(dir);
      const { shard, experiment: plan } = manifest;
      if (!shard) {
        throw new InputError(`${dir} is not a shard: it was run without --shard. Leave it out.`);
      }
      if (existsSync(out) && realpathSync.native(out) === realpathSync.native(dir)) {
        problems.add(`${dir} is both a shard and --out. Choose another --out.`);
      }
      const found = { dir, plan, shard };
      first ??= found;
      checkBelongs(found, first, dirsByIndex.get(shard.index));
      dirsByIndex.set(shard.index, dir);
      for (const [old, other] of [
        [found, first],
        [first, found],
      ] as const) {
        if (!lacksImports(old.plan, other.plan)) continue;
        problems.add(
          `${nameOf(old)} has no record of the files that its script imports, so they may differ ` +
            `from those of the newer shards. ${againWith(old.shard)} --force.`,
        );
      }
      if (shard.index === 1) planOfShard1 = plan;
      warnings.set(manifest.lifelab_version, versionWarning(dir, manifest));
      if (!isDeepStrictEqual(labelsOf(plan), labelsOf(first.plan))) {
        const difference = `${dir} and ${first.dir} differ in their name or expectations.`;
        warnings.set("labels", `${difference} Those of shard 1 are used.`);
      }
      if (manifest.status !== "complete") {
        throw new InputError(
          `${nameOf(found)} is unfinished. ${againWith(shard)}, without --force, and it resumes.`,
        );
      }
      // All shards share one copy of the plan, since there may be thousands of them.
      const folder = { ...savedFolder(dir, manifest)!, plan: first.plan, shard };
      await verifyShard(folder, signal);
      shards.push(folder);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.add(error.message);
    }
  }
  for (const warning of warnings.values()) if (warning) onWarning?.(warning);
  for (let index = 1; first && index <= first.shard.count; index++) {
    const part = `${index}/${first.shard.count}`;
    if (!dirsByIndex.has(index))
      problems.add(`shard ${part} is missing. Run it with --shard ${part}.`);
  }
  if (planOfShard1 && problems.size === 0) {
    return { plan: planOfShard1, shards: shards.sort((a, b) => a.shard.index - b.shard.index) };
  }
  const more = problems.size - MOST_PROBLEMS;
  const lines = [
    ...[...problems].slice(0, MOST_PROBLEMS),
    ...(more > 0 ? [`and ${more} more.`] : []),
  ];
  throw new InputError(["the shards cannot be merged:", ...lines].join("\n  "));
}

/** `twin` is the folder in which the same shard was found before. */
function checkBelongs(found: FoundShard, first: FoundShard, twin: string | undefined): void {
  const { dir, plan, shard } = found;
  const difference = describeDifference(first.plan, plan);
  if (difference) {
    throw new InputError(
      `${nameOf(found)} belongs to a different experiment than ${first.dir}: ${difference}. ` +
        "Run one of them again from the other's config.",
    );
  }
  if (shard.count !== first.shard.count) {
    throw new InputError(
      `${nameOf(found)} is of another split than ${first.dir}, which is one of ${first.shard.count}. ` +
        "All shards need the same N.",
    );
  }
  if (twin !== undefined) {
    throw new InputError(
      `shard ${shard.index}/${shard.count} is repeated: it is given twice, as ${twin} and ${dir}. Give it once.`,
    );
  }
}

async function verifyShard(folder: ShardFolder, signal?: AbortSignal): Promise<void> {
  try {
    await verifyFolder(folder, signal);
  } catch (error) {
    if (!(error instanceof DamagedFileError)) throw error;
    throw new InputError(
      `${nameOf(folder)} is damaged (${error.path}: ${error.damage}). ${againWith(folder.shard)} --force.`,
    );
  }
}

function nameOf({ dir, shard }: FoundShard): string {
  return `shard ${shard.index}/${shard.count} in ${dir}`;
}

function againWith({ index, count }: Shard): string {
  return `Run it again with --shard ${index}/${count}`;
}
