import type { Start } from "../core/cells.js";
import type { RunLimits, RunResult } from "../core/verdict.js";

export interface RunOptions {
  readonly census: boolean;
  /** Under random updates, the choices follow from this. */
  readonly id?: string | undefined;
  /** And the start is this generation of that run. */
  readonly elapsed?: number | undefined;
}

/** Runs starts to their verdicts in one setting. No run affects another's result. */
export interface Analyzer {
  run(start: Start, limits: RunLimits, options: RunOptions): RunResult;
}
