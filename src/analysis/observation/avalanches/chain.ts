import { hash } from "node:crypto";
import type { Start } from "../../../core/cells.js";
import { type BoundedGrid, gridName } from "../../../core/grid.js";
import { ruleKey } from "../../../core/rule.js";
import type { Setting } from "../../../core/setting.js";
import type { RunLimits, Verdict } from "../../../core/verdict.js";
import { createAvalancheEngine, createEngine } from "../../../engines/create-engine.js";
import type { Engine } from "../../../engines/engine.js";
import { withFlip } from "../flip.js";
import { cycleOf } from "../playback.js";
import type { Ash, AvalancheResult } from "./ash.js";
import { PlainAsh } from "./plain-ash.js";
import { TiledAsh } from "./tiled-ash.js";

/** A run on a bounded grid, without random updates. */
export interface PerturbedRun {
  readonly setting: Setting;
  readonly start: Start;
  /** The id seeds the choice of cells to flip. */
  readonly id: string;
  readonly verdict: Verdict;
  readonly limits: RunLimits;
}

export interface Avalanche extends AvalancheResult {
  /** Flips are counted from 1. */
  readonly flip: number;
  readonly x: number;
  readonly y: number;
}

interface Engines {
  readonly key: string;
  readonly engine: Engine;
  readonly ash: Ash;
}

/** The engines of the last chain to finish. The next chain usually has the same rule and grid. */
let spare: Engines | null = null;

/** A chain ends after a run or an avalanche that does not settle, or that leaves the grid empty. */
function endsChain({ outcome }: Verdict | AvalancheResult): boolean {
  return outcome === "unsettled" || outcome === "extinct";
}

/** Yields a run's chain of avalanches: `flips` of them, unless the chain ends sooner. */
export function* avalanches(run: PerturbedRun, flips: number): Generator<Avalanche, void> {
  const engines = enginesAtLifespan(run);
  if (engines) yield* chain(run, engines.ash, flips);
  spare = engines ?? spare;
}

/** Generation 0 of an avalanche, just after its flip. Null if the chain ends before it. */
export function avalancheStart(run: PerturbedRun, flip: number): Start | null {
  const ash = enginesAtLifespan(run)?.ash;
  if (!ash) return null;
  for (const avalanche of chain(run, ash, flip - 1)) if (endsChain(avalanche)) return null;
  return withFlip(ash.cells(), ...flippedCell(run.id, flip, run.setting.grid as BoundedGrid));
}

/**
 * Saved experiments are replayed from this choice, so it must never change. See
 * docs/reference/definitions.md.
 */
export function flippedCell(id: string, flip: number, grid: BoundedGrid): [x: number, y: number] {
  const digest = hash("sha256", `${id}/flip/${flip}`, "hex");
  const cell = Number(BigInt(`0x${digest.slice(0, 16)}`) % BigInt(grid.width * grid.height));
  return [cell % grid.width, Math.floor(cell / grid.width)];
}

function enginesAtLifespan({ setting, start, verdict }: PerturbedRun): Engines | null {
  const cycle = cycleOf(verdict);
  if (!cycle || endsChain(verdict)) return null;
  const key = `${ruleKey(setting.rule)} ${gridName(setting.grid)}`;
  const engines =
    spare?.key === key ? spare : { key, engine: createEngine(setting), ash: createAsh(setting) };
  spare = null;
  engines.engine.load(start);
  engines.engine.advance(cycle.lifespan);
  engines.ash.load(engines.engine.cells(), cycle.period);
  return engines;
}

function createAsh(setting: Setting): Ash {
  const engine = createAvalancheEngine(setting.rule, setting.grid as BoundedGrid);
  return engine ? new TiledAsh(setting, engine) : new PlainAsh(setting);
}

function* chain(run: PerturbedRun, ash: Ash, flips: number): Generator<Avalanche, void> {
  for (let flip = 1; flip <= flips; flip++) {
    const [x, y] = flippedCell(run.id, flip, run.setting.grid as BoundedGrid);
    const result = ash.disturb(x, y, run.limits.maxGenerations);
    yield { flip, x, y, ...result };
    if (endsChain(result)) return;
  }
}
