import { type Cells, sortCells } from "../core/cells.js";
import { PLANE } from "../core/grid.js";
import type { Rule } from "../core/rule.js";
import { createPlaneEngine } from "../engines/create-engine.js";
import type { PlaneEngine } from "../engines/plane-engine.js";
import { canonicalCode } from "./canonical.js";
import { findPeriod } from "./find-period.js";
import { type Orbit, separate } from "./separation.js";
import { type Placed, placedOf, Shape } from "./shape.js";
import { type Lattice, latticeOf } from "./symmetry.js";

/** An arrangement of cells that repeats when it is alone on the plane: one object or several. */
export class Species {
  private knownCells: Cells | undefined;
  private knownObjects: readonly Species[] | undefined;
  private knownCode: string | undefined;

  constructor(
    private readonly catalogue: Catalogue,
    readonly shape: Shape,
    readonly orbit: Orbit,
  ) {}

  /** In reading order, with their top left corner at the origin. */
  get cells(): Cells {
    this.knownCells ??= sortCells(this.shape.cells());
    return this.knownCells;
  }

  get moves(): boolean {
    return this.orbit.dx !== 0 || this.orbit.dy !== 0;
  }

  /** The objects that it is made of; just itself if it is one. */
  get objects(): readonly Species[] {
    this.knownObjects ??= this.split();
    return this.knownObjects;
  }

  get apgcode(): string {
    this.knownCode ??= this.spell();
    return this.knownCode;
  }

  /** Steps the catalogue's scratch plane, so finish with one walk before asking anything else. */
  *phases(): Generator<Cells> {
    for (const plane of this.walk()) yield plane.cells();
  }

  /** The same walk, giving the plane itself at each phase. */
  *walk(generations = this.orbit.period): Generator<PlaneEngine> {
    const { scratch } = this.catalogue;
    scratch.load(this.shape.start());
    yield scratch;
    for (let phase = 1; phase < generations; phase++) {
      scratch.advance(1);
      yield scratch;
    }
  }

  private split(): Species[] {
    const { catalogue, shape, orbit } = this;
    const { rule, lattice } = catalogue;
    const cells = { shape, left: 0, top: 0 };
    const speciesOf = (part: Placed): Species =>
      part === cells ? this : catalogue.recognise(part.shape, orbit.period);
    const objects: Species[] = [];
    separate(
      { rule, lattice, grid: PLANE, cells, orbit, rotor: null },
      (part) => speciesOf(part).apgcode,
      (part) => objects.push(speciesOf(part)),
    );
    return objects;
  }

  private spell(): string {
    const { period } = this.orbit;
    const stationary = period === 1 ? `s${this.shape.population}` : `p${period}`;
    const prefix = this.moves ? `q${period}` : stationary;
    const { lattice, rule } = this.catalogue;
    return canonicalCode(prefix, this.walk(), lattice.symmetries, rule.states);
  }
}

/** A species, or the number of generations within which the cells were seen not to repeat. */
type Finding = Species | number;

/** Identifies arrangements of cells under one rule. What it remembers never changes an answer. */
export class Catalogue {
  readonly scratch: PlaneEngine;
  private knownLattice: Lattice | undefined;
  /** A finding lasts for as long as its shape is remembered. */
  private readonly findings = new WeakMap<Shape, Finding>();

  constructor(readonly rule: Rule) {
    this.scratch = createPlaneEngine(rule);
  }

  get lattice(): Lattice {
    this.knownLattice ??= latticeOf(this.rule);
    return this.knownLattice;
  }

  /** Null unless the cells, left alone, repeat within `longestPeriod` generations. */
  identify(cells: Cells | Shape, longestPeriod: number): Species | null {
    const shape = shapeOf(cells);
    let finding = this.findings.get(shape) ?? 0;
    if (typeof finding === "number" && finding < longestPeriod) {
      // Cells that are no object may explode, and following that would cost without bound.
      finding = this.examine(shape, longestPeriod, 10_000 + 100 * shape.population);
    }
    return typeof finding !== "number" && finding.orbit.period <= longestPeriod ? finding : null;
  }

  /** For cells that are known to repeat within `longestPeriod` generations. */
  recognise(cells: Cells | Shape, longestPeriod: number): Species {
    const shape = shapeOf(cells);
    const finding =
      this.identify(shape, longestPeriod) ?? this.examine(shape, longestPeriod, Infinity);
    if (typeof finding !== "number") return finding;
    throw new Error(`a part of a pattern of period ${longestPeriod} does not repeat by itself`);
  }

  private examine(shape: Shape, longestPeriod: number, mostCells: number): Finding {
    const plane = this.scratch;
    plane.load(shape.start());
    let shift = { dx: 0, dy: 0 };
    const period = findPeriod(longestPeriod, {
      step: () => plane.advance(1),
      isBack: () => {
        if (plane.population !== shape.population) return false;
        const { left, top } = plane.corner();
        shift = { dx: left, dy: top };
        return this.scratchHas(shape, left, top);
      },
      givesUp: (steps) => plane.population > mostCells || (steps > 2 && plane.isAsleep),
    });
    const finding =
      period === null ? longestPeriod : new Species(this, shape, { period, ...shift });
    this.findings.set(shape, finding);
    return finding;
  }

  private scratchHas(shape: Shape, left: number, top: number): boolean {
    const { rule, scratch } = this;
    // Most phases fail at once on the live cells, and are spared a list with the states.
    if (!shape.everyCell((x, y) => scratch.has(x + left, y + top))) return false;
    return rule.states === 2 || scratch.hasAll(shape.cells(), left, top);
  }
}

function shapeOf(cells: Cells | Shape): Shape {
  return cells instanceof Shape ? cells : placedOf(cells).shape;
}

let latest: Catalogue | undefined;

/** Only the latest is kept, so that a sweep over any number of rules runs in flat memory. */
export function catalogueFor(rule: Rule): Catalogue {
  if (latest?.rule.name !== rule.name) latest = new Catalogue(rule);
  return latest;
}
