import { type Cells, sortCells } from "../../core/cells.js";
import { type Grid, PLANE } from "../../core/grid.js";
import { is3x3, type Rule, ruleKey } from "../../core/rule.js";
import { flashes, withDeadBackground } from "../../core/rule-background.js";
import { ruleSeenFrom, type Symmetries, symmetriesOf } from "../../core/rule-symmetries.js";
import type { Motion } from "../../core/verdict.js";
import { createPlaneEngine } from "../../engines/create-engine.js";
import { isOddPhase, type PlaneEngine } from "../../engines/plane-engine.js";
import { type Placed, placedOf, Shape } from "../cells/shape.js";
import { findPeriod } from "../cycles/find-period.js";
import { canonicalCode } from "./canonical-code.js";
import { latticeOf } from "./lattice.js";
import { TrialSeparator } from "./separation/by-trial.js";
import type { PeriodicCells } from "./separation/islands.js";
import { separate } from "./separation/separate.js";

/** An arrangement of cells that repeats when it is alone on the plane: one object or several. */
export class PeriodicPattern {
  private knownCells: Cells | undefined;
  private knownObjects: readonly PeriodicPattern[] | undefined;
  private knownCode: string | undefined;

  constructor(
    readonly catalogue: Catalogue,
    readonly shape: Shape,
    readonly motion: Motion,
  ) {}

  /** The cells in reading order, with the top left corner of their bounds at the origin. */
  get cells(): Cells {
    this.knownCells ??= sortCells(this.shape.cells());
    return this.knownCells;
  }

  get moves(): boolean {
    return this.motion.dx !== 0 || this.motion.dy !== 0;
  }

  /** The objects that the pattern consists of. A single object gives a list of itself. */
  get objects(): readonly PeriodicPattern[] {
    this.knownObjects ??= this.split();
    return this.knownObjects;
  }

  get apgcode(): string {
    this.knownCode ??= this.spell();
    return this.knownCode;
  }

  /**
   * Yields the cells of each phase. It steps the catalogue's scratch plane, so finish iterating
   * before any other call.
   */
  *phases(): Generator<Cells> {
    for (const plane of this.walk()) yield plane.cells();
  }

  /** Does the same as `phases`, but yields the scratch plane itself. */
  *walk(generations = this.motion.period): Generator<PlaneEngine> {
    const { scratch } = this.catalogue;
    scratch.load(this.shape.start());
    yield scratch;
    for (let phase = 1; phase < generations; phase++) {
      scratch.advance(1);
      yield scratch;
    }
  }

  private split(): PeriodicPattern[] {
    const { catalogue, shape, motion } = this;
    const cells = { shape, left: 0, top: 0 };
    const patternOf = (part: Placed): PeriodicPattern =>
      part === cells ? this : catalogue.at(part).recognise(part.shape, motion.period);
    const objects: PeriodicPattern[] = [];
    catalogue.separate(
      { grid: PLANE, cells, motion, rotor: null },
      (part) => patternOf(part).apgcode,
      (part) => objects.push(patternOf(part)),
    );
    return objects;
  }

  private spell(): string {
    const { period } = this.motion;
    const stationary = period === 1 ? `s${this.shape.population}` : `p${period}`;
    const prefix = this.moves ? `q${period}` : stationary;
    const { symmetries, rule } = this.catalogue;
    const phases = flashes(rule) ? this.evenPhases() : this.walk();
    return canonicalCode(prefix, phases, symmetries.transforms, rule);
  }

  /** Where the background flashes, apgsearch spells only the phases in which it is dead. */
  private *evenPhases(): Generator<PlaneEngine> {
    const parity = Number(isOddPhase(this.cells));
    for (const plane of this.walk()) if (plane.generation % 2 === parity) yield plane;
  }
}

/**
 * What is known of a shape: its pattern, or a number of generations within which it does not
 * repeat.
 */
type Finding = PeriodicPattern | number;

/**
 * Identifies arrangements of cells under one rule. It caches its results, which never changes an
 * answer.
 */
export class Catalogue {
  readonly scratch: PlaneEngine;
  private knownSymmetries: Symmetries | undefined;
  private upsideDown: Catalogue | undefined;
  private readonly separators = new WeakMap<Grid, TrialSeparator>();
  /** An entry lasts for as long as shape.ts caches its shape. */
  private readonly findings = new WeakMap<Shape, Finding>();

  constructor(readonly rule: Rule) {
    this.scratch = createPlaneEngine(rule);
  }

  get symmetries(): Symmetries {
    this.knownSymmetries ??= symmetriesOf(this.rule);
    return this.knownSymmetries;
  }

  /** The catalogue for a shape with this corner. Only a triangular lattice has more than one. */
  at({ left, top }: { left: number; top: number }): Catalogue {
    const rule = ruleSeenFrom(this.rule, left, top);
    if (rule === this.rule) return this;
    this.upsideDown ??= new Catalogue(rule);
    this.upsideDown.upsideDown = this;
    return this.upsideDown;
  }

  /** Visits the parts of a periodic pattern on any grid. See separation/. */
  separate(
    pattern: Omit<PeriodicCells, "rule" | "lattice">,
    nameOf: (part: Placed) => string,
    visit: (part: Placed) => void,
  ): void {
    const { rule, separators } = this;
    const { grid, cells, motion, rotor } = pattern;
    if (is3x3(rule) && !flashes(rule)) {
      separate({ rule, lattice: latticeOf(rule), grid, cells, motion, rotor }, nameOf, visit);
      return;
    }
    if (!separators.has(grid)) separators.set(grid, new TrialSeparator({ rule, grid }));
    for (const part of separators.get(grid)!.partsOf(cells, motion)) visit(part);
  }

  /**
   * Gives the pattern if the cells, left alone, repeat within `longestPeriod` generations, and
   * otherwise null.
   */
  identify(cells: Cells | Shape, longestPeriod: number): PeriodicPattern | null {
    if (!(cells instanceof Shape)) {
      const placed = placedOf(cells);
      return this.at(placed).identify(placed.shape, longestPeriod);
    }
    const shape = cells;
    let finding = this.findings.get(shape) ?? 0;
    if (typeof finding === "number" && finding < longestPeriod) {
      // Cells that are no object may explode, so the population is limited.
      finding = this.examine(shape, longestPeriod, 10_000 + 100 * shape.population);
    }
    return typeof finding !== "number" && finding.motion.period <= longestPeriod ? finding : null;
  }

  /**
   * Does the same as `identify` for cells that are known to repeat within `longestPeriod`
   * generations.
   */
  recognise(cells: Cells | Shape, longestPeriod: number): PeriodicPattern {
    if (!(cells instanceof Shape)) {
      const placed = placedOf(cells);
      return this.at(placed).recognise(placed.shape, longestPeriod);
    }
    const shape = cells;
    const finding =
      this.identify(shape, longestPeriod) ?? this.examine(shape, longestPeriod, Infinity);
    if (typeof finding !== "number") return finding;
    throw new Error(`a part of a pattern of period ${longestPeriod} does not repeat by itself`);
  }

  private examine(shape: Shape, longestPeriod: number, mostCells: number): Finding {
    const plane = this.scratch;
    plane.load(shape.start());
    const hasStates = this.rule.states > 2 || flashes(this.rule);
    let cells: Cells | undefined;
    let shift = { dx: 0, dy: 0 };
    const period = findPeriod(longestPeriod, {
      step: () => plane.advance(1),
      isBack: () => {
        if (plane.population !== shape.population) return false;
        const { left, top } = plane.corner();
        shift = { dx: left, dy: top };
        if (this.at({ left, top }) !== this) return false;
        if (!hasStates) return shape.everyCell((x, y) => plane.has(x + left, y + top));
        cells ??= shape.cells();
        return plane.hasAll(cells, left, top);
      },
      givesUp: (steps) => plane.population > mostCells || (steps > 2 && plane.isAsleep),
    });
    const finding =
      period === null ? longestPeriod : new PeriodicPattern(this, shape, { period, ...shift });
    this.findings.set(shape, finding);
    return finding;
  }
}

let latest: Catalogue | undefined;

/**
 * Gives the catalogue of a rule. Only the latest is kept, so that memory stays flat in a sweep over
 * many rules.
 */
export function catalogueFor(written: Rule): Catalogue {
  const rule = withDeadBackground(written);
  if (!latest || ruleKey(latest.rule) !== ruleKey(rule)) latest = new Catalogue(rule);
  return latest;
}
