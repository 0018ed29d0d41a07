import { evaluate } from "../analysis/evaluate.js";
import type { Start } from "../core/cells.js";
import type { Setting } from "../core/setting.js";
import type { RunLimits, RunResult, Verdict } from "../core/verdict.js";
import { createFarEngine } from "../engines/create-engine.js";
import type { Engine } from "../engines/engine.js";
import type { Condition, Plan } from "./plan.js";
import { conditionIndexOf, drawOf, idOf, type StartSource, settingOf, startOf } from "./runs.js";
import { kindOf, patternsOf } from "./starts.js";

/** Everything needed to run one pattern or soup again. */
export interface Replay extends Setting {
  readonly name: string;
  /** The seed of random updates and avalanches. Every run of an experiment has one. */
  readonly id?: string | undefined;
  readonly start: Start;
  readonly limits: RunLimits;
}

/** One run with just the part of its plan that it needs, so that it is cheap to send to a thread. */
export interface RunReference extends StartSource {
  readonly run: number;
  readonly condition: Condition;
  readonly limits: RunLimits;
}

export function runReference(plan: Plan, run: number): RunReference {
  const condition = plan.conditions[conditionIndexOf(plan, run)]!;
  const patterns = patternsOf(plan, condition);
  return { run, condition, patterns, seed: plan.seed, limits: plan.limits };
}

export function replayOf(reference: RunReference): Replay {
  const { run, condition, patterns, seed, limits } = reference;
  const start = startOf(reference, condition, run);
  return {
    name: kindOf(condition).name(condition.start, patterns, drawOf(reference, condition, run)),
    id: idOf(seed, run - condition.firstRun),
    ...settingOf(condition),
    // A family draws every member on the same bitmap, and a replay may outlive the next member.
    start: condition.start.kind === "family" ? structuredClone(start) : start,
    limits,
  };
}

export function replayOfRun(plan: Plan, run: number): Replay {
  return replayOf(runReference(plan, run));
}

/** Loads the replay into an engine, and advances it to a generation. */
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
  return evaluate(replay.start, { ...replay, census });
}
