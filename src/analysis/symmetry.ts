import type { Cells } from "../life/cells.js";
import { neighbourBit, type Rule } from "../life/rule.js";

export interface Offset {
  readonly dx: number;
  readonly dy: number;
}

/** Takes (x, y) to (a x + b y, c x + d y). */
export type Transform = readonly [a: number, b: number, c: number, d: number];

/** The lattice that a rule lives on. */
export interface Lattice {
  /** A cell and its neighbours. */
  readonly neighbourhood: readonly Offset[];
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
  return { neighbourhood, symmetries: all.filter((t) => preserves(t, rule, neighbourhood)) };
}

export function transformed(cells: Cells, [a, b, c, d]: Transform): Cells {
  const image = new Int32Array(cells.length);
  for (let i = 0; i < cells.length; i += 2) {
    image[i] = a * cells[i]! + b * cells[i + 1]!;
    image[i + 1] = c * cells[i]! + d * cells[i + 1]!;
  }
  return image;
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
