import { InputError } from "../core/support/input-error.js";
import { totalRuns } from "../experiment/runs.js";
import type { ResultFolder } from "./folder.js";

/** What `--run` takes. */
export type RunChoice = number | "longest";

/** The number of a run that the folder has. The longest is the first of those that lived longest. */
export async function chooseRun(folder: ResultFolder, choice: RunChoice): Promise<number> {
  const { dir, plan } = folder;
  if (choice !== "longest") {
    if (choice <= totalRuns(plan)) return choice;
    throw new InputError(`${dir} has no run ${choice}. Its runs are 1 to ${totalRuns(plan)}.`);
  }
  let [run, lifespan] = [0, -1];
  for await (const { longest_run: longest, lifespan_max: most } of folder.rows("summary")) {
    if (typeof most === "number" && most > lifespan) [run, lifespan] = [longest as number, most];
  }
  if (run > 0) return run;
  throw new InputError(`no run of ${dir} settled, so none is the longest. Give a run's number.`);
}
