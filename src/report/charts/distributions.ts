// How lifespans and avalanches are distributed.
import { type Counts, extentOf, spread, sumOf } from "../lists.js";
import type { AvalancheMeasure } from "../study/avalanches.js";
import { isAveraged } from "../study/curves.js";
import type { Study } from "../study/study.js";
import { counted, exact, rangeText, sentences } from "../wording.js";
import { countAxis, heightsOf, linear, logarithmic, pointsOf } from "./axes.js";
import { lawNote, shownNote, withLaw } from "./captions.js";
import type { Chart, Point } from "./chart.js";
import { strokeOf } from "./colours.js";

function rising(counts: Counts): [value: number, count: number][] {
  return [...counts].sort(([a], [b]) => a - b);
}

/** A step is dropped when it lies this close to the one before, as a share of its generation. */
const RESOLUTION = 0.005;

/** The share of runs that have not settled, at each generation where it falls. */
export function survivalSteps(lifespans: Counts, runs: number): Point[] {
  const steps = [{ x: 0, y: 1 }];
  let active = runs;
  for (const [index, [x, count]] of rising(lifespans).entries()) {
    active -= count;
    const apart = x >= steps.at(-1)!.x * (1 + RESOLUTION);
    if (apart || index === lifespans.size - 1) steps.push({ x, y: active / runs });
  }
  return steps;
}

export function survivalChart({ samples, lifespans }: Study): Chart | null {
  const { featured, groups } = samples;
  const last = Math.max(0, ...featured.map(({ lifespan_max }) => lifespan_max ?? 0));
  if (last === 0 || !isAveraged(featured)) return null;
  const series = featured.map((group) => {
    const steps = survivalSteps(lifespans.get(group)!, group.runs);
    const { x, y } = steps.at(-1)!;
    const points = y! > 0 && x < last ? [...steps, { x: last, y }] : steps;
    return { name: group.label, ...strokeOf(samples, group), points };
  });
  // A linear axis is easier to read, unless a long tail would press the fall against its left edge.
  const log = last > 100 && featured.some((group) => last > 20 * (group.lifespan_median ?? last));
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

/** Lifespans have a long tail, and a few records would squeeze all other runs into one bin. */
const SHARE_SHOWN = 0.995;
/** On a log scale, a bin's width as a share of where it starts. */
const WIDENING = 1 / 3;

/** Histograms of several samples, which share their bins. */
export interface Histograms {
  /** Bin i holds the values from `edges[i]` up to, but without, the next edge. */
  readonly edges: readonly number[];
  readonly log: boolean;
  readonly bins: readonly (readonly number[])[];
  /** How many values lie past the last edge, in all samples. */
  readonly beyond: number;
}

/** The bins have one round width, unless that would press a sample into its first bins. */
export function histogramsOf(samples: readonly Counts[]): Histograms {
  const sizes = samples.map((counts) => sumOf([...counts], ([, count]) => count));
  const reaches = samples.map((counts, i) => valueAtRank(counts, sizes[i]! * SHARE_SHOWN));
  const [, longest] = extentOf(samples.flatMap((counts) => [...counts.keys()]));
  const reach = longest <= 1.25 * Math.max(...reaches) ? longest : Math.max(...reaches);
  const wished = Math.min(60, Math.max(16, 2 * Math.sqrt(Math.max(...sizes))));
  const width = roundUp((reach + 1) / wished);
  const squeezed = samples.filter(
    (counts, i) => reaches[i]! < 4 * width || valueAtRank(counts, sizes[i]! / 2) < width,
  );
  const log = width > 1 && squeezed.length > 0;
  const edges = [0];
  for (let edge = 0; edge <= (log ? longest : reach); edges.push(edge)) {
    edge += log ? Math.max(1, Math.round(edge * WIDENING)) : width;
  }
  let beyond = 0;
  const bins = samples.map((counts) => {
    const own = edges.slice(1).fill(0);
    for (const [value, count] of counts) {
      const bin = edges.findLastIndex((edge) => edge <= value);
      if (bin < own.length) own[bin]! += count;
      else beyond += count;
    }
    return own;
  });
  return { edges, log, bins, beyond };
}

function valueAtRank(counts: Counts, rank: number): number {
  let seen = 0;
  for (const [value, count] of rising(counts)) {
    seen += count;
    if (seen >= rank) return value;
  }
  return 0;
}

/** The next of 1, 2, 5, 10, 20, 50 and so on. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  return [1, 2, 5, 10].map((step) => step * power).find((round) => round >= value)!;
}

/** More histograms than this would hide each other. */
const MOST_HISTOGRAMS = 4;

export function histogramChart({ samples, lifespans }: Study): Chart | null {
  const settled = samples.featured.filter((group) => lifespans.get(group)!.size > 0);
  const shown = spread(settled, MOST_HISTOGRAMS);
  if (shown.every((group) => lifespans.get(group)!.size < 2)) return null;
  const { edges, log, bins, beyond } = histogramsOf(shown.map((group) => lifespans.get(group)!));
  const series = shown.map((group, index) => ({
    name: group.label,
    ...strokeOf(samples, group),
    points: bins[index]!.map((runs, i) => ({
      x: edges[i]!,
      y: runs / group.runs,
      name: rangeText(exact(edges[i]!), exact(edges[i + 1]! - 1)),
    })),
  }));
  return {
    id: "lifespan-histogram",
    title: "Distribution of lifespans",
    caption: sentences(
      log
        ? "The bins widen with the lifespan."
        : `Each bin spans ${counted(edges[1]!, "generation")}.`,
      beyond > 0 && `Off the right edge: ${counted(beyond, "run")}.`,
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
