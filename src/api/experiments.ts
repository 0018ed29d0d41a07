import { join } from "node:path";
import { loadExperiment, planExperiment } from "../experiment/load.js";
import { type Progress, runExperiment as runPlan } from "../run/run.js";
import {
  callback,
  check,
  checkOptions,
  flag,
  isRecord,
  type Kinds,
  path,
  whole,
} from "../run/world/arguments.js";
import { caveatsOf } from "../store/caveats.js";
import { checkExpectations } from "../store/expectations.js";
import { resultFolder } from "../store/index.js";
import { openResults, type Results } from "./results.js";

export interface ExperimentOptions {
  /** Default: `results/<name>`. */
  readonly out?: string;
  readonly workers?: number;
  readonly force?: boolean;
  /** Turn the folder of a smaller experiment into this one's, reusing its runs. */
  readonly extend?: boolean;
  /** Stops the work, which the same call resumes. The promise rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

const EXPERIMENT_OPTIONS: Kinds<ExperimentOptions> = {
  out: path,
  workers: whole(1),
  force: flag,
  extend: flag,
  signal: { wanted: "an AbortSignal", accepts: (value) => value instanceof AbortSignal },
  onProgress: callback,
};

export interface ExperimentResults extends Results {
  /** Whether every expectation was met. */
  readonly passed: boolean;
  readonly warnings: readonly string[];
}

/** Runs, or resumes, the experiment of a config file or of an object with a config's keys. */
export async function runExperiment(
  config: string | object,
  options: ExperimentOptions = {},
): Promise<ExperimentResults> {
  check("runExperiment", config, {
    wanted: "the path of a config, or an object with a config's keys",
    accepts: (value) => path.accepts(value) || isRecord(value),
  });
  checkOptions("runExperiment", options, EXPERIMENT_OPTIONS);
  const { plan, warnings } = await (typeof config === "string"
    ? loadExperiment(config)
    : planExperiment(config));
  const { out = join("results", plan.name) } = options;
  const onWarning = (warning: string): number => warnings.push(warning);
  const { manifest } = await runPlan(plan, { ...options, out, onWarning });
  const checks = await checkExpectations(resultFolder(out, manifest));
  return {
    ...openResults(out),
    passed: checks.every(({ status }) => status === "passed"),
    warnings: [...warnings, ...caveatsOf(manifest)],
  };
}
