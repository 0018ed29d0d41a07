// The two jobs of a submission: their scripts and their arguments to sbatch.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { quote, join as shellLine } from "shlex";
import { InputError } from "../../core/support/input-error.js";
import { PACKAGE_ROOT } from "../../package.js";
import { MANIFEST_FILE } from "../../store/index.js";
import { rangesOf } from "./commands.js";
import type { SbatchOptions } from "./sbatch-options.js";

export const SLURM_FOLDER = "slurm";
export const SHARDS_FOLDER = "shards";
export const MERGE_LOG = "merge.log";

export interface Submission {
  /** The result folder, absolute and free of links. */
  readonly dir: string;
  readonly name: string;
  readonly jobs: number;
  /** The most tasks that may run at once. */
  readonly throttle: number | undefined;
  readonly sbatch: SbatchOptions;
  /** The absolute folders of the user's measure scripts, which the manifest does not record. */
  readonly scriptFolders: readonly string[];
}

export interface Script {
  readonly path: string;
  readonly text: string;
}

const LIFELAB = shellLine([
  process.execPath,
  fileURLToPath(new URL("bin/lifelab.js", PACKAGE_ROOT)),
]);

export function shardFolder({ dir, jobs }: Submission, index: number | string): string {
  return join(dir, SHARDS_FOLDER, `${index}-of-${jobs}`);
}

export function shardScript({ dir, jobs, scriptFolders }: Submission): Script {
  const args = [
    "run",
    join(dir, MANIFEST_FILE),
    ...scriptFolders.map((it) => `--scripts-in=${it}`),
  ];
  if (scriptFolders.length > 0) args.push("--allow-scripts");
  const text = `#!/bin/sh
# One shard of a lifelab experiment, run from the resolved experiment in the manifest.
exec ${LIFELAB} ${shellLine(args)} \\
  --shard "$SLURM_ARRAY_TASK_ID/${jobs}" \\
  --out ${quote(join(dir, SHARDS_FOLDER))}/"$SLURM_ARRAY_TASK_ID-of-${jobs}" \\
  --workers "\${SLURM_CPUS_PER_TASK:-\${SLURM_CPUS_ON_NODE:-1}}"
`;
  return { path: join(dir, SLURM_FOLDER, "shard.sh"), text };
}

export function mergeScript({ dir, jobs }: Submission): Script {
  const text = `#!/bin/sh
# Joins the shards of a lifelab experiment, or names those that are unfinished.
exec ${LIFELAB} merge ${quote(join(dir, SHARDS_FOLDER))}/*-of-${jobs} \\
  --out ${quote(dir)}
`;
  return { path: join(dir, SLURM_FOLDER, "merge.sh"), text };
}

/** `after` are tasks that are still ending, and may still hold their shard's lock. */
export function arrayArgs(
  submission: Submission,
  shards: readonly number[],
  after: readonly string[],
): string[] {
  return [
    ...defaults(submission, "", "shard-%a.log"),
    ...waitFor(after),
    ...submission.sbatch.args,
    `--array=${rangesOf(shards)}${submission.throttle ? `%${submission.throttle}` : ""}`,
    shardScript(submission).path,
  ];
}

export function mergeArgs(submission: Submission, arrays: readonly string[]): string[] {
  return [
    ...defaults(submission, "-merge", MERGE_LOG),
    ...submission.sbatch.args,
    ...waitFor(arrays),
    ...(submission.sbatch.wait ? ["--wait"] : []),
    mergeScript(submission).path,
  ];
}

/** These come first, so that the user's arguments override them. */
function defaults({ dir, name }: Submission, suffix: string, log: string): string[] {
  const folder = join(dir, SLURM_FOLDER).replaceAll("%", "%%");
  return [
    "--parsable",
    `--job-name=lifelab-${name}${suffix}`,
    `--output=${folder}/${log}`,
    "--open-mode=append",
  ];
}

/**
 * With `afterok`, one cancelled task would leave the merge in the queue for ever. With `afterany`,
 * the merge runs and lists the unfinished shards.
 */
function waitFor(jobs: readonly string[]): string[] {
  return jobs.length > 0 ? [`--dependency=afterany:${jobs.join(":")}`] : [];
}

export function checkSubmission({ dir }: Submission): void {
  if (/[\\\n]/.test(dir)) {
    throw new InputError(
      `Slurm cannot write logs to ${dir}, which has a backslash or a line end in it. Choose another --out.`,
    );
  }
}
