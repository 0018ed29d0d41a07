// The rows that summarize a condition once all of its runs are in. They follow from its totals
// alone. A figure that would leave out some runs, and so be biased, is an empty field.
import { commonName } from "../../analysis/census/names.js";
import { populationLimit } from "../../core/verdict.js";
import type { ConditionFields } from "../../experiment/axes.js";
import { describingColumnsOf, type Value } from "../../experiment/columns.js";
import { areaOf, isLostToExplosion } from "../../experiment/measures.js";
import type { Condition, Method, MethodWithColumns } from "../../experiment/plan.js";
import { gridOfCondition, settingOf } from "../../experiment/runs.js";
import { valuesIn } from "../../experiment/strides.js";
import { encodeFields, type RowBuffer, type RowBuffers } from "./row-buffer.js";
import { deviationOf, exactMeanOf, type Histogram, meanOf } from "./statistics.js";
import { perCellOf, summaryRow } from "./summary-row.js";
import { type Tally, totalledMeasures } from "./tally.js";

/** A condition, with all that its rows need of the plan. */
export interface ConditionInPlan {
  readonly method: MethodWithColumns;
  readonly condition: Condition;
  readonly fields: ConditionFields;
}

/** Writes one row: the condition's number, the given values, and the other condition columns. */
type WriteRow = (values: readonly Value[]) => void;

export function writeConditionRows(
  buffers: RowBuffers,
  planned: ConditionInPlan,
  tally: Tally,
): void {
  const { method, condition, fields } = planned;
  const histogram = tally.histogram();
  const area = areaOf(gridOfCondition(condition));
  const into = rowWriters(planned);
  const incomplete = new Set<string>();
  if (tally.outcomes.unsettled > 0) incomplete.add("lifespan");
  if (method.census) {
    writeCensus(into(buffers["census.csv"]), tally, condition);
    writeGrowth(into(buffers["growth.csv"]), tally);
  }
  if (tally.series) writeSeriesSummary(into(buffers["series-summary.csv"]), tally, histogram);
  if (method.observe) {
    const write = into(buffers["observations-summary.csv"]);
    for (const name of writeObservationsSummary(write, method, tally, area)) {
      incomplete.add(`observed_${name}`);
    }
  }
  buffers["summary.csv"]?.row(summaryRow(method, { fields, tally, histogram, area, incomplete }));
}

function rowWriters({ method, fields }: ConditionInPlan): (out?: RowBuffer) => WriteRow {
  let lastColumns: Uint8Array | undefined;
  return (out) => (values) => {
    if (!out) return;
    lastColumns ??= encodeFields(describingColumnsOf(method).map((column) => fields[column]!));
    out.number(fields.condition);
    for (const value of values) out.field(value);
    out.append(lastColumns);
    out.endRow();
  };
}

function writeCensus(write: WriteRow, tally: Tally, condition: Condition): void {
  const objects = tally.census.list();
  const total = objects.reduce((sum, [, count]) => sum + count, 0);
  const settledRuns = tally.sumsOf("lifespan").count;
  const { rule } = settingOf(condition);
  for (const [apgcode, count, firstRun] of objects) {
    const perRun = tally.outcomes.unsettled > 0 ? null : count / settledRuns;
    write([apgcode, commonName(apgcode, rule), count, count / total, perRun, firstRun]);
  }
}

function writeGrowth(write: WriteRow, tally: Tally): void {
  for (const [key, count, firstRun] of tally.growth.list()) {
    write([...JSON.parse(key), count, firstRun]);
  }
}

/** For a condition on the plane. */
export function measuresLostToExplosion(method: Method, tally: Tally): Set<string> {
  return writeObservationsSummary(() => {}, method, tally, null);
}

/** Returns the measures that some run lacks at some generation, because it exploded. */
function writeObservationsSummary(
  write: WriteRow,
  { observe, limits }: Method,
  { observations, runs }: Tally,
  area: number | null,
): Set<string> {
  const { at, measures } = observe!;
  const totalled = totalledMeasures(observe!);
  const incomplete = new Set<string>();
  const limit = area === null ? populationLimit(limits, 0) : Infinity;
  let firstSlot = 0;
  for (const generation of valuesIn(at)) {
    const populations = observations!.read(firstSlot);
    const isOverLimit = populations.count < runs || populations.max > limit;
    const values: Value[] = [generation, populations.count];
    for (const name of measures) {
      // Density has no slot: it is the population per cell.
      const slot = totalled.indexOf(name);
      const sums = slot > 0 ? observations!.read(firstSlot + slot) : populations;
      if (sums.count < runs && isLostToExplosion(name, generation, isOverLimit)) {
        incomplete.add(name);
        values.push(null, null);
      } else if (slot < 0) {
        values.push(perCellOf(exactMeanOf(sums), area), perCellOf(deviationOf(sums), area));
      } else {
        values.push(exactMeanOf(sums), deviationOf(sums));
      }
    }
    write(values);
    firstSlot += totalled.length;
  }
  return incomplete;
}

function writeSeriesSummary(write: WriteRow, { series, runs }: Tally, lifespans: Histogram): void {
  const totals = series!.totals();
  let settled = 0;
  let next = 0;
  for (const [sample, generation] of series!.generations.entries()) {
    const known = totals.read(sample);
    if (known.count === 0) return;
    for (; next < lifespans.length && lifespans[next]![0] <= generation; next++) {
      settled += lifespans[next]![1];
    }
    // A run that was stopped earlier is missing here, and it would be among the largest.
    const figures =
      known.count < runs
        ? [null, null, null, null]
        : [meanOf(known), deviationOf(known), known.min, known.max];
    write([generation, known.count, ...figures, (runs - settled) / runs]);
    if (settled === known.count) return;
  }
}
