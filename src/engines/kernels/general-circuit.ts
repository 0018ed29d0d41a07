/**
 * Circuits that read their rule from memory, so that a new rule needs no compiling.
 *
 * The next state is a polynomial over XOR and AND, in the bits of the count of neighbours if the
 * rule is totalistic, and otherwise in seven cells. Its coefficients are functions of the remaining
 * cells: of the centre, or of two. The kernel keeps a vector for each such function, and the rule
 * is the offset of each term's vector, which costs no gate to follow.
 */
import { CENTRE, type Rule3x3 } from "../../core/rule.js";
import {
  type Circuit,
  counting,
  halfAdder,
  isTotalistic,
  type Wire,
  wire,
  withNeighbours,
} from "./circuit.js";
import { load, loadByte, type Operand, op, type Procedure, store, VECTOR_BYTES } from "./code.js";

export interface GeneralCircuit {
  readonly name: string;
  /** The circuit for the rule at this address. It needs vectors of four lanes. */
  at(address: number): Circuit;
  /** Writes a rule to `RULE_BYTES` of memory. */
  write(rule: Rule3x3, bytes: Uint8Array): void;
}

/** Byte offsets: of 16 functions, of 8 partial sums, and of a byte for each of 128 terms. */
const [FUNCTIONS, SUMS, TERMS] = [0, 16 * VECTOR_BYTES, 24 * VECTOR_BYTES];
export const RULE_BYTES: number = TERMS + 128;
/** A cell has from none to eight neighbours. */
const COUNTS = 9;

export function generalCircuitFor(rule: Rule3x3): GeneralCircuit {
  return isTotalistic(rule) ? TOTALISTIC : ANY_TABLE;
}

const TOTALISTIC: GeneralCircuit = {
  name: "totalistic",
  at: (address) =>
    counting((code, [ones, carriedTwos, twos, fours, centre]) => {
      storeFunctions(code, address, [centre!]);
      const second = halfAdder(code, carriedTwos!, twos!);
      const third = halfAdder(code, second.carry, fours!);
      const bits = [ones!, second.sum, third.sum, third.carry];
      return horner(code, bits, coefficients(address, address + TERMS, COUNTS));
    }),
  write: ({ table }, bytes) =>
    writeTerms(bytes, COUNTS, 1, (count, centre) => table[withNeighbours(count, centre * CENTRE)]!),
};

const ANY_TABLE: GeneralCircuit = {
  name: "any table",
  at: (address) => ({
    summarise: (_, west, centre, east) => [west, centre, east],
    next(code, above, middle, below) {
      const cellOfBit = [...above, ...middle, ...below].reverse().map((cell) => code.wire(cell));
      storeFunctions(code, address, cellOfBit.slice(7));
      // A loop keeps the code short. Sixteen terms have as many bytes as their sum does.
      code.walk({ first: address + TERMS, count: 8, stride: 16 }, (terms) => {
        const sum = horner(code, cellOfBit.slice(0, 4), coefficients(address, terms, 16));
        code.emit(store("v128", op("i32.add", terms, SUMS - TERMS), 0, sum));
      });
      const sums = Array.from({ length: 8 }, (_, i) => load("v128", address, SUMS + 16 * i));
      return horner(code, cellOfBit.slice(4, 7), sums);
    },
  }),
  write: ({ table }, bytes) => writeTerms(bytes, 128, 2, (low, high) => table[(high << 7) | low]!),
};

/**
 * Stores the functions of some cells, each at the place of its truth table. The first is never true
 * and the last always, so those are left as `writeTerms` made them.
 */
function storeFunctions(code: Procedure, address: number, cells: readonly Wire[]): void {
  let cases = [code.filled(~0)];
  for (const cell of cells)
    cases = (["andnot", "and"] as const).flatMap((gate) =>
      cases.map((c) => wire(code, gate, c, cell)),
    );
  let functions = [code.filled(0)];
  for (const each of cases)
    functions = [...functions, each, ...functions.slice(1).map((f) => wire(code, "or", f, each))];
  for (let i = 1; i < functions.length - 1; i++)
    code.emit(store("v128", address, FUNCTIONS + i * VECTOR_BYTES, functions[i]!));
}

/** `next` gives the next state, from the bits of the polynomial's variables and of the other cells. */
function writeTerms(
  bytes: Uint8Array,
  count: number,
  cells: number,
  next: (variables: number, others: number) => number,
): void {
  const terms = bytes.fill(0).subarray(TERMS, TERMS + count);
  for (let term = 0; term < count; term++)
    for (let others = 0; others < 2 ** cells; others++)
      terms[term]! |= (next(term, others) << others) * VECTOR_BYTES;
  // The Möbius transform turns values into coefficients.
  for (let bit = 1; bit < count; bit *= 2)
    for (let term = 0; term < count; term++) if (term & bit) terms[term]! ^= terms[term ^ bit]!;
  const end = FUNCTIONS + 2 ** (2 ** cells) * VECTOR_BYTES;
  bytes.fill(0xff, end - VECTOR_BYTES, end);
}

function coefficients(address: number, terms: Operand, count: number): Wire[] {
  return Array.from({ length: count }, (_, i) =>
    load("v128", loadByte(terms, i), address + FUNCTIONS),
  );
}

/** Evaluates a polynomial by Horner's scheme. Bit k of a term's number says if it has variable k. */
function horner(code: Procedure, variables: readonly Wire[], terms: readonly Wire[]): Wire {
  if (terms.length === 1) return terms[0]!;
  const [others, half] = [variables.slice(0, -1), 2 ** (variables.length - 1)];
  const upper = wire(code, "and", horner(code, others, terms.slice(half)), variables.at(-1)!);
  return wire(code, "xor", horner(code, others, terms.slice(0, half)), upper);
}
