// Replays runs on a bounded grid, and gives their cells as bytes.
import { forEachStretch, type LiveCells } from "../core/cells.js";
import type { BoundedGrid } from "../core/grid.js";
import { chancesOf } from "../core/setting.js";
import type { BoundedEngine } from "../engines/bounded-engine.js";
import { createBoundedEngine, sharingKey } from "../engines/create-engine.js";
import type { Condition } from "../experiment/plan.js";
import { idOf, type StartSource, settingOf, startOf } from "../experiment/runs.js";

/** "final" is a run's lifespan, or the generation at which it was stopped. */
export type Generation = number | "final";

/** A list of frames of one condition. Frame i is run `runs[i]` at generation `generations[i]`. */
export interface Frames extends StartSource {
  readonly condition: Condition;
  readonly runs: Float64Array;
  readonly generations: Float64Array;
}

/** An engine is slow to make, so each thread keeps its last one. */
let last: { readonly key: string; readonly engine: BoundedEngine } | undefined;

function engineFor(condition: Condition): BoundedEngine {
  const setting = settingOf(condition);
  const [{ rule, grid }, chances] = [setting, chancesOf(setting)];
  const key = JSON.stringify([sharingKey(rule), condition.grid, chances]);
  if (last?.key !== key) {
    last = { key, engine: createBoundedEngine(rule, grid as BoundedGrid, chances) };
  }
  last.engine.rule = rule;
  return last.engine;
}

/** For each four bits, the word of four bytes that has them as 0 or 1, from its lowest byte up. */
const SPREAD = Int32Array.from({ length: 16 }, (_, bits) => (bits * 0x204081) & 0x01010101);

/** Cells are written four at a time, so the last word may reach three bytes past the end. */
function wordsFor(cells: number): DataView {
  return new DataView(new ArrayBuffer(cells + 3));
}

function writeFrame(cells: LiveCells, width: number, words: DataView, frameStart: number): void {
  forEachStretch(cells, (x, y, bits, state = 1) => {
    for (let at = frameStart + y * width + x, rest = bits; rest !== 0; at += 4, rest >>>= 4) {
      words.setInt32(at, words.getInt32(at, true) | Math.imul(SPREAD[rest & 15]!, state), true);
    }
  });
}

/** The state of every cell of a grid as one byte, row by row, in a buffer of just that size. */
export function gridStates(cells: LiveCells, { width, height }: BoundedGrid): Uint8Array {
  const words = wordsFor(width * height);
  writeFrame(cells, width, words, 0);
  return new Uint8Array(words.buffer.slice(0, width * height));
}

/** The state of every cell as one byte, row by row and frame after frame. */
export function statesOf(frames: Frames): Uint8Array {
  const { condition, runs, generations, seed } = frames;
  const engine = engineFor(condition);
  const { width, height } = engine.grid;
  const length = runs.length * width * height;
  const words = wordsFor(length);
  for (let i = 0; i < runs.length; i++) {
    const [run, generation] = [runs[i]!, generations[i]!];
    if (run !== runs[i - 1] || generation < engine.generation) {
      engine.load(startOf(frames, condition, run), idOf(seed, run - condition.firstRun));
    }
    if (generation > engine.generation) engine.advance(generation - engine.generation);
    writeFrame(engine, width, words, i * width * height);
  }
  return new Uint8Array(words.buffer, 0, length);
}
