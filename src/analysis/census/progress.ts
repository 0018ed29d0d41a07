import { reportProgress } from "../../core/support/progress.js";

const STEPS_PER_REPORT = 2 ** 16;

/** Reports progress now and then. A long loop of the census calls this with its counter. */
export function reportCensusProgress(step: number): void {
  if ((step & (STEPS_PER_REPORT - 1)) === 0) reportProgress("census", 0);
}
