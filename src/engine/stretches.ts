import { type Cells, lowestBit } from "../life/cells.js";

/** Takes a stretch: up to 32 cells from (x, y) eastwards, as bits from the lowest. */
export type StretchVisitor = (x: number, y: number, bits: number) => void;

/** The cells of all the stretches that `walk` visits, which hold `population` between them. */
export function collect(population: number, walk: (visit: StretchVisitor) => void): Cells {
  const cells = new Int32Array(2 * population);
  let length = 0;
  walk((x, y, bits) => {
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      cells[length++] = x + lowestBit(rest);
      cells[length++] = y;
    }
  });
  return cells;
}
