import { boundsOf, type Cells } from "../../core/cells.js";
import { createPlaneEngine } from "../../engines/create-engine.js";
import type { PlaneEngine } from "../../engines/plane-engine.js";
import type { Catalogue, Species } from "../catalogue.js";
import { interactionDistance } from "../envelope.js";
import type { Course } from "./course.js";

/** Of a longer period only so many phases are kept, evenly spaced. */
const KEPT_PHASES = 256;

const flights = new WeakMap<Species, Flight>();

/** What all ships of a species share: one period, from its cells as the species has them. */
export class Flight {
  /** The shortest cycle of its population. */
  readonly populations: Int32Array;
  private knownCourse: Course | undefined;
  private readonly stride: number;
  private readonly kept: Cells[] = [];
  /** Stands at the phase that was last asked for, as the next is usually the one after. */
  private cursor: PlaneEngine | null = null;

  /** Given the populations of a period, it is flown only if its cells or its course are asked for. */
  static of(species: Species, catalogue: Catalogue, populations?: Int32Array): Flight {
    if (!flights.has(species)) flights.set(species, new Flight(species, catalogue, populations));
    return flights.get(species)!;
  }

  private constructor(
    private readonly species: Species,
    private readonly catalogue: Catalogue,
    known: Int32Array | undefined,
  ) {
    this.stride = Math.ceil(species.orbit.period / KEPT_PHASES);
    const populations = known ?? this.fly();
    const steady = populations.every((population) => population === populations[0]);
    this.populations = steady ? populations.slice(0, 1) : populations;
  }

  get course(): Course {
    const { period, dx, dy } = this.species.orbit;
    if (this.kept.length === 0) this.fly();
    this.knownCourse ??= this.courseAt(dx / period, dy / period);
    return this.knownCourse;
  }

  cellsAt(phase: number): Cells {
    if (this.kept.length === 0) this.fly();
    const index = Math.floor(phase / this.stride);
    const start = index * this.stride;
    if (phase === start) return this.kept[index]!;
    this.cursor ??= createPlaneEngine(this.catalogue.rule);
    const { cursor } = this;
    if (cursor.generation <= start || cursor.generation > phase) {
      cursor.load(this.kept[index]!);
      cursor.generation = start;
    }
    cursor.advance(phase - cursor.generation);
    return cursor.cells();
  }

  /** Keeps the phases, and gives the populations. */
  private fly(): Int32Array {
    const populations = new Int32Array(this.species.orbit.period);
    const plane = this.catalogue.scratch;
    plane.load(this.species.cells);
    for (let phase = 0; phase < populations.length; phase++) {
      if (phase % this.stride === 0) this.kept.push(plane.cells());
      populations[phase] = plane.population;
      plane.advance(1);
    }
    return populations;
  }

  private courseAt(vx: number, vy: number): Course {
    // Between two kept phases, the cells and the box each move by at most one cell a generation.
    const { rule } = this.catalogue;
    const distance = interactionDistance(rule);
    const slack = 2 * rule.reach * (this.stride - 1);
    const course = {
      left: Infinity,
      right: -Infinity,
      top: Infinity,
      bottom: -Infinity,
      vx,
      vy,
      distance,
    };
    for (const [index, cells] of this.kept.entries()) {
      const phase = index * this.stride;
      const { left, top, width, height } = boundsOf(cells);
      course.left = Math.min(course.left, left - vx * phase - slack);
      course.right = Math.max(course.right, left + width - 1 - vx * phase + slack);
      course.top = Math.min(course.top, top - vy * phase - slack);
      course.bottom = Math.max(course.bottom, top + height - 1 - vy * phase + slack);
    }
    return course;
  }
}
