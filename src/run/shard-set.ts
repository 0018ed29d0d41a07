// Checks that some folders are all the shards of one experiment: each once, finished and unchanged.
import { existsSync, realpathSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../core/support/input-error.js";
import { describeDifference, labelsOf } from "../experiment/identity.js";
import type { Plan } from "../experiment/plan.js";
import {
  DamagedFileError,
  type Manifest,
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
  readonly plan: Plan;
  /** In the order of their indices. */
  readonly shards: readonly ShardFolder[];
}

const MOST_PROBLEMS = 20;

/** Throws one error that lists all that is wrong. */
export async function readShardSet(
  dirs: readonly string[],
  options: FolderOptions,
): Promise<ShardSet> {
  const check = new ShardCheck(options);
  for (const dir of dirs) await check.visit(dir);
  return check.result();
}

class ShardCheck {
  /** The first shard that was read. The others must agree with it. */
  private first: { readonly dir: string; readonly plan: Plan; readonly count: number } | undefined;
  /** The name and expectations of shard 1 are used, so the order of the arguments does not matter. */
  private planOfShard1: Plan | undefined;
  private readonly dirs = new Map<number, string>();
  private readonly shards: ShardFolder[] = [];
  private readonly problems: string[] = [];
  private readonly warned = new Set<string>();

  constructor(private readonly options: FolderOptions) {}

  async visit(dir: string): Promise<void> {
    try {
      const manifest = requireManifest(dir);
      const shard = this.checkBelongs(dir, manifest);
      const name = `shard ${shard.index}/${shard.count} in ${dir}`;
      const again = `Run it again with --shard ${shard.index}/${shard.count}`;
      if (manifest.status !== "complete") {
        throw new InputError(`${name} is unfinished. ${again}, without --force, and it resumes.`);
      }
      // All shards share one copy of the plan, since there may be thousands of them.
      const folder = { ...savedFolder(dir, manifest)!, plan: this.first!.plan, shard };
      await verifyFolder(folder, this.options.signal).catch((error: unknown) => {
        if (!(error instanceof DamagedFileError)) throw error;
        throw new InputError(
          `${name} is damaged (${error.path}: ${error.damage}). ${again} --force.`,
        );
      });
      this.shards.push(folder);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.problems.push(error.message);
    }
  }

  result(): ShardSet {
    const { first, problems } = this;
    for (let index = 1; first && index <= first.count; index++) {
      const name = `${index}/${first.count}`;
      if (!this.dirs.has(index))
        problems.push(`shard ${name} is missing. Run it with --shard ${name}.`);
    }
    if (first && problems.length === 0) {
      return {
        plan: this.planOfShard1!,
        shards: this.shards.sort((a, b) => a.shard.index - b.shard.index),
      };
    }
    const more = problems.length - MOST_PROBLEMS;
    const lines = [...problems.slice(0, MOST_PROBLEMS), ...(more > 0 ? [`and ${more} more.`] : [])];
    throw new InputError(["the shards cannot be merged:", ...lines].join("\n  "));
  }

  private checkBelongs(dir: string, manifest: Manifest): Shard {
    const { shard, experiment: plan } = manifest;
    if (!shard) {
      throw new InputError(`${dir} is not a shard: it was run without --shard. Leave it out.`);
    }
    const { out } = this.options;
    if (existsSync(out) && realpathSync.native(out) === realpathSync.native(dir)) {
      this.problems.push(`${dir} is both a shard and --out. Choose another --out.`);
    }
    const name = `shard ${shard.index}/${shard.count}`;
    this.first ??= { dir, plan, count: shard.count };
    const { first } = this;
    const difference = describeDifference(first.plan, plan);
    if (difference) {
      throw new InputError(
        `${name} in ${dir} belongs to a different experiment than ${first.dir}: ${difference}. ` +
          "Run one of them again from the other's config.",
      );
    }
    if (shard.count !== first.count) {
      throw new InputError(
        `${name} in ${dir} is of another split than ${first.dir}, which is one of ${first.count}. ` +
          "All shards need the same N.",
      );
    }
    const other = this.dirs.get(shard.index);
    if (other !== undefined) {
      throw new InputError(
        `${name} is repeated: it is given twice, as ${other} and ${dir}. Give it once.`,
      );
    }
    this.dirs.set(shard.index, dir);
    if (shard.index === 1) this.planOfShard1 = plan;
    this.warnOnce(manifest.lifelab_version, versionWarning(dir, manifest));
    if (!isDeepStrictEqual(labelsOf(plan), labelsOf(first.plan))) {
      this.warnOnce(
        "labels",
        `${dir} and ${first.dir} differ in their name or expectations. Those of shard 1 are used.`,
      );
    }
    return shard;
  }

  private warnOnce(topic: string, warning: string | null): void {
    if (warning === null || this.warned.has(topic)) return;
    this.warned.add(topic);
    this.options.onWarning?.(warning);
  }
}
