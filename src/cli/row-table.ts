// Rows of a result table, laid out for the terminal.
import { placesOfMean, roundForReading } from "../core/support/rounding.js";
import { axesOf } from "../experiment/axes.js";
import type { Row } from "../store/index.js";
import { formatNumber, type Value } from "../store/tables/csv.js";
import { formatTable } from "./table.js";

export type ColumnText = readonly [heading: string, text: (row: Row) => string];

/** A setting that all rows share is said once, above the table, unless it is `always` listed. */
export function splitSettings(
  rows: readonly Row[],
  always?: string,
): { varying: string[]; shared: string } {
  const columns = axesOf(Object.keys(rows[0]!))
    .map(({ column }) => column)
    .filter((column) => column in rows[0]! && rows.some((row) => row[column] !== null));
  const varying: string[] = columns.filter(
    (column) => column === always || rows.some((row) => row[column] !== rows[0]![column]),
  );
  const shared = columns
    .filter((column) => !varying.includes(column))
    .map((column) => `${column.replace("soup_", "")} ${textOf(rows[0]![column])}`);
  return { varying, shared: shared.length > 0 ? `: ${shared.join(", ")}` : "" };
}

/** Leaves out the columns that are empty throughout. */
export function tableOf(rows: readonly Row[], columns: readonly ColumnText[]): string {
  const filled = columns.filter(([, text]) => rows.some((row) => text(row) !== ""));
  return formatTable(
    filled.map(([heading]) => heading),
    rows.map((row) => filled.map(([, text]) => text(row))),
  );
}

export function plain(column: string): ColumnText {
  return [column.replaceAll("_", " "), (row) => textOf(row[column])];
}

export function textOf(value: Value | undefined): string {
  return typeof value === "number" ? formatNumber(value) : (value ?? "");
}

/** Has the digits that the page shows: for a mean, as many as its margin of error allows. */
export function roundedText(value: Value | undefined, margin: number | null = null): string {
  if (typeof value !== "number") return textOf(value);
  return margin ? value.toFixed(placesOfMean(margin)) : textOf(roundForReading(value));
}
