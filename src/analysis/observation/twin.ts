import { boundsOf, type Rectangle } from "../../core/cells.js";
import { LIMITS } from "../../core/limits.js";
import type { Setting } from "../../core/setting.js";
import { DEFAULT_LIMITS, generationsOf } from "../../core/verdict.js";
import type { Engine } from "../../engines/engine.js";
import { analyzerFor } from "../analyzer-for.js";
import { type DifferenceCounter, differenceCounter } from "./comparer.js";
import { Course, cycleOf } from "./course.js";
import { withFlip } from "./flip.js";
import type { ObservedRun } from "./observer.js";

/** Until this generation a twin is watched closely. Later, short strides would keep HashLife out. */
const EXPLODES_BY = 2 ** 14;

/** A run again, with its middle cell flipped at the start and the same random choices. */
export class Twin {
  private readonly course: Course;
  private readonly countDifferences: DifferenceCounter;
  /** On the plane a flip may explode where the run itself does not. It is given up past this. */
  private mostCells = Infinity;
  private run: ObservedRun | undefined;
  /** Where the run has settled, the twin is likely to: a longer leap is worth a verdict first. */
  private longestLeap = Infinity;

  constructor(setting: Setting) {
    this.course = new Course(setting);
    this.countDifferences = differenceCounter(this.course.engine, setting);
  }

  /** The setting is one that the run's own course has adopted. */
  begin(setting: Setting, run: ObservedRun): void {
    const { grid } = setting;
    this.course.adopt(setting);
    const { left, top, width, height } =
      grid.kind === "plane" ? frameOf(run) : { left: 0, top: 0, ...grid };
    const start = withFlip(run.start, left + Math.floor(width / 2), top + Math.floor(height / 2));
    this.run = { start, id: run.id };
    this.course.load(start, run.id);
    const isSettled = run.verdict && cycleOf(run.verdict) && grid.kind !== "plane";
    this.longestLeap = isSettled ? 1000 + 10 * generationsOf(run.verdict) : Infinity;
    if (grid.kind === "plane") this.mostCells = Math.max(LIMITS.cells, run.populationLimit ?? 0);
  }

  /** Catches up with the run, and counts the cells that differ. Null once it has been given up. */
  differencesFrom(original: Engine, generation: number): number | null {
    const { course } = this;
    if (generation - course.generation > this.longestLeap) this.findCycle(generation);
    while (course.generation < generation && course.engine.population <= this.mostCells) {
      if (course.engine.population === 0 && course.setting.grid.kind === "plane") {
        course.cycle = { lifespan: course.generation, period: 1 };
      }
      const stride = course.generation < EXPLODES_BY ? 2 : 1024;
      course.advanceTo(Math.min(generation, stride * course.generation + 1));
    }
    if (course.engine.population > this.mostCells) return null;
    return this.countDifferences(course.engine, original);
  }

  private findCycle(generation: number): void {
    const { start, id } = this.run!;
    const maxGenerations = Math.min(generation, DEFAULT_LIMITS.maxGenerations);
    const limits = { maxGenerations, maxPopulation: null };
    const { verdict } = analyzerFor(this.course.setting).run(start, limits, { census: false, id });
    this.course.cycle = cycleOf(verdict);
    this.longestLeap = Infinity;
  }
}

function frameOf({ frame, start }: ObservedRun): Rectangle {
  return frame ?? ("words" in start ? start : boundsOf(start));
}
