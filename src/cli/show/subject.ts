import { isListable } from "../../core/cells.js";
import { gridName } from "../../core/grid.js";
import { InputError } from "../../core/support/input-error.js";
import { DEFAULT_LIMITS, generationsOf, lifespanOf } from "../../core/verdict.js";
import { type Replay, replayOfRun, verdictOf } from "../../experiment/replay.js";
import { readPlacedOfAnySize } from "../../formats/sources/placed.js";
import { openSoFar } from "../../store/index.js";
import { chooseRun, type RunChoice } from "../../store/run-choice.js";
import {
  checkIsPattern,
  checkNoPatternFlags,
  readTypedSetting,
  warnOnceEach,
} from "../pattern-flags.js";
import { showingProgress } from "../progress.js";
import { inform, warn } from "../terminal.js";
import { replayOfAvalanche } from "./avalanche.js";
import type { Output, ShowFlags } from "./options.js";

export async function loadSubject(flags: ShowFlags, output: Output): Promise<Replay> {
  if (flags.run !== undefined) return loadRun(flags, flags.run);
  const { source } = flags;
  checkIsPattern(source);
  if (flags.flip !== undefined) {
    throw new InputError(
      "--flip shows an avalanche of a run. Name a result folder, and add --run N.",
    );
  }
  const typed = readTypedSetting(flags);
  const patterns = await readPlacedOfAnySize([source], typed, flags.margin ?? 0);
  warnOnceEach([typed.rule, ...patterns]);
  if (patterns.length > 1) {
    throw new InputError(`"${source}" matches ${patterns.length} files. Name one of them.`);
  }
  const { name, rule, grid, cells } = patterns[0]!;
  const fitted = flags.grid !== undefined && "fit" in flags.grid;
  const framed = grid.kind === "plane" && output !== "rle" && output !== "mc" && output !== "play";
  if (flags.margin && !fitted && !framed) {
    throw new InputError(
      `--margin changes nothing here, on ${gridName(grid)}. Drop it, or use --grid torus or --grid box.`,
    );
  }
  return { name, rule, grid, start: cells, limits: DEFAULT_LIMITS };
}

async function loadRun(flags: ShowFlags, choice: RunChoice): Promise<Replay> {
  const folder = openSoFar(flags.source);
  checkNoPatternFlags(flags);
  const run = await chooseRun(folder, choice);
  const { flip } = flags;
  if (flip !== undefined) {
    const task = `Replaying up to flip ${flip}`;
    return showingProgress(task, () => replayOfAvalanche(folder, run, flip));
  }
  if (choice === "longest") inform(`The longest is run ${run}.`);
  return replayOfRun(folder.plan, run);
}

/** `final` is where the final population is counted: at the lifespan, else where the run stopped. */
export function generationOf(replay: Replay, wanted: number | "final"): number {
  if (wanted !== "final") return wanted;
  if (!isListable(replay.start)) {
    throw new InputError(
      `${replay.name} is too large for a verdict, so it has no final generation. Give a number.`,
    );
  }
  const verdict = verdictOf(replay);
  const lifespan = lifespanOf(verdict);
  if (lifespan !== null) return lifespan;
  const generations = generationsOf(verdict);
  warn(
    `${replay.name} is ${verdict.outcome}: "final" is generation ${generations}, where it stopped.`,
  );
  return generations;
}
