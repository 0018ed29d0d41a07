import { type Cells, lowestBit, withStates } from "../core/cells.js";
import { CENTRE, neighbourBit, type Rule } from "../core/rule.js";

export interface Offset {
  readonly dx: number;
  readonly dy: number;
}

/** Takes (x, y) to (a x + b y, c x + d y). */
export type Transform = readonly [a: number, b: number, c: number, d: number];

/** The lattice that a rule lives on. */
export interface Lattice {
  readonly hexagonal: boolean;
  /** The bits of an index into the rule's table that stand for a cell and its neighbours. */
  readonly mask: number;
  /** Four for each index with a dead centre: the bits of each group of neighbours that touch, or 0. */
  readonly arcs: Uint16Array;
  /** Marks each index at which the centre changes, or would if it saw only some of its arcs. */
  readonly eventful: Uint8Array;
  /** The rotations and reflections that preserve the rule. */
  readonly symmetries: readonly Transform[];
}

const SQUARE = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx): Offset => ({ dx, dy })));
/** Hexagonal cells are sheared onto the square grid, so that NE and SW are no neighbours. */
const HEXAGON = SQUARE.filter(({ dx, dy }) => dx * dy !== -1);
const QUARTER_TURN: Transform = [0, -1, 1, 0];
const SIXTH_TURN: Transform = [1, -1, 1, 0];

export function latticeOf(rule: Rule): Lattice {
  const ignores = (dx: number, dy: number): boolean =>
    rule.table.every((next, index) => next === rule.table[index ^ neighbourBit(dx, dy)]);
  const hexagonal = ignores(1, -1) && ignores(-1, 1) && !(ignores(1, 1) && ignores(-1, -1));
  const neighbourhood = hexagonal ? HEXAGON : SQUARE;
  const all = hexagonal ? dihedralGroup(SIXTH_TURN, 6) : dihedralGroup(QUARTER_TURN, 4);
  const arcs = arcsOf(neighbourhood);
  return {
    hexagonal,
    mask: maskOf(neighbourhood),
    arcs,
    eventful: eventfulIn(rule, arcs),
    symmetries: all.filter((t) => preserves(t, rule, neighbourhood)),
  };
}

function eventfulIn({ table }: Rule, arcs: Uint16Array): Uint8Array {
  const eventful = new Uint8Array(512);
  for (let index = 0; index < 512; index++) {
    if (index & CENTRE) eventful[index] = 1 - table[index]!;
    else {
      for (let subset = 1; subset < 16; subset++) {
        let seen = 0;
        for (let i = 0; i < 4; i++) if (subset & (1 << i)) seen |= arcs[4 * index + i]!;
        eventful[index]! |= table[seen]!;
      }
    }
  }
  return eventful;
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

export function transformed(cells: Cells, [a, b, c, d]: Transform): Cells {
  const image = new Int32Array(cells.length);
  for (let i = 0; i < cells.length; i += 2) {
    image[i] = a * cells[i]! + b * cells[i + 1]!;
    image[i + 1] = c * cells[i]! + d * cells[i + 1]!;
  }
  return withStates(image, cells.states);
}

function dihedralGroup([p, q, r, s]: Transform, turns: number): Transform[] {
  const group: Transform[] = [];
  let [a, b, c, d] = [1, 0, 0, 1];
  for (let turn = 0; turn < turns; turn++) {
    group.push([a, b, c, d], [c, d, a, b]);
    [a, b, c, d] = [p * a + q * c, p * b + q * d, r * a + s * c, r * b + s * d];
  }
  return group;
}

function preserves(
  [a, b, c, d]: Transform,
  { table }: Rule,
  neighbourhood: readonly Offset[],
): boolean {
  const from = neighbourhood.map(({ dx, dy }) => neighbourBit(dx, dy));
  const to = neighbourhood.map(({ dx, dy }) => neighbourBit(a * dx + b * dy, c * dx + d * dy));
  return table.every((next, index) => {
    let image = 0;
    for (let i = 0; i < from.length; i++) if (index & from[i]!) image |= to[i]!;
    return next === table[image];
  });
}
