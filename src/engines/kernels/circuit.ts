/**
 * A rule as a Boolean circuit on vectors of cells.
 *
 * A kernel walks down a column of vectors. It summarises each row once, from the cells and their
 * west and east neighbours, and three summaries give the next state of the middle row. A totalistic
 * rule's summary is a sum, and Life has a circuit of its own. Any other rule reads all nine cells.
 */
import { CENTRE, countBits, LIFE, type Rule3x3 } from "../../core/rule.js";
import { type Expression, op, type Procedure } from "./code.js";
import { lifePair, lifeSummary } from "./life-circuit.js";
import { FORMULA_INPUTS, type Formula, type Gate, Synthesizer } from "./synthesis.js";

export type Wire = Expression;
export type RowSummary = readonly Wire[];

export interface Circuit {
  summarise(code: Procedure, west: Wire, centre: Wire, east: Wire): RowSummary;
  /** Life takes fewer gates if each second row of a column says that it `closesPair`. */
  next(
    code: Procedure,
    above: RowSummary,
    middle: RowSummary,
    below: RowSummary,
    closesPair?: boolean,
  ): Wire;
}

const circuits = new WeakMap<Rule3x3, Circuit>();

export function circuitFor(rule: Rule3x3): Circuit {
  if (rule.name === LIFE.name) return LIFE_CIRCUIT;
  const circuit = circuits.get(rule) ?? (isTotalistic(rule) ? adders(rule) : lookup(rule));
  circuits.set(rule, circuit);
  return circuit;
}

/** Circuits that can all take the summaries of any one of them. */
export function circuitsFor(rules: readonly Rule3x3[]): Circuit[] {
  return rules.map(rules.every(isTotalistic) ? adders : lookup);
}

/** The compiler builds the gates that a pair has in common only once. */
export const LIFE_CIRCUIT: Circuit = {
  summarise: (code, west, centre, east) =>
    lifeSummary(
      code,
      west,
      centre,
      wire(code, "xor", centre, west),
      wire(code, "xor", centre, east),
    ),
  next: (code, above, middle, below, closesPair) =>
    closesPair ? lifePair(code, above, middle)[1](below) : lifePair(code, middle, below)[0](above),
};

export function wire(code: Procedure, gate: Gate, a: Wire, b: Wire): Wire {
  return code.wire(op(`v128.${gate}`, a, b));
}

export function halfAdder(code: Procedure, a: Wire, b: Wire): { sum: Wire; carry: Wire } {
  return { sum: wire(code, "xor", a, b), carry: wire(code, "and", a, b) };
}

function addToPair(code: Procedure, pair: { sum: Wire; carry: Wire }, c: Wire): [Wire, Wire] {
  const carry = op("v128.or", pair.carry, op("v128.and", pair.sum, c));
  return [wire(code, "xor", pair.sum, c), code.wire(carry)];
}

function fullAdder(code: Procedure, a: Wire, b: Wire, c: Wire): [sum: Wire, carry: Wire] {
  return addToPair(code, halfAdder(code, a, b), c);
}

/** A formula's gates, each subformula built once however many formulas of `built` share it. */
function build(code: Procedure, formula: Formula, inputs: Wire[], built: Map<Formula, Wire>): Wire {
  if (formula.kind === "input") return inputs[formula.index]!;
  if (formula.kind === "constant") return code.filled(formula.value ? ~0 : 0);
  const { kind, a, b } = formula;
  const result =
    built.get(formula) ??
    wire(code, kind, build(code, a, inputs, built), build(code, b, inputs, built));
  built.set(formula, result);
  return result;
}

function truthTable(valueAt: (inputs: number) => number): number {
  let table = 0;
  for (let inputs = 0; inputs < 1 << FORMULA_INPUTS; inputs++) table |= valueAt(inputs) << inputs;
  return table;
}

/** A neighbourhood with this many live neighbours. */
export function withNeighbours(count: number, centre: number): number {
  const ring = (1 << count) - 1;
  return (ring & 15) | ((ring >> 4) << 5) | centre;
}

/** For each neighbourhood, the one that `withNeighbours` gives for its count and centre. */
const LIKE_COUNTED = Uint16Array.from({ length: 512 }, (_, index) =>
  withNeighbours(countBits(index & ~CENTRE), index & CENTRE),
);

export function isTotalistic({ table }: Rule3x3): boolean {
  return LIKE_COUNTED.every((like, index) => table[like] === table[index]);
}

function adders({ table }: Rule3x3): Circuit {
  const formula = new Synthesizer().formulaFor(
    truthTable((inputs) => {
      const count = (inputs & 1) + (inputs & 2) + ((inputs & 4) >> 1) + ((inputs & 8) >> 1);
      // The adders never give nine, so any value will do for it.
      return table[withNeighbours(Math.min(count, 8), inputs & 16 ? CENTRE : 0)]!;
    }),
  );
  return counting((code, inputs) => build(code, formula, inputs, new Map()));
}

/** Adds up the neighbours. `decide` gets their ones, twos twice over and fours, and the centre. */
export function counting(decide: (code: Procedure, inputs: Wire[]) => Wire): Circuit {
  return {
    summarise(code, west, centre, east) {
      const sides = halfAdder(code, west, east);
      return [...addToPair(code, sides, centre), sides.sum, sides.carry, centre];
    },
    next(code, [aboveOnes, aboveTwos], [, , sideOnes, sideTwos, centre], [belowOnes, belowTwos]) {
      const [ones, carriedTwos] = fullAdder(code, aboveOnes!, sideOnes!, belowOnes!);
      const [twos, fours] = fullAdder(code, aboveTwos!, sideTwos!, belowTwos!);
      return decide(code, [ones, carriedTwos, twos, fours, centre!]);
    },
  };
}

/** Sixteen formulas on the last five cells of the neighbourhood; the first four choose one. */
function lookup({ table }: Rule3x3): Circuit {
  const synthesizer = new Synthesizer();
  const leaves = Array.from({ length: 512 >> FORMULA_INPUTS }, (_, high) =>
    synthesizer.formulaFor(truthTable((low) => table[(high << FORMULA_INPUTS) | low]!)),
  );
  return {
    summarise: (_, west, centre, east) => [west, centre, east],
    next(code, above, middle, below) {
      const cellOfBit = [...above, ...middle, ...below].reverse();
      const built = new Map<Formula, Wire>();
      const choose = (options: Formula[], bit: number): Wire => {
        if (options.length === 1) return build(code, options[0]!, cellOfBit, built);
        const [ifDead, ifAlive] = [
          options.slice(0, options.length / 2),
          options.slice(options.length / 2),
        ];
        if (ifDead.every((formula, i) => formula === ifAlive[i])) return choose(ifDead, bit - 1);
        const choices = [choose(ifAlive, bit - 1), choose(ifDead, bit - 1)];
        return code.wire(op("v128.bitselect", ...choices, cellOfBit[bit]!));
      };
      return choose(leaves, 8);
    },
  };
}
