// The arguments that `run`, `merge` and `submit` have in common.
import { basename, dirname, join } from "node:path";
import { InputError } from "../core/support/input-error.js";
import { loadExperiment } from "../experiment/load.js";
import type { Plan } from "../experiment/plan.js";
import { withLocatedScripts } from "../experiment/scripts.js";
import { isResultFolder, MANIFEST_FILE, readManifest } from "../store/index.js";
import { warn } from "./terminal.js";

export const CONFIG = {
  type: "string",
  demandOption: true,
  describe: "A YAML or JSON config, or the manifest.json of a result folder",
} as const;

export const SET = {
  type: "string",
  array: true,
  requiresArg: true,
  describe: "Override a key of the config, as in --set soup.density=0.3",
} as const;

export const FORCE = {
  type: "boolean",
  default: false,
  describe: "Start over, replacing lifelab's own files in the folder",
} as const;

/** For advice on how to go on. Repeating `--force` would delete the finished work. */
export function sameCommand(force: boolean): string {
  return force ? "the same command without --force" : "the same command again";
}

export const QUIET = {
  type: "boolean",
  default: false,
  describe: "Print only warnings and errors",
} as const;

export const SCRIPT_FLAGS = {
  "allow-scripts": {
    type: "boolean",
    default: false,
    describe: "Let a manifest.json load the scripts that it names",
  },
  "scripts-in": {
    type: "string",
    array: true,
    requiresArg: true,
    describe: "A folder in which to look for the scripts that a manifest.json names",
  },
} as const;

interface PlanArguments {
  readonly config: string;
  readonly set?: readonly string[] | undefined;
  readonly allowScripts: boolean;
  readonly scriptsIn?: readonly string[] | undefined;
}

/** Reads the config or the manifest that the command line names, and prints its warnings. */
export async function planOf(args: PlanArguments): Promise<Plan> {
  const { config, set = [], allowScripts, scriptsIn = [] } = args;
  // yargs turns a lone "-" into an empty string.
  if (config === "") {
    throw new InputError("a config cannot come from standard input. Name its file.");
  }
  if (isResultFolder(config)) {
    throw new InputError(
      `${config} is a result folder. Name the config, or ${join(config, MANIFEST_FILE)}.`,
    );
  }
  const dir = dirname(config);
  const manifest = basename(config) === MANIFEST_FILE && isResultFolder(dir) && readManifest(dir);
  if (!manifest) {
    if (scriptsIn.length > 0) {
      throw new InputError("--scripts-in is for a manifest.json. A config has its scripts' paths.");
    }
    const { plan, warnings } = await loadExperiment(config, set);
    for (const warning of warnings) warn(warning);
    return plan;
  }
  if (set.length > 0) {
    throw new InputError(
      `--set cannot change ${config}, which is already resolved. Use the config.`,
    );
  }
  const scripts = manifest.experiment.observe?.scripts.map(({ path }) => path) ?? [];
  if (scripts.length > 0 && !allowScripts) {
    throw new InputError(
      `${config} names scripts, which would run with your rights: ${scripts.join(", ")}. ` +
        "If you trust them, add --allow-scripts.",
    );
  }
  return withLocatedScripts(manifest.experiment, dir, scriptsIn);
}
