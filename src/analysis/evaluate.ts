import type { Start } from "../core/cells.js";
import { asTotalistic } from "../core/notation/counts.js";
import { hasB0, hasCensus } from "../core/rule.js";
import { flashes } from "../core/rule-background.js";
import type { Setting } from "../core/setting.js";
import { InputError } from "../core/support/input-error.js";
import type { RunLimits, RunResult } from "../core/verdict.js";
import type { Analyzer, RunOptions } from "./analyzer.js";
import { analyzerFor } from "./analyzer-for.js";

/** Everything but the start that a run's result depends on. */
export interface RunSetting extends Setting, RunOptions {
  readonly limits: RunLimits;
}

/** On the plane, apgsearch has codes for a rule with B0 only if it is Life-like and lacks S8. */
function hasCodes({ rule, grid }: Setting): boolean {
  if (grid.kind !== "plane" || !hasB0(rule)) return hasCensus(rule);
  return flashes(rule) && asTotalistic(rule)?.neighbours === 8;
}

/** For callers that must not go on without a census. */
export function checkCensus(setting: Setting): void {
  if (hasCodes(setting)) return;
  const { rule } = setting;
  const where = hasCensus(rule) ? " on the plane" : "";
  throw new InputError(
    `rule ${rule.name} has no census${where}, because apgsearch has no codes for its objects.`,
  );
}

/** Looking an analyzer up by name costs as much as a run on a tiny grid, so the last is kept. */
let last: (Setting & { readonly analyzer: Analyzer; readonly hasCodes: boolean }) | undefined;

/**
 * Runs a start to its verdict. The result depends on the arguments alone, on any thread and after
 * any other runs. Its `populations` are valid until this thread's next call. A rule that has no
 * census gives none, even if one is asked for.
 */
export function evaluate(start: Start, setting: RunSetting): RunResult {
  const { rule, grid, chances } = setting;
  if (last?.rule !== rule || last.grid !== grid || last.chances !== chances) {
    last = { rule, grid, chances, analyzer: analyzerFor(setting), hasCodes: hasCodes(setting) };
  }
  const options = setting.census && !last.hasCodes ? { ...setting, census: false } : setting;
  return last.analyzer.run(start, setting.limits, options);
}
