import { evaluate, type RunSetting } from "../analysis/evaluate.js";
import type { Start } from "../core/cells.js";
import type { Rule } from "../core/rule.js";
import type { RunResult, Verdict } from "../core/verdict.js";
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
import type { Task } from "./task.js";

export interface StartedRun {
  readonly run: number;
  readonly start: Start;
  /** The seed of the run's random choices. It exists even where runs.csv shows no id. */
  readonly id: string;
}

export interface DecidedRun extends StartedRun {
  readonly result: RunResult;
}

/** Returns the mean of each measure, and the result. It calls `decide` unless it can tell that itself. */
export type Observe = (
  run: StartedRun,
  decide: () => RunResult,
) => { readonly result: RunResult; readonly observed: readonly Value[] };

/** Where one condition's results go. */
export interface Recording extends ConditionInPlan {
  readonly buffers: RowBuffers;
  readonly tally: Tally;
  readonly runProgress: Float64Array;
}

/** The optional work on each run, for the config keys `observe` and `perturb`. */
export interface ExtraWork {
  readonly observing?: (recording: Recording) => Observe;
  readonly perturbing?: (recording: Recording) => (run: DecidedRun) => void;
}

const NOTHING: readonly Value[] = [];

/** Evaluates runs of one condition, and records their rows and totals. */
export class ConditionRunner {
  private readonly setting: RunSetting;
  /** Starts are made in the rule as it is written, whatever the chances. */
  private readonly rule: Rule;
  private readonly writer: RunWriter;
  private readonly keeper: Keeper | undefined;
  private readonly observe: Observe | undefined;
  private readonly perturb: ((run: DecidedRun) => void) | undefined;
  private readonly needsId: boolean;

  constructor(
    private readonly recording: Recording,
    private readonly patterns: Task["patterns"],
    extraWork: ExtraWork,
  ) {
    const { method, condition, fields, buffers, tally } = recording;
    const census = method.census || Boolean(method.keep?.some(({ has }) => has));
    this.setting = { ...settingOf(condition), limits: method.limits, census };
    this.rule = ruleOfCondition(condition);
    const rows = buffers[WAITING_FILE] ?? buffers["runs.csv"]!;
    this.writer = new RunWriter(method, condition, fields, rows);
    this.keeper = method.keep && new Keeper(method, condition, tally.top);
    this.observe = extraWork.observing?.(recording);
    this.perturb = extraWork.perturbing?.(recording);
    this.needsId = hasIds(condition) || this.observe !== undefined || this.perturb !== undefined;
  }

  run(run: number): Verdict {
    const { method, condition, fields, buffers, tally } = this.recording;
    const { rule } = this;
    const { grid } = this.setting;
    const index = run - condition.firstRun;
    const id = this.needsId ? idOf(method.seed, index) : "";
    const start = kindOf(condition).make(condition.start, this.patterns, { index, id, rule, grid });
    const setting = this.setting.chances ? { ...this.setting, id } : this.setting;
    const seen = this.observe?.({ run, start, id }, () => evaluate(start, setting));
    const result = seen?.result ?? evaluate(start, setting);
    const { series } = method;
    if (series && (series.runs === "all" || index < series.runs)) {
      writeSeries(buffers["series.csv"]!, run, fields.condition, result, series.every);
    }
    const observed = seen?.observed ?? NOTHING;
    const trial: Trial = { result, grid, fields, index, start, observed };
    if (this.keeper?.keeps(run, trial) ?? true) this.writer.write(run, trial);
    tally.add(run, trial);
    this.perturb?.({ run, start, id, result });
    return result.verdict;
  }
}
