import { boundsOf, type Cells, translate } from "../../core/cells.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import type { Placed } from "../cells/shape.js";
import type { Catalogue, PeriodicPattern } from "../census/catalogue.js";
import { modulo } from "../cycles/arithmetic.js";
import { ShipPhases } from "./ship-phases.js";
import type { Trajectory } from "./trajectory.js";

/** A spaceship or flotilla as it would move if it were alone, at any generation, past or future. */
export class Ship {
  private knownTrajectory: Trajectory | undefined;

  /**
   * At generation `since` the ship has the pattern's cells, with their top left corner at (left,
   * top).
   */
  private constructor(
    readonly pattern: PeriodicPattern,
    private readonly phases: ShipPhases,
    private readonly left: number,
    private readonly top: number,
    private readonly since: number,
  ) {}

  /** A moving box that holds the ship's cells at every generation. */
  get trajectory(): Trajectory {
    this.knownTrajectory ??= this.computeTrajectory();
    return this.knownTrajectory;
  }

  private computeTrajectory(): Trajectory {
    const { left, top, since } = this;
    const box = this.phases.trajectory;
    const { vx, vy } = box;
    const [x, y] = [left - vx * since, top - vy * since];
    return {
      left: box.left + x,
      right: box.right + x,
      top: box.top + y,
      bottom: box.bottom + y,
      vx,
      vy,
      distance: box.distance,
    };
  }

  /**
   * Gives the ship that has these cells at `generation`, or null if they are no ship by themselves.
   */
  static find(
    catalogue: Catalogue,
    placed: Placed,
    longestPeriod: number,
    generation: number,
  ): Ship | null {
    const { shape, left, top } = placed;
    const pattern = catalogue.at(placed).identify(shape, longestPeriod);
    if (!pattern?.moves) return null;
    return new Ship(pattern, ShipPhases.of(pattern), left, top, generation);
  }

  /**
   * Makes a ship from cells that have been identified. `populations` are those of its period, if
   * known.
   */
  static of(
    pattern: PeriodicPattern,
    cells: Cells,
    generation: number,
    populations?: Int32Array,
  ): Ship {
    const { left, top } = boundsOf(cells);
    return new Ship(pattern, ShipPhases.of(pattern, populations), left, top, generation);
  }

  /** The period of its population, which is 1 for a glider. */
  get populationPeriod(): number {
    return this.phases.populations.length;
  }

  populationAt(generation: number): number {
    return this.phases.populations[modulo(generation - this.since, this.populationPeriod)]!;
  }

  /** Gives the ship's cells relative to (left, top), which may lie beyond 32 bits. */
  at(generation: number): { cells: Cells; left: number; top: number } {
    const { period, dx, dy } = this.pattern.motion;
    const periods = Math.floor((generation - this.since) / period);
    const cells = this.phases.cellsAt(generation - this.since - periods * period);
    return { cells, left: this.left + periods * dx, top: this.top + periods * dy };
  }

  /**
   * Gives the cells in place. The generation must be one that a run can reach, so that they fit 32
   * bits.
   */
  cellsAt(generation: number): Cells {
    const { cells, left, top } = this.at(generation);
    return translate(cells, left, top);
  }

  /** Adds its cells to the plane, or takes them out if they are there. */
  toggleOn(plane: PlaneEngine, generation: number): void {
    const { cells, left, top } = this.at(generation);
    plane.toggle(cells, left, top);
  }
}
