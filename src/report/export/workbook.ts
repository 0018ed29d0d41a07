// What the workbook holds: the charts, what was run, every table, and the tables over time again
// with a column for each condition or run.
import { InputError } from "../../core/support/input-error.js";
import { grouped } from "../../core/support/messages.js";
import type { Table, Value } from "../../experiment/columns.js";
import type { Row } from "../../store/index.js";
import { sumOf } from "../lists.js";
import type { Output } from "../output.js";
import { CellFinder } from "../sheets/cell-finder.js";
import { CHART_DATA, ChartData } from "../sheets/chart-data.js";
import { chartSheet } from "../sheets/chart-sheet.js";
import { type WideLayout, wideSheets } from "../sheets/wide-sheets.js";
import { type Cell, SHEET_LIMITS } from "../sheets/worksheet.js";
import { writeXlsx, type Xlsx } from "../sheets/xlsx.js";
import type { Results } from "../study/results.js";
import { type Study, studyResults } from "../study/study.js";
import { counted, listed } from "../wording.js";
import { aboutSheet, type SheetNote } from "./about.js";
import { TABLE_MEANINGS } from "./meanings.js";
import { type ExportedColumn, type ExportedTable, exportedTables } from "./tables.js";

/** A workbook of this many cells takes about a gigabyte, which is more than a spreadsheet opens. */
const MOST_CELLS = 250_000_000;
/** The most series in one of Excel's charts. */
const RUNS_PER_SHEET = 255;

export async function exportWorkbook(
  results: Results,
  output: Output,
  rowLimit?: number,
): Promise<{ path: string; sheets: string[] }> {
  checkSize(results);
  const name = "export/results.xlsx";
  const sheets = await output.write(name, async (file) => {
    const study = await studyResults(results);
    await study.replayer.close();
    const fill = (book: Xlsx): Promise<void> =>
      new WorkbookWriter(book, results, study).write(output.warn);
    return writeXlsx(file, fill, rowLimit);
  });
  return { path: output.pathOf(name), sheets };
}

function checkSize(results: Results): void {
  const cells = sumOf(exportedTables(results, []), ({ count, columns }) => count * columns.length);
  if (cells <= MOST_CELLS) return;
  throw new InputError(
    `the workbook's tables would have ${grouped(cells)} cells, and the limit is ` +
      `${grouped(MOST_CELLS)}. Read the CSV files instead, or run the experiment with keep.`,
  );
}

class WorkbookWriter {
  private readonly finder = new CellFinder();
  private readonly notes: SheetNote[] = [];
  /** For each table, how many of its numbers a cell is too short for. */
  private readonly rounded = new Map<Table, number>();

  constructor(
    private readonly book: Xlsx,
    private readonly results: Results,
    private readonly study: Study,
  ) {}

  /** The first two sheets describe and refer to the others, so they are written last. */
  async write(warn: Output["warn"]): Promise<void> {
    const { book, results, study, finder, notes } = this;
    const tables = exportedTables(results, study.groups);
    for (const table of tables) {
      await this.addTable(table);
      if (table.name === "summary") await this.addSheetsByCondition();
    }
    await this.addSeriesByRun();
    const data = new ChartData(finder);
    const charts = chartSheet(study, data);
    if (!data.isEmpty) {
      await book.add(data.sheet());
      notes.push([CHART_DATA, CHART_DATA_NOTE]);
    }
    await book.add(aboutSheet(study, notes, tables), "first");
    await book.add(charts, "first");
    this.warnOfRounding(warn);
  }

  private async addTable({ name, columns, count, records }: ExportedTable): Promise<void> {
    // A number past 2^53 comes as its digits. The nearest that a cell holds can still be charted.
    const cellOf = (value: Value, { isText }: ExportedColumn): Cell => {
      if (typeof value !== "string" || isText) return value;
      this.rounded.set(name, (this.rounded.get(name) ?? 0) + 1);
      return Number(value);
    };
    const header = columns.map(({ title }) => title);
    // There is room for the title and its filter button, and for the usual text.
    const widths = columns.map(({ title, isText }) => Math.max(title.length + 5, isText ? 18 : 12));
    const rows = records(cellOf);
    const names = await this.book.add({ name, header, widths, hasFilter: true, rows });
    if (names.length === 1) this.finder.addTable(name, header, count);
    this.notes.push([listed(names), TABLE_MEANINGS[name]]);
  }

  private async addSheetsByCondition(): Promise<void> {
    const add = (table: Table, name: string, measure: string): Promise<void> =>
      this.addWide(table, `The ${measure}_mean of ${table}, with a column for each condition.`, {
        name,
        key: "condition",
        value: `${measure}_mean`,
        mostColumns: SHEET_LIMITS.columns - 1,
        titleOf: (row) => this.labelOf(row),
      });
    await add("series-summary", "population by condition", "population");
    for (const { name } of this.study.observations?.measures ?? []) {
      const isTaken = name === "population" && this.results.has("series-summary");
      const sheet = isTaken ? "observed population" : `${name} by condition`;
      await add("observations-summary", sheet, name);
    }
  }

  private addSeriesByRun(): Promise<void> {
    return this.addWide("series", "The population of series, with a column for each run.", {
      name: "series by run",
      key: "run",
      value: "population",
      mostColumns: RUNS_PER_SHEET,
      titleOf: (row) => `run ${row.run}: ${this.labelOf(row)}`,
    });
  }

  private async addWide(table: Table, note: string, layout: WideLayout): Promise<void> {
    const written: string[] = [];
    for await (const sheet of wideSheets(this.results.rows(table), layout)) {
      const names = await this.book.add(sheet);
      written.push(...names);
      if (names.length > 1 || layout.key !== "condition") continue;
      const { header, keys, generations } = sheet;
      this.finder.addWideSheet({
        table,
        column: layout.value,
        name: names[0]!,
        header,
        keys,
        generations,
      });
    }
    if (written.length > 0) this.notes.push([listed(written, 3), note]);
  }

  private labelOf({ condition }: Row): string {
    return this.study.groups[Number(condition) - 1]!.label;
  }

  private warnOfRounding(warn: Output["warn"]): void {
    if (this.rounded.size === 0) return;
    const count = sumOf([...this.rounded.values()], (each) => each);
    const files = [...this.rounded.keys()].map((table) => `${table}.csv`);
    warn(
      `The workbook rounds ${counted(count, "number")} past 2^53, since a cell holds about 15 digits. ` +
        `Every digit is in ${listed(files)}.`,
    );
  }
}

const CHART_DATA_NOTE =
  "The points that the charts do not read from a sheet by condition, with the length of each " +
  "error bar below and above y. Where y is a formula, it follows the sheet that the figure comes " +
  "from. The series of the low and high ends of error bars are invisible, and only widen the axis.";
