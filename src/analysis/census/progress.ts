import { reportProgress } from "../../core/support/progress.js";

const STEPS_PER_REPORT = 2 ** 16;

/** For a loop of the census over cells or the like, to call with its count of small steps. */
export function reportCensusProgress(step: number): void {
  if ((step & (STEPS_PER_REPORT - 1)) === 0) reportProgress("census", 0);
}
