// How lifespans and avalanches are distributed.
import { addCount, type Counts, extentOf, spread, sumOf } from "../lists.js";
import type { AvalancheMeasure } from "../study/avalanches.js";
import { isAveraged, ThinnedCurve } from "../study/curves.js";
import type { Group } from "../study/design.js";
import type { Study } from "../study/study.js";
import { counted, exact, rangeText, sentences } from "../wording.js";
import { countAxis, heightsOf, linear, logarithmic, pointsOf } from "./axes.js";
import { lawNote, shownNote, withLaw } from "./captions.js";
import type { Chart, Point } from "./chart.js";
import { strokeOf } from "./colours.js";

/** The share of runs that have not settled, at each generation where it falls. */
export function survivalSteps(lifespans: Counts, runs: number): Point[] {
  const curve = new ThinnedCurve();
  let active = runs;
  if (!lifespans.has(0)) curve.add({ x: 0, y: 1 });
  for (const [x, count] of [...lifespans].sort(([a], [b]) => a - b)) {
    active -= count;
    curve.add({ x, y: active / runs });
  }
  return curve.points();
}

/** A linear axis is easier to read, unless a long tail would press most runs against its left edge. */
function lifespanScale(groups: readonly Group[]): { last: number; log: boolean } {
  const last = Math.max(0, ...groups.map(({ lifespan_max }) => lifespan_max ?? 0));
  const hasTail = groups.some(({ lifespan_median }) => last > 20 * (lifespan_median ?? last));
  return { last, log: last > 100 && hasTail };
}

export function survivalChart({ samples, lifespans }: Study): Chart | null {
  const { featured, groups } = samples;
  const { last, log } = lifespanScale(featured);
  if (last === 0 || !isAveraged(featured)) return null;
  const series = featured.map((group) => {
    const steps = survivalSteps(lifespans.get(group)!, group.runs);
    const { x, y } = steps.at(-1)!;
    const points = y! > 0 && x < last ? [...steps, { x: last, y }] : steps;
    return { name: group.label, ...strokeOf(samples, group), points };
  });
  return {
    id: "survival",
    title: "Survival: the share of runs still active",
    caption: sentences(
      "A run is active until its lifespan, so a line crosses 50% at the median.",
      featured.some(({ unsettled }) => unsettled > 0) &&
        "Unsettled runs count as active throughout.",
      shownNote(featured.length, groups.length),
    ),
    plot: {
      kind: "xy",
      style: "steps",
      x: countAxis("Generation", last, log),
      y: linear("Runs still active", [0, 1], { format: "percent" }),
      series,
    },
  };
}

const LINEAR_BINS = 40;
/** On a log scale, a bin's width as a share of where it starts. */
const WIDENING = 1 / 3;
/** More histograms than this would hide each other. */
const MOST_HISTOGRAMS = 4;

/** Bin i holds the values from edge i up to, but without, the next edge. */
export function binEdges(longest: number, log: boolean): number[] {
  const least = Math.max(1, longest / LINEAR_BINS);
  const power = 10 ** Math.floor(Math.log10(least));
  const width = [1, 2, 5, 10].map((step) => step * power).find((round) => round >= least)!;
  const edges = [0];
  for (let edge = 0; edge <= longest; edges.push(edge)) {
    edge += log ? Math.max(1, Math.round(edge * WIDENING)) : width;
  }
  return edges;
}

export function histogramChart({ samples, lifespans }: Study): Chart | null {
  const settled = samples.featured.filter((group) => lifespans.get(group)!.size > 0);
  const shown = spread(settled, MOST_HISTOGRAMS);
  if (shown.every((group) => lifespans.get(group)!.size < 2)) return null;
  const { last, log } = lifespanScale(shown);
  const edges = binEdges(last, log);
  const series = shown.map((group) => {
    const bins: Counts = new Map();
    for (const [lifespan, runs] of lifespans.get(group)!) {
      addCount(bins, edges.findLast((edge) => edge <= lifespan)!, runs);
    }
    const points = edges.slice(0, -1).map((x, i) => ({
      x,
      y: (bins.get(x) ?? 0) / group.runs,
      name: rangeText(exact(x), exact(edges[i + 1]! - 1)),
    }));
    return { name: group.label, ...strokeOf(samples, group), points };
  });
  return {
    id: "lifespan-histogram",
    title: "Distribution of lifespans",
    caption: sentences(
      log
        ? "The bins widen with the lifespan."
        : `Each bin spans ${counted(edges[1]!, "generation")}.`,
      shown.some(({ unsettled }) => unsettled > 0) && "Unsettled runs are in no bin.",
      shownNote(shown.length, samples.groups.length),
    ),
    plot: {
      kind: "xy",
      style: "filled steps",
      x: countAxis("Lifespan (generations)", edges.at(-1)!, log),
      y: linear("Share of runs", extentOf(heightsOf(pointsOf(series))), { format: "percent" }),
      series,
    },
  };
}

/** The share of avalanches at each value, on axes that make a power law straight. */
export function avalancheChart(
  { singles, samples, groups }: Study,
  { name, mean, distributions }: AvalancheMeasure,
): Chart | null {
  const series = distributions.map(({ group, bins, law }) => {
    const points = bins
      .bins()
      .filter(({ count }) => count > 0)
      .map(({ from, to, count }) => ({
        x: Math.sqrt(from * (to - 1)),
        y: count / bins.total / (to - from),
        name: `${rangeText(exact(from), exact(to - 1))} (${counted(count, "avalanche")})`,
      }));
    const stroke = strokeOf(singles.featured.includes(group) ? singles : samples, group);
    return withLaw({ name: group.label, ...stroke, points }, law);
  });
  const points = pointsOf(series);
  if (points.length < 2) return null;
  const zeros = sumOf(distributions, ({ bins }) => bins.zeros);
  return {
    id: `avalanche-${name}`,
    title: `Distribution of avalanche ${name}s`,
    caption: sentences(
      lawNote(series),
      `The share falls as the ${name} to the power of minus the exponent.`,
      zeros > 0 && `Not shown: ${counted(zeros, "flip")} of ${name} 0.`,
      shownNote(series.length, groups.length),
    ),
    plot: {
      kind: "xy",
      style: "points",
      x: logarithmic(
        `Avalanche ${name} (${mean.unit})`,
        points.map(({ x }) => x),
      ),
      y: logarithmic(`Share of avalanches of each ${name}`, heightsOf(points)),
      series,
    },
  };
}
