import { join } from "node:path";
import { z } from "zod";
import { loadExperiment, planExperiment } from "../experiment/load.js";
import { type Progress, runExperiment as runPlan } from "../run/run.js";
import {
  abortSignal,
  callback,
  check,
  checkOptions,
  flag,
  isPlainObject,
  optionsOf,
  path,
  type Schemas,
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
  /** Stops the work, and rejects with its reason. The same call without `force` resumes. */
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

const CONFIG_ERROR = "the path of a config, or an object with a config's keys";
const CONFIG = z.union([path, z.custom(isPlainObject, CONFIG_ERROR)], CONFIG_ERROR);

const EXPERIMENT_OPTIONS = optionsOf({
  out: path,
  workers: whole(1),
  force: flag,
  extend: flag,
  signal: abortSignal,
  onProgress: callback,
} satisfies Schemas<ExperimentOptions>);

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
  check("runExperiment", config, CONFIG);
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
