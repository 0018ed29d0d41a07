/**
 * A rule as a circuit on the rows of a frame, in which a cell's neighbours to the sides are a shift
 * away. Rows are stepped in pairs, since two rows are both in the neighbourhood of each.
 */
import { type Circuit, LIFE_CIRCUIT, type RowSummary, type Wire } from "../kernels/circuit.js";
import { op, type Procedure } from "../kernels/code.js";
import { type HalfStep, lifePair, lifeSummary } from "../kernels/life-circuit.js";

export interface PlaneCircuit {
  summarise(cells: Wire): RowSummary;
  pair(upper: RowSummary, lower: RowSummary): [upper: HalfStep, lower: HalfStep];
}

export function planeCircuit(code: Procedure, circuit: Circuit): PlaneCircuit {
  if (circuit === LIFE_CIRCUIT) return lifeCircuit(code);
  const shifted = (shift: string, cells: Wire): Wire => code.wire(op(shift, cells, 1));
  return {
    summarise: (cells) =>
      circuit.summarise(code, shifted("i32x4.shl", cells), cells, shifted("i32x4.shr_u", cells)),
    pair: (upper, lower) => [
      (above) => circuit.next(code, above, upper, lower),
      (below) => circuit.next(code, upper, lower, below),
    ],
  };
}

/**
 * Where cells differ from the next is a shift of where they differ from the last, to save a gate.
 */
function lifeCircuit(code: Procedure): PlaneCircuit {
  return {
    summarise(cells) {
      const west = code.wire(op("i32x4.shl", cells, 1));
      const unlikeWest = code.wire(op("v128.xor", cells, west));
      const unlikeEast = code.wire(op("i32x4.shr_u", unlikeWest, 1));
      return lifeSummary(code, west, cells, unlikeWest, unlikeEast);
    },
    pair: (upper, lower) => lifePair(code, upper, lower),
  };
}
