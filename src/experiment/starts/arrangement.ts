// Patterns placed together, as `parts` describes them. A member is made from its number when it is
// needed. Only each part's advanced cells are kept.

import { joinCells } from "../../analysis/cells/clusters.js";
import { catalogueFor } from "../../analysis/census/catalogue.js";
import { transformed } from "../../analysis/census/lattice.js";
import {
  boundsOf,
  type Cells,
  populationOf,
  type Rectangle,
  translate,
  withoutRepeats,
} from "../../core/cells.js";
import { LIMITS } from "../../core/limits.js";
import { hasB0, type Rule } from "../../core/rule.js";
import type { Transform } from "../../core/rule-symmetries.js";
import { InputError } from "../../core/support/input-error.js";
import { at, grouped } from "../../core/support/messages.js";
import { DEFAULT_LIMITS, populationLimit } from "../../core/verdict.js";
import { countOf, extremesOf, type Stride, valueAt, valuesIn } from "../strides.js";

/** In the order in which they are swept, the last varying fastest. */
export const PART_KEYS = ["x", "y", "turn", "flip", "advance"] as const;

export type PartKey = (typeof PART_KEYS)[number];

/** The values that a part takes. A flip is 0 or 1. */
export type Part = Readonly<Record<PartKey, readonly Stride[]>>;

/** One key of one part. */
export interface PartAxis {
  /** From 0. */
  readonly part: number;
  readonly key: PartKey;
  readonly count: number;
  /** Its value in the member of a number. */
  valueIn(member: number): number;
}

/** The keys of all parts, in the order in which they are swept. */
export function axesOf(parts: readonly Part[]): PartAxis[] {
  const axes: PartAxis[] = [];
  let combinations = 1;
  for (let part = parts.length - 1; part >= 0; part--) {
    for (const key of PART_KEYS.toReversed()) {
      const values = parts[part]![key];
      const [count, faster] = [countOf(values), combinations];
      const valueIn = (member: number): number =>
        valueAt(values, Math.floor(member / faster) % count);
      axes.push({ part, key, count, valueIn });
      combinations *= count;
    }
  }
  return axes.reverse();
}

export function combinationsOf(parts: readonly Part[]): number {
  return axesOf(parts).reduce((product, { count }) => product * count, 1);
}

/** Whether the members depend on the rule. */
export function isAdvanced(parts: readonly Part[]): boolean {
  return parts.some(({ advance }) => extremesOf(advance)[1] > 0);
}

/** By the number of quarter turns clockwise, with y pointing down. */
const TURNS: readonly Transform[] = [
  [1, 0, 0, 1],
  [0, -1, 1, 0],
  [-1, 0, 0, -1],
  [0, 1, -1, 0],
];

function oriented(cells: Cells, turn: number, flip: number): Cells {
  const [a, b, c, d] = TURNS[(turn / 90) & 3]!;
  return transformed(cells, flip ? [-a, b, -c, d] : [a, b, c, d]);
}

export class Arrangement {
  private readonly axes: readonly PartAxis[];
  /** For each part, its cells by the number of generations that it is advanced. */
  private readonly phases: readonly ReadonlyMap<number, Cells>[];

  constructor(
    private readonly parts: readonly Part[],
    patterns: readonly Cells[],
    rule: Rule,
  ) {
    this.axes = axesOf(parts);
    let room = LIMITS.cells;
    this.phases = parts.map(({ advance }, part) =>
      at(`part ${part + 1}`, () => {
        const phases = new Map<number, Cells>();
        for (const [generation, cells] of advanced(patterns[part]!, advance, rule)) {
          phases.set(generation, cells);
          room -= populationOf(cells);
          if (room >= 0) continue;
          throw new InputError(
            `the parts' phases are past the limit of ${grouped(LIMITS.cells)} cells in all.`,
          );
        }
        return phases;
      }),
    );
  }

  member(index: number): Cells {
    const values = this.axes.map((axis) => axis.valueIn(index));
    const placed = this.phases.map((phases) => {
      const [x, y, turn, flip, advance] = values.splice(0, PART_KEYS.length);
      const cells = oriented(phases.get(advance!)!, turn!, flip!);
      const { left, top } = boundsOf(cells);
      return translate(cells, x! - left, y! - top);
    });
    return withoutRepeats(joinCells(placed));
  }

  /** No member has more live cells. */
  mostCells(): number {
    const mostOf = (phases: ReadonlyMap<number, Cells>): number =>
      [...phases.values()].reduce((most, cells) => Math.max(most, populationOf(cells)), 0);
    return this.phases.reduce((sum, phases) => sum + mostOf(phases), 0);
  }

  /** The smallest rectangle that holds every member. */
  frame(): Rectangle {
    let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
    for (const [part, { x, y, turn }] of this.parts.entries()) {
      const [[leastX, mostX], [leastY, mostY]] = [extremesOf(x), extremesOf(y)];
      const turns = new Set(valuesIn(turn));
      for (const cells of this.phases[part]!.values()) {
        const { width, height } = boundsOf(cells);
        for (const degrees of width > 0 ? turns : []) {
          const [across, down] = degrees % 180 === 0 ? [width, height] : [height, width];
          [left, top] = [Math.min(left, leastX), Math.min(top, leastY)];
          [right, bottom] = [Math.max(right, mostX + across), Math.max(bottom, mostY + down)];
        }
      }
    }
    if (left > right) return { left: 0, top: 0, width: 0, height: 0 };
    return { left, top, width: right - left, height: bottom - top };
  }
}

/** A part that explodes is noticed after at most this many further generations. */
const CHECK_EVERY = 64;

/** Yields the cells at each of the generations, in rising order. They run alone, on the plane. */
function* advanced(
  cells: Cells,
  generations: readonly Stride[],
  rule: Rule,
): Generator<[number, Cells]> {
  if (extremesOf(generations)[1] === 0) return yield [0, cells];
  if (hasB0(rule)) {
    throw new InputError(
      `a part cannot be advanced in rule ${rule.name}, which has B0. Drop advance.`,
    );
  }
  const limit = populationLimit(DEFAULT_LIMITS, populationOf(cells));
  const plane = catalogueFor(rule).scratch;
  plane.load(cells);
  for (const generation of Float64Array.from(new Set(valuesIn(generations))).sort()) {
    while (plane.generation < generation) {
      plane.advance(Math.min(CHECK_EVERY, generation - plane.generation));
      if (plane.population <= limit) continue;
      throw new InputError(
        `in rule ${rule.name} it grows past ${grouped(limit)} cells by generation ` +
          `${grouped(plane.generation)}. Advance it less.`,
      );
    }
    yield [generation, plane.cells()];
  }
}
