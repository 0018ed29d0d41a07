import { CENTRE, neighbourBit } from "../rule.js";

export interface Neighbourhood {
  readonly name: string;
  /** The letter that ends a B/S rule. */
  readonly suffix: string;
  /** The neighbours, as bits of a table index. */
  readonly mask: number;
}

const ALL = 511 - CENTRE;
const CROSS = neighbourBit(0, -1) | neighbourBit(-1, 0) | neighbourBit(1, 0) | neighbourBit(0, 1);

export const MOORE: Neighbourhood = { name: "Moore", suffix: "", mask: ALL };

export const NEIGHBOURHOODS: readonly Neighbourhood[] = [
  MOORE,
  // A hexagonal grid is a square one sheared, so that north-east and south-west no longer touch.
  { name: "hexagonal", suffix: "H", mask: ALL - neighbourBit(1, -1) - neighbourBit(-1, 1) },
  { name: "von Neumann", suffix: "V", mask: CROSS },
];
