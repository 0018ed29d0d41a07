import { pipeline } from "node:stream/promises";
import { stringify } from "csv-stringify";
import { isTextColumn, type Table } from "../experiment/columns.js";
import { conditionIndexOf } from "../experiment/runs.js";
import type { ResultFolder } from "../store/index.js";
import { formatValue, type Value } from "../store/tables/csv.js";
import type { Output } from "./output.js";
import { rowsOf } from "./rows.js";
import { seriesByRun } from "./sheets/series-by-run.js";
import { SHEET_ROWS, writeWorkbook } from "./sheets/workbook.js";
import type { Cell, Sheet } from "./sheets/worksheet.js";
import { readSweeps } from "./study/design.js";
import { resultsOf } from "./study/results.js";
import { counted, listed } from "./wording.js";

const DIALECTS = {
  "csv-excel": { suffix: "excel", delimiter: ",", decimalMark: "." },
  "csv-excel-eu": { suffix: "excel-eu", delimiter: ";", decimalMark: "," },
} as const;

export type Dialect = keyof typeof DIALECTS;

/** The short tables first: a workbook opens on its first sheet. Any other follows these. */
const FIRST: readonly Table[] = ["summary", "runs", "census", "series-summary", "series"];

export function tablesOf({ tables }: ResultFolder): Table[] {
  return [...new Set([...FIRST.filter((table) => tables.includes(table)), ...tables])];
}

async function* recordsOf<T>(
  folder: ResultFolder,
  table: Table,
  convert: (value: Value, column: string) => T,
): AsyncGenerator<T[]> {
  const columns = folder.columns(table);
  for await (const row of folder.rows(table)) {
    yield columns.map((column) => convert(row[column] ?? null, column));
  }
}

/** Writes one table as Excel expects a CSV, and resolves to its path. */
export async function exportCsv(
  folder: ResultFolder,
  table: Table,
  dialect: Dialect,
  output: Output,
): Promise<string> {
  const { suffix, delimiter, decimalMark } = DIALECTS[dialect];
  const spell = (value: Value): string =>
    typeof value === "number" ? formatValue(value).replace(".", decimalMark) : formatValue(value);
  const csv = stringify({
    bom: true,
    header: true,
    columns: [...folder.columns(table)],
    delimiter,
    record_delimiter: "\r\n",
    // A lone line feed ends a row too, and a reader that guesses the other delimiter must not find
    // a formula in the middle of a name.
    quoted_match: /[\r\n\t]|[,;]\s*[=+\-@]/,
  });
  const name = `export/${table}.${suffix}.csv`;
  await output.write(name, (file) => pipeline(recordsOf(folder, table, spell), csv, file));
  return output.pathOf(name);
}

export async function exportWorkbook(
  folder: ResultFolder,
  output: Output,
  sheetRows = SHEET_ROWS,
): Promise<{ path: string; sheets: string[] }> {
  const name = "export/results.xlsx";
  const rounded = new Map<Table, number>();
  const sheets = await output.write(name, (file) =>
    writeWorkbook(file, sheetsOf(folder, rounded), sheetRows),
  );
  if (rounded.size > 0) {
    const count = [...rounded.values()].reduce((a, b) => a + b);
    const files = [...rounded.keys()].map((table) => `${table}.csv`);
    output.warn(
      `The workbook rounds ${counted(count, "number")} past 2^53, since a cell holds about 15 digits. ` +
        `Every digit is in ${listed(files)}.`,
    );
  }
  return { path: output.pathOf(name), sheets };
}

/** Counts in `rounded` the numbers of each table that a cell is too short for. */
async function* sheetsOf(folder: ResultFolder, rounded: Map<Table, number>): AsyncGenerator<Sheet> {
  for (const table of tablesOf(folder)) {
    const columns = folder.columns(table).map((title) => {
      // Room for the title and its filter button, and for the usual text.
      return { title, width: Math.max(title.length + 5, isTextColumn(title) ? 18 : 12) };
    });
    // A number past 2^53 comes as its digits. The nearest that a cell holds can still be charted.
    const cellOf = (value: Value, column: string): Cell => {
      if (typeof value !== "string" || isTextColumn(column)) return value;
      rounded.set(table, (rounded.get(table) ?? 0) + 1);
      return Number(value);
    };
    yield { name: table, columns, rows: recordsOf(folder, table, cellOf) };
  }
  if (folder.count("series") > 0)
    yield* seriesByRun(rowsOf(folder, "series"), await seriesTitles(folder));
}

/** "run 12: B3/S23, density 0.3", which a chart's legend then shows. */
async function seriesTitles(folder: ResultFolder): Promise<(run: number) => string> {
  const sweeps = await readSweeps(resultsOf(folder));
  const labels = new Map(
    sweeps.flatMap(({ groups }) => groups.map(({ condition, label }) => [condition, label])),
  );
  return (run) => `run ${run}: ${labels.get(conditionIndexOf(folder.plan, run) + 1)}`;
}
