import type { Start } from "../core/cells.js";
import type { RunLimits, RunResult } from "../core/verdict.js";

export interface RunOptions {
  readonly census: boolean;
  /** The run's id, from which the choices of random updates follow. */
  readonly id?: string | undefined;
  /** The generation of that run at which the start is, if it is not 0. */
  readonly elapsed?: number | undefined;
}

/** Runs starts to their verdicts in one setting. No run affects another's result. */
export interface Analyzer {
  run(start: Start, limits: RunLimits, options: RunOptions): RunResult;
}
