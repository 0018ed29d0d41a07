// Finds the cell of the workbook that holds a figure of the result tables.
import type { Table } from "../../experiment/columns.js";
import type { Point, Series } from "../charts/chart.js";
import type { Source } from "../study/estimate.js";
import type { WideSheet } from "./wide-sheets.js";
import { reference } from "./xml.js";

/** A lookup reads its whole table, so thousands of them would make a longer one slow to open. */
const MOST_ROWS_SEARCHED = 20_000;
/** Excel refuses a file with a longer text in a formula. The apgcode of a large object can be one. */
const LONGEST_TEXT = 255;

interface WidePlace extends Pick<WideSheet, "name" | "header" | "keys" | "generations"> {
  readonly table: Table;
  readonly column: string;
}

/** It is told of each sheet that has been written in one piece. */
export class CellFinder {
  private readonly tables = new Map<Table, { titles: readonly string[]; rows: number }>();
  private readonly wide: WidePlace[] = [];

  addTable(table: Table, titles: readonly string[], rows: number): void {
    if (rows <= MOST_ROWS_SEARCHED) this.tables.set(table, { titles, rows });
  }

  addWideSheet(place: WidePlace): void {
    this.wide.push(place);
  }

  /** A formula that gives the figure, or null if there is none. */
  formulaFor(source: Source): string | null {
    const cell = this.wideCell(source);
    const field = cell ? reference(cell.sheet.name, cell.column, cell.row) : this.lookup(source);
    return field && source.divisor ? `${field}/${source.divisor}` : field;
  }

  /** The cells of a series that is a stretch of one column of a wide sheet, with that column's name. */
  columnOf({ name, points }: Series): Record<"name" | "x" | "y", string> | null {
    const source = points[0]?.source;
    const start = source && !source.divisor && this.wideCell(source);
    if (!start) return null;
    const { sheet, column, row } = start;
    const isInPlace = ({ x }: Point, i: number): boolean => sheet.generations[row - 2 + i] === x;
    if (sheet.header[column] !== name || !points.every(isInPlace)) return null;
    const cellsOf = (index: number): string =>
      reference(sheet.name, index, row, row + points.length - 1);
    return { name: reference(sheet.name, column, 1), x: cellsOf(0), y: cellsOf(column) };
  }

  private wideCell(source: Source): { sheet: WidePlace; column: number; row: number } | null {
    const { condition, generation } = source.where as Record<string, number>;
    const sheet = this.wide.find(
      ({ table, column, keys }) =>
        table === source.table && column === source.column && keys.includes(condition!),
    );
    if (!sheet) return null;
    const column = sheet.keys.indexOf(condition!) + 1;
    return { sheet, column, row: sheet.generations.indexOf(generation!) + 2 };
  }

  /** One row matches, so the sum is its value. Unlike an address, that survives sorting the table. */
  private lookup({ table, column, where }: Source): string | null {
    const sheet = this.tables.get(table);
    if (!sheet || Object.values(where).some((it) => String(it).length > LONGEST_TEXT)) return null;
    const cellsOf = (title: string): string =>
      reference(table, sheet.titles.indexOf(title), 2, sheet.rows + 1);
    const tests = Object.entries(where).map(
      ([title, value]) => `${cellsOf(title)},${JSON.stringify(value)}`,
    );
    return `SUMIFS(${cellsOf(column)},${tests.join(",")})`;
  }
}
