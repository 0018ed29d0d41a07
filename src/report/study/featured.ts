// The conditions that get a line each in the charts over time, which have no room for all.
import { spread } from "../lists.js";
import { byLifespan, countRules, type Group, type Sweep } from "./design.js";

/** The most lines in a chart, and the most that differ only in their dashes. */
export const MOST_LINES = 8;
export const MOST_DASHES = 4;
/** The most lines where one number alone is swept, so that a sweep in tenths is shown whole. */
const MOST_STEPS = 10;
/** The two sweeps of a page share this many colours. */
const PAGE_COLOURS = 11;
/** Past this, rules are too many to name and compare one by one. */
export const MOST_RULES = 16;

export interface FeaturedSweep extends Sweep {
  readonly featured: readonly Group[];
  /** The featured conditions by colour. Those of one colour differ only on the first scale. */
  readonly byColour: readonly (readonly Group[])[];
  /** The index of its first colour. Those before it belong to the page's other sweep. */
  readonly firstColour: number;
  /** Whether it has too many rules to compare, so that only the map of rules shows it. */
  readonly hasManyRules: boolean;
}

export function feature(sweep: Sweep, firstColour: number, mostColours = Infinity): FeaturedSweep {
  const byColour = chooseByColour(sweep, Math.min(mostColours, PAGE_COLOURS - firstColour));
  const hasManyRules = countRules(sweep.groups) > MOST_RULES;
  return { ...sweep, featured: byColour.flat(), byColour, firstColour, hasManyRules };
}

/** Chooses the same numbers from each line, so that the lines can be compared. */
function chooseByColour({ groups, scales: [scale] }: Sweep, freeColours: number): Group[][] {
  const colours = Math.min(MOST_LINES, freeColours);
  if (!scale) {
    const single = groups.every(({ runs }) => runs === 1);
    const chosen = single ? byLifespan(groups).slice(0, colours) : spread(groups, colours);
    return chosen.map((group) => [group]);
  }
  if (scale.lines.length === 1) {
    return spread(scale.lines[0]!, Math.min(MOST_STEPS, freeColours)).map((group) => [group]);
  }
  const lines = spread(scale.lines, colours);
  const each = Math.min(MOST_DASHES, Math.floor(MOST_LINES / lines.length));
  return lines.map((line) => spread(line, each));
}
