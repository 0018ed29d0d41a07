// Sentences that several charts share.
import type { PowerLaw } from "../fits/power-law.js";
import type { Group } from "../study/design.js";
import type { Measure } from "../study/measures.js";
import { counted, exact, exponentText } from "../wording.js";
import type { Point, Series } from "./chart.js";

export function shownNote(shown: number, all: number, noun = "conditions"): string | false {
  return shown < all && `Shown: ${shown} of the ${exact(all)} ${noun}.`;
}

export function missingNote(groups: readonly Group[], measure: Measure): string | false {
  const missing = groups.filter((group) => !measure.of(group)).length;
  return missing > 0 && `Not shown: ${counted(missing, "condition")} ${measure.missing}.`;
}

export function intervalNote(points: readonly Point[], marks = "Bars"): string | false {
  return points.some(({ low }) => low != null) && `${marks} are 95% intervals of the mean.`;
}

export function hollowNote(points: readonly Point[]): string | false {
  return (
    points.some(({ limit }) => limit) &&
    "A hollow point includes runs that did not settle, each as far as it was run."
  );
}

/** Adds a power law to a series: its line, and its exponent after the name. */
export function withLaw(series: Series, law: PowerLaw | null | undefined): Series {
  if (!law) return series;
  const exponent = `exponent ${exponentText(law)}${law.holds ? "" : ", fits badly"}`;
  return {
    ...series,
    name: series.name ? `${series.name}: ${exponent}` : exponent,
    fit: [law.from, law.to].map((x) => ({ x, y: law.at(x) })),
  };
}

export function lawNote(series: readonly Series[]): string {
  return series.some(({ fit }) => fit)
    ? "A straight line is a power law, drawn over the range fitted."
    : "A power law would be a straight line. There are too few values here to fit one.";
}
