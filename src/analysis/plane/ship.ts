import { boundsOf, type Cells, translate } from "../../core/cells.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import { modulo } from "../arithmetic.js";
import type { Catalogue, Species } from "../catalogue.js";
import type { Placed } from "../shape.js";
import type { Course } from "./course.js";
import { Flight } from "./flight.js";

/** A spaceship or flotilla as it would fly alone, at any generation, past or future. */
export class Ship {
  private knownCourse: Course | undefined;

  /** At generation `since`, the species' cells have their corner at (left, top). */
  private constructor(
    readonly species: Species,
    private readonly flight: Flight,
    private readonly left: number,
    private readonly top: number,
    private readonly since: number,
  ) {}

  /** Holds its cells at every generation. */
  get course(): Course {
    this.knownCourse ??= this.plotCourse();
    return this.knownCourse;
  }

  private plotCourse(): Course {
    const { left, top, since } = this;
    const box = this.flight.course;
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

  /** The ship whose cells these are at `generation`; null unless they fly alone. */
  static find(
    catalogue: Catalogue,
    { shape, left, top }: Placed,
    longestPeriod: number,
    generation: number,
  ): Ship | null {
    const species = catalogue.identify(shape, longestPeriod);
    if (!species?.moves) return null;
    return new Ship(species, Flight.of(species, catalogue), left, top, generation);
  }

  /** The same for cells whose species is known, and perhaps the populations of its period. */
  static of(
    catalogue: Catalogue,
    species: Species,
    cells: Cells,
    generation: number,
    populations?: Int32Array,
  ): Ship {
    const { left, top } = boundsOf(cells);
    return new Ship(species, Flight.of(species, catalogue, populations), left, top, generation);
  }

  /** The period of its population, which is 1 for a glider. */
  get populationPeriod(): number {
    return this.flight.populations.length;
  }

  populationAt(generation: number): number {
    return this.flight.populations[modulo(generation - this.since, this.populationPeriod)]!;
  }

  /** Its cells are given relative to (left, top), which may lie beyond 32 bits. */
  at(generation: number): { cells: Cells; left: number; top: number } {
    const { period, dx, dy } = this.species.orbit;
    const periods = Math.floor((generation - this.since) / period);
    const cells = this.flight.cellsAt(generation - this.since - periods * period);
    return { cells, left: this.left + periods * dx, top: this.top + periods * dy };
  }

  /** For a generation that a run can reach. */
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
