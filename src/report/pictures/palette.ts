import type { Colour, Rule } from "../../core/rule.js";

export type { Colour };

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

/** Golly's background, on which a rule file's colours are meant to be seen. */
const GOLLY_BACKGROUND: Colour = [48, 48, 48];

/** The colours of a rule whose live states are not one live cell and its fading. */
export function ownPalette(rule: Rule): Colour[] | null {
  if (!rule.colours) return null;
  const hasColours = rule.colours.some(Boolean);
  if (!hasColours && rule.states === 2) return null;
  const background = hasColours ? GOLLY_BACKGROUND : PAPER;
  return rule.colours.map((colour, state) => colour ?? (state === 0 ? background : hueOf(state)));
}

/** Steps of the golden angle around the colour wheel keep the first states far apart. */
function hueOf(state: number): Colour {
  const channel = (i: number): number =>
    Math.round(125 + 105 * Math.cos(2.4 * (state + 0.6) - (2 * Math.PI * i) / 3));
  return [channel(0), channel(1), channel(2)];
}

/** A colour for each state. Null for a rule of two states that has no colours of its own. */
export function statePalette(rule: Rule): Colour[] | null {
  return ownPalette(rule) ?? (rule.states > 2 ? fadingPalette(rule.states - 2) : null);
}

function fadingPalette(dying: number): Colour[] {
  return [PAPER, INK, ...Array.from({ length: dying }, (_, i) => mix(...DYING, (i + 0.5) / dying))];
}
