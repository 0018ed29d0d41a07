import { type Cells, lowestBit, type Start, withStates, wordsPerRow } from "../core/cells.js";
import { countBits } from "../core/rule.js";
import { Tree } from "../core/tree/tree.js";

/**
 * Takes a stretch: up to 32 cells from (x, y) eastwards, as bits from the lowest. They all have one
 * state, which is 1 if it is left out.
 */
export type StretchVisitor = (x: number, y: number, bits: number, state?: number) => void;

export function forEachStretchOf(start: Start, visit: StretchVisitor): void {
  if (start instanceof Int32Array) {
    for (let i = 0; i < start.length; i += 2)
      visit(start[i]!, start[i + 1]!, 1, start.states?.[i >> 1]);
    return;
  }
  if (start instanceof Tree) {
    // A leaf may begin outside a bounded grid, where no stretch can be placed.
    start.forEachStretch((x, y, bits) => {
      const dead = lowestBit(bits);
      visit(x + dead, y, bits >>> dead);
    });
    return;
  }
  const { left, top, width, height, words } = start;
  const stride = wordsPerRow(width);
  for (let y = 0; y < height; y++) {
    for (let i = 0; i < stride; i++) visit(left + 32 * i, top + y, words[y * stride + i]!);
  }
}

/** The cells of all the stretches that `walk` visits, which hold `population` between them. */
export function collect(population: number, walk: (visit: StretchVisitor) => void): Cells {
  const cells = new Int32Array(2 * population);
  let states: Uint8Array | undefined;
  let length = 0;
  walk((x, y, bits, state) => {
    if (state !== undefined) {
      states ??= new Uint8Array(population);
      states.fill(state, length / 2, length / 2 + countBits(bits));
    }
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      cells[length++] = x + lowestBit(rest);
      cells[length++] = y;
    }
  });
  return withStates(cells, states);
}
