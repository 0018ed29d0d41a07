// Slurm's own commands. No shell is involved, so no argument is ever expanded.
import { type SpawnSyncReturns, spawnSync } from "node:child_process";
import { userInfo } from "node:os";
import { InputError } from "../../core/support/input-error.js";

/** One job, or one task of a job array, that is waiting, running or ending. */
export interface QueuedJob {
  /** For a task, the id of its array. */
  readonly id: string;
  readonly task: number | null;
  /** It has finished or was cancelled, and its processes are still being stopped. */
  readonly ending: boolean;
  readonly script: string;
}

const ENDING =
  /^(COMPLET|CANCELLED|FAILED|TIMEOUT|NODE_FAIL|OUT_OF_MEMORY|BOOT_FAIL|DEADLINE|PREEMPTED)/;

/** Environment variables that would hide jobs, make the merge an array, or wait for the array. */
const HARMFUL_DEFAULT = /^(SQUEUE_|SCANCEL_|SBATCH_(ARRAY_INX|WAIT)$)/;

type Ended = SpawnSyncReturns<string>;

function attempt(program: string, args: readonly string[]): Ended {
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !HARMFUL_DEFAULT.test(name)),
  );
  return spawnSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28, env });
}

function outputOf(program: string, { error, status, stdout, stderr }: Ended): string {
  if ((error as NodeJS.ErrnoException | undefined)?.code === "ENOENT") {
    throw new InputError(
      `${program} was not found, and submit needs Slurm. Without it, run each part with ` +
        "lifelab run CONFIG --shard I/N --out DIR, and join them with lifelab merge.",
    );
  }
  if (status !== 0) throw new InputError(`${program} failed: ${error?.message ?? stderr.trim()}`);
  return stdout;
}

function call(program: string, args: readonly string[]): string {
  return outputOf(program, attempt(program, args));
}

export function onCluster(cluster: string | null): string[] {
  return cluster === null ? [] : [`--clusters=${cluster}`];
}

export function requireSlurm(): void {
  call("sbatch", ["--version"]);
}

/** All of this user's jobs. */
export function queuedJobs(cluster: string | null): QueuedJob[] {
  const user = `--user=${process.getuid?.() ?? userInfo().username}`;
  const layout = ["--all", "--array", "--noheader", "--format=%F|%K|%T|%o"];
  const listing = call("squeue", [...onCluster(cluster), user, ...layout]);
  return [...listing.matchAll(/^(\d+)\|([^|]*)\|(\w+)\|(.*)$/gm)].map(
    ([, id, task, state, script]) => ({
      id: id!,
      task: /^\d+$/.test(task!) ? Number(task) : null,
      ending: ENDING.test(state!),
      script: script!,
    }),
  );
}

export interface NewJob {
  readonly id: string;
  /** Under --wait, the job's own exit status. Otherwise 0. */
  readonly status: number;
}

export function sbatch(args: readonly string[]): NewJob {
  const ended = attempt("sbatch", args);
  const id = /^(?:Submitted batch job )?(\d+)/m.exec(ended.stdout ?? "")?.[1];
  if (id !== undefined) return { id, status: ended.status ?? 1 };
  const output = outputOf("sbatch", ended).trim();
  throw new InputError(`sbatch gave no job id${output ? `, only "${output}"` : ""}.`);
}

/** Returns the array's id. If the array is too large, sbatch says only "invalid", so this explains. */
export function sbatchArray(args: readonly string[], jobs: number, cluster: string | null): string {
  try {
    return sbatch(args).id;
  } catch (error) {
    const { message } = error as Error;
    if (!message.includes("Invalid job array specification")) throw error;
    throw new InputError(`${message.replace(/\.?$/, ".")} ${arrayLimitText(jobs, cluster)}`);
  }
}

function arrayLimitText(jobs: number, cluster: string | null): string {
  const config = attempt("scontrol", [...onCluster(cluster), "show", "config"]).stdout ?? "";
  const size = Number(/^MaxArraySize *= *(\d+)/m.exec(config)?.[1]);
  const tasks = Number(/max_array_tasks=(\d+)/.exec(config)?.[1]);
  const advice = (most: number): string =>
    `Use --jobs ${most} or fewer, and give each more CPUs or time.`;
  if (size < 2) return `This cluster takes no arrays (MaxArraySize is ${size}). Use run --shard.`;
  if (jobs > tasks && tasks < size) return `Its max_array_tasks is ${tasks}. ${advice(tasks)}`;
  // An index must be below the limit, and ours start at 1.
  if (jobs >= size) return `This cluster's MaxArraySize is ${size}. ${advice(size - 1)}`;
  return "--jobs must be less than the cluster's MaxArraySize, which scontrol show config lists.";
}

export function scancel(ids: readonly string[], cluster: string | null): void {
  if (ids.length > 0) call("scancel", [...onCluster(cluster), ...ids]);
}

/** Ascending numbers as sbatch takes them: "1-3,7". */
export function rangesOf(numbers: readonly number[]): string {
  const ranges: [number, number][] = [];
  for (const number of numbers) {
    const last = ranges.at(-1);
    if (last && last[1] === number - 1) last[1] = number;
    else ranges.push([number, number]);
  }
  return ranges.map(([low, high]) => (low === high ? low : `${low}-${high}`)).join(",");
}
