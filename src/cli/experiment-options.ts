// The arguments that `run`, `merge` and `submit` have in common.
import { basename, dirname, join } from "node:path";
import { InputError } from "../core/support/input-error.js";
import type { Plan } from "../experiment/plan.js";
import { MANIFEST_FILE, readManifest } from "../store/manifest.js";
import { bearsOurMark } from "../store/own-files.js";
import { textFlag } from "./flags.js";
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

export const QUIET = {
  type: "boolean",
  default: false,
  describe: "Print only warnings and errors",
} as const;

export const ALLOW_SCRIPTS = {
  type: "boolean",
  default: false,
  describe: "Let a manifest.json load the scripts that it names",
} as const;

export const JUNIT = textFlag("junit", "Write the expectations to this file as JUnit XML");

/** Reads the CONFIG argument, and prints its warnings. */
export async function planOf(
  config: string,
  overrides: readonly string[] | undefined,
  allowsScripts: boolean,
): Promise<Plan> {
  // yargs hands over a lone "-" as nothing.
  if (config === "") {
    throw new InputError("a config cannot come from standard input. Name its file.");
  }
  if (bearsOurMark(config)) {
    throw new InputError(
      `${config} is a result folder. Name the config, or ${join(config, MANIFEST_FILE)}.`,
    );
  }
  const isManifest = basename(config) === MANIFEST_FILE && bearsOurMark(dirname(config));
  const manifest = isManifest ? readManifest(dirname(config)) : null;
  if (manifest) {
    const scripts = manifest.experiment.observe?.scripts.map(({ path }) => path) ?? [];
    if (scripts.length > 0 && !allowsScripts) {
      throw new InputError(
        `${config} names scripts, which would run with your rights: ${scripts.join(", ")}. ` +
          "If you trust them, add --allow-scripts.",
      );
    }
    if (!overrides?.length) return manifest.experiment;
    throw new InputError(
      `--set cannot change ${config}, which is already resolved. Use the config.`,
    );
  }
  const { loadExperiment } = await import("../experiment/load.js");
  const { plan, warnings } = await loadExperiment(config, overrides);
  for (const warning of warnings) warn(warning);
  return plan;
}
