import { analyzerFor } from "../analysis/analyzer-for.js";
import type { Start } from "../core/cells.js";
import type { Setting } from "../core/setting.js";
import type { RunLimits, RunResult, Verdict } from "../core/verdict.js";
import { createFarEngine } from "../engines/create-engine.js";
import type { Engine } from "../engines/engine.js";
import type { Plan } from "./plan.js";
import { conditionIndexOf, drawOf, idOf, settingOf, startOf } from "./runs.js";
import { kindOf } from "./starts.js";

/** All that it takes to run one pattern or soup again. */
export interface Replay extends Setting {
  readonly name: string;
  /** What random updates and avalanches follow from. Every run of an experiment has one. */
  readonly id?: string | undefined;
  readonly start: Start;
  readonly limits: RunLimits;
}

export function replayOfRun(plan: Plan, run: number): Replay {
  const condition = plan.conditions[conditionIndexOf(plan, run)]!;
  const start = startOf(plan, condition, run);
  return {
    name: kindOf(condition).name(condition.start, plan.patterns, drawOf(plan, condition, run)),
    id: idOf(plan.seed, run - condition.firstRun),
    ...settingOf(condition),
    // A family draws all its members on one canvas, and a replay may be kept past the next.
    start: condition.start.kind === "family" ? structuredClone(start) : start,
    limits: plan.limits,
  };
}

/** Takes a replay to a generation. A given engine is reused. */
export function engineAt(
  replay: Replay,
  generation: number,
  engine: Engine = createFarEngine(replay),
): Engine {
  engine.load(replay.start, replay.id);
  if (generation > 0) engine.advance(generation);
  return engine;
}

export function verdictOf(replay: Replay): Verdict {
  return resultOf(replay, false).verdict;
}

export function resultOf(replay: Replay, census: boolean): RunResult {
  return analyzerFor(replay).run(replay.start, replay.limits, { census, id: replay.id });
}
