// A table over time, turned on its side: a row for each generation, and a column for each run or
// condition. That is the shape that a spreadsheet's chart wants.
import type { Row } from "../../store/index.js";
import type { Cell, Sheet } from "./worksheet.js";

/** A sheet's columns have to be in memory together, so a new sheet begins after this many values. */
const VALUES_PER_SHEET = 8_000_000;

export interface WideLayout {
  readonly name: string;
  /** The table's column that says which column of the sheet a row belongs to. */
  readonly key: "run" | "condition";
  /** The table's column whose values are shown. */
  readonly value: string;
  readonly mostColumns: number;
  titleOf(row: Row): string;
}

export interface WideSheet extends Sheet {
  readonly header: readonly string[];
  /** The run or condition of each column after the first. */
  readonly keys: readonly number[];
  /** The generation of each row after the header. */
  readonly generations: readonly number[];
}

interface Column {
  readonly key: number;
  readonly title: string;
  /** Both rise by generation. */
  readonly generations: number[];
  readonly values: number[];
}

/** `rows` must be sorted by their key, and then by generation. */
export async function* wideSheets(
  rows: AsyncIterable<Row>,
  layout: WideLayout,
): AsyncGenerator<WideSheet> {
  let columns: Column[] = [];
  let held = 0;
  let last: Row | undefined;
  for await (const row of rows) {
    const key = Number(row[layout.key]);
    // Runs of different folders may have the same number.
    if (key !== columns.at(-1)?.key || row.condition !== last?.condition) {
      if (columns.length === layout.mostColumns || held >= VALUES_PER_SHEET) {
        yield sheetOf(layout.name, columns);
        [columns, held] = [[], 0];
      }
      columns.push({ key, title: layout.titleOf(row), generations: [], values: [] });
    }
    const { generations, values } = columns.at(-1)!;
    generations.push(Number(row.generation));
    values.push(Number(row[layout.value] ?? Number.NaN));
    held++;
    last = row;
  }
  if (columns.length > 0) yield sheetOf(layout.name, columns);
}

function sheetOf(name: string, columns: readonly Column[]): WideSheet {
  const all = new Set<number>();
  for (const column of columns) for (const generation of column.generations) all.add(generation);
  const generations = [...all].sort((a, b) => a - b);
  const header = ["generation", ...columns.map(({ title }) => title)];
  return {
    name,
    header,
    widths: header.map((title) => Math.min(40, Math.max(14, title.length + 2))),
    rows: rowsOf(columns, generations),
    keys: columns.map(({ key }) => key),
    generations,
  };
}

function* rowsOf(columns: readonly Column[], generations: readonly number[]): Generator<Cell[]> {
  const cursors = columns.map(() => 0);
  for (const generation of generations) {
    const cells = columns.map((column, index) => {
      if (column.generations[cursors[index]!] !== generation) return null;
      const value = column.values[cursors[index]!++]!;
      return Number.isNaN(value) ? null : value;
    });
    yield [generation, ...cells];
  }
}
