import type { LiveCells } from "../../core/cells.js";
import type { Grid } from "../../core/grid.js";
import type { Engine } from "../../engines/engine.js";
import { engineAt, type Replay } from "../../experiment/replay.js";

/** An engine's cells in the cheapest form. They are valid until the engine changes. */
export function liveCellsOf(engine: Engine, grid: Grid): LiveCells {
  if (engine.listOrTree) return engine.listOrTree();
  return grid.kind === "plane" ? engine.cells() : engine;
}

export function liveCellsAt(replay: Replay, generation: number): LiveCells {
  return liveCellsOf(engineAt(replay, generation), replay.grid);
}
