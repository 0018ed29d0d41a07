// The sheet `charts`: the charts of the page, fitted to what a spreadsheet can draw.
import { pointsOf } from "../charts/axes.js";
import type { Chart, Point, Series, XYPlot } from "../charts/chart.js";
import { NEUTRAL } from "../charts/colours.js";
import type { Study } from "../study/study.js";
import { sentences } from "../wording.js";
import type { ChartData } from "./chart-data.js";
import { chartXml, type DrawnSeries } from "./chart-xml.js";
import { type Cell, type PlacedChart, rowOf, type Sheet, type SheetRow } from "./worksheet.js";

/** Excel draws more points than this too slowly. Only a map of rules can have so many. */
const MOST_POINTS = 32_000;

/** Two charts stand side by side, with a narrow column between them. */
const WIDTHS = [88, 2, 88];
const ROWS = { perChart: 23, aroundCategories: 9 };
/** In points. */
const HEIGHT = { row: 15, caption: 54 };
/** The most rows that fit on a printed page, with each caption counted as one. */
const ROWS_PER_PAGE = 78;

/** Adds the points of the charts to `data`. */
export function chartSheet(study: Study, all: readonly Chart[], data: ChartData): Sheet {
  const drawable = all.filter(isDrawable).map(forSpreadsheet);
  const rows: SheetRow[] = [
    // The empty text makes a printed page as wide as two charts.
    [{ text: study.name, style: "title" }, null, ""],
    [study.description],
    [drawable.length === 0 ? "This experiment has nothing to chart." : null],
  ];
  const charts: PlacedChart[] = [];
  const pageBreaks: number[] = [];
  for (let first = 0; first < drawable.length; first += 2) {
    const pair = drawable.slice(first, first + 2);
    const [top, height] = [rows.length, Math.max(...pair.map(heightOf))];
    if (top + height - (pageBreaks.at(-1) ?? 0) > ROWS_PER_PAGE) pageBreaks.push(top);
    const captions: Cell[] = WIDTHS.map(() => null);
    for (const [index, chart] of pair.entries()) {
      const xml = chartXml(chart, seriesOf(chart, data));
      charts.push({ title: chart.title, xml, column: 2 * index, top, rows: height });
      captions[2 * index] = { text: chart.caption, style: "paragraph" };
    }
    rows.push(...new Array(height).fill(rowOf([], HEIGHT.row)), rowOf(captions, HEIGHT.caption));
  }
  return { name: "charts", widths: WIDTHS, rows, charts, pageBreaks };
}

function isDrawable({ plot }: Chart): boolean {
  return plot.style !== "heat map" && pointsOf(plot.series).length <= MOST_POINTS;
}

function heightOf({ plot }: Chart): number {
  const categories = plot.kind === "categories" ? plot.x.names.length : 0;
  return Math.max(ROWS.perChart, ROWS.aroundCategories + categories);
}

/** A spreadsheet has no zero on a log axis, no steps, no bands, and no series that skips a category. */
function forSpreadsheet(chart: Chart): Chart {
  const { plot } = chart;
  const withPoints = (change: (points: readonly Point[]) => Point[]): Series[] =>
    plot.series.map((series) => ({ ...series, points: change(series.points) }));
  const hasZero = (values: readonly (number | null)[]): boolean =>
    values.some((value) => value !== null && value <= 0);
  const points = pointsOf(plot.series);
  const y = hasZero(points.map(({ y }) => y)) ? { ...plot.y, scale: "linear" as const } : plot.y;
  if (plot.kind === "categories") {
    const series = withPoints((own) =>
      plot.x.names.map((_, x) => own.find((point) => point.x === x) ?? { x, y: null }),
    );
    return { ...chart, plot: { ...plot, y, series } };
  }
  const isCut = plot.x.scale === "log" && hasZero(points.map(({ x }) => x));
  const isShown = ({ x }: { x: number }): boolean => !isCut || x > 0;
  const series = withPoints((own) => withCorners(plot, own).filter(isShown));
  const caption = sentences(
    chart.caption,
    plot.range?.style === "band" && "Here, dotted lines show the edges of a band.",
    isCut && "Zero lies off the logarithmic axis, and is not shown.",
  );
  const labels = plot.labels?.filter(isShown) ?? [];
  return { ...chart, caption, plot: { ...plot, y, series, labels } };
}

/** Adds the corner of each step. The last bin of a histogram ends with its axis. */
function withCorners({ style, x }: XYPlot, points: readonly Point[]): readonly Point[] {
  if (style !== "steps" && style !== "filled steps") return points;
  return points.flatMap((point, index) => {
    const end = points[index + 1]?.x ?? (style === "filled steps" ? x.max : null);
    return end === null ? point : [point, { ...point, x: end }];
  });
}

/** The lower and upper edge of each series' band. */
function edgesOf({ range, series, y: axis }: XYPlot): Series[] {
  const banded = series.filter(({ points }) => points.some(({ low }) => low != null));
  return (range?.style === "band" ? banded : []).flatMap(({ name, colour, points }) =>
    (["low", "high"] as const).map((end) => ({
      name: `${range!.name}, ${end} end${name && `, ${name}`}`,
      colour,
      dash: "dotted",
      points: points.map(({ x, [end]: y = null }) => ({
        x,
        y: axis.scale === "log" && y !== null && y <= 0 ? null : y,
      })),
    })),
  );
}

function seriesOf({ title, plot }: Chart, data: ChartData): DrawnSeries[] {
  const edges = plot.kind === "xy" ? edgesOf(plot) : [];
  const fits = plot.series.flatMap(({ fit, ...series }) =>
    fit ? { ...series, name: `fitted line, ${series.name}`, points: fit } : [],
  );
  const labels = (plot.kind === "xy" ? (plot.labels ?? []) : []).map(
    ({ x, y, text }): Series => ({
      name: text,
      colour: NEUTRAL,
      dash: "solid",
      points: [{ x, y }],
    }),
  );
  const drawn = (role: DrawnSeries["role"], list: readonly Series[]): DrawnSeries[] =>
    list
      .filter(({ points }) => points.length > 0)
      .map((series) => ({ ...series, role, cells: data.cellsOf(title, plot, series) }));
  return [
    ...drawn("data", plot.series),
    ...drawn("line", [...edges, ...fits]),
    ...drawn("label", labels),
  ];
}
