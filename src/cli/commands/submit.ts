import { join } from "node:path";
import { join as shellLine } from "shlex";
import { typedPath } from "../../core/support/paths.js";
import { rangesOf } from "../../run/slurm/commands.js";
import {
  arrayArgs,
  MERGE_LOG,
  mergeArgs,
  mergeScript,
  SLURM_FOLDER,
  type Submission,
  shardScript,
} from "../../run/slurm/jobs.js";
import { type Submitted, submissionOf, submitExperiment } from "../../run/slurm/submit.js";
import { inspectFolder, MOST_SHARDS } from "../../store/index.js";
import { closeRun } from "../closing.js";
import { defineCommand, EXIT } from "../command.js";
import { CONFIG, FORCE, planOf, SCRIPT_FLAGS, SET, sameCommand } from "../experiment-options.js";
import { integerFlag, textFlag } from "../flags.js";
import { inform, print, printError, warn } from "../terminal.js";

export const command = defineCommand({
  options: (parser) =>
    parser
      .positional("config", CONFIG)
      .options({
        jobs: {
          ...integerFlag("jobs", "The number of shards", { min: 1, max: MOST_SHARDS }),
          demandOption: true,
        },
        out: {
          ...textFlag("out", "The result folder, where all nodes can reach it"),
          demandOption: true,
        },
        throttle: integerFlag("throttle", "The most shards that may run at once", {
          min: 1,
          max: MOST_SHARDS,
        }),
        set: SET,
        "dry-run": {
          type: "boolean",
          default: false,
          describe: "Print the scripts, and submit nothing",
        },
        force: FORCE,
        ...SCRIPT_FLAGS,
      })
      .epilogue("Arguments after -- go to sbatch, as in: -- --cpus-per-task=16 --time=4:00:00"),

  passesArgumentsOn: true,

  async run({ jobs, throttle, out, dryRun, force, ...args }) {
    const plan = await planOf(args);
    const sbatchArgs = ((args["--"] ?? []) as unknown[]).map(String);
    const options = { out, jobs, throttle, force, sbatchArgs, onWarning: warn };
    const submission = submissionOf(plan, options);
    if (dryRun) {
      inspectFolder({ dir: out, plan, shard: null, force });
      printScripts(submission);
      return EXIT.ok;
    }
    const { wait } = submission.sbatch;
    if (wait) inform("Submitting, and waiting for the merge. Ctrl-C leaves the jobs in the queue.");
    const outcome = await submitExperiment(plan, options);
    if ("manifest" in outcome) return closeRun(outcome, { quiet: false });
    printSubmitted(outcome);
    if (wait) return closeWait(outcome.mergeJob.status, out);
    print(
      `Logs go to ${join(out, SLURM_FOLDER)}. If a job is cut short, run ${sameCommand(force)}.`,
    );
    print(`Once it is merged: lifelab report ${typedPath(out)}`);
    return EXIT.ok;
  },
});

function printScripts(submission: Submission): void {
  const all = Array.from({ length: submission.jobs }, (_, i) => i + 1);
  print(`# ${shellLine(["sbatch", ...arrayArgs(submission, all, [])])}`);
  print(shardScript(submission).text);
  print(`# ${shellLine(["sbatch", ...mergeArgs(submission, ["ARRAY_JOB_ID"])])}`);
  print(mergeScript(submission).text.trimEnd());
}

function printSubmitted({ finished, queued, submitted, arrayJob, mergeJob }: Submitted): void {
  const shards = (list: readonly number[]): string =>
    `shard${list.length > 1 ? "s" : ""} ${rangesOf(list)}`;
  if (finished.length > 0) print(`Already finished: ${shards(finished)}.`);
  if (queued.length > 0) print(`Already queued or running: ${shards(queued)}.`);
  if (arrayJob !== null) print(`Submitted ${shards(submitted)} as job array ${arrayJob}.`);
  print(
    mergeJob.isNew
      ? `Submitted the merge as job ${mergeJob.id}.`
      : `The merge is already queued as job ${mergeJob.id}: nothing was submitted.`,
  );
}

function closeWait(status: number, out: string): number {
  const log = join(out, SLURM_FOLDER, MERGE_LOG);
  if (status === EXIT.ok) print(`It is merged: see ${log}, or lifelab report ${typedPath(out)}`);
  else printError(`the merge ended with status ${status}. See ${log}.`);
  return status;
}
