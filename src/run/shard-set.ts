// Whether some folders are all the shards of one experiment, each once, finished and unharmed.
import { existsSync, realpathSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { InputError } from "../core/support/input-error.js";
import { describeDifference, labelsOf } from "../experiment/identity.js";
import type { Plan } from "../experiment/plan.js";
import { DamagedFileError } from "../store/files.js";
import { requireManifest } from "../store/folder.js";
import { type VerifiedHoldings, verifiedHoldings } from "../store/holdings.js";
import { type Manifest, versionWarning } from "../store/manifest.js";
import type { Shard } from "../store/shards.js";
import type { FolderOptions } from "./run.js";

/** A shard without its plan, of which one copy does for thousands of shards. */
export interface ShardFolder extends Omit<VerifiedHoldings, "plan"> {
  readonly shard: Shard;
}

export interface ShardSet {
  readonly plan: Plan;
  /** In order. */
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
  return check.conclude();
}

class ShardCheck {
  private model: { readonly dir: string; readonly plan: Plan; readonly count: number } | undefined;
  private readonly dirs = new Map<number, string>();
  private readonly shards: ShardFolder[] = [];
  private readonly problems: string[] = [];
  private readonly warned = new Set<string>();

  constructor(private readonly options: FolderOptions) {}

  async visit(dir: string): Promise<void> {
    try {
      const manifest = requireManifest(dir);
      const shard = this.admit(dir, manifest);
      const name = `shard ${shard.index}/${shard.count} in ${dir}`;
      const again = `Run it again with --shard ${shard.index}/${shard.count}`;
      if (manifest.status !== "complete") {
        throw new InputError(`${name} is unfinished. ${again}, and it resumes.`);
      }
      const holdings = await verifiedHoldings(dir, manifest, this.options.signal).catch(
        (error: unknown) => {
          if (!(error instanceof DamagedFileError)) throw error;
          throw new InputError(
            `${name} is damaged (${error.path}: ${error.damage}). ${again} --force.`,
          );
        },
      );
      const { plan: _, ...rest } = holdings!;
      this.shards.push({ ...rest, shard });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.problems.push(error.message);
    }
  }

  conclude(): ShardSet {
    const { model, problems } = this;
    for (let index = 1; model && index <= model.count; index++) {
      const name = `${index}/${model.count}`;
      if (!this.dirs.has(index))
        problems.push(`shard ${name} is missing. Run it with --shard ${name}.`);
    }
    if (model && problems.length === 0) {
      return {
        plan: model.plan,
        shards: this.shards.sort((a, b) => a.shard.index - b.shard.index),
      };
    }
    const more = problems.length - MOST_PROBLEMS;
    const lines = [...problems.slice(0, MOST_PROBLEMS), ...(more > 0 ? [`and ${more} more.`] : [])];
    throw new InputError(["the shards cannot be merged:", ...lines].join("\n  "));
  }

  private admit(dir: string, manifest: Manifest): Shard {
    const { shard, experiment: plan } = manifest;
    if (!shard) {
      throw new InputError(`${dir} is not a shard: it was run without --shard. Leave it out.`);
    }
    const { out } = this.options;
    if (existsSync(out) && realpathSync(out) === realpathSync(dir)) {
      this.problems.push(`${dir} is both a shard and --out. Choose another --out.`);
    }
    const name = `shard ${shard.index}/${shard.count}`;
    this.model ??= { dir, plan, count: shard.count };
    const { model } = this;
    const difference = describeDifference(model.plan, plan);
    if (difference) {
      throw new InputError(
        `${name} in ${dir} belongs to a different experiment than ${model.dir}: ${difference}. ` +
          "Run one of them again from the other's config.",
      );
    }
    if (shard.count !== model.count) {
      throw new InputError(
        `${name} in ${dir} is of another split than ${model.dir}, which is one of ${model.count}. ` +
          "All shards need the same N.",
      );
    }
    const twin = this.dirs.get(shard.index);
    if (twin !== undefined) {
      throw new InputError(
        `${name} is repeated: it is given twice, as ${twin} and ${dir}. Give it once.`,
      );
    }
    this.dirs.set(shard.index, dir);
    this.warnOnce(manifest.lifelab_version, versionWarning(dir, manifest));
    if (!isDeepStrictEqual(labelsOf(plan), labelsOf(model.plan))) {
      this.warnOnce(
        "labels",
        `${dir} has another name or other expectations; those of ${model.dir} are used.`,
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
