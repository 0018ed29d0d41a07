import { isLife, type Rule } from "../../core/rule.js";
import { roundFraction } from "../../core/support/rounding.js";
import type { RunResult } from "../../core/verdict.js";
import type { ConditionFields } from "../../experiment/axes.js";
import { type NamedMeasure, runMeasuresOf, type Trial } from "../../experiment/measures.js";
import type { Condition, KeepItem, MethodWithColumns, Sought } from "../../experiment/plan.js";
import { hasIds, idOf, settingOf } from "../../experiment/runs.js";
import { isConditionColumn, meets } from "../../experiment/selection.js";
import { columnsOfStart } from "../../experiment/starts.js";
import type { Value } from "./csv.js";
import type { TopRuns } from "./top-runs.js";

type Reader<T> = (run: number, trial: Trial) => T;

/** An object that is sought by its name can only be found in Life, where objects have names. */
export function canBeFound({ named }: Sought, rule: Rule): boolean {
  return !named || isLife(rule);
}

/** Whether a run leaves the object. It must have been run with a census. */
export function leaves({ census, growth }: RunResult, { apgcode }: Sought): boolean {
  return census?.has(apgcode) ?? growth?.some((source) => source.apgcode === apgcode) ?? false;
}

/** Applies `keep` to the runs of one condition. */
export class Keeper {
  private readonly measures: readonly NamedMeasure[];
  private readonly filters: Reader<boolean>[];
  private readonly rankings: { passes: Reader<boolean>; score: Reader<Value>; top: TopRuns }[];

  /** `tops` has an entry for each item of `keep` that has `top`. */
  constructor(
    private readonly method: MethodWithColumns,
    private readonly condition: Condition,
    tops: readonly TopRuns[],
  ) {
    const items = method.keep!;
    this.measures = runMeasuresOf(method, columnsOfStart(condition, method));
    this.filters = items.filter(({ top }) => !top).map((item) => this.testOf(item));
    this.rankings = items
      .filter(({ top }) => top)
      .map((item, i) => ({
        passes: this.testOf(item),
        score: this.readerOf(item.top!.by),
        top: tops[i]!,
      }));
  }

  /** Whether the run's row is to be written now. Either way, the run is ranked. */
  keeps(run: number, trial: Trial): boolean {
    let isKept = false;
    for (const passes of this.filters) isKept ||= passes(run, trial);
    for (const { passes, score, top } of this.rankings) {
      const value = score(run, trial);
      if (value === null || !top.wouldTake(Number(value)) || !passes(run, trial)) continue;
      top.add({ run, score: Number(value), values: isKept ? null : this.valuesOf(trial) });
    }
    return isKept;
  }

  private valuesOf(trial: Trial): Record<string, Value> {
    const values = this.measures.map(([name, measure]) => [name, measure.of(trial)] as const);
    return Object.fromEntries(
      values.filter(([name, value]) => value !== null && !isConditionColumn(name)),
    );
  }

  private testOf({ tests, has }: KeepItem): Reader<boolean> {
    if (has && !canBeFound(has, settingOf(this.condition).rule)) return () => false;
    const checks = tests.map(([column, wanted]): Reader<boolean> => {
      const read = this.readerOf(column);
      return (run, trial) => meets(column, wanted, read(run, trial));
    });
    if (has) checks.push((_, { result }) => leaves(result, has));
    return checks.length === 1 ? checks[0]! : (run, trial) => checks.every((it) => it(run, trial));
  }

  /** Reads a column's value, rounded as runs.csv would hold it. */
  private readerOf(column: string): Reader<Value> {
    const { condition, method } = this;
    if (column === "run") return (run) => run;
    if (column === "soup_id") {
      return (run) => (hasIds(condition) ? idOf(method.seed, run - condition.firstRun) : null);
    }
    if (isConditionColumn(column))
      return (_, { fields }) => fields[column as keyof ConditionFields]!;
    const [, measure] = this.measures.find(([name]) => name === column)!;
    return (_, trial) => {
      const value = measure.of(trial);
      return typeof value === "number" ? roundFraction(value) : value;
    };
  }
}
