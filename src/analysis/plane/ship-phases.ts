import { boundsOf, type Cells } from "../../core/cells.js";
import { createPlaneEngine } from "../../engines/create-engine.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import { interactionDistance } from "../cells/envelope.js";
import type { PeriodicPattern } from "../census/catalogue.js";
import type { Trajectory } from "./trajectory.js";

/** A ship with a longer period keeps only this many phases, evenly spaced. */
const KEPT_PHASES = 256;

const phasesByPattern = new WeakMap<PeriodicPattern, ShipPhases>();

/** The phases of one kind of ship, over one period. All ships of that kind share them. */
export class ShipPhases {
  /** The population in each phase, or a single value if that never changes. */
  readonly populations: Int32Array;
  private knownTrajectory: Trajectory | undefined;
  private readonly spacing: number;
  private readonly kept: Cells[] = [];
  /**
   * Holds the phase that was last asked for, since the next request is usually for the one after
   * it.
   */
  private cursor: PlaneEngine | null = null;

  /**
   * If the populations of a period are given, the ship is stepped only once its cells or its
   * trajectory are asked for.
   */
  static of(pattern: PeriodicPattern, populations?: Int32Array): ShipPhases {
    if (!phasesByPattern.has(pattern))
      phasesByPattern.set(pattern, new ShipPhases(pattern, populations));
    return phasesByPattern.get(pattern)!;
  }

  private constructor(
    private readonly pattern: PeriodicPattern,
    known: Int32Array | undefined,
  ) {
    this.spacing = Math.ceil(pattern.motion.period / KEPT_PHASES);
    const populations = known ?? this.recordPhases();
    const isConstant = populations.every((population) => population === populations[0]);
    this.populations = isConstant ? populations.slice(0, 1) : populations;
  }

  get trajectory(): Trajectory {
    const { period, dx, dy } = this.pattern.motion;
    if (this.kept.length === 0) this.recordPhases();
    this.knownTrajectory ??= this.trajectoryAt(dx / period, dy / period);
    return this.knownTrajectory;
  }

  cellsAt(phase: number): Cells {
    if (this.kept.length === 0) this.recordPhases();
    const index = Math.floor(phase / this.spacing);
    const start = index * this.spacing;
    if (phase === start) return this.kept[index]!;
    this.cursor ??= createPlaneEngine(this.pattern.catalogue.rule);
    const { cursor } = this;
    if (cursor.generation <= start || cursor.generation > phase) {
      cursor.load(this.kept[index]!);
      cursor.generation = start;
    }
    cursor.advance(phase - cursor.generation);
    return cursor.cells();
  }

  /** Steps the ship through one period, keeps its phases, and gives its populations. */
  private recordPhases(): Int32Array {
    const populations = new Int32Array(this.pattern.motion.period);
    const plane = this.pattern.catalogue.scratch;
    plane.load(this.pattern.cells);
    for (let phase = 0; phase < populations.length; phase++) {
      if (phase % this.spacing === 0) this.kept.push(plane.cells());
      populations[phase] = plane.population;
      plane.advance(1);
    }
    return populations;
  }

  private trajectoryAt(vx: number, vy: number): Trajectory {
    // Between two kept phases, the cells and the box each move by at most the rule's reach in a
    // generation.
    const { rule } = this.pattern.catalogue;
    const distance = interactionDistance(rule);
    const slack = 2 * rule.reach * (this.spacing - 1);
    const trajectory = {
      left: Infinity,
      right: -Infinity,
      top: Infinity,
      bottom: -Infinity,
      vx,
      vy,
      distance,
    };
    for (const [index, cells] of this.kept.entries()) {
      const phase = index * this.spacing;
      const { left, top, width, height } = boundsOf(cells);
      trajectory.left = Math.min(trajectory.left, left - vx * phase - slack);
      trajectory.right = Math.max(trajectory.right, left + width - 1 - vx * phase + slack);
      trajectory.top = Math.min(trajectory.top, top - vy * phase - slack);
      trajectory.bottom = Math.max(trajectory.bottom, top + height - 1 - vy * phase + slack);
    }
    return trajectory;
  }
}
