import { hashOfDecisions } from "./decision-tree.js";
import {
  is3x3,
  type LargerThanLifeRule,
  neighbourBit,
  type Rule,
  type Rule3x3,
  type TableRule,
} from "./rule.js";

export interface Offset {
  readonly dx: number;
  readonly dy: number;
}

/** Takes (x, y) to (a x + b y, c x + d y). */
export type Transform = readonly [a: number, b: number, c: number, d: number];

export interface Symmetries {
  /** Whether the rule ignores the north-east and south-west neighbours, as hexagonal rules do. */
  readonly hexagonal: boolean;
  /** The rotations and reflections that preserve the rule, the identity first. */
  readonly transforms: readonly Transform[];
}

export const SQUARE: readonly Offset[] = [-1, 0, 1].flatMap((dy) =>
  [-1, 0, 1].map((dx): Offset => ({ dx, dy })),
);
/** Hexagonal cells are sheared onto the square grid, so that NE and SW are no neighbours. */
export const HEXAGON: readonly Offset[] = SQUARE.filter(({ dx, dy }) => dx * dy !== -1);
const QUARTER_TURN: Transform = [0, -1, 1, 0];
const SIXTH_TURN: Transform = [1, -1, 1, 0];

/** They are worked out on request, because a sweep makes many rules and asks about few. */
export function symmetriesOf(rule: Rule): Symmetries {
  if (rule.kind === "larger-than-life") return symmetriesOfWeights(rule);
  const hexagonal =
    ignores(rule, 1, -1) && ignores(rule, -1, 1) && !(ignores(rule, 1, 1) && ignores(rule, -1, -1));
  const all = hexagonal ? dihedralGroup(SIXTH_TURN, 6) : dihedralGroup(QUARTER_TURN, 4);
  const neighbourhood = hexagonal ? HEXAGON : SQUARE;
  const isKept = (transform: Transform): boolean =>
    is3x3(rule) ? preserves(transform, rule, neighbourhood) : preservesTree(transform, rule);
  return { hexagonal, transforms: all.filter(isKept) };
}

/** Whether a neighbour makes no difference to any cell. */
function ignores(rule: Rule3x3 | TableRule, dx: number, dy: number): boolean {
  if (is3x3(rule))
    return rule.table.every((next, index) => next === rule.table[index ^ neighbourBit(dx, dy)]);
  const elsewhere = { dx: 2, dy: 2 };
  return decidesAlike(rule, (cell) => (cell.dx === dx && cell.dy === dy ? elsewhere : cell));
}

function preservesTree([a, b, c, d]: Transform, rule: TableRule): boolean {
  return decidesAlike(rule, ({ dx, dy }) => ({ dx: a * dx + b * dy, dy: c * dx + d * dy }));
}

function decidesAlike({ tree, states }: TableRule, move: (cell: Offset) => Offset): boolean {
  return hashOfDecisions(tree, states, move) === hashOfDecisions(tree, states, (cell) => cell);
}

const knownMirrorImages = new WeakMap<Rule, boolean>();

/** Whether the rule is the same when mirrored from left to right. */
export function isOwnMirrorImage(rule: Rule3x3): boolean {
  const isOwn = knownMirrorImages.get(rule) ?? preserves([-1, 0, 0, 1], rule, SQUARE);
  knownMirrorImages.set(rule, isOwn);
  return isOwn;
}

/**
 * The rule that holds at the origin for cells that are moved there from (x, y). It is the rule itself,
 * except where that move turns the cells of a triangular lattice upside down.
 */
export function ruleSeenFrom(rule: Rule, x: number, y: number): Rule {
  return isTriangular(rule) && (x + y) % 2 !== 0 ? upsideDown(rule) : rule;
}

export function isTriangular(rule: Rule): rule is LargerThanLifeRule & { lattice: "triangular" } {
  return rule.kind === "larger-than-life" && rule.lattice === "triangular";
}

const knownUpsideDown = new WeakMap<Rule, LargerThanLifeRule>();

export function upsideDown(rule: LargerThanLifeRule): LargerThanLifeRule {
  if (!knownUpsideDown.has(rule)) {
    const side = 2 * rule.reach + 1;
    const weights = rule.weights.map(
      (_, i) => rule.weights[(side - 1 - Math.floor(i / side)) * side + (i % side)]!,
    );
    const flipped = { ...rule, weights };
    knownUpsideDown.set(rule, flipped).set(flipped, rule);
  }
  return knownUpsideDown.get(rule)!;
}

/** Of a triangular lattice's symmetries, only a mirror image can be written as a `Transform`. */
function symmetriesOfWeights(rule: LargerThanLifeRule): Symmetries {
  const hexagonal = rule.lattice === "hexagonal";
  const all = hexagonal ? dihedralGroup(SIXTH_TURN, 6) : dihedralGroup(QUARTER_TURN, 4);
  const possible = isTriangular(rule) ? all.filter(([, , , d]) => d === 1) : all;
  return { hexagonal, transforms: possible.filter((t) => preservesWeights(t, rule)) };
}

function preservesWeights(
  [a, b, c, d]: Transform,
  { weights, reach }: LargerThanLifeRule,
): boolean {
  const side = 2 * reach + 1;
  return weights.every((weight, i) => {
    const [x, y] = [(i % side) - reach, Math.floor(i / side) - reach];
    const [u, v] = [a * x + b * y, c * x + d * y];
    const isInside = Math.abs(u) <= reach && Math.abs(v) <= reach;
    return weight === (isInside ? weights[(v + reach) * side + u + reach] : 0);
  });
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
  { table }: Rule3x3,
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
