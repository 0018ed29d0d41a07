import { avalancheStart, flippedCell } from "../../analysis/observation/avalanches/chain.js";
import type { BoundedGrid } from "../../core/grid.js";
import { InputError } from "../../core/support/input-error.js";
import type { Verdict } from "../../core/verdict.js";
import { type Replay, replayOfRun, verdictOf } from "../../experiment/replay.js";
import type { ResultFolder } from "../../store/index.js";
import { inform } from "../terminal.js";

/** An avalanche as a run of its own, whose generation 0 comes just after the flip. */
export function replayOfAvalanche({ dir, plan }: ResultFolder, run: number, flip: number): Replay {
  if (!plan.perturb) {
    throw new InputError(`${dir} has no avalanches: its config has no perturb. Drop --flip.`);
  }
  if (flip > plan.perturb.flips) {
    throw new InputError(`${dir} has no flip ${flip}. Its flips are 1 to ${plan.perturb.flips}.`);
  }
  const replay = replayOfRun(plan, run);
  const [id, verdict] = [replay.id!, verdictOf(replay)];
  const start = avalancheStart({ ...replay, setting: replay, id, verdict }, flip);
  if (start === null) {
    throw new InputError(`run ${run} has no flip ${flip}, because ${whyChainEnded(verdict)}.`);
  }
  const [x, y] = flippedCell(id, flip, replay.grid as BoundedGrid);
  inform(`Flip ${flip} of run ${run} is of the cell (${x}, ${y}).`);
  return { ...replay, name: `flip ${flip} of ${replay.name}`, start };
}

function whyChainEnded({ outcome }: Verdict): string {
  if (outcome === "unsettled") return "it did not settle";
  if (outcome === "extinct") return "it left the grid empty";
  return "an earlier avalanche did not settle, or left the grid empty";
}
