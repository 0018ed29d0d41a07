import { join } from "node:path";
import { InputError } from "../../src/core/support/input-error.js";
import { loadExperiment } from "../../src/experiment/load.js";
import { conditionFields } from "../../src/experiment/runs.js";
import { scratch } from "../support/cli.js";

interface Options {
  set?: string[];
  name?: string;
  files?: Record<string, string>;
}

export function load(config: string | Uint8Array, options: Options = {}) {
  const { set = [], name = "c.yaml", files = {} } = options;
  return loadExperiment(join(scratch({ ...files, [name]: config }), name), set);
}

export async function planOf(config: string | Uint8Array, options: Options = {}) {
  return (await load(config, options)).plan;
}

export async function conditionsOf(config: string, options: Options = {}) {
  const plan = await planOf(config, options);
  return plan.conditions.map((_, index) => conditionFields(plan, index));
}

/** The message that a config is refused with, without the scratch folder's path. */
export async function refusal(config: string | Uint8Array, options: Options = {}) {
  const error = await load(config, options).then(
    () => new Error("the config was accepted"),
    (reason) => reason,
  );
  if (!(error instanceof InputError)) throw error;
  return error.message.replace(/\S*lifelab-\w{6}[/\\]/g, "");
}
