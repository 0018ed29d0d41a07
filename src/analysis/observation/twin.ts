import { boundsOf, type Rectangle, type Start } from "../../core/cells.js";
import { LIMITS } from "../../core/limits.js";
import type { Setting } from "../../core/setting.js";
import { DEFAULT_LIMITS, generationsOf } from "../../core/verdict.js";
import type { Engine } from "../../engines/engine.js";
import { evaluate } from "../evaluate.js";
import { type DifferenceCounter, differenceCounter } from "./comparer.js";
import { ExplosionCheck } from "./explosion-check.js";
import { withFlip } from "./flip.js";
import type { ObservedRun } from "./observer.js";
import { cycleOf, Playback } from "./playback.js";

/** For `damage`: a copy of a run whose middle cell starts flipped, with the same random choices. */
export class Twin {
  private readonly playback: Playback;
  private readonly explosion: ExplosionCheck;
  private readonly countDifferences: DifferenceCounter;
  private start: Start | undefined;
  private id: string | undefined;
  /** On the plane the twin may explode though the run does not. It is given up past this size. */
  private mostCells = Infinity;
  /** If the run has settled, the twin probably does too. Before a longer jump its cycle is sought. */
  private longestJump = Infinity;

  constructor(setting: Setting) {
    this.playback = new Playback(setting);
    this.explosion = new ExplosionCheck(this.playback);
    this.countDifferences = differenceCounter(this.playback.engine, setting);
  }

  /** The setting must be one that the run's own playback has switched to. */
  begin(setting: Setting, run: ObservedRun): void {
    const { grid } = setting;
    const isPlane = grid.kind === "plane";
    const { left, top, width, height } = isPlane ? frameOf(run) : { left: 0, top: 0, ...grid };
    this.start = withFlip(run.start, left + Math.floor(width / 2), top + Math.floor(height / 2));
    this.id = run.id;
    this.playback.switchTo(setting);
    this.playback.load(this.start, this.id);
    this.mostCells = isPlane ? Math.max(LIMITS.cells, run.populationLimit ?? 0) : Infinity;
    this.explosion.begin(this.mostCells);
    const isSettled = !isPlane && run.verdict && cycleOf(run.verdict);
    this.longestJump = isSettled ? 1000 + 10 * generationsOf(run.verdict) : Infinity;
  }

  /** Catches up with the run, and counts the cells that differ. Gives null if the twin is too large. */
  differencesFrom(original: Engine, generation: number): number | null {
    const { playback } = this;
    if (generation - playback.generation > this.longestJump) this.findCycle(generation);
    if (this.explosion.passesLimitBefore(generation)) return null;
    playback.advanceTo(generation);
    if (playback.engine.population > this.mostCells) return null;
    return this.countDifferences(playback.engine, original);
  }

  private findCycle(generation: number): void {
    const maxGenerations = Math.min(generation, DEFAULT_LIMITS.maxGenerations);
    const limits = { maxGenerations, maxPopulation: null };
    const setting = { ...this.playback.setting, limits, census: false, id: this.id };
    const { verdict } = evaluate(this.start!, setting);
    this.playback.cycle = cycleOf(verdict);
    this.longestJump = Infinity;
  }
}

function frameOf({ frame, start }: ObservedRun): Rectangle {
  return frame ?? ("width" in start ? start : boundsOf(start));
}
