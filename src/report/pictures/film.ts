// The cells of a run at one generation, or at those of an animation.
import { isListable, type LiveCells } from "../../core/cells.js";
import type { Grid } from "../../core/grid.js";
import type { Engine } from "../../engines/engine.js";
import { engineAt, type Replay, verdictOf } from "../../experiment/replay.js";

/** The generations that an animation shows: `first`, every `step`-th after it, and `last`. */
export interface Film {
  readonly first: number;
  readonly last: number;
  readonly step: number;
}

/** Without `--generation`, a pattern is given this many generations to settle. */
const PATIENCE = 2000;
const UNSETTLED_LENGTH = 300;
/** A settled pattern stays in view for at least this many generations. */
const CODA = 32;
/** A longer step is rounded up to a power of two, which is one step for HashLife. */
const LONGEST_ODD_STEP = 2 ** 16;

/** Where a film ends by default: after whole periods, so that an oscillator loops seamlessly. */
export function naturalEnd(replay: Replay, first: number): number {
  const maxGenerations = Math.min(first, replay.limits.maxGenerations) + PATIENCE;
  const limits = { ...replay.limits, maxGenerations };
  const verdict = isListable(replay.start) ? verdictOf({ ...replay, limits }) : null;
  if (!verdict || !("lifespan" in verdict)) return first + UNSETTLED_LENGTH - 1;
  const settled = Math.max(first, verdict.lifespan);
  if (verdict.outcome === "extinct") return settled;
  return settled + Math.ceil(CODA / verdict.period) * verdict.period - 1;
}

export function frameCount({ first, last, step }: Film): number {
  return Math.ceil((last - first) / step) + 1;
}

/** The film, with as small a step as keeps it within a number of frames, which is at least 2. */
export function thinned({ first, last }: Omit<Film, "step">, mostFrames: number): Film {
  const step = Math.max(1, Math.ceil((last - first) / (mostFrames - 1)));
  return { first, last, step: step > LONGEST_ODD_STEP ? 2 ** Math.ceil(Math.log2(step)) : step };
}

export function* framesOf(replay: Replay, { first, last, step }: Film): Generator<LiveCells> {
  const engine = engineAt(replay, first);
  yield liveCellsOf(engine, replay.grid);
  while (engine.generation < last) {
    engine.advance(Math.min(step, last - engine.generation));
    yield liveCellsOf(engine, replay.grid);
  }
}

/** An engine's cells in the cheapest form. They are valid until the engine changes. */
export function liveCellsOf(engine: Engine, grid: Grid): LiveCells {
  if (engine.listOrTree) return engine.listOrTree();
  return grid.kind === "plane" ? engine.cells() : engine;
}

export function liveCellsAt(replay: Replay, generation: number): LiveCells {
  return liveCellsOf(engineAt(replay, generation), replay.grid);
}
