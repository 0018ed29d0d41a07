// Charts with the generation across: population, and the observed measures.
import { areaOf } from "../../experiment/measures.js";
import { gridOfCondition } from "../../experiment/runs.js";
import { distinct, extentOf, isGeometric } from "../lists.js";
import { type Curves, isAveraged } from "../study/curves.js";
import type { Run } from "../study/design.js";
import type { Source } from "../study/estimate.js";
import type { FeaturedSweep } from "../study/featured.js";
import type { Observations, Observed } from "../study/observations.js";
import type { Study } from "../study/study.js";
import { capitalized, counted, exact, sentences } from "../wording.js";
import { countAxis, heightsOf, linear, logarithmic, pointsOf, sweptAxis, titleOf } from "./axes.js";
import { lawNote, shownNote, withLaw } from "./captions.js";
import type { Chart, Point, Series, XYPlot } from "./chart.js";
import { strokeOf } from "./colours.js";

/** With more points than this on a line, they are not marked. */
const MOST_MARKED = 30;

/** A line for each featured condition. Only a single line of means keeps its range. */
function linesOf(
  sweep: FeaturedSweep,
  curves: Curves,
  field: Omit<Source, "where">,
): { series: Series[]; banded: boolean } {
  const banded = sweep.featured.length === 1 && isAveraged(sweep.featured);
  const series = sweep.featured.map((group) => ({
    name: group.label,
    ...strokeOf(sweep, group),
    points: curves.get(group)!.map(({ x, y, ...range }) => {
      const source = { ...field, where: { condition: group.condition, generation: x } };
      return { x, y, source, ...(banded && range) };
    }),
  }));
  return { series, banded };
}

/** The exact peak and end of a settled run, which a series that skips generations would miss. */
function keyPointsOf(run: Run | undefined): NonNullable<XYPlot["labels"]> {
  if (!run || run.lifespan === null) return [];
  const { peak_generation, peak_population, lifespan, final_population } = run;
  return [
    { x: peak_generation, y: peak_population, text: `peak ${counted(peak_population, "cell")}` },
    ...(lifespan
      ? [{ x: lifespan, y: final_population, text: `lifespan ${exact(lifespan)}` }]
      : []),
  ];
}

export function populationChart(study: Study, sweep: FeaturedSweep, id: string): Chart | null {
  const { featured, groups } = sweep;
  const averaged = isAveraged(featured);
  const { series: lines, banded } = linesOf(
    sweep,
    study.populations,
    averaged
      ? { table: "series-summary", column: "population_mean" }
      : { table: "series", column: "population" },
  );
  if (lines.every(({ points }) => points.length < 2)) return null;
  // Grids of different sizes are compared by density.
  const areas = featured.map(({ planned }) => areaOf(gridOfCondition(planned)));
  const asDensity = !areas.includes(null) && new Set(areas).size > 1;
  const keyPoints = featured.map((group) =>
    averaged ? [] : keyPointsOf(study.onlyRuns.get(group)),
  );
  const series = lines.map((line, index) => {
    const merged: Point[] = [...keyPoints[index]!.map(({ x, y }) => ({ x, y })), ...line.points];
    const points = [...new Map(merged.map((point) => [point.x, point])).values()]
      .sort((a, b) => a.x - b.x)
      .map((point) => (asDensity ? perCell(point, areas[index]!) : point));
    return { ...line, points };
  });
  const ends = series.flatMap(({ points }) => points.at(-1) ?? []);
  const [earliest, last] = extentOf(ends.map(({ x }) => x));
  const [, highest] = extentOf(heightsOf(pointsOf(series)));
  // A soup's start is far larger than its ash, and so is a large pattern than a small one.
  const small = extentOf(ends.map(({ y }) => y))[averaged ? 1 : 0];
  const log = !asDensity && (averaged || ends.length > 1) && highest > 20 * Math.max(10, small);
  const name = asDensity ? "density" : "population";
  const title = titleOf({ name, unit: asDensity ? "share of cells alive" : "cells" });
  const { series: sampling } = featured[0]!.folder.plan;
  const every =
    !averaged && sampling && sampling.every > 1 && `every ${exact(sampling.every)} generations`;
  return {
    id,
    title: `${capitalized(averaged ? `mean ${name}` : name)} over time${every ? `, ${every}` : ""}`,
    caption: sentences(
      averaged
        ? "The mean over all runs, settled ones included. A line ends when all have settled, or when one is stopped."
        : "A line ends one period after its run settles, or where the run was stopped.",
      banded && "The band spans the lowest to the highest run.",
      shownNote(featured.length, groups.length),
    ),
    plot: {
      kind: "xy",
      style: "line",
      x: countAxis("Generation", last, last > 100 && (averaged || last > 10 * earliest)),
      y: log
        ? countAxis(title, highest, true)
        : linear(title, [0, highest], asDensity ? {} : { format: "whole" }),
      series,
      range: banded ? { name: "lowest to highest run", style: "band" } : undefined,
      labels: series.length === 1 ? keyPoints[0]! : [],
    },
  };
}

function perCell({ y, source, ...point }: Point, area: number): Point {
  return { ...point, y: y! / area, source: source && { ...source, divisor: area } };
}

function observedLines(
  sweep: FeaturedSweep,
  { name, curves }: Observed,
): ReturnType<typeof linesOf> {
  return linesOf(sweep, curves, { table: "observations-summary", column: `${name}_mean` });
}

function explodedNote({ featured }: FeaturedSweep, { exploded }: Observations): string | false {
  return (
    featured.some((group) => exploded.has(group)) && "A line ends where one of its runs exploded."
  );
}

export function observedChart(
  sweep: FeaturedSweep,
  observed: Observed,
  all: Observations,
  id: string,
): Chart | null {
  const { series, banded } = observedLines(sweep, observed);
  const generations = distinct(pointsOf(series), ({ x }) => x).sort((a, b) => a - b);
  if (generations.length < 2) return null;
  const averaged = isAveraged(sweep.featured);
  const name = averaged ? observed.mean.name : observed.noun;
  const title = titleOf({ ...observed.mean, name });
  // Thinning widens the gaps of a long curve, so only its first points show how it was sampled.
  const x = sweptAxis("Generation", generations, isGeometric(generations.slice(0, 100)));
  const heights = heightsOf(pointsOf(series));
  const log = logarithmic(title, heights);
  const isLog = x.scale === "log" && log.max > 1000 * log.min && extentOf(heights)[0] >= 0;
  return {
    id,
    title: `${capitalized(name)} at the observed generations`,
    caption: sentences(
      averaged ? "The mean over all runs, settled or not." : "Each line is one run.",
      banded && "The band is one standard deviation to either side.",
      explodedNote(sweep, all),
      shownNote(sweep.featured.length, sweep.groups.length),
    ),
    plot: {
      kind: "xy",
      style: generations.length > MOST_MARKED ? "line" : "line and points",
      x,
      y: isLog ? log : linear(title, extentOf(heights)),
      series,
      range: banded ? { name: "one standard deviation", style: "band" } : undefined,
    },
  };
}

/** Population at far generations, on axes that make a power law straight. */
export function growthChart(
  sweep: FeaturedSweep,
  population: Observed,
  all: Observations,
  id: string,
): Chart | null {
  const series = observedLines(sweep, population).series.map((line, index) => {
    const points = line.points
      .filter(({ x, y }) => x > 0 && y! > 0)
      .map(({ x, y, source }) => ({ x, y, source }));
    return withLaw({ ...line, points }, all.growth.get(sweep.featured[index]!));
  });
  const points = pointsOf(series);
  if (points.length < 2) return null;
  return {
    id,
    title: "Population as a power of the generation",
    caption: sentences(
      lawNote(series),
      explodedNote(sweep, all),
      shownNote(sweep.featured.length, sweep.groups.length),
    ),
    plot: {
      kind: "xy",
      style: "points",
      x: logarithmic(
        "Generation",
        points.map(({ x }) => x),
      ),
      y: logarithmic("Population (cells)", heightsOf(points)),
      series,
    },
  };
}
