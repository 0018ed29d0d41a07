import { type Cells, lowestBit } from "../../core/cells.js";
import { CENTRE, neighbourBit, type Rule3x3 } from "../../core/rule.js";
import {
  HEXAGON,
  type Offset,
  SQUARE,
  symmetriesOf,
  type Transform,
} from "../../core/rule-symmetries.js";

/** The lattice that a rule lives on. */
export interface Lattice {
  readonly hexagonal: boolean;
  /** The bits of an index into the rule's table that stand for a cell and its neighbours. */
  readonly mask: number;
  /**
   * Four entries for each index with a dead centre: the bits of each arc, or 0. An arc is a group
   * of live neighbours that touch each other.
   */
  readonly arcs: Uint16Array;
  /**
   * Marks each index at which the centre changes, or would change if only some of its arcs were
   * there.
   */
  readonly mayChange: Uint8Array;
}

const lattices = new WeakMap<Rule3x3, Lattice>();

export function latticeOf(rule: Rule3x3): Lattice {
  if (!lattices.has(rule)) lattices.set(rule, createLattice(rule));
  return lattices.get(rule)!;
}

function createLattice(rule: Rule3x3): Lattice {
  const { hexagonal } = symmetriesOf(rule);
  const neighbourhood = hexagonal ? HEXAGON : SQUARE;
  const arcs = arcsOf(neighbourhood);
  return {
    hexagonal,
    mask: maskOf(neighbourhood),
    arcs,
    mayChange: mayChangeIn(rule, arcs),
  };
}

function mayChangeIn({ table }: Rule3x3, arcs: Uint16Array): Uint8Array {
  const mayChange = new Uint8Array(512);
  for (let index = 0; index < 512; index++) {
    if (index & CENTRE) mayChange[index] = 1 - table[index]!;
    else {
      for (let subset = 1; subset < 16; subset++) {
        let seen = 0;
        for (let i = 0; i < 4; i++) if (subset & (1 << i)) seen |= arcs[4 * index + i]!;
        mayChange[index]! |= table[seen]!;
      }
    }
  }
  return mayChange;
}

function maskOf(neighbourhood: readonly Offset[]): number {
  return neighbourhood.reduce((mask, { dx, dy }) => mask | neighbourBit(dx, dy), 0);
}

const knownArcs = new Map<readonly Offset[], Uint16Array>();

function arcsOf(neighbourhood: readonly Offset[]): Uint16Array {
  const known = knownArcs.get(neighbourhood);
  if (known) return known;
  const touching = Array<number>(9).fill(0);
  for (const a of neighbourhood) {
    for (const b of neighbourhood) {
      if (neighbourhood.some(({ dx, dy }) => a.dx + dx === b.dx && a.dy + dy === b.dy))
        touching[lowestBit(neighbourBit(a.dx, a.dy))]! |= neighbourBit(b.dx, b.dy);
    }
  }
  const ring = maskOf(neighbourhood) & ~CENTRE;
  const arcs = new Uint16Array(4 * 512);
  for (let index = 0; index < 512; index++) {
    for (let rest = index & ring, at = 4 * index; rest !== 0; at++) {
      for (let open = rest & -rest; open !== 0; ) {
        const bit = open & -open;
        arcs[at]! |= bit;
        rest ^= bit;
        open = (open | touching[lowestBit(bit)]!) & rest;
      }
    }
  }
  knownArcs.set(neighbourhood, arcs);
  return arcs;
}

export function transformed({ xy, states }: Cells, [a, b, c, d]: Transform): Cells {
  const image = new Int32Array(xy.length);
  for (let i = 0; i < xy.length; i += 2) {
    image[i] = a * xy[i]! + b * xy[i + 1]!;
    image[i + 1] = c * xy[i]! + d * xy[i + 1]!;
  }
  return { xy: image, states };
}
