/**
 * Finds a short formula for a Boolean function of up to five inputs.
 *
 * A function is its truth table in one 32-bit word: bit i is its value when input k is bit k of i.
 * It is split into functions of fewer inputs in every way that the gates allow, and the split that
 * needs the fewest gates wins.
 */

export type Gate = "and" | "or" | "xor" | "andnot";

export type Formula =
  | { readonly kind: "constant"; readonly value: boolean; readonly gates: number }
  | { readonly kind: "input"; readonly index: number; readonly gates: number }
  | { readonly kind: Gate; readonly a: Formula; readonly b: Formula; readonly gates: number };

export const FORMULA_INPUTS = 5;

const INPUT_TABLES = [0xaaaaaaaa, 0xcccccccc, 0xf0f0f0f0, 0xff00ff00, 0xffff0000].map((t) => t | 0);
const INPUTS = [0, 1, 2, 3, 4];

const constant = (value: boolean): Formula => ({ kind: "constant", value, gates: 0 });
const input = (index: number): Formula => ({ kind: "input", index, gates: 0 });

function gate(kind: Gate, a: Formula, b: Formula): Formula {
  return { kind, a, b, gates: a.gates + b.gates + 1 };
}

/** The function with one input held at 0, and with it held at 1. */
function cofactors(table: number, index: number): [number, number] {
  const low = table & ~INPUT_TABLES[index]!;
  const high = table & INPUT_TABLES[index]!;
  return [low | (low << (1 << index)), high | (high >>> (1 << index))];
}

function eliminate(
  table: number,
  inputs: number[],
  join: (a: number, b: number) => number,
): number {
  return inputs.reduce((rest, index) => join(...cofactors(rest, index)), table);
}

export class Synthesizer {
  private readonly known = new Map<number, Formula>([
    [0, constant(false)],
    [~0, constant(true)],
    ...INPUTS.flatMap((index): [number, Formula][] => [
      [INPUT_TABLES[index]!, input(index)],
      [~INPUT_TABLES[index]!, gate("xor", input(index), constant(true))],
    ]),
  ]);

  formulaFor(table: number): Formula {
    const known = this.known.get(table);
    if (known) return known;
    const used = INPUTS.filter((index) => new Set(cofactors(table, index)).size > 1);
    const disjoint = this.disjointSplits(table, used);
    const splits = disjoint.length > 0 ? disjoint : used.flatMap((i) => this.splitsOn(table, i));
    const best = splits.reduce((a, b) => (b.gates < a.gates ? b : a));
    this.known.set(table, best);
    return best;
  }

  /** One gate joining two functions that share no input. Nothing beats such a split. */
  private disjointSplits(table: number, used: number[]): Formula[] {
    const splits: Formula[] = [];
    const join = (kind: Gate, a: number, b: number): void => {
      splits.push(gate(kind, this.formulaFor(a), this.formulaFor(b)));
    };
    for (let subset = 1; subset < 1 << (used.length - 1); subset++) {
      const sides = [1, 0].map((side) => used.filter((_, i) => ((subset >> i) & 1) === side));
      const halves = (how: (a: number, b: number) => number): [number, number] => [
        eliminate(table, sides[0]!, how),
        eliminate(table, sides[1]!, how),
      ];
      const [someA, someB] = halves((a, b) => a | b);
      if ((someA & someB) === table) {
        join("and", someA, someB);
        join("andnot", someA, ~someB);
        join("andnot", someB, ~someA);
      }
      const [allA, allB] = halves((a, b) => a & b);
      if ((allA | allB) === table) join("or", allA, allB);
      const [lowA, lowB] = halves((a) => a);
      const corner = -(table & 1);
      if ((lowA ^ lowB ^ corner) === table) {
        join("xor", lowA, lowB ^ corner);
        join("xor", ~lowA, ~(lowB ^ corner));
      }
    }
    return splits;
  }

  /** The Shannon and Davio expansions on one input, and their shorter forms where it is unate. */
  private splitsOn(table: number, index: number): Formula[] {
    const [lowTable, highTable] = cofactors(table, index);
    const x = input(index);
    const low = this.formulaFor(lowTable);
    const high = this.formulaFor(highTable);
    const difference = this.formulaFor(lowTable ^ highTable);
    const splits = [
      gate("or", gate("and", high, x), gate("andnot", low, x)),
      gate("xor", low, gate("and", difference, x)),
      gate("xor", high, gate("andnot", difference, x)),
    ];
    if ((lowTable & ~highTable) === 0) {
      splits.push(gate("or", low, gate("and", high, x)), gate("and", high, gate("or", low, x)));
    }
    if ((highTable & ~lowTable) === 0) splits.push(gate("or", high, gate("andnot", low, x)));
    return splits;
  }
}
