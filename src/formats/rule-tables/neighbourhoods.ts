// The neighbourhoods and symmetries of Golly's rule tables.
import { compassOffsets } from "../../core/notation/neighbourhoods.js";
import type { Offset } from "../../core/rule-symmetries.js";

export interface Neighbourhood {
  /** In the order of a transition: the centre, and then its neighbours clockwise. */
  readonly cells: readonly Offset[];
  readonly symmetries: readonly string[];
}

const SQUARE_SYMMETRIES = ["none", "rotate4", "rotate4reflect", "reflect_horizontal", "permute"];

export const NEIGHBOURHOODS: Readonly<Record<string, Neighbourhood>> = {
  vonNeumann: { cells: compassOffsets("C N E S W"), symmetries: SQUARE_SYMMETRIES },
  Moore: {
    cells: compassOffsets("C N NE E SE S SW W NW"),
    symmetries: [...SQUARE_SYMMETRIES, "rotate8", "rotate8reflect"],
  },
  hexagonal: {
    cells: compassOffsets("C N E SE S W NW"),
    symmetries: ["none", "rotate2", "rotate3", "rotate6", "rotate6reflect", "permute"],
  },
  oneDimensional: { cells: compassOffsets("C W E"), symmetries: ["none", "reflect", "permute"] },
};

/**
 * The orders in which a symmetry lets a transition's inputs match. Each order lists indexes of the
 * inputs, and keeps the centre first. `permute` has too many to list, and gives only the written one.
 */
export function ordersOf(symmetry: string, neighbours: number): number[][] {
  if (symmetry === "reflect") return ordersOf("rotate2", neighbours);
  const turns = Number(/\d/.exec(symmetry)?.[0] ?? 1);
  const directions = symmetry.includes("reflect") ? [1, neighbours - 1] : [1];
  return directions.flatMap((direction) =>
    Array.from({ length: turns }, (_, turn) => {
      const first = (turn * neighbours) / turns;
      const ring = Array.from({ length: neighbours }, (_, i) => first + direction * i);
      return [0, ...ring.map((index) => 1 + (index % neighbours))];
    }),
  );
}
