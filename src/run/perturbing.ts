// Runs each run's chain of avalanches, and records its rows of avalanches.csv and its totals.

import { avalanches } from "../analysis/observation/avalanches/chain.js";
import { settingOf } from "../experiment/runs.js";
import type { DecidedRun, Recording } from "./condition-runner.js";
import { RUN_PROGRESS } from "./task.js";

export function perturbing(recording: Recording): (run: DecidedRun) => void {
  const { method, condition, fields, buffers, tally, runProgress } = recording;
  const setting = settingOf(condition);
  const out = buffers["avalanches.csv"]!;
  return ({ run, start, id, result: { verdict } }) => {
    const chain = avalanches(
      { setting, start, id, verdict, limits: method.limits },
      method.perturb!.flips,
    );
    for (const avalanche of chain) {
      const { flip, x, y, outcome, duration, period, size, damage, finalPopulation } = avalanche;
      for (const value of [run, fields.condition, flip, x, y]) out.number(value);
      out.word(outcome);
      for (const value of [duration, period, size, damage, finalPopulation]) out.number(value);
      out.endRow();
      tally.addAvalanche(avalanche);
      runProgress[RUN_PROGRESS.flip] = flip;
    }
    runProgress[RUN_PROGRESS.flip] = 0;
  };
}
