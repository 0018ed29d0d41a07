// A condition's row of summary.csv. A figure that would leave out some runs, and so be biased, is
// an empty field.
import { columnsOf, OUTCOMES, type Value } from "../../experiment/columns.js";
import { type Layout, type Statistic, summarizedMeasuresOf } from "../../experiment/measures.js";
import type { Extremes } from "./moments.js";
import {
  deviationOf,
  exactMeanOf,
  type Histogram,
  intervalOf,
  meanOf,
  percentileOf,
} from "./statistics.js";
import { AVALANCHE_SLOTS, type Tally } from "./tally.js";

/** What a row is made from. */
export interface Summarized {
  readonly fields: Readonly<Record<string, Value | undefined>>;
  readonly tally: Tally;
  readonly histogram: Histogram;
  /** The number of cells of a bounded grid. */
  readonly area: number | null;
  /** The columns of runs.csv in which some run lacks its value, because it was cut short. */
  readonly incomplete: ReadonlySet<string>;
}

type Field = (condition: Summarized) => Value;

/** Finding the columns takes longer than a short condition's runs, so it is done once. */
const fieldsByLayout = new WeakMap<Layout, readonly Field[]>();

export function summaryRow(layout: Layout, condition: Summarized): Value[] {
  if (!fieldsByLayout.has(layout)) fieldsByLayout.set(layout, fieldsOf(layout));
  return fieldsByLayout.get(layout)!.map((field) => field(condition));
}

function fieldsOf(layout: Layout): Field[] {
  const byColumn: Record<string, Field> = {
    runs: ({ tally }) => tally.runs,
    longest_run: ({ tally }) => tally.longestRun,
    lifespan_restricted_mean: ({ tally }) => tally.restrictedMeanLifespan(),
    avalanches: ({ tally }) => tally.avalanches!.countOf(AVALANCHE_SLOTS.population),
    avalanche_duration_mean: avalancheMean(AVALANCHE_SLOTS.duration),
    avalanche_size_mean: avalancheMean(AVALANCHE_SLOTS.size),
    chains_emptied: ({ tally }) => tally.chainsEmptied(),
    chains_cut: ({ tally }) => tally.chainsCut(),
  };
  for (const outcome of OUTCOMES) byColumn[outcome] = ({ tally }) => tally.outcomes[outcome];
  for (const [name, { summary = [], perCell }] of summarizedMeasuresOf(layout)) {
    for (const statistic of summary) {
      const field = statisticField(perCell ?? name, statistic);
      byColumn[`${name}_${statistic}`] = perCell
        ? (condition) => perCellOf(field(condition), condition.area)
        : field;
    }
  }
  return columnsOf(layout, "summary").map(
    (column) => byColumn[column] ?? (({ fields }) => fields[column]!),
  );
}

function statisticField(measure: string, statistic: Statistic): Field {
  const ofAllRuns =
    (formula: (sums: Extremes) => Value): Field =>
    ({ tally, incomplete }) =>
      incomplete.has(measure) ? null : formula(tally.sumsOf(measure));
  switch (statistic) {
    case "mean":
      return ofAllRuns(exactMeanOf);
    case "sd":
      return ofAllRuns(deviationOf);
    case "ci_low":
      return ofAllRuns((sums) => intervalOf(sums)?.low ?? null);
    case "ci_high":
      return ofAllRuns((sums) => intervalOf(sums)?.high ?? null);
    // The statistics below exist only for the lifespan, and come from the runs that settled.
    case "min":
      return ({ histogram }) => histogram[0]?.[0] ?? null;
    case "max":
      return ({ histogram }) => histogram.at(-1)?.[0] ?? null;
    case "median":
      return ({ histogram, tally }) => percentileOf(histogram, tally.runs, 50);
    case "p90":
      return ({ histogram, tally }) => percentileOf(histogram, tally.runs, 90);
  }
}

function avalancheMean(slot: number): Field {
  return ({ tally }) => (tally.chainsCut() > 0 ? null : meanOf(tally.avalanches!.read(slot)));
}

export function perCellOf(value: Value, area: number | null): number | null {
  return value === null || area === null ? null : Number(value) / area;
}
