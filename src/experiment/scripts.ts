import { hash } from "node:crypto";
import { readFileSync } from "node:fs";
import { InputError } from "../core/support/input-error.js";
import { causeOf } from "../core/support/write-error.js";
import type { Method } from "./plan.js";

/** `label` is what a message calls the file. */
export function digestOfScript(path: string, label = path): string {
  try {
    return hash("sha256", readFileSync(path));
  } catch (error) {
    throw new InputError(`the script ${label} cannot be read: ${causeOf(error)}.`);
  }
}

/** Refuses to run other code than the plan was made with. */
export function checkScripts({ observe }: Method): void {
  for (const { path, digest } of observe?.scripts ?? []) {
    if (digestOfScript(path) === digest) continue;
    throw new InputError(
      `the script ${path} has changed since the experiment was planned, and so would make another ` +
        "experiment. Restore it, or run the config into another folder.",
    );
  }
}
