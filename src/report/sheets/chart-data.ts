// The sheet that holds the points of the charts, one to a row. A point that is a figure of another
// sheet is a formula, so the chart follows that sheet.
import type { Plot, Series } from "../charts/chart.js";
import type { CellFinder } from "./cell-finder.js";
import type { Cell, Sheet } from "./worksheet.js";
import { reference } from "./xml.js";

export const CHART_DATA = "chart data";
const HEADER = ["chart", "series", "x", "y", "bar_below", "bar_above", "point"];

/** Cells of one column, with the values that they hold. */
export interface CellRange {
  readonly reference: string;
  readonly values: readonly (string | number | null)[];
}

export interface SeriesCells {
  readonly name: CellRange;
  readonly x: CellRange;
  readonly y: CellRange;
  /** The lengths of the error bars, if it has any. */
  readonly bars?: { readonly below: CellRange; readonly above: CellRange };
}

export class ChartData {
  private readonly rows: Cell[][] = [];

  constructor(private readonly finder: CellFinder) {}

  get isEmpty(): boolean {
    return this.rows.length === 0;
  }

  /** The cells for a chart to refer to. They are added here, unless a wide sheet has them as they are. */
  cellsOf(title: string, plot: Plot, series: Series): SeriesCells {
    const { points } = series;
    const name = series.name || plot.y.title;
    const xs = points.map(({ x }) => (plot.kind === "categories" ? plot.x.names[x]! : x));
    const ys = points.map(({ y }) => y);
    const hasBars =
      (plot.kind === "categories" || plot.range?.style === "bars") &&
      points.some(({ low }) => low != null);
    const wide = plot.kind === "xy" && !hasBars && this.finder.columnOf(series);
    if (wide) {
      return {
        name: { reference: wide.name, values: [name] },
        x: { reference: wide.x, values: xs },
        y: { reference: wide.y, values: ys },
      };
    }

    const lengthsTo = (end: "low" | "high"): (number | null)[] =>
      points.map(({ y, [end]: value }) => (hasBars && value != null ? Math.abs(value - y!) : null));
    const [below, above] = [lengthsTo("low"), lengthsTo("high")];
    const first = this.rows.length + 2;
    for (const [i, { y, source, name: point = null }] of points.entries()) {
      const formula = source && this.finder.formulaFor(source);
      const height = formula && y !== null ? { formula, value: y } : y;
      this.rows.push([title, name, xs[i]!, height, below[i]!, above[i]!, point]);
    }
    const range = (heading: string, values: CellRange["values"]): CellRange => ({
      reference: reference(CHART_DATA, HEADER.indexOf(heading), first, first + values.length - 1),
      values,
    });
    const bars = { below: range("bar_below", below), above: range("bar_above", above) };
    const cells = { name: range("series", [name]), x: range("x", xs), y: range("y", ys) };
    return hasBars ? { ...cells, bars } : cells;
  }

  sheet(): Sheet {
    return {
      name: CHART_DATA,
      header: HEADER,
      widths: [48, 32, 16, 14, 14, 14, 24],
      rows: this.rows,
    };
  }
}
