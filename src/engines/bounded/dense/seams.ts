/**
 * Copies cells to their ghosts across the seams that do not plainly wrap.
 *
 * Which bit goes where is worked out from `ghostsOf`, and the code is derived from that list, so no
 * surface has code of its own. A long list is a table for the kernel to read. A short one is
 * written out, and then the four cells that a vector has on the left or right edge travel together.
 */

import { ghostsOf } from "../../../core/seams.js";
import {
  type Expression,
  load,
  op,
  type Procedure,
  shuffle,
  store,
  VECTOR_BYTES,
  ZERO,
} from "../../kernels/code.js";
import type { MemoryPlan } from "../../kernels/memory-plan.js";
import { type BoundedLayout, LANES } from "./layout.js";

/** A bit of a state, by the byte offset of its word. */
interface Place {
  readonly word: number;
  readonly bit: number;
}

interface Copy {
  readonly from: Place;
  readonly to: Place;
}

/** The word at `to` gains the word at `from`, rotated left by `turn`, where `mask` has bits. */
type Move = [to: number, from: number, turn: number, mask: number];

const MOVE_BYTES = 16;
/** With more, the code would be slow to compile and too large for the processor's cache. */
const MOST_INLINE_MOVES = 2400;

/** Emits the copying, for the positions outside the grid that `wanted` picks. */
export function seamCopier(
  layout: BoundedLayout,
  plan: MemoryPlan,
  wanted: (x: number, y: number) => boolean,
): (code: Procedure, state: Expression) => void {
  const copies = copiesOf(layout, wanted);
  const moves = movesOf(copies);
  if (moves.length > MOST_INLINE_MOVES) {
    const table = plan.table(Int32Array.from(moves.flat()));
    return (code, state) => moveByTable(code, state, table, moves.length);
  }
  const toSides = bundle(copies, "to");
  const fromSides = bundle(toSides.rest, "from");
  return (code, state) => {
    fillSides(code, state, toSides.bundles);
    readSides(code, state, fromSides.bundles);
    moveInline(code, state, movesOf(fromSides.rest));
  };
}

/** The places of a coordinate among `blocks` blocks of `size`, ghosts included, its own first. */
function placesAlong(at: number, size: number, blocks: number): [block: number, within: number][] {
  const own = Math.floor(at / size);
  return [own, own - 1, own + 1]
    .map((block): [number, number] => [block, at - block * size])
    .filter(([block, within]) => block >= 0 && block < blocks && within >= -1 && within <= size);
}

function copiesOf(layout: BoundedLayout, wanted: (x: number, y: number) => boolean): Copy[] {
  const { grid, columns, rows } = layout;
  const placesOf = (x: number, y: number): Place[] =>
    placesAlong(x, columns, 32).flatMap(([bit, k]) =>
      placesAlong(y, rows, LANES).map(([lane, j]) => ({
        word: layout.offset(k, j) + 4 * lane,
        bit,
      })),
    );
  return ghostsOf(grid)
    .filter(({ x, y }) => wanted(x, y))
    .flatMap(({ x, y, sourceX, sourceY }) => {
      const from = placesOf(sourceX, sourceY)[0]!;
      return placesOf(x, y).map((to) => ({ from, to }));
    });
}

/** Cells that go from one word to another by the same rotation share a move. */
function movesOf(copies: readonly Copy[]): Move[] {
  const moves = new Map<string, Move>();
  for (const { from, to } of copies) {
    const turn = (to.bit - from.bit) & 31;
    const key = `${to.word} ${from.word} ${turn}`;
    moves.set(key, [to.word, from.word, turn, (moves.get(key)?.[3] ?? 0) | (1 << to.bit)]);
  }
  return [...moves.values()];
}

function moveByTable(code: Procedure, state: Expression, first: number, count: number): void {
  code.walk({ first, count, stride: MOVE_BYTES }, (move) => {
    const [to, from, turn, mask] = [0, 4, 8, 12].map((offset) => load("i32", move, offset));
    const turned = op("i32.rotl", load("i32", op("i32.add", state, from!)), turn!);
    const target = code.variable("i32", op("i32.add", state, to!));
    const word = op("i32.or", load("i32", target), op("i32.and", turned, mask!));
    code.emit(store("i32", target, 0, word));
  });
}

function moveInline(code: Procedure, state: Expression, moves: readonly Move[]): void {
  const words = new Map<number, Expression>();
  for (const [to, from, turn, mask] of moves) {
    const cells = op("i32.and", op("i32.rotl", load("i32", state, from), turn), mask);
    words.set(to, op("i32.or", words.get(to) ?? load("i32", state, to), cells));
  }
  for (const [to, word] of words) code.emit(store("i32", state, to, word));
}

/** Copies that have one end at the same bit of every lane of a vector. */
interface Bundle {
  readonly vector: number;
  readonly bit: number;
  /** The bit of the first lane's other end. */
  readonly farBit: number;
  /** Each lane's other end, its bit counted from `farBit`. Many bundles have these in common. */
  readonly ends: readonly Place[];
}

const laneOf = (word: number): number => (word % VECTOR_BYTES) / 4;
const vectorOf = (word: number): number => word - (word % VECTOR_BYTES);

function bundle(copies: readonly Copy[], end: keyof Copy): { bundles: Bundle[]; rest: Copy[] } {
  const groups = new Map<string, Map<number, Copy>>();
  for (const copy of copies) {
    const { word, bit } = copy[end];
    const key = `${vectorOf(word)} ${bit}`;
    groups.set(key, (groups.get(key) ?? new Map()).set(laneOf(word), copy));
  }
  const whole = [...groups.values()]
    .filter((group) => group.size === LANES)
    .map((group) => [0, 1, 2, 3].map((lane) => group.get(lane)!));
  const bundles = whole.map((group) => {
    const far = group.map(({ from, to }) => (end === "to" ? from : to));
    const farBit = far[0]!.bit;
    const ends = far.map(({ word, bit }) => ({ word, bit: (bit - farBit) & 31 }));
    return { vector: group[0]![end].word, bit: group[0]![end].bit, farBit, ends };
  });
  const bundled = new Set(whole.flat());
  return { bundles, rest: copies.filter((copy) => !bundled.has(copy)) };
}

function byEnds(bundles: readonly Bundle[]): Iterable<Bundle[]> {
  const alike = new Map<string, Bundle[]>();
  for (const each of bundles) {
    const key = JSON.stringify(each.ends);
    alike.set(key, [...(alike.get(key) ?? []), each]);
  }
  return alike.values();
}

/** One bit of each lane, alone, at another place. */
function moveBit(vector: Expression, from: number, to: number): Expression {
  const lowest = op("i32x4.shr_u", from === 31 ? vector : op("i32x4.shl", vector, 31 - from), 31);
  return to === 0 ? lowest : op("i32x4.shl", lowest, to);
}

function fillSides(code: Procedure, state: Expression, bundles: readonly Bundle[]): void {
  for (const alike of byEnds(bundles)) {
    const source = code.variable("v128", lineUp(state, alike[0]!.ends));
    for (const { vector, bit, farBit } of alike) {
      const filled = op("v128.or", load("v128", state, vector), moveBit(source, farBit, bit));
      code.emit(store("v128", state, vector, filled));
    }
  }
}

/** A vector of the words of four ends, turned so that their bits are in line. */
function lineUp(state: Expression, ends: readonly Place[]): Expression {
  const vector = vectorOf(ends[0]!.word);
  if (ends.every(({ word, bit }) => vectorOf(word) === vector && bit === 0)) {
    const picks = ends.map(({ word }) => laneOf(word));
    return shuffle(load("v128", state, vector), ZERO, picks);
  }
  return ends.reduce((lined: Expression, { word, bit }, lane) => {
    const turned = op("i32.rotr", load("i32", state, word), bit);
    return ["i32x4.replace_lane", `${lane}`, lined, turned];
  }, ZERO);
}

function readSides(code: Procedure, state: Expression, bundles: readonly Bundle[]): void {
  for (const alike of byEnds(bundles)) {
    const bits = alike.map(({ vector, bit, farBit }) =>
      moveBit(load("v128", state, vector), bit, farBit),
    );
    const gathered = code.variable(
      "v128",
      bits.reduce((a, b) => op("v128.or", a, b)),
    );
    for (const [lane, { word, bit }] of alike[0]!.ends.entries()) {
      const turned = op("i32.rotl", ["i32x4.extract_lane", `${lane}`, gathered], bit);
      code.emit(store("i32", state, word, op("i32.or", load("i32", state, word), turned)));
    }
  }
}
