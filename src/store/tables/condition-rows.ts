// The rows that summarize a condition, once all of its runs are in.
import { commonName } from "../../analysis/names.js";
import type { ConditionFields } from "../../experiment/axes.js";
import { columnsOf, OUTCOMES } from "../../experiment/columns.js";
import { areaOf, runMeasuresOf, type Statistic } from "../../experiment/measures.js";
import type { Condition, Method, Observing } from "../../experiment/plan.js";
import { gridOfCondition, settingOf } from "../../experiment/runs.js";
import { generationsIn } from "../../experiment/strides.js";
import type { Value } from "./csv.js";
import type { Extremes, Moments } from "./moments.js";
import { csvText, type RowBuffer, type RowBuffers } from "./row-buffer.js";
import type { SeriesTally } from "./series-tally.js";
import {
  deviationOf,
  exactMeanOf,
  type Histogram,
  intervalOf,
  meanOf,
  percentileOf,
} from "./statistics.js";
import { AVALANCHE_SLOTS, type Tally, totalledMeasures } from "./tally.js";

/** A condition, with all that its rows need of the plan. */
export interface ConditionInPlan {
  readonly method: Method;
  readonly condition: Condition;
  readonly fields: ConditionFields;
}

export function writeConditionRows(
  buffers: RowBuffers,
  { method, condition, fields }: ConditionInPlan,
  tally: Tally,
): void {
  const number = fields.condition;
  const histogram = tally.histogram();
  const area = areaOf(gridOfCondition(condition));
  const summarized = { fields, tally, histogram, area };
  const append = (out: RowBuffer | undefined, rows: readonly Value[][]): void => {
    if (rows.length > 0) out?.appendRows(csvText(rows), rows.length);
  };
  append(buffers["summary.csv"], [summaryFieldsOf(method).map((field) => field(summarized))]);
  append(buffers["census.csv"], censusRows(number, tally, condition));
  append(
    buffers["growth.csv"],
    tally.growth.list().map(([key, count, first]) => [number, ...JSON.parse(key), count, first]),
  );
  if (tally.series) {
    const out = buffers["series-summary.csv"]!;
    writeSeriesSummary(out, number, tally.series, histogram, tally.runs);
  }
  if (method.observe) {
    const out = buffers["observations-summary.csv"]!;
    writeObservationsSummary(out, number, method.observe, tally.observations!, area);
  }
}

type Formula = (sums: Extremes, percentile: (percent: number) => number | null) => Value;

/** Only lifespans are counted one by one, so only they have percentiles. */
const STATISTICS: Readonly<Record<Statistic, Formula>> = {
  mean: exactMeanOf,
  sd: deviationOf,
  ci_low: (sums) => intervalOf(sums)?.low ?? null,
  ci_high: (sums) => intervalOf(sums)?.high ?? null,
  min: ({ count, min }) => (count > 0 ? min : null),
  max: ({ count, max }) => (count > 0 ? max : null),
  median: (_, percentile) => percentile(50),
  p90: (_, percentile) => percentile(90),
};

function perCellOf(value: Value, area: number | null): number | null {
  return value === null || area === null ? null : Number(value) / area;
}

interface Summarized {
  readonly fields: Readonly<Record<string, Value | undefined>>;
  readonly tally: Tally;
  readonly histogram: Histogram;
  readonly area: number | null;
}

type SummaryField = (condition: Summarized) => Value;

const summaryFields = new WeakMap<Method, readonly SummaryField[]>();

/** In the order of the columns. They are worked out once, for a sweep may have short conditions. */
function summaryFieldsOf(method: Method): readonly SummaryField[] {
  const known = summaryFields.get(method);
  if (known) return known;
  const { population, duration, size } = AVALANCHE_SLOTS;
  const byColumn: Record<string, SummaryField> = {
    runs: ({ tally }) => tally.runs,
    longest_run: ({ tally }) => tally.longestRun,
    avalanches: ({ tally }) => tally.avalanches!.read(population).count,
    avalanche_duration_mean: ({ tally }) => meanOf(tally.avalanches!.read(duration)),
    avalanche_size_mean: ({ tally }) => meanOf(tally.avalanches!.read(size)),
  };
  for (const outcome of OUTCOMES) byColumn[outcome] = ({ tally }) => tally.outcomes[outcome];
  for (const [name, { summary = [], perCell }] of runMeasuresOf(method)) {
    for (const statistic of summary) {
      byColumn[`${name}_${statistic}`] = ({ tally, histogram, area }) => {
        const value = STATISTICS[statistic](tally.sumsOf(perCell ?? name), (percent) =>
          percentileOf(histogram, tally.runs, percent),
        );
        return perCell ? perCellOf(value, area) : value;
      };
    }
  }
  const ordered = columnsOf(method, "summary").map(
    (column): SummaryField => byColumn[column] ?? (({ fields }) => fields[column]!),
  );
  summaryFields.set(method, ordered);
  return ordered;
}

function censusRows(number: number, tally: Tally, condition: Condition): Value[][] {
  const objects = tally.census.list();
  const total = objects.reduce((sum, [, count]) => sum + count, 0);
  const settledRuns = tally.sumsOf("lifespan").count;
  return objects.map(([apgcode, count, firstRun]) => {
    const name = commonName(apgcode, settingOf(condition).rule);
    return [number, apgcode, name, count, count / total, count / settledRuns, firstRun];
  });
}

function writeObservationsSummary(
  out: RowBuffer,
  condition: number,
  observing: Observing,
  totals: Moments,
  area: number | null,
): void {
  const totalled = totalledMeasures(observing);
  let first = 0;
  for (const generation of generationsIn(observing.at)) {
    const populations = totals.read(first);
    out.number(condition);
    out.number(generation);
    out.number(populations.count);
    for (const name of observing.measures) {
      const slot = totalled.indexOf(name);
      const sums = slot > 0 ? totals.read(first + slot) : populations;
      for (const value of [exactMeanOf(sums), deviationOf(sums)]) {
        out.value(slot < 0 ? perCellOf(value, area) : value);
      }
    }
    out.endRow();
    first += totalled.length;
  }
}

function writeSeriesSummary(
  out: RowBuffer,
  condition: number,
  series: SeriesTally,
  lifespans: Histogram,
  runs: number,
): void {
  const totals = series.totals();
  let settled = 0;
  let next = 0;
  for (const [sample, generation] of series.generations.entries()) {
    const populations = totals.read(sample);
    if (populations.count === 0) return;
    for (; next < lifespans.length && lifespans[next]![0] <= generation; next++) {
      settled += lifespans[next]![1];
    }
    out.number(condition);
    out.number(generation);
    out.number(populations.count);
    out.number(meanOf(populations));
    out.number(deviationOf(populations));
    out.number(populations.min);
    out.number(populations.max);
    out.number((runs - settled) / runs);
    out.endRow();
    if (settled === populations.count) return;
  }
}
