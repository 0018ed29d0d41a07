// Charts with the generation across: population and survival.
import type { TopLevelSpec } from "vega-lite";
import { sweepsOnlyDensity } from "../study/design.js";
import type { Counts } from "../study/scan-runs.js";
import type { Followed } from "../study/study.js";
import { figure } from "../wording.js";
import { caveatFor, flagged } from "./caveat.js";
import type { Chart, Layout } from "./chart.js";
import {
  COLOURS,
  type ColourChannel,
  colours,
  linear,
  logarithmic,
  type QuantityChannel,
} from "./style.js";

export function lineColours(family: Followed, layout: Layout): ColourChannel {
  const labels = family.featured.map(({ label, unsettled }) => flagged(label, unsettled > 0));
  return colours(labels, layout, sweepsOnlyDensity(family) ? "ordered" : undefined);
}

/** Says so when a chart has room for only some of the conditions. */
export function selectionNote({ featured, groups }: Followed): string {
  if (featured.length === groups.length) return "";
  const count = `${featured.length} of the ${figure(groups.length)} conditions`;
  return groups[0]!.pattern === null
    ? ` Shown are ${count}, evenly spread.`
    : ` Shown are the longest-lived ${count}.`;
}

function generationAxis(last: number, log: boolean, { ticks }: Layout): QuantityChannel {
  const quantity = { field: "generation", title: "Generation", ticks };
  if (log) return logarithmic(quantity, last);
  return { ...linear(quantity, true), scale: { domain: [0, Math.max(1, last)], nice: false } };
}

export function populationChart(family: Followed): Chart | null {
  const curves = family.featured.map(({ condition }) => family.curves.get(condition) ?? []);
  const values = curves.flatMap((points, line) => points.map((point) => ({ ...point, line })));
  if (curves.every((points) => points.length < 2)) return null;
  const soups = family.groups[0]!.pattern === null;
  const banded = soups && curves.length === 1 && family.groups[0]!.runs > 1;
  const ends = curves.map((points) => points.at(-1)?.generation ?? 0);
  const last = Math.max(...ends);
  const logTime = last > 100 && (soups || last > 10 * Math.min(...ends));
  const peaks = curves.map((points) => Math.max(0, ...points.map((p) => p.population)));
  const finals = curves.map((points) => points.at(-1)?.population ?? 0);
  const highest = Math.max(...values.map((point) => (banded ? point.max! : point.population)));
  // A soup's start dwarfs its ash, and a large pattern a small one.
  const smallest = soups ? Math.max(...finals) : Math.min(...peaks);
  const logPopulation = highest > 20 * Math.max(10, smallest);
  const reading = soups
    ? `The mean over all runs; one that has settled goes on counting.${banded ? " The band spans the lowest to the highest run." : ""}`
    : "A line ends one period after its pattern settles, or where its run was stopped.";
  return {
    id: soups ? "population" : "pattern-population",
    title: soups ? "Mean population over time" : "Population over time",
    caption: reading + selectionNote(family),
    caveat: caveatFor(
      family.featured,
      soups ? "Each counts only until it was stopped." : "Their lines end at the limit.",
    ),
    spec: (layout): TopLevelSpec => {
      const quantity = { field: "population", title: "Population (cells)", ticks: 6 };
      const y = logPopulation ? logarithmic(quantity, highest) : linear(quantity, true);
      const band = {
        mark: { type: "area", color: COLOURS.blue, opacity: 0.15 },
        encoding: { y: { ...y, field: "min" }, y2: { field: "max" } },
      } as const;
      return {
        width: layout.width,
        height: layout.plotHeight,
        data: { values },
        encoding: { x: generationAxis(last, logTime, layout) },
        layer: [
          ...(banded ? [band] : []),
          {
            mark: { type: "line", strokeWidth: soups ? 2 : 1.25, strokeJoin: "round" },
            encoding: { y, color: lineColours(family, layout) },
          },
        ],
      };
    },
  };
}

/** A step is dropped when it lies this close to the one before, as a share of its generation. */
const RESOLUTION = 0.005;

/** The share of runs that have not settled, at each generation where it falls. */
export function survivalSteps(
  lifespans: Counts,
  runs: number,
): { generation: number; active: number }[] {
  const steps = [{ generation: 0, active: 1 }];
  const sorted = [...lifespans].sort(([a], [b]) => a - b);
  let active = runs;
  for (const [index, [generation, count]] of sorted.entries()) {
    active -= count;
    const apart = generation >= steps.at(-1)!.generation * (1 + RESOLUTION);
    if (apart || index === sorted.length - 1) steps.push({ generation, active: active / runs });
  }
  return steps;
}

export function survivalChart(
  family: Followed,
  lifespans: ReadonlyMap<number, Counts>,
): Chart | null {
  const curves = family.featured.map(({ condition, runs }) =>
    survivalSteps(lifespans.get(condition)!, runs),
  );
  const last = Math.max(0, ...curves.map((steps) => steps.at(-1)!.generation));
  if (last === 0 || family.featured[0]!.runs < 2) return null;
  const values = curves.flatMap((steps, line) => {
    const { active } = steps.at(-1)!;
    const tail = active > 0 ? [{ generation: last, active }] : [];
    return [...steps, ...tail].map((step) => ({ ...step, line }));
  });
  return {
    id: "survival",
    title: "Survival: the share of runs still active",
    caption: `A run is active until its lifespan. A line crosses 50% at the median.${selectionNote(family)}`,
    caveat: caveatFor(family.featured, "They count as active throughout, and hold their lines up."),
    spec: (layout) => ({
      width: layout.width,
      height: layout.plotHeight,
      data: { values },
      mark: { type: "line", interpolate: "step-after", strokeWidth: 2 },
      encoding: {
        x: generationAxis(last, last > 100, layout),
        y: {
          field: "active",
          type: "quantitative",
          title: "Runs still active",
          scale: { domain: [0, 1] },
          axis: { format: "%", values: [0, 0.25, 0.5, 0.75, 1] },
        },
        color: lineColours(family, layout),
      },
    }),
  };
}
