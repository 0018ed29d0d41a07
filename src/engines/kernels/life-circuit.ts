/**
 * Life in 15.5 gates a vector, where adders need 19. A row's summary is the sum of each three
 * cells, and whether they differ. Rows are stepped in pairs, since two rows are both in the
 * neighbourhood of each. Those gates were found by simulated annealing, and have no neat
 * explanation; a test tries them on every neighbourhood.
 */
import type { RowSummary, Wire } from "./circuit.js";
import { op, type Procedure } from "./code.js";
import type { Gate } from "./synthesis.js";

/** The next state of one row of a pair, from the row on its other side. */
export type HalfStep = (beyond: RowSummary) => Wire;

type BinaryGate = (a: Wire | undefined, b: Wire | undefined) => Wire;

function gatesOf(code: Procedure): Record<Gate, BinaryGate> {
  const gate =
    (name: Gate): BinaryGate =>
    (a, b) =>
      code.wire(op(`v128.${name}`, a!, b!));
  return { and: gate("and"), or: gate("or"), xor: gate("xor"), andnot: gate("andnot") };
}

/** The last two say where the cells differ from their neighbours to the west, and to the east. */
export function lifeSummary(
  code: Procedure,
  west: Wire,
  cells: Wire,
  unlikeWest: Wire,
  unlikeEast: Wire,
): RowSummary {
  const { or, xor } = gatesOf(code);
  const [ones, mixed] = [xor(west, unlikeEast), or(unlikeWest, unlikeEast)];
  return [ones, xor(ones, mixed), mixed, cells];
}

export function lifePair(
  code: Procedure,
  [upperOnes, upperTwos, , upperCells]: RowSummary,
  [lowerOnes, lowerTwos, , lowerCells]: RowSummary,
): [upper: HalfStep, lower: HalfStep] {
  const { and, or, xor, andnot } = gatesOf(code);
  const pairOnes = xor(upperOnes, lowerOnes);
  const [pairTwos, pairFours] = [xor(upperTwos, lowerTwos), and(upperTwos, lowerTwos)];
  const halfStep =
    (cells?: Wire): HalfStep =>
    ([ones, twos, mixed]) => {
      const outerOnes = xor(ones, lowerOnes);
      const onesMixed = or(outerOnes, pairOnes);
      const oddOrAlive = or(xor(outerOnes, upperOnes), cells);
      const ruledOut = xor(xor(twos, pairTwos), onesMixed);
      return and(andnot(oddOrAlive, ruledOut), xor(or(mixed, onesMixed), pairFours));
    };
  return [halfStep(upperCells), halfStep(lowerCells)];
}
