import type { Start } from "../core/cells.js";
import { hasCensus, type Rule } from "../core/rule.js";
import type { Setting } from "../core/setting.js";
import { InputError } from "../core/support/input-error.js";
import type { RunLimits, RunResult } from "../core/verdict.js";
import type { Analyzer, RunOptions } from "./analyzer.js";
import { analyzerFor } from "./analyzer-for.js";

/** Everything but the start that a run's result depends on. */
export interface RunSetting extends Setting, RunOptions {
  readonly limits: RunLimits;
}

/** For callers that must not go on without a census. */
export function checkCensus(rule: Rule): void {
  if (hasCensus(rule)) return;
  throw new InputError(
    `rule ${rule.name} has no census, because apgsearch has no codes for its objects.`,
  );
}

/** Looking an analyzer up by name costs as much as a run on a tiny grid, so the last is kept. */
let last: (Setting & { readonly analyzer: Analyzer }) | undefined;

/**
 * Runs a start to its verdict. The result depends on the arguments alone, on any thread and after
 * any other runs. Its `populations` are valid until this thread's next call. A rule that has no
 * census gives none, even if one is asked for.
 */
export function evaluate(start: Start, setting: RunSetting): RunResult {
  const { rule, grid, chances } = setting;
  if (last?.rule !== rule || last.grid !== grid || last.chances !== chances) {
    last = { rule, grid, chances, analyzer: analyzerFor(setting) };
  }
  const options = setting.census && !hasCensus(rule) ? { ...setting, census: false } : setting;
  return last.analyzer.run(start, setting.limits, options);
}
