/**
 * Finds every way in which two objects can meet on the plane.
 *
 * The first object keeps its orientation, and the second takes each one that the rule allows. Seen
 * from the first, the second then drifts in a straight line, and the two can only touch while its
 * offset lies in a small rectangle, the zone. An approach is one way to enter the zone: a phase of
 * each object, and an offset on the zone's edge. Each approach is followed until the objects interact
 * or leave the zone, so a state that they could only reach by interacting earlier is never found.
 */
import {
  boundsOf,
  type Cells,
  populationOf,
  type Rectangle,
  translate,
  withoutRepeats,
} from "../core/cells.js";
import { LIMITS } from "../core/limits.js";
import { listCells, type Pattern } from "../core/pattern.js";
import type { Rule } from "../core/rule.js";
import { isTriangular, type Offset, type Transform } from "../core/rule-symmetries.js";
import { InputError } from "../core/support/input-error.js";
import { grouped } from "../core/support/messages.js";
import type { Motion } from "../core/verdict.js";
import { memberRle } from "../formats/member-rle.js";
import { joinCells } from "./cells/clusters.js";
import { shiftBetween } from "./cells/congruence.js";
import { interactionDistance } from "./cells/envelope.js";
import { catalogueFor } from "./census/catalogue.js";
import { transformed } from "./census/lattice.js";
import { gcd, lcm } from "./cycles/arithmetic.js";

/** These keep a search well under a minute. */
const COLLISION_LIMITS = {
  /** Of each object. */
  cells: 10_000,
  period: 10_000,
  approaches: 100_000,
  /** Approaches, times the sum of the objects' cells and the generations that an approach lasts. */
  work: 25_000_000,
} as const;

export type Collider = Pick<Pattern, "name" | "cells">;

/**
 * Gives the RLE of the last state before each interaction. Of its orientations, a member has the one
 * whose RLE is shortest, and of those the first in ASCII order. Members are sorted in the same way.
 */
export function collisionsOf(rule: Rule, colliders: readonly Collider[]): string[] {
  if (isTriangular(rule)) {
    throw new InputError(
      `collisions are not supported on the triangular lattice of ${rule.name}. Place the objects with parts.`,
    );
  }
  // The members do not depend on which object is first, and `areNear` is quicker with the larger one.
  const [first, second] = colliders
    .map((collider) => orbitOf(rule, collider))
    .sort((a, b) => b.population - a.population) as [Orbit, Orbit];
  const symmetries = catalogueFor(rule).symmetries.transforms;
  const encounters = orientationsOf(second, symmetries)
    .map((turned) => new Encounter(rule, first, turned))
    .filter(({ approaches }) => approaches > 0);
  if (encounters.length === 0) {
    throw new InputError(
      first.dx === 0 && first.dy === 0
        ? "neither object moves, so they cannot meet. Name at least one spaceship."
        : `they cannot meet, since rule ${rule.name} has no symmetry that gives them different velocities.`,
    );
  }
  checkWork(encounters, first.population + second.population);
  const members = new Set<string>();
  for (const encounter of encounters) {
    for (const state of encounter.meetings()) {
      const images = symmetries.map((symmetry) => memberRle(transformed(state, symmetry)));
      members.add(images.sort(shortestFirst)[0]!);
    }
  }
  if (members.size > 0) return [...members].sort(shortestFirst);
  throw new InputError(
    `they cannot meet, since they pass through each other in rule ${rule.name}.`,
  );
}

function shortestFirst(a: string, b: string): number {
  return a.length - b.length || (a < b ? -1 : 1);
}

function checkWork(encounters: readonly Encounter[], population: number): void {
  const approaches = encounters.reduce((sum, each) => sum + each.approaches, 0);
  const size = population + Math.max(...encounters.map(({ duration }) => duration));
  const limit = Math.min(COLLISION_LIMITS.approaches, Math.floor(COLLISION_LIMITS.work / size));
  if (approaches <= limit) return;
  throw new InputError(
    `they can approach each other in ${grouped(approaches)} ways, and the limit for objects of ` +
      `their size is ${grouped(limit)}. To try some of the ways, place them with parts.`,
  );
}

/** An object in one orientation, through one period. */
interface Orbit extends Motion {
  readonly phases: readonly Phase[];
  /** That of the first phase. */
  readonly population: number;
}

interface Phase {
  readonly cells: Cells;
  readonly bounds: Rectangle;
}

function phaseOf(cells: Cells): Phase {
  return { cells, bounds: boundsOf(cells) };
}

function orbitOf(rule: Rule, collider: Collider): Orbit {
  const { name } = collider;
  const population = populationOf(collider.cells);
  if (population > COLLISION_LIMITS.cells) {
    throw new InputError(
      `${name} is past the limit of ${grouped(COLLISION_LIMITS.cells)} cells for a collision.`,
    );
  }
  const object =
    population > 0 && catalogueFor(rule).identify(listCells(collider), COLLISION_LIMITS.period);
  if (!object) {
    throw new InputError(
      `${name} is no still life, oscillator or spaceship in rule ${rule.name}: it does not come ` +
        `back within ${grouped(COLLISION_LIMITS.period)} generations. To place any pattern beside another, use parts.`,
    );
  }
  if (population * object.motion.period > LIMITS.cells) {
    throw new InputError(
      `the phases of ${name} are past the limit of ${grouped(LIMITS.cells)} cells in all.`,
    );
  }
  return { ...object.motion, population, phases: Array.from(object.phases(), phaseOf) };
}

/** The object's images, without those that are only another phase of an earlier one. */
function orientationsOf(orbit: Orbit, symmetries: readonly Transform[]): Orbit[] {
  const found: Orbit[] = [];
  for (const symmetry of symmetries) {
    const image = transformed(orbit.phases[0]!.cells, symmetry);
    if (found.some(({ phases }) => phases.some(({ cells }) => shiftBetween(cells, image))))
      continue;
    const [dx, dy] = transformed({ xy: Int32Array.of(orbit.dx, orbit.dy) }, symmetry).xy;
    const phases = orbit.phases.map(({ cells }) => phaseOf(transformed(cells, symmetry)));
    found.push({ ...orbit, dx: dx!, dy: dy!, phases });
  }
  return found;
}

/** A phase, moved by an offset. */
interface Moved extends Offset {
  readonly phase: Phase;
}

const NO_OFFSET: Offset = { dx: 0, dy: 0 };

function stateAt({ phases, period, dx, dy }: Orbit, generation: number, start = NO_OFFSET): Moved {
  const periods = Math.floor(generation / period);
  const phase = phases[generation % period]!;
  return { phase, dx: start.dx + periods * dx, dy: start.dy + periods * dy };
}

/** The extreme coordinates that an object's cells reach, seen from a point that moves with it. */
function extentOf({ phases, period, dx, dy }: Orbit): Record<Side, number> {
  const along = (side: (bounds: Rectangle) => number, shift: number): number[] =>
    phases.map(({ bounds }, generation) => side(bounds) - (generation * shift) / period);
  return {
    left: Math.min(...along(({ left }) => left, dx)),
    top: Math.min(...along(({ top }) => top, dy)),
    right: Math.max(...along(({ left, width }) => left + width - 1, dx)),
    bottom: Math.max(...along(({ top, height }) => top + height - 1, dy)),
  };
}

type Side = "left" | "top" | "right" | "bottom";

/** All approaches of two objects whose orientations are fixed. */
class Encounter {
  /** At most this many approaches enter the zone. It is 0 if the objects have one velocity. */
  readonly approaches: number;
  /** The most generations that an approach spends in the zone. */
  readonly duration: number;
  /** The generations after which both objects are back in their phases. */
  private readonly period: number;
  /** The second object can be 0 to `lags - 1` generations ahead. Any other lag repeats one of those. */
  private readonly lags: number;
  /** Cells further apart than this have no neighbour in common. */
  private readonly distance: number;
  private readonly zone: Record<Side, number>;

  constructor(
    private readonly rule: Rule,
    private readonly first: Orbit,
    private readonly second: Orbit,
  ) {
    this.period = lcm([first.period, second.period]);
    this.lags = gcd(first.period, second.period);
    this.distance = interactionDistance(rule);
    const [a, b] = [extentOf(first), extentOf(second)];
    this.zone = {
      left: Math.floor(a.left - b.right) - this.distance,
      top: Math.floor(a.top - b.bottom) - this.distance,
      right: Math.ceil(a.right - b.left) + this.distance,
      bottom: Math.ceil(a.bottom - b.top) + this.distance,
    };
    const { left, top, right, bottom } = this.zone;
    const [width, height] = [right - left + 1, bottom - top + 1];
    const { dx, dy } = this.drift(this.period, 0);
    this.approaches = this.lags * (Math.abs(dx) * height + Math.abs(dy) * width);
    this.duration = this.period * Math.min(width / Math.abs(dx), height / Math.abs(dy));
  }

  /** Yields the state before the first interaction of each approach that has one. */
  *meetings(): Generator<Cells> {
    const { left, top, right, bottom } = this.zone;
    for (let lag = 0; lag < this.lags; lag++) {
      for (let generation = 0; generation < this.period; generation++) {
        const [before, now] = [this.drift(generation - 1, lag), this.drift(generation, lag)];
        if (before.dx === now.dx && before.dy === now.dy) continue;
        for (let y = top; y <= bottom; y++) {
          for (let x = left; x <= right; x++) {
            const start = { dx: x - now.dx, dy: y - now.dy };
            const state = !this.isInZone(start, before) && this.follow(start, generation, lag);
            if (state) yield state;
          }
        }
      }
    }
  }

  /** How far the second object has drifted from the first, rounded down. It never turns back. */
  private drift(generation: number, lag: number): Offset {
    const { first: a, second: b } = this;
    const along = (shiftA: number, shiftB: number): number =>
      Math.floor(
        ((generation + lag) * shiftB * a.period - generation * shiftA * b.period) /
          (a.period * b.period),
      );
    return { dx: along(a.dx, b.dx), dy: along(a.dy, b.dy) };
  }

  private isInZone(start: Offset, drift: Offset): boolean {
    const { left, top, right, bottom } = this.zone;
    const [x, y] = [start.dx + drift.dx, start.dy + drift.dy];
    return x >= left && x <= right && y >= top && y <= bottom;
  }

  /** `start` is the second object's offset at its generation 0. Gives null if they miss. */
  private follow(start: Offset, from: number, lag: number): Cells | null {
    const pairAt = (generation: number): [Moved, Moved] => [
      stateAt(this.first, generation),
      stateAt(this.second, generation + lag, start),
    ];
    for (let generation = from; this.isInZone(start, this.drift(generation, lag)); generation++) {
      const pair = pairAt(generation);
      if (!areNear(...pair, this.distance)) continue;
      const state = together(pair);
      if (!this.stepsTo(state, pairAt(generation + 1))) return state;
    }
    return null;
  }

  /** Whether one step gives the union. It cannot if the two have a cell in different states. */
  private stepsTo(state: Cells, next: readonly Moved[]): boolean {
    const plane = catalogueFor(this.rule).scratch;
    plane.load(state);
    plane.advance(1);
    return (
      next.every(({ phase, dx, dy }) => plane.hasAll(phase.cells, dx, dy)) &&
      plane.population === populationOf(together(next))
    );
  }
}

function together(objects: readonly Moved[]): Cells {
  return withoutRepeats(
    joinCells(objects.map(({ phase, dx, dy }) => translate(phase.cells, dx, dy))),
  );
}

/** Whether a cell of one lies within a distance of a cell of the other. */
function areNear(a: Moved, b: Moved, distance: number): boolean {
  const [own, other] = [a.phase.cells.xy, b.phase.cells.xy];
  const { left, top, width, height } = b.phase.bounds;
  for (let i = 0; i < own.length; i += 2) {
    const x = own[i]! + a.dx - b.dx;
    const y = own[i + 1]! + a.dy - b.dy;
    if (x < left - distance || x >= left + width + distance) continue;
    if (y < top - distance || y >= top + height + distance) continue;
    for (let j = 0; j < other.length; j += 2) {
      if (Math.abs(other[j]! - x) <= distance && Math.abs(other[j + 1]! - y) <= distance)
        return true;
    }
  }
  return false;
}
