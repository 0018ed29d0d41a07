// `analyze DIR --run N`: one run of a result folder, done again on this thread.
import { analyze } from "../../analysis/pattern-analysis.js";
import { InputError } from "../../core/support/input-error.js";
import { replayOfRun } from "../../experiment/replay.js";
import { conditionFields, conditionIndexOf, hasIds } from "../../experiment/runs.js";
import { columnsOfStart } from "../../experiment/starts.js";
import { memberRle } from "../../formats/member-rle.js";
import { openSoFar } from "../../store/index.js";
import { chooseRun, type RunChoice } from "../../store/run-choice.js";
import { toRecord } from "../../store/tables/pattern-record.js";
import type { Flags } from "../commands/analyze.js";
import { checkNoPatternFlags } from "../pattern-flags.js";
import { showingProgress } from "../progress.js";
import { print, warn } from "../terminal.js";
import { analysisText, unsettledAdvice } from "./text.js";

/** The limits are the experiment's, unless flags raise or lower them. */
export async function analyzeRun(
  operands: readonly string[],
  choice: RunChoice,
  flags: Flags,
): Promise<void> {
  if (operands.length > 1) throw new InputError("--run takes one result folder. Name only that.");
  checkNoPatternFlags(flags);
  const folder = openSoFar(operands[0]!);
  const { plan } = folder;
  const run = await chooseRun(folder, choice);
  const index = conditionIndexOf(plan, run);
  const condition = plan.conditions[index]!;
  const { start, id, limits: own, ...replay } = replayOfRun(plan, run);
  const limits = {
    maxGenerations: flags.maxGenerations ?? own.maxGenerations,
    maxPopulation: flags.maxPopulation ?? own.maxPopulation,
  };
  const cells = condition.start.kind === "family" ? memberRle(start) : null;
  const subject = { ...replay, name: `run ${run} (${cells ?? replay.name})`, cells: start };
  const analysis = await showingProgress(`Analyzing run ${run}`, () =>
    analyze(subject, limits, { census: !flags.noCensus, id }),
  );
  const fields = conditionFields(plan, index);
  const trial = {
    ...analysis,
    ...replay,
    start,
    fields,
    index: run - condition.firstRun,
    observed: [],
  };
  const ofStart = columnsOfStart(condition, plan).map((column) => [column.name, column.of(trial)]);
  const record = {
    ...toRecord(analysis, run),
    ...fields,
    soup_id: hasIds(condition) ? id : null,
    ...Object.fromEntries(ofStart),
  };
  print(flags.json ? JSON.stringify(record) : analysisText(analysis));
  const advice = !condition.chances?.noise && unsettledAdvice(analysis);
  if (advice) warn(advice);
}
