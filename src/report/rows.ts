// The rows of the result tables as the report reads them, with the columns that are never empty.

import type { Outcome } from "../core/verdict.js";
import type { ConditionFields } from "../experiment/axes.js";
import type { Column, Table, Value } from "../experiment/columns.js";
import type { ResultFolder } from "../store/index.js";

type Fields<T extends Table, Known> = Readonly<
  Known & Record<Exclude<Column<T>, keyof Known>, number | null>
>;

type RunCount = "run" | "generations" | "final_population" | "peak_population" | "peak_generation";

export type RunRow = Fields<
  "runs",
  ConditionFields &
    Record<RunCount, number> & { soup_id: string | null; outcome: Outcome; objects?: string | null }
>;
export type SummaryRow = Fields<"summary", ConditionFields & Record<"runs" | Outcome, number>>;
export type CensusRow = Fields<
  "census",
  Record<"condition" | "count" | "first_run", number> & { apgcode: string; name: string | null }
>;

export interface GrowthRow
  extends Readonly<Record<"condition" | "period" | "count" | "first_run", number>> {
  readonly apgcode: string;
  readonly kind: string;
  readonly velocity: string | null;
}

interface Rows {
  growth: GrowthRow;
  avalanches: Readonly<
    Record<"run" | "condition" | "flip", number> & Record<"size" | "duration", number | null>
  >;
  "observations-summary": Readonly<
    Record<"condition" | "generation" | "runs", number> & Record<string, Value>
  >;
  runs: RunRow;
  summary: SummaryRow;
  census: CensusRow;
  series: Readonly<Record<Column<"series">, number>>;
  "series-summary": Fields<"series-summary", Record<"condition" | "generation" | "runs", number>>;
}

export function rowsOf<T extends keyof Rows>(
  folder: Pick<ResultFolder, "rows">,
  table: T,
): AsyncIterable<Rows[T]> {
  return folder.rows(table) as AsyncIterable<unknown> as AsyncIterable<Rows[T]>;
}
