/** Red, green and blue, from 0 to 255. */
export type Colour = readonly [number, number, number];

const PAPER: Colour = [255, 255, 255];
const INK: Colour = [23, 33, 43];
/** A dying cell fades from the first of these to the second. */
const DYING: readonly [Colour, Colour] = [
  [0, 84, 204],
  [196, 226, 255],
];

function mix(from: Colour, to: Colour, share: number): Colour {
  const channel = (i: 0 | 1 | 2): number => Math.round(from[i] + share * (to[i] - from[i]));
  return [channel(0), channel(1), channel(2)];
}

/** From empty to full. The lightest must still show a lone cell in a large square. */
export const DENSITIES: readonly Colour[] = [0, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1].map((ink) =>
  mix(PAPER, INK, ink),
);

/** A colour for each state of a Generations rule. */
export function statePalette(states: number): Colour[] {
  const dying = states - 2;
  return [PAPER, INK, ...Array.from({ length: dying }, (_, i) => mix(...DYING, (i + 0.5) / dying))];
}
