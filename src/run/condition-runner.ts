import { evaluate, type RunSetting } from "../analysis/evaluate.js";
import { avalanches } from "../analysis/observation/avalanches/chain.js";
import type { Rule } from "../core/rule.js";
import type { Verdict } from "../core/verdict.js";
import type { Trial } from "../experiment/measures.js";
import { hasIds, idOf, ruleOfCondition, settingOf } from "../experiment/runs.js";
import { kindOf } from "../experiment/starts.js";
import type { ConditionInPlan } from "../store/tables/condition-rows.js";
import type { Value } from "../store/tables/csv.js";
import { WAITING_FILE } from "../store/tables/file-names.js";
import { Keeper } from "../store/tables/keeper.js";
import type { RowBuffers } from "../store/tables/row-buffer.js";
import { RunWriter } from "../store/tables/run-writer.js";
import { writeSeries } from "../store/tables/series-rows.js";
import type { Tally } from "../store/tables/tally.js";
import { type Observations, ObservedRuns, type StartedRun } from "./observing.js";
import { RUN_PROGRESS, type Task } from "./task.js";

/** Where one condition's results go. */
export interface Recording extends ConditionInPlan {
  readonly buffers: RowBuffers;
  readonly tally: Tally;
  readonly runProgress: Float64Array;
}

const NOTHING: readonly Value[] = [];

/** Evaluates runs of one condition, and records their rows and totals. */
export class ConditionRunner {
  private readonly setting: RunSetting;
  /** Starts are made in the rule as it is written, whatever the chances. */
  private readonly rule: Rule;
  private readonly writer: RunWriter;
  private readonly keeper: Keeper | undefined;
  private readonly observer: ObservedRuns | undefined;
  private readonly needsId: boolean;

  constructor(
    private readonly recording: Recording,
    private readonly patterns: Task["patterns"],
    observations: Observations | undefined,
  ) {
    const { method, condition, fields, buffers, tally } = recording;
    const census = method.census || Boolean(method.keep?.some(({ has }) => has));
    this.setting = { ...settingOf(condition), limits: method.limits, census };
    this.rule = ruleOfCondition(condition);
    const rows = buffers[WAITING_FILE] ?? buffers["runs.csv"]!;
    this.writer = new RunWriter(method, condition, fields, rows);
    this.keeper = method.keep && new Keeper(method, condition, tally.top);
    this.observer = observations && new ObservedRuns(recording, observations);
    this.needsId = hasIds(condition) || Boolean(method.observe || method.perturb);
  }

  run(run: number): Verdict {
    const { method, condition, fields, buffers, tally } = this.recording;
    const { rule } = this;
    const { grid } = this.setting;
    const index = run - condition.firstRun;
    const id = this.needsId ? idOf(method.seed, index) : "";
    const start = kindOf(condition).make(condition.start, this.patterns, { index, id, rule, grid });
    const setting = this.setting.chances ? { ...this.setting, id } : this.setting;
    const seen = this.observer?.observe({ run, start, id }, () => evaluate(start, setting));
    const result = seen?.result ?? evaluate(start, setting);
    const { series } = method;
    if (series && (series.runs === "all" || index < series.runs)) {
      writeSeries(buffers["series.csv"]!, run, fields.condition, result, series.every);
    }
    const observed = seen?.observed ?? NOTHING;
    const trial: Trial = { result, grid, fields, index, start, observed };
    if (this.keeper?.keeps(run, trial) ?? true) this.writer.write(run, trial);
    tally.add(run, trial);
    if (method.perturb) this.perturb({ run, start, id }, result.verdict, method.perturb.flips);
    return result.verdict;
  }

  /** Follows the run's chain of avalanches. */
  private perturb({ run, start, id }: StartedRun, verdict: Verdict, flips: number): void {
    const { method, condition, fields, buffers, tally, runProgress } = this.recording;
    const out = buffers["avalanches.csv"]!;
    const settled = { setting: settingOf(condition), start, id, verdict, limits: method.limits };
    for (const avalanche of avalanches(settled, flips)) {
      const { flip, x, y, outcome, duration, period, size, damage, finalPopulation } = avalanche;
      for (const value of [run, fields.condition, flip, x, y]) out.number(value);
      out.word(outcome);
      for (const value of [duration, period, size, damage, finalPopulation]) out.number(value);
      out.endRow();
      tally.addAvalanche(avalanche);
      runProgress[RUN_PROGRESS.flip] = flip;
    }
    runProgress[RUN_PROGRESS.flip] = 0;
  }
}
