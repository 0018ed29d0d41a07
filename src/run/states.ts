// Replays runs on a bounded grid, and gives their cells as bytes.
import type { BoundedGrid } from "../core/grid.js";
import { chancesOf } from "../core/setting.js";
import type { BoundedEngine } from "../engines/bounded-engine.js";
import { createBoundedEngine, sharingKey } from "../engines/create-engine.js";
import type { Condition } from "../experiment/plan.js";
import type { RunReference } from "../experiment/replay.js";
import { idOf, settingOf, startOf } from "../experiment/runs.js";
import { FrameWriter } from "./frame-writer.js";

/** "final" is a run's lifespan, or the generation at which it was stopped. */
export type Generation = number | "final";

/** A list of frames of one condition. Frame i is run `runs[i]` at generation `generations[i]`. */
export interface Frames {
  /** Any run of the condition. */
  readonly reference: RunReference;
  readonly runs: readonly number[];
  readonly generations: readonly number[];
  /** Shared memory for the state of every cell, row by row and frame after frame. */
  readonly states: Uint8Array;
}

interface Replayer {
  readonly key: string;
  readonly engine: BoundedEngine;
  readonly writer: FrameWriter;
}

/** An engine is slow to make, so each thread keeps its last one. */
let last: Replayer | undefined;

function replayerFor(condition: Condition): Replayer {
  const setting = settingOf(condition);
  const [rule, grid, chances] = [setting.rule, setting.grid as BoundedGrid, chancesOf(setting)];
  const key = JSON.stringify([sharingKey(rule), condition.grid, chances]);
  if (last?.key !== key) {
    last = {
      key,
      engine: createBoundedEngine(rule, grid, chances),
      writer: new FrameWriter(rule, grid),
    };
  }
  last.engine.rule = rule;
  return last;
}

/** Overwrites all of `states`. */
export function writeStates({ reference, runs, generations, states }: Frames): void {
  const { condition, seed } = reference;
  const { engine, writer } = replayerFor(condition);
  writer.begin(states);
  for (let i = 0; i < runs.length; i++) {
    const run = runs[i]!;
    const generation = generations[i]!;
    if (run !== runs[i - 1] || generation < engine.generation) {
      engine.load(startOf(reference, condition, run), idOf(seed, run - condition.firstRun));
    }
    if (generation > engine.generation) engine.advance(generation - engine.generation);
    writer.add(engine);
  }
  writer.end();
}
