import { join } from "node:path";
import { InputError } from "../../core/support/input-error.js";
import { counted, grouped } from "../../core/support/messages.js";
import type { Plan } from "../../experiment/plan.js";
import {
  checkOptions,
  type FinishedRun,
  type Progress,
  previewExtension,
  type RunOptions,
  runExperiment,
} from "../../run/run.js";
import { RunSequence } from "../../run/run-sequence.js";
import { MOST_SHARDS, type Shard } from "../../store/index.js";
import { closeRun } from "../closing.js";
import { defineCommand, EXIT } from "../command.js";
import {
  CONFIG,
  FORCE,
  planOf,
  QUIET,
  SCRIPT_FLAGS,
  SET,
  sameCommand,
} from "../experiment-options.js";
import { flag, integerFlag, textFlag } from "../flags.js";
import { interruptibly } from "../interruption.js";
import { checkJunitPath, JUNIT, removeEarlierReport } from "../junit-file.js";
import { durationText, progressDisplay } from "../progress.js";
import { conditionTable } from "../result-tables.js";
import { inform, print, warn } from "../terminal.js";

export const command = defineCommand({
  beforeParsing: removeEarlierReport,

  options: (parser) =>
    parser.positional("config", CONFIG).options({
      out: textFlag("out", "The result folder [default: results/<name>]"),
      workers: integerFlag("workers", "Threads [default: one for each core]", {
        min: 1,
        max: 1024,
      }),
      set: SET,
      "dry-run": {
        type: "boolean",
        default: false,
        describe: "List the conditions, and run nothing",
      },
      force: FORCE,
      extend: {
        type: "boolean",
        default: false,
        describe: "Turn the folder of a smaller experiment into this one's, reusing its runs",
      },
      ...SCRIPT_FLAGS,
      shard: flag("shard", "Run part I of N, for lifelab merge to join", parseShard),
      junit: JUNIT,
      quiet: QUIET,
    }),

  run({ dryRun, force, extend, junit, quiet, workers, shard = null, ...args }) {
    const work = async (signal: AbortSignal): Promise<number> => {
      const plan = await planOf({ ...args, allowScripts: args.allowScripts || dryRun });
      const out = args.out ?? join("results", plan.name);
      if (junit !== undefined) {
        if (shard) warn("a shard skips the expectations. Give --junit to lifelab merge instead.");
        else checkJunitPath(junit, out);
      }
      if (dryRun) {
        if (!quiet) printConditions(plan, shard);
        if (extend) await printReuse(plan, { out, force, shard, extend, signal });
        return EXIT.ok;
      }
      const onNotice = quiet ? undefined : inform;
      const options = { out, workers, force, extend, shard, signal, onWarning: warn, onNotice };
      return closeRun(await runWithProgress(plan, options, quiet), { quiet, junit });
    };
    return interruptibly(
      work,
      () => `Interrupted. Finished runs are saved: run ${sameCommand(force)} to resume.`,
    );
  },
});

function parseShard(text: string): Shard {
  const [index = 0, count = 0] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= count && count <= MOST_SHARDS) return { index, count };
  throw new InputError(
    `--shard takes I/N, such as 2/8, with I from 1 to N and N up to ${MOST_SHARDS}, not "${text}".`,
  );
}

function scopeText(plan: Plan, shard: Shard | null, runs: number): string {
  const part = shard ? `, shard ${shard.index}/${shard.count}` : "";
  const conditions = counted(plan.conditions.length, "condition", grouped);
  return `${plan.name}${part}: ${conditions}, ${counted(runs, "run", grouped)}`;
}

function printConditions(plan: Plan, shard: Shard | null): void {
  const sequence = new RunSequence(plan, shard);
  print(conditionTable(plan, (index) => sequence.startOf(index + 1) - sequence.startOf(index)));
  print(`\n${scopeText(plan, shard, sequence.size)}`);
}

async function printReuse(plan: Plan, options: RunOptions): Promise<void> {
  checkOptions(1, options);
  const text = await previewExtension(options.out, plan, options.signal);
  if (text) print(text);
}

async function runWithProgress(
  plan: Plan,
  options: RunOptions,
  quiet: boolean,
): Promise<FinishedRun> {
  const display = progressDisplay(quiet);
  let first: Progress | undefined;
  const onProgress = (progress: Progress): void => {
    if (!first && !quiet) {
      const scope = scopeText(plan, options.shard ?? null, progress.total);
      const { done } = progress;
      inform(
        done > 0 && !options.extend
          ? `Resuming ${scope}, ${grouped(done)} already done`
          : `Running ${scope}`,
      );
    }
    first ??= progress;
    display.update(progress);
  };
  const run = await runExperiment(plan, { ...options, onProgress }).finally(display.stop);
  if (!quiet && !run.reused) inform(`Finished in ${durationText(run.manifest.timings.seconds)}\n`);
  return run;
}
