import { CENTRE, neighbourBit } from "../rule.js";
import type { Offset } from "../rule-symmetries.js";

export interface Neighbourhood {
  readonly name: string;
  /** The letter that ends a B/S rule. */
  readonly suffix: string;
  /** The neighbours, as bits of a table index. */
  readonly mask: number;
  /** The bits of the neighbours and the centre, in the order that numbers a MAP string's entries. */
  readonly mapOrder: readonly number[];
}

/** The offsets of compass points such as "N NE"; C is the centre. */
export function compassOffsets(points: string): Offset[] {
  return (points.match(/\w+/g) ?? []).map((point) => ({
    dx: Number(point.includes("E")) - Number(point.includes("W")),
    dy: Number(point.includes("S")) - Number(point.includes("N")),
  }));
}

function neighbourhood(name: string, suffix: string, points: string): Neighbourhood {
  const mapOrder = compassOffsets(points).map(({ dx, dy }) => neighbourBit(dx, dy));
  const mask = mapOrder.reduce((bits, bit) => bits | bit) - CENTRE;
  return { name, suffix, mask, mapOrder };
}

export const MOORE: Neighbourhood = neighbourhood("Moore", "", "NW N NE W C E SW S SE");

export const NEIGHBOURHOODS: readonly Neighbourhood[] = [
  MOORE,
  // A hexagonal grid is a square one sheared, so that north-east and south-west no longer touch.
  // Golly 3.3 numbers these cells from the bottom row up.
  neighbourhood("hexagonal", "H", "S SE W C E NW N"),
  neighbourhood("von Neumann", "V", "N W C E S"),
];
