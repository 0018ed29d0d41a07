// A submitted folder is an unfinished result folder whose manifest the jobs run from. No job ids
// are recorded: what is finished is read from the shards, and what is queued from Slurm.
import { existsSync, readdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { join as shellLine } from "shlex";
import { InputError } from "../../core/support/input-error.js";
import { writing } from "../../core/support/write-error.js";
import type { Plan } from "../../experiment/plan.js";
import { withRelativeScripts } from "../../experiment/scripts.js";
import {
  DamagedFileError,
  inspectFolder,
  RESUME,
  removeShard,
  reserveFolder,
  savedFolder,
  verifyFolder,
  withLock,
} from "../../store/index.js";
import type { FinishedRun, FolderOptions } from "../run.js";
import {
  type NewJob,
  onCluster,
  type QueuedJob,
  queuedJobs,
  requireSlurm,
  sbatch,
  sbatchArray,
  scancel,
} from "./commands.js";
import {
  arrayArgs,
  checkSubmission,
  mergeArgs,
  mergeScript,
  SHARDS_FOLDER,
  SLURM_FOLDER,
  type Submission,
  shardFolder,
  shardScript,
} from "./jobs.js";
import { readSbatchOptions } from "./sbatch-options.js";

/** Holds the value of --jobs. */
const JOBS_FILE = "jobs.txt";

export interface SubmitOptions extends Pick<FolderOptions, "out" | "force" | "onWarning"> {
  readonly jobs: number;
  readonly throttle?: number | undefined;
  readonly sbatchArgs: readonly string[];
}

export interface Submitted {
  /** The numbers of the shards in each state. */
  readonly finished: readonly number[];
  readonly queued: readonly number[];
  readonly submitted: readonly number[];
  readonly arrayJob: string | null;
  readonly mergeJob: NewJob & { readonly isNew: boolean };
}

export function submissionOf(plan: Plan, options: SubmitOptions): Submission {
  const { out, jobs, throttle, sbatchArgs } = options;
  const dir = withoutLinks(resolve(out));
  const submission = {
    dir,
    name: plan.name,
    scriptFolders: [...new Set(plan.observe?.scripts.map(({ path }) => dirname(path)))],
    jobs,
    throttle,
    sbatch: readSbatchOptions(sbatchArgs),
  };
  checkSubmission(submission);
  return submission;
}

/** Queued jobs are recognized by their script's path, so a folder must have one spelling. */
function withoutLinks(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(withoutLinks(dirname(path)), basename(path));
}

/** Submits the shards that are neither finished nor queued, and a merge to follow them. */
export async function submitExperiment(
  plan: Plan,
  options: SubmitOptions,
): Promise<Submitted | FinishedRun> {
  const { out: dir, force = false, onWarning } = options;
  const submission = submissionOf(plan, options);
  requireSlurm();
  const request = { dir, plan: withRelativeScripts(plan, dir), shard: null, force, onWarning };
  // A folder in mid-submission is left unlocked, since its merge job may start at any moment.
  if (inspectFolder(request)?.status !== "running") {
    const complete = await reserveFolder(request, () => removeShards(submission, onWarning));
    if (complete) return complete;
  }
  return withLock(join(dir, SLURM_FOLDER), undefined, async () => {
    // Read before the shards, or a job that ends in between would seem neither queued nor finished.
    const queue = queueOf(submission);
    checkSameSplit(submission, queue);
    const finished = await finishedShards(submission, plan);
    writeScripts(submission);
    return enqueue(submission, finished, queue);
  });
}

interface Queue {
  readonly tasks: readonly QueuedJob[];
  readonly merges: readonly QueuedJob[];
}

function queueOf(submission: Submission): Queue {
  const jobs = queuedJobs(submission.sbatch.cluster);
  const [shard, merge] = [shardScript(submission).path, mergeScript(submission).path];
  return {
    tasks: jobs.filter(({ script }) => script === shard),
    merges: jobs.filter(({ script, ending }) => script === merge && !ending),
  };
}

function idsOf(jobs: readonly QueuedJob[]): string[] {
  return [...new Set(jobs.map(({ id }) => id))];
}

function shardNames({ dir }: Submission): string[] {
  const folder = join(dir, SHARDS_FOLDER);
  return (existsSync(folder) ? readdirSync(folder) : []).filter((name) =>
    /^\d+-of-\d+$/.test(name),
  );
}

async function removeShards(
  submission: Submission,
  warn: SubmitOptions["onWarning"],
): Promise<void> {
  const { tasks, merges } = queueOf(submission);
  const ids = idsOf([...tasks, ...merges]);
  if (ids.length > 0) {
    const cancel = shellLine(["scancel", ...onCluster(submission.sbatch.cluster), ...ids]);
    throw new InputError(
      `${submission.dir} still has jobs in the queue. End them first: ${cancel}`,
    );
  }
  for (const name of shardNames(submission)) {
    await removeShard(join(submission.dir, SHARDS_FOLDER, name), warn);
  }
}

function checkSameSplit(submission: Submission, { tasks }: Queue): void {
  const { dir, jobs } = submission;
  const record = join(dir, SLURM_FOLDER, JOBS_FILE);
  const begun = tasks.length > 0 || shardNames(submission).length > 0;
  const earlier = begun && existsSync(record) ? Number(readFileSync(record, "utf8")) : jobs;
  if (earlier === jobs) return;
  throw new InputError(
    `${dir} was submitted with --jobs ${earlier}, not ${jobs}. Keep to that, or add --force to start over.`,
  );
}

async function finishedShards(submission: Submission, plan: Plan): Promise<number[]> {
  const finished: number[] = [];
  for (let index = 1; index <= submission.jobs; index++) {
    const dir = shardFolder(submission, index);
    try {
      const shard = { index, count: submission.jobs };
      const manifest = inspectFolder({ dir, plan, shard, force: false });
      if (manifest?.status !== "complete") continue;
      await verifyFolder(savedFolder(dir, manifest)!);
      finished.push(index);
    } catch (error) {
      if (!(error instanceof DamagedFileError)) throw error;
      throw new InputError(
        `${error.path} is damaged: ${error.damage}. Delete ${dir}, and submit again without --force to repeat that shard.`,
      );
    }
  }
  return finished;
}

function writeScripts(submission: Submission): void {
  const folder = join(submission.dir, SLURM_FOLDER);
  const write = (): void => {
    writeFileSync(join(folder, JOBS_FILE), `${submission.jobs}\n`);
    for (const { path, text } of [shardScript(submission), mergeScript(submission)]) {
      writeFileSync(path, text, { mode: 0o755 });
    }
  };
  writing(folder, write, RESUME);
}

function enqueue(submission: Submission, finished: readonly number[], queue: Queue): Submitted {
  const done = new Set(finished);
  const live = new Set(queue.tasks.filter(({ ending }) => !ending).map(({ task }) => task));
  const open = Array.from({ length: submission.jobs }, (_, i) => i + 1).filter((i) => !done.has(i));
  const queued = open.filter((index) => live.has(index));
  const submitted = open.filter((index) => !live.has(index));
  const shards = { finished, queued, submitted };
  const { cluster, wait } = submission.sbatch;
  const merges = idsOf(queue.merges);
  if (submitted.length === 0 && merges[0] !== undefined) {
    // sbatch waits only for a job of its own. This one will find the folder complete.
    const job = wait ? sbatch(mergeArgs(submission, merges)) : { id: merges[0], status: 0 };
    return { ...shards, arrayJob: null, mergeJob: { ...job, isNew: wait } };
  }
  // An earlier merge job would not wait for the new array.
  scancel(merges, cluster);
  const ending = queue.tasks.filter(({ ending }) => ending).map(({ id, task }) => `${id}_${task}`);
  const args = arrayArgs(submission, submitted, ending);
  const arrayJob = submitted.length > 0 ? sbatchArray(args, submission.jobs, cluster) : null;
  const arrays = [...idsOf(queue.tasks), ...(arrayJob === null ? [] : [arrayJob])];
  return { ...shards, arrayJob, mergeJob: { ...submitMerge(submission, arrays), isNew: true } };
}

function submitMerge(submission: Submission, arrays: readonly string[]): NewJob {
  try {
    return sbatch(mergeArgs(submission, arrays));
  } catch (cause) {
    throw new InputError(
      `the shards are queued, but their merge is not: ${(cause as Error).message}\n` +
        "Submit again, without --force, to add it. No shard will be repeated.",
      { cause },
    );
  }
}
