// What each colour means, which is the same throughout a page: a condition has its colour in every
// chart, outcomes have colours that no condition has, and all else is drawn in ink.
import { scheme } from "vega";
import type { Outcome } from "../../core/verdict.js";
import type { Group } from "../study/design.js";
import type { FeaturedSweep } from "../study/featured.js";

export const PAPER = "#ffffff";
export const INK = "#17212b";
export const SOFT_INK = "#55616d";
export const GRID_LINE = "#e6e9ed";
export const AXIS_LINE = "#8a949e";
/** For marks that their place alone explains. */
export const NEUTRAL = "#3d4f61";

/** The first six are Okabe and Ito's, which stay distinct under each common colour blindness. */
const HUES = [
  ...["#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9"],
  ...["#999933", "#aa1f3c", "#26c6c0", "#f4978e", "#7cc242"],
];

export const OUTCOME_COLOURS: Readonly<Record<Outcome, string>> = {
  extinct: "#2e1f5e",
  still: "#c3b4ec",
  oscillating: "#7a5cc6",
  moving: "#e040d0",
  growing: "#8c5a2b",
  unsettled: "#b0b6bc",
};

/** What the page shows for a chart's colours in dark mode. The saved files stay light. */
export const DARK_COLOURS: Readonly<Record<string, string>> = {
  [PAPER]: "#14181d",
  [INK]: "#e4e8ec",
  [SOFT_INK]: "#a3aeb9",
  [GRID_LINE]: "#2a313a",
  [NEUTRAL]: "#b4c4d4",
  "#0072b2": "#2b8fdc",
  "#56b4e9": "#a5dcfb",
  "#aa1f3c": "#e0405f",
  [OUTCOME_COLOURS.extinct]: "#4d3d8a",
  [OUTCOME_COLOURS.oscillating]: "#9073dc",
  [OUTCOME_COLOURS.still]: "#d9cef7",
  [OUTCOME_COLOURS.growing]: "#b07a42",
  [OUTCOME_COLOURS.unsettled]: "#7d868f",
};

export interface Stroke {
  readonly colour: string;
  readonly dash: readonly number[];
}

export const DASHES: readonly (readonly number[])[] = [
  [1, 0],
  [7, 3],
  [2, 3],
  [9, 3, 2, 3],
];
export const PLAIN: Stroke = { colour: NEUTRAL, dash: DASHES[0]! };

/** The colour that a condition shares with those that differ from it only on the first scale. */
export function hueOf(
  { hues, scales: [scale], coloursTaken }: FeaturedSweep,
  group: Group,
): string {
  const index = hues.findIndex(([first]) =>
    scale ? scale.lineOf(first!) === scale.lineOf(group) : first === group,
  );
  return hues.length > 1 && index >= 0 ? HUES[coloursTaken + index]! : NEUTRAL;
}

/** A featured condition's own line. With a scale and nothing else, its colour is its place there. */
export function strokeOf(sweep: FeaturedSweep, group: Group): Stroke {
  const fellows = sweep.hues.find((hue) => hue.includes(group))!;
  const place = fellows.indexOf(group);
  if (sweep.hues.length > 1 || fellows.length === 1) {
    return { colour: hueOf(sweep, group), dash: DASHES[place]! };
  }
  // The ends of viridis are too dark for one background and too faint for the other.
  const ramp = scheme("viridis") as (share: number) => string;
  // Many steps are hard to tell from their neighbours, so every other one is dashed.
  const dash = DASHES[fellows.length > 5 ? place % 2 : 0]!;
  return { dash, colour: ramp(0.3 + (0.6 * place) / (fellows.length - 1)) };
}
