// Where HashLife's recursion ends: four leaves, 32x32 cells, are stepped by the rule's circuit.
// Each generation makes one more ring of cells at the edge wrong, so after up to eight the middle
// 16x16 are left. Row y is lane `y >> 3` of vector `y & 7`, and column x is bit x.

import type { Rule3x3 } from "../../core/rule.js";
import { stepRules } from "../../core/rule-background.js";
import { NODE_WORDS } from "../../core/tree/tree.js";
import { type Circuit, circuitFor, type RowSummary, type Wire } from "../kernels/circuit.js";
import {
  type Expression,
  load,
  op,
  Procedure,
  shuffle,
  store,
  VECTOR_BYTES,
} from "../kernels/code.js";
import { createMemory, instantiate } from "../kernels/wasm.js";

/** Word offsets. The four leaves lie one after the other, and the middle replaces the first. */
export const SQUARE = { leaves: 0, frame: 4 * NODE_WORDS } as const;

export interface SquareKernel {
  readonly words: Int32Array;
  /** From 0 to 8 generations. `parity` is 1 if the leaves are of an odd generation. */
  step(generations: number, parity: number): void;
}

const ROWS = [0, 1, 2, 3, 4, 5, 6, 7];

export function squareKernel(rule: Rule3x3): SquareKernel {
  const memory = createMemory(4 * SQUARE.frame + ROWS.length * VECTOR_BYTES);
  const step = instantiate<SquareKernel["step"]>(memory, stepFunction(rule));
  return { words: new Int32Array(memory.buffer), step };
}

const frameOffset = (j: number): number => 4 * SQUARE.frame + j * VECTOR_BYTES;

function stepFunction(rule: Rule3x3): Expression {
  const code = new Procedure("step", 2);
  const [left, parity] = [code.parameter(0), code.parameter(1)];
  const [even, odd] = stepRules(rule);
  const stepBy = (each: Rule3x3) => (): void => stepFrame(code, circuitFor(each), left);
  fillFrame(code);
  code.when(left, () =>
    code.repeat(() => {
      if (even === odd) stepBy(even)();
      else code.either(parity, stepBy(odd), stepBy(even));
      code.assign(parity, op("i32.eqz", parity));
      code.add(left, -1);
      return left;
    }),
  );
  takeMiddle(code);
  return code.finish();
}

/** Interleaves the low halves of two vectors, or the high ones, in pieces of so many bytes. */
function zip(code: Procedure, a: Wire, b: Wire, bytes: number): [low: Wire, high: Wire] {
  const [low, high] = [0, 8].map((first) => {
    const picks = Array.from({ length: VECTOR_BYTES }, (_, i) => {
      const piece = Math.floor(i / bytes);
      return `${first + (piece & 1) * VECTOR_BYTES + (piece >> 1) * bytes + (i % bytes)}`;
    });
    return code.variable("v128", ["i8x16.shuffle", ...picks, a, b]);
  });
  return [low!, high!];
}

/** Vector j of the frame is rows j, j + 8, j + 16 and j + 24: the transpose of four in a row. */
function fillFrame(code: Procedure): void {
  const eightRows = (leaf: number, half: number): Wire =>
    load("v128", 0, 4 * (SQUARE.leaves + leaf * NODE_WORDS) + half * VECTOR_BYTES);
  const bands = [0, 1, 2, 3].map((band) =>
    zip(code, eightRows(band & 2, band & 1), eightRows((band & 2) + 1, band & 1), 2),
  );
  for (const half of [0, 1]) {
    const [a, b, c, d] = bands.map((band) => band[half]!);
    const [north, south] = [zip(code, a!, b!, 4), zip(code, c!, d!, 4)];
    const vectors = [0, 1].flatMap((pair) => zip(code, north[pair]!, south[pair]!, 8));
    code.emit(...vectors.map((rows, j) => store("v128", 0, frameOffset(4 * half + j), rows)));
  }
}

function stepFrame(code: Procedure, circuit: Circuit, neverNegative: Expression): void {
  const summarise = (j: number): RowSummary => {
    const cells = code.variable("v128", load("v128", 0, frameOffset(j)));
    const shifted = (shift: string): Wire => code.variable("v128", op(shift, cells, 1));
    return circuit.summarise(code, shifted("i32x4.shl"), cells, shifted("i32x4.shr_u"));
  };
  const [first, last] = [summarise(0), summarise(7)];
  let [above, middle] = [
    last.map((wire) => shuffle(wire, wire, [3, 0, 1, 2])) as RowSummary,
    first,
  ];
  for (const j of ROWS) {
    const below =
      j < 6 ? summarise(j + 1) : j < 7 ? last : first.map((w) => shuffle(w, w, [1, 2, 3, 0]));
    code.emit(store("v128", 0, frameOffset(j), circuit.next(code, above, middle, below)));
    code.fence(neverNegative);
    [above, middle] = [middle, below];
  }
}

/** Rows 8 to 23 are lanes 1 and 2, and columns 8 to 23 the two middle bytes of each. */
function takeMiddle(code: Procedure): void {
  const vector = (j: number): Wire => op("i32x4.shr_u", load("v128", 0, frameOffset(j)), 8);
  for (const lane of [1, 2]) {
    // A pair of rows, side by side in one word, is lane 2 of their zip's low half or 0 of its high.
    const pairs = [0, 2, 4, 6].map((j) => zip(code, vector(j), vector(j + 1), 2)[lane - 1]!);
    const word = lane === 1 ? 2 : 0;
    const [upper, lower] = [0, 2].map((i) =>
      shuffle(pairs[i]!, pairs[i + 1]!, [word, word + 4, 0, 0]),
    );
    const offset = 4 * SQUARE.leaves + (lane - 1) * VECTOR_BYTES;
    code.emit(store("v128", 0, offset, shuffle(upper!, lower!, [0, 1, 4, 5])));
  }
}
