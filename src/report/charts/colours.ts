// A colour means one thing throughout a page. A condition has its colour in every chart, outcomes have
// colours that no condition has, and everything else is neutral.
import type { Outcome } from "../../core/verdict.js";
import type { Group } from "../study/design.js";
import type { FeaturedSweep } from "../study/featured.js";
import type { Dash, Series } from "./chart.js";

export const NEUTRAL = "#3d4f61";

/** The first six are Okabe and Ito's, which stay distinct under each common colour blindness. */
const CONDITION_COLOURS = [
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

export const DASHES: readonly Dash[] = ["solid", "dashed", "dotted", "dash-dot"];

export type Stroke = Pick<Series, "colour" | "dash">;

export const PLAIN: Stroke = { colour: NEUTRAL, dash: "solid" };

/** Where there are several lines across the first scale, the conditions of each share a colour. */
export function colourOf(sweep: FeaturedSweep, group: Group): string {
  const { byColour, firstColour } = sweep;
  const [scale] = sweep.scales;
  const index = byColour.findIndex(([first]) =>
    scale && scale.lines.length > 1
      ? scale.lineOf(first!) === scale.lineOf(group)
      : first === group,
  );
  return byColour.length > 1 && index >= 0 ? CONDITION_COLOURS[firstColour + index]! : NEUTRAL;
}

/** With more colours than this, lines also differ in their dashes. */
const MOST_SOLID = 4;

/** The line of a featured condition. */
export function strokeOf(sweep: FeaturedSweep, group: Group): Stroke {
  const { byColour, featured } = sweep;
  const index = byColour.findIndex((same) => same.includes(group));
  const many = byColour.length === featured.length && featured.length > MOST_SOLID;
  const dash = many ? index % DASHES.length : byColour[index]!.indexOf(group);
  return { colour: colourOf(sweep, group), dash: DASHES[dash]! };
}
