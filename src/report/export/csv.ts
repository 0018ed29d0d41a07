// The tables as Excel expects a CSV file.
import { pipeline } from "node:stream/promises";
import { stringify } from "csv-stringify";
import { grouped } from "../../core/support/messages.js";
import { formatValue, type Value } from "../../store/tables/csv.js";
import type { Output } from "../output.js";
import { rowsOf, type SummaryRow } from "../rows.js";
import { SHEET_LIMITS } from "../sheets/worksheet.js";
import type { Results } from "../study/results.js";
import { exportedTables } from "./tables.js";

const DIALECTS = {
  "csv-excel": { suffix: "excel", delimiter: ",", decimalMark: "." },
  "csv-excel-eu": { suffix: "excel-eu", delimiter: ";", decimalMark: "," },
} as const;

/** Writes each table, and yields its path. */
export async function* exportCsvs(
  results: Results,
  dialect: keyof typeof DIALECTS,
  output: Output,
): AsyncGenerator<string> {
  const { suffix, delimiter, decimalMark } = DIALECTS[dialect];
  const spell = (value: Value): string =>
    typeof value === "number" ? formatValue(value).replace(".", decimalMark) : formatValue(value);
  const conditions: SummaryRow[] = [];
  for await (const row of rowsOf(results, "summary")) conditions.push(row);
  const names: string[] = [];
  for (const table of exportedTables(results, conditions)) {
    const csv = stringify({
      bom: true,
      header: true,
      columns: table.columns.map(({ title }) => title),
      delimiter,
      record_delimiter: "\r\n",
      // A lone line feed ends a row too, and a reader that guesses the other delimiter must not
      // find a formula in the middle of a name.
      quoted_match: /[\r\n\t]|[,;]\s*[=+\-@]/,
    });
    const name = `export/${table.name}.${suffix}.csv`;
    names.push(name);
    await output.write(name, (file) => pipeline(table.records(spell), csv, file));
    yield output.pathOf(name);
    if (table.count < SHEET_LIMITS.rows) continue;
    output.warn(
      `${output.pathOf(name)} is longer than the ${grouped(SHEET_LIMITS.rows)} rows that a ` +
        "spreadsheet opens. Use --to xlsx, which continues on further sheets.",
    );
  }
  output.prune("export/", names, `.${suffix}.csv`);
}
